"""People's names, typed or pasted."""

import re
import unicodedata

from companion.engine.refusals import Malformed
from companion.engine.text import fold, quoted, tidy

LONGEST_NAME = 40

_SEPARATORS = re.compile(r"[\n\r\t\v\f\x85\u2028\u2029,;，；、،؛]")
_LIST_MARK = re.compile(r"^(?:[(#]?\d{1,2} ?(?:[.):．](?!\d)|[-–] )|[-–*] |[•·◦▪])\s*")
_NUMBER_IN_LINE = re.compile(r" (?=\d{1,2}[.)] )")


def read_name(raw: object) -> str:
    if not isinstance(raw, str):
        raise Malformed("A name must be text.")
    name = tidy(raw)
    if not any(unicodedata.category(char)[0] in "LNPS" for char in fold(name)):
        raise Malformed("Type a name first.")
    if len(name) > LONGEST_NAME:
        raise Malformed(f"{quoted(name)} is too long: a name has up to {LONGEST_NAME} characters.")
    return name


def read_names(raw: object) -> list[str]:
    r"""Read a list of names, or text pasted from a chat, a note or a spreadsheet.

    >>> read_names("1. Ana\r\n\r\n2) Ben; Cleo,")
    ['Ana', 'Ben', 'Cleo']
    """
    if isinstance(raw, list):
        return [read_name(name) for name in raw]
    if not isinstance(raw, str):
        raise Malformed("The players must be a list of names.")
    items: list[str] = []
    for line in map(tidy, _SEPARATORS.split(raw)):
        items += _NUMBER_IN_LINE.split(line) if _LIST_MARK.match(line) else [line]
    names = (_unquoted(_LIST_MARK.sub("", item)) for item in items)
    return [read_name(name) for name in names if name]


def _unquoted(name: str) -> str:
    return name[1:-1].strip() if re.fullmatch('["“][^"“”]*["”]', name) else name
