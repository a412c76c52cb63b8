"""Whole numbers, and lengths of time, as people write them."""

import re

from companion.engine.refusals import Malformed
from companion.engine.text import fold, quoted

_WHOLE = re.compile(
    r"""(?P<sign>[-+−–]?)\ ?
    (?P<digits>[0-9]{1,15}
      | [1-9][0-9]{0,2} (?P<mark>[ ,.'’٬]) [0-9]{3} (?:(?P=mark)[0-9]{3}){0,3})
    (?:(?!(?P=mark))[.,]00?)?
    (?:\ ?(?:points?|pts?))? \.?""",
    re.VERBOSE,
)
_TYPESET_SPACE = re.compile(r"(?<=\d)[\u00a0\u2009\u202f](?=\d)")
_TWO_NUMBERS = re.compile(r"[0-9]{2,3}( [1-9][0-9]{2})+")
_CLOCK = re.compile(r"([0-9]{1,2})[:.]([0-5][0-9])")
_WITH_UNITS = re.compile(r"(?:(\d{1,4}) ?m(?:ins?|inutes?)?)? ?(?:(\d{1,4}) ?s(?:ecs?|econds?)?)?")


def read_number(raw: object) -> int:
    """Read a whole number. Any mark before three digits separates thousands.

    >>> [read_number(text) for text in ("1,250", "1 250", "1.250", "−50", "25.0", "25 pts")]
    [1250, 1250, 1250, -50, 25, 25]
    """
    if type(raw) is int:
        return raw
    if type(raw) is float and raw.is_integer():
        return int(raw)
    text = fold(_TYPESET_SPACE.sub("'", raw)) if isinstance(raw, str) else ""
    if not (number := _WHOLE.fullmatch(text)):
        raise Malformed(
            "{typed} is not a whole number. Write it like 50 or 1,250.", typed=quoted(raw)
        )
    if _TWO_NUMBERS.fullmatch(number["digits"]):
        raise Malformed(
            "{typed} looks like more than one number. Give one, with no space.", typed=quoted(raw)
        )
    size = int(re.sub("[^0-9]", "", number["digits"]))
    return size if number["sign"] in ("", "+") else -size


def read_seconds(raw: object) -> int:
    """
    >>> [read_seconds(text) for text in ("2:00", "2 min", "1m 30s", "90")]
    [120, 120, 90, 90]
    """
    text = fold(raw) if isinstance(raw, str) else ""
    if text and (length := _CLOCK.fullmatch(text) or _WITH_UNITS.fullmatch(text)):
        return 60 * int(length[1] or 0) + int(length[2] or 0)
    return read_number(raw)
