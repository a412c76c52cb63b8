"""Lists of names, as they are pasted from a chat, a note or a spreadsheet.

Only what is certain is read: a name a line, a line of commas, list marks, a title above a marked
list, and a column headed Name. Anything else is refused, with the pieces that might be names.
"""

import csv
import io
import re

from companion.engine.names import LONGEST_NAME, has_something_to_see, read_name
from companion.engine.refusals import Malformed
from companion.engine.text import fold, quoted, tidy
from companion.engine.words import say_as

LONGEST_LIST = 16_000  # room for forty rows of a wide spreadsheet

_MARKS = re.compile(
    r"""(?: (?: [(#]?(?P<number>\d{1,3}) \ ?(?: [.):．、）](?!\d) | [-–](?=\s|$) )    # 1.  2)  3 -
              | \(?(?:[A-Za-z]|[ivx]+)\)(?=\s|$) | \d\ufe0f?\u20e3 | [①-⑳]         # a)  (iv)
              | [-–—*+>](?=\s|$|[^\W\d_]) | [•·◦▪■□●○‣►➢・☐☑✅✔✓\ue000-\uf8ff]\ufe0f? | \[[\ xX]?\]
            ) \s* )+""",
    re.VERBOSE,
)
_HEADING = re.compile(r"((first|full|player|your) )?names?:?|players:?")
_QUOTED = r'"(?:[^"]|"")*"|“[^“”]*”'
_ENCLOSED = rf"{_QUOTED}|\([^()]*\)"
_COMMA = "[,;，；、،؛]"
_AND = r"(?:^| )(?i:and|&) "
# Translators: what people type before the last name of a list, with spaces between.
_OWN_AND = say_as("typed", "and")
_AND_ABROAD = r" (?:y|e|et|und|en|och|og|at|i|и) "
_BREAK = rf"{_COMMA}|{_AND}|[\t|/:：+•✅✔✓☑❌]| [-–—] | \d+[.)] |^\d\s|^[a-z]\. "
_NO_NAME = r"^[\d\W]*\d[\d\W]*$|@|^[JS]r\.?$|\b(?i:games?|night|list|players|guests|names?|rsvp)\b"
_DOUBT = re.compile(rf'{_BREAK}|{_NO_NAME}|["?!？]|(?: \S+){{5}}')


class Doubtful(Malformed):
    """A list that could be read in more than one way."""


def read_names(raw: object) -> list[str]:
    r"""
    >>> read_names("Friday night\n1. Ana\r\n\r\n2) Ben"), read_names("Ana, Ben and Cleo.")
    (['Ana', 'Ben'], ['Ana', 'Ben', 'Cleo'])
    """
    if isinstance(raw, str | list) and len(str(raw)) > LONGEST_LIST:
        raise Malformed(
            "That list is too long: it may have {longest_list:,} characters.",
            longest_list=LONGEST_LIST,
        )
    if not isinstance(raw, str | list):
        raise Malformed("The players must be a list of names.")
    names = raw if isinstance(raw, list) else _column_headed_name(raw) or _listed(_lines(raw))
    return [read_name(name) for name in names]


def possible_names(text: str) -> dict[str, bool]:
    r"""Each line, and each part of one, with whether it looks like a name that stands alone.

    >>> possible_names("Ruiz, Ana\nBen")
    {'Ruiz, Ana': False, 'Ruiz': False, 'Ana': False, 'Ben': True}
    """
    found: dict[str, bool] = {}
    for line in map(_unmarked, _lines(text)):
        parts = _split(line, f"{_BREAK}|{_AND_ABROAD}")
        is_whole = len(parts) < 3 and not re.search(r"[\t|]", line)
        for piece in [line] * is_whole + parts:
            name = _unquoted(piece)
            is_no_name = re.fullmatch(r"[\s!-@]*|\S+@\S+", name) or not has_something_to_see(name)
            if len(name) <= LONGEST_NAME and not is_no_name:
                found.setdefault(name, piece == line and not _is_doubtful(line))
    return found


