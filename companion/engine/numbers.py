"""Numbers, sums and lengths of time, as people write them."""

import math
import re

from companion.engine.language import spoken
from companion.engine.refusals import Malformed
from companion.engine.text import fold, quoted
from companion.engine.words import Words, counted, in_english, say_as

Points = int | float  # a score: whole where it can be, and otherwise exact to two places

_WHOLE = re.compile(
    r"""(?P<sign>[-+−–]?)\ ?
    (?P<digits>[0-9]{1,15}
      | [1-9][0-9]{0,2} (?P<mark>[ ,.'’٬]) [0-9]{3} (?:(?P=mark)[0-9]{3}){0,3})
    (?:(?!(?P=mark))[.,]00?)?
    \.?""",
    re.VERBOSE,
)
_TYPESET_SPACE = re.compile(r"(?<=\d)[\u00a0\u2009\u202f](?=\d)")
_TWO_NUMBERS = re.compile(r"[0-9]{2,3}( [1-9][0-9]{2})+")
_FRACTIONAL = re.compile(
    r"""(?P<whole>[0-9]{0,15} | [1-9][0-9]{0,2} (?P<mark>[ ,.'’٬]) [0-9]{3} (?:(?P=mark)[0-9]{3})*)
    (?: (?!(?P=mark))[.,٫] (?P<places>[0-9]{1,2}) | (?:^|\ ) (?P<share>1/2|[13]/4) )""",
    re.VERBOSE,
)
_THREE_PLACES = re.compile(r"(?P<whole>[0-9]+)(?P<mark>[.,])(?P<places>[0-9]{3,})")
# Translators: what people type after a score, with spaces between.
_UNITS = say_as("typed", "points point pts pt")
_SHARES = str.maketrans({"½": " 1/2", "¼": " 1/4", "¾": " 3/4"})
_TERM = r"(\+? ?-|\+|^) ?([^+-]+)"
_CLOCK = re.compile(r"([0-9]{1,2})[:.]([0-5][0-9])")
_WITH_UNITS = re.compile(r"(?:(\d{1,4}) ?m(?:in[a-z]*)?)? ?(?:(\d{1,4}) ?s(?:e[cg][a-z]*)?)?")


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
    if not (number := _WHOLE.fullmatch(_without_unit(text))):
        raise Malformed(
            "{typed} is not a whole number. Write it like 50 or 1,250.", typed=quoted(raw)
        )
    if _TWO_NUMBERS.fullmatch(number["digits"]):
        raise Malformed(
            "{typed} looks like more than one number. Give one, with no space.", typed=quoted(raw)
        )
    size = int(re.sub("[^0-9]", "", number["digits"]))
    return size if number["sign"] in ("", "+") else -size


def read_terms(raw: object) -> list[Points]:
    """Read the numbers of a sum, each with its sign. Nothing is ever evaluated.

    >>> read_terms("12+30 − 7"), read_terms("7,5 + 7½"), read_terms(5.37), read_terms("-1,250.5")
    ([12, 30, -7], [7.5, 7.5], [5.37], [-1250.5])
    """
    if type(raw) is float and math.isfinite(raw):
        if not math.isclose(raw, exact(raw), rel_tol=1e-13):
            raise Malformed("{typed} has more than two decimal places.", typed=quoted(raw))
        return [exact(raw)]
    if not isinstance(raw, str):
        return [read_number(raw)]
    text = re.sub("[−–]", "-", fold(_TYPESET_SPACE.sub("'", raw).translate(_SHARES)))
    if not re.fullmatch(f"(?:{_TERM})+", text):
        raise _no_sum(raw)
    return [
        _read_term(term.strip(), raw) * (-1 if "-" in sign else 1)
        for sign, term in re.findall(_TERM, text)
    ]


def _read_term(term: str, raw: str) -> Points:
    if number := _FRACTIONAL.fullmatch(term := _without_unit(term)):
        over, _, under = (number["share"] or "0/1").partition("/")
        whole, places = read_number(number["whole"] or 0), float(f".{number['places'] or 0}")
        return exact(whole + places + int(over) / int(under))
    if number := _THREE_PLACES.fullmatch(term):
        if not _WHOLE.fullmatch(term):
            raise Malformed("{typed} has more than two decimal places.", typed=quoted(term))
        if number["mark"] == spoken().marks[1]:
            raise Malformed(
                "{typed} could be read two ways. Write {thousands}, or use two decimal places.",
                typed=quoted(term),
                thousands=number["whole"] + number["places"],
            )
    if not _WHOLE.fullmatch(term):
        raise _no_sum(raw)
    return read_number(term)


def _without_unit(text: str) -> str:
    units = "|".join(map(re.escape, f"{_UNITS!s} {in_english(_UNITS)}".split()))
    return re.sub(rf" ?(?:{units})\.?$", "", text)


def _no_sum(raw: str) -> Malformed:
    return Malformed(
        "{typed} is not a number or a sum. Write it like 50 or 12+30-7.", typed=quoted(raw)
    )


def count_points(count: Points) -> Words:
    return counted(count, "{count:,} point", "{count:,} points")


def exact(points: Points) -> Points:
    """Put right what adding binary fractions gets wrong.

    >>> exact(0.1 + 0.2), exact(7.5 + 2.5)
    (0.3, 10)
    """
    rounded = round(points, 2)
    return int(rounded) if rounded == int(rounded) else rounded


def total_of(raw: object) -> Points:
    return exact(sum(read_terms(raw)))


def read_seconds(raw: object) -> int:
    """
    >>> [read_seconds(text) for text in ("2:00", "2 min", "1m 30s", "90")]
    [120, 120, 90, 90]
    """
    text = fold(raw) if isinstance(raw, str) else ""
    if text and (length := _CLOCK.fullmatch(text) or _WITH_UNITS.fullmatch(text)):
        return 60 * int(length[1] or 0) + int(length[2] or 0)
    return read_number(raw)
