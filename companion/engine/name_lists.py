"""Lists of names, as they are pasted from a chat, a note or a spreadsheet.

Whatever is in quotes is taken as it stands, which is the way round any guess made here.
"""

import csv
import re

from companion.engine.name_columns import heads_names, names_in_columns
from companion.engine.names import has_something_to_see, read_name
from companion.engine.refusals import Malformed
from companion.engine.text import quoted, tidy

LONGEST_LIST = 16_000  # room for forty rows of a wide spreadsheet

_TICK = r"[☐☑☒✅✔✓]\ufe0f?"
_MARK = re.compile(
    rf"""(?: [(#（]?\d{{1,3}} \ ?(?: [.):．、）](?!\d) | [-–](?=\ |$) )    # 1.  2)  3 -
           | \(?(?:[A-Za-z]|[ivx]+)\)(?=\ |$)                            # a)  (iv)
           | \d\ufe0f?\u20e3 | [①-⑳❶-❿]
           | [-–—*+>](?=\ |$) | [•·◦▪▫■□●○‣⁃►▸➢➤・\ue000-\uf8ff]\ufe0f?  # a word processor's too
           | \[[\ xX✓]?\] | {_TICK}
        )\ ?""",
    re.VERBOSE,
)
_NEXT_IN_LINE = re.compile(r" (?=\d{1,2}[.)] |[•●] )")
_TICK_AFTER = re.compile(rf" ?{_TICK}$")

_QUOTED = r'"(?:[^"]|"")*"|“[^“”]*”'
_SEPARATOR = re.compile(rf"{_QUOTED}|\([^()]*\)|（[^（）]*）|([,;，；、،؛])(?! ?[JS]r\b)")
_LABEL = re.compile(r'([^,"“]+?)(?::(?: |$)|：)(.*)')
_TITLE_WORD = re.compile(r"\b(games?|night|list|players|playing|coming|rsvp|sign.?ups?)\b", re.I)
_AND = re.compile(r"(?:^| )(?:and|&|\+) ", re.IGNORECASE)
# These are also parts of surnames, as in Ortega y Gasset, so only between two single words.
_AND_ABROAD = re.compile(r"(\S+)(?: (?:y|e|et|und|en|och|og|i|и) |(?<=..)[和と](?=..))(\S+)")
_FULL_STOP = re.compile(r"(?<=\w\w)(?<!\b[JS]r)[.!。]$")


def read_names(raw: object) -> list[str]:
    r"""
    >>> read_names("Friday night\n1. Ana\r\n\r\n2) Ben; Cleo,"), read_names("Ana, Ben and Cleo.")
    (['Ana', 'Ben', 'Cleo'], ['Ana', 'Ben', 'Cleo'])
    """
    if isinstance(raw, str | list) and len(str(raw)) > LONGEST_LIST:
        raise Malformed(f"That list is too long: it may have {LONGEST_LIST:,} characters.")
    if isinstance(raw, list):
        return [read_name(name) for name in raw]
    if not isinstance(raw, str):
        raise Malformed("The players must be a list of names.")
    names = names_in_columns(raw, _unmarked)
    if names is None:
        lines = _listed_lines([tidy(line) for line in raw.splitlines()])
        names = [name for line in lines for name in _names_in(line, is_alone=len(lines) == 1)]
    return [read_name(name) for name in names if has_something_to_see(name)]


def _unmarked(text: str) -> str:
    while mark := _MARK.match(text):
        text = text[mark.end() :]
    return _TICK_AFTER.sub("", text)


def _listed_lines(lines: list[str]) -> list[str]:
    """The lines that hold names, without any title above them or marks before them."""
    seen = [line for line in lines if has_something_to_see(line)]
    marked = [line for line in seen if _MARK.match(line)]
    if len(marked) > 1:
        listed = seen[seen.index(marked[0]) :]
        for line in listed:
            if line not in marked and not line.endswith((":", "：")):
                raise Malformed(
                    f"{quoted(line)} is not marked like the rest of the list. "
                    "Mark it too if it is a name, or else delete it."
                )
        return listed
    if len(seen) > 1 and _is_title(seen[0], stands_apart=_stands_apart(lines, seen)):
        seen = seen[1:]
    counted = [_without_count(line, place) for place, line in enumerate(seen, 1)]
    return counted if len(seen) > 1 and all(counted) else seen


def _stands_apart(lines: list[str], seen: list[str]) -> bool:
    """Whether a gap follows the first line, in a list that has no others."""
    rest = lines[lines.index(seen[0]) + 1 :]
    return rest[0] not in seen and rest[rest.index(seen[1]) :][: len(seen) - 1] == seen[1:]


def _is_title(line: str, *, stands_apart: bool) -> bool:
    if line.startswith(('"', "“")) or len(_split(line)) > 1:
        return False
    if heads_names(line) or line.endswith("?"):
        return True
    is_a_phrase = " " in line and not _LABEL.match(line)
    if is_a_phrase and _TITLE_WORD.search(line) and not stands_apart:
        raise Malformed(f"Is {quoted(line)} a title? Delete it if so, or else put it in quotes.")
    return is_a_phrase and bool(_TITLE_WORD.search(line))


def _without_count(line: str, place: int) -> str:
    """As in "1 Ana" or "b. Ben", which is a mark only if every line counts on. Empty if not."""
    count, _, rest = line.partition(" ")
    return rest if count in (str(place), f"{chr(ord('a') + place - 1)}.") else ""


def _names_in(line: str, *, is_alone: bool) -> list[str]:
    label = None if _MARK.match(line) else _LABEL.fullmatch(line)
    if label and (heads_names(label[1]) or len(_items(label[2], is_alone=True)) != 1):
        line = label[2]
    return [_unquoted(item) for item in _items(line, is_alone=is_alone)]


def _items(line: str, *, is_alone: bool) -> list[str]:
    """ "Mum and Dad" on a line of its own, among other lines, is one player."""
    parts = _NEXT_IN_LINE.split(line) if _MARK.match(line) else [line]
    items = [_unmarked(item) for part in parts for item in _split(_unmarked(part))]
    if not (items := [item for item in items if item]):
        return []
    *most, last = items
    if re.search(_QUOTED, last) or "(" in last:
        return [*most, last.removeprefix("and ")]
    if most or is_alone or _AND.match(last):
        abroad = _AND_ABROAD.fullmatch(last) if most else None
        *more, last = abroad.groups() if abroad else _AND.split(last)
        most += more
    return [*filter(None, most), _FULL_STOP.sub("", last) if most else last]


def _split(line: str) -> list[str]:
    """At the commas that are outside quotes and brackets."""
    parted = _SEPARATOR.sub(lambda found: "\n" if found[1] else found[0], line)
    return [item.strip() for item in parted.split("\n")]


def _unquoted(item: str) -> str:
    if not re.fullmatch(_QUOTED, item):
        return item
    return next(csv.reader([item]))[0] if item.startswith('"') else item[1:-1]