def _column_headed_name(text: str) -> list[str]:
    for delimiter in "\t,;":
        cells = csv.reader(
            io.StringIO(text.lstrip("\ufeff"), None), delimiter=delimiter, skipinitialspace=True
        )
        headings, *rows = [tidied for row in cells if any(tidied := [*map(tidy, row)])] or [[]]
        places = [at for at, cell in enumerate(headings) if _HEADING.fullmatch(fold(cell))]
        if len(headings) < 2 or len(places) != 1 or any(any(r[len(headings) :]) for r in rows):
            continue
        # A scoresheet's first row may be headed Name too.
        scores = [re.fullmatch(r"-?\d{0,5}", cell) for row in rows for cell in row[1:]]
        if len(headings) == 2 or not all(scores):
            return [name for row in rows for name in row[places[0] :][:1] if name]
    return []


def _listed(lines: list[str]) -> list[str]:
    marks = [mark for mark in map(_MARKS.match, lines) if mark]
    title, listed = lines[: len(lines) - len(marks)], lines[len(lines) - len(marks) :]
    may_have_title = len(marks) > 1 and int(marks[0]["number"] or 1) == 1
    if all(map(_MARKS.match, listed)) and (not title or may_have_title):
        items = [_unmarked(line) for line in listed]
    elif marks:
        odd_one = next(line for line in reversed(lines) if not _MARKS.match(line))
        raise Doubtful(
            "{odd_one} is not marked like the rest of the list.", odd_one=quoted(odd_one)
        )
    elif len(lines) == 1:
        items = _line_of_commas(lines[0])
    elif all(line.split()[0] == str(number) for number, line in enumerate(lines, 1)):
        items = [line.lstrip("0123456789").strip() for line in lines]
    else:
        items = lines[bool(_HEADING.fullmatch(fold(lines[0]))) :]
    for item in filter(_is_doubtful, items):
        raise Doubtful(
            "{item} is in more than one column. Give one name a line, or put it in quotes."
            if "\t" in item
            else "{item} may not be one name. Give one name a line, or put it in quotes.",
            item=quoted(item),
        )
    return [_unquoted(item) for item in items if item]


def _line_of_commas(line: str) -> list[str]:
    own_and = "|".join(map(re.escape, str(_OWN_AND).split()))
    items = _split(line, f"{_COMMA}|{_AND}| (?:{own_and}) ")
    if len(items) > 1:
        items[0] = re.sub(r'^[^"“(]*[:：] ?', "", items[0])  # as in "Players:"
        items[-1] = re.sub(r"(?<=\w\w)(?<![JS]r)[.!。]$", "", items[-1])
        if re.search(_AND_ABROAD, re.sub(_ENCLOSED, "", items[-1])):
            raise Doubtful(
                "{item} may be two names. Put a comma between them.", item=quoted(items[-1])
            )
    return items


def _lines(text: str) -> list[str]:
    lines = ("\t".join(map(tidy, line.split("\t"))) for line in text.splitlines())
    trimmed = (re.sub(f"{_COMMA}$", "", line.strip()).strip() for line in lines)
    return [line for line in trimmed if any(map(has_something_to_see, line.split("\t")))]


def _unmarked(line: str) -> str:
    return line[marks.end() :] if (marks := _MARKS.match(line)) else line


def _is_doubtful(item: str) -> bool:
    return "\t" in item or bool(_DOUBT.search(re.sub(_ENCLOSED, "", item).strip()))


def _split(line: str, breaks: str) -> list[str]:
    """At those that are outside quotes and brackets."""
    parted = re.sub(f"({_ENCLOSED})|{breaks}", lambda found: found[1] or "\n", line)
    return [part.strip() for part in parted.split("\n") if part.strip()]


def _unquoted(item: str) -> str:
    return item[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, item) else item
