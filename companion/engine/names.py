"""One person's name."""

import unicodedata

from companion.engine.refusals import Malformed
from companion.engine.text import fold, quoted, tidy

LONGEST_NAME = 40


def read_name(raw: object) -> str:
    if not isinstance(raw, str):
        raise Malformed("A name must be text.")
    if not has_something_to_see(name := tidy(raw)):
        raise Malformed("Type a name first.")
    if len(name) > LONGEST_NAME:
        raise Malformed(
            "{name} is too long: a name has up to {longest_name} characters.",
            name=quoted(name),
            longest_name=LONGEST_NAME,
        )
    return name


def has_something_to_see(text: str) -> bool:
    """A character that this Python does not know yet (Cn) is most likely a new emoji."""
    kinds = map(unicodedata.category, fold(text))
    return any(kind[0] in "LNPS" or kind == "Cn" for kind in kinds)
