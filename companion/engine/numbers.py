"""Whole numbers, as people write them."""

import re

from companion.engine.refusals import Malformed
from companion.engine.text import fold, quoted

_WHOLE = re.compile(
    r"""(?P<sign>[-+−–]?)\ ?
    (?P<digits>[0-9]{1,15}
      | [1-9][0-9]{0,2} (?P<mark>[ ,.'’٬]) [0-9]{3} (?:(?P=mark)[0-9]{3}){0,3})""",
    re.VERBOSE,
)


def read_number(raw: object) -> int:
    """No score has a fraction, so any mark before three digits separates thousands.

    >>> [read_number(text) for text in ("1,250", "1 250", "1.250", "−50")]
    [1250, 1250, 1250, -50]
    """
    if type(raw) is int:
        return raw
    if type(raw) is float and raw.is_integer():
        return int(raw)
    if isinstance(raw, str) and (number := _WHOLE.fullmatch(fold(raw))):
        size = int(re.sub("[^0-9]", "", number["digits"]))
        return size if number["sign"] in ("", "+") else -size
    raise Malformed(f"{quoted(raw)} is not a whole number. Write it like 50 or 1,250.")
