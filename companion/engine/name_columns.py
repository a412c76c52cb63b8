"""Finding the column of names in rows copied from a spreadsheet, or saved as CSV."""

import csv
import io
import re
from collections.abc import Callable

from companion.engine.names import has_something_to_see
from companion.engine.refusals import Malformed
from companion.engine.text import fold, quoted, tidy

_HEADING = re.compile(
    r"(?:(?:first|full|given|player'?s?|guest|your|display|nick) ?)?names?"
    r"|players?|people|guests?|attendees?|participants?|members?"
    r"|nombres?|noms?|nomes?|namen|naam|spieler|jugadores|joueurs|姓名|名字|名前|имя"
)
_SURNAME_HEADING = re.compile(r"(?:last|family) ?name|surname")
_NO_NAME = re.compile(r"yes|no|y|n|x|maybe|true|false|\S+@\S+\.\w+|[\d\s+().,:/#$€£%-]+")

Rows = list[list[str]]


def heads_names(cell: str) -> bool:
    return bool(_HEADING.fullmatch(fold(cell).strip(" :*#").replace("_", " ")))


def names_in_columns(text: str, unmarked: Callable[[str], str]) -> list[str] | None:
    """None for text that is not in columns."""
    has_tabs = any("\t" in line.strip() for line in text.splitlines())
    for delimiter in "\t" if has_tabs else ",;":
        rows = _rows(text, delimiter)
        if (names := _under_heading(rows)) is not None:
            return [unmarked(name) for name in names]
        columns = _columns_of_names([[unmarked(cell) for cell in row] for row in rows])
        if has_tabs:
            return _the_only_column(columns)
        # Rows of names with commas between look like columns too, unless some hold no names.
        if len(rows) > 1 and len(columns) == 1 and all(all(row[:2]) and row[1:] for row in rows):
            return columns[0]
    return None


def _rows(text: str, delimiter: str) -> Rows:
    lines = io.StringIO(text.lstrip("\ufeff").replace("\0", ""), newline=None)
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    return [cells for row in rows if any(cells := [tidy(cell) for cell in row])]


def _under_heading(rows: Rows) -> list[str] | None:
    """Whatever is above the headings is a title. A surname is added only to tell two apart."""
    for at, headings in enumerate(rows[:-1]):
        wanted = next((place for place, cell in enumerate(headings) if heads_names(cell)), None)
        if wanted is None or len(headings) == 1:
            continue
        surnames = [place for place, cell in enumerate(headings) if _heads_surnames(cell)]
        below = [row + [""] * len(headings) for row in rows[at + 1 :]]
        firsts = [row[wanted] for row in below]
        return [
            f"{first} {row[surnames[0]]}" if surnames and firsts.count(first) > 1 else first
            for first, row in zip(firsts, below, strict=True)
        ]
    return None


def _heads_surnames(cell: str) -> bool:
    return bool(_SURNAME_HEADING.fullmatch(fold(cell).replace("_", " ")))


def _columns_of_names(rows: Rows) -> Rows:
    """Without those that hold only row numbers, ticks, answers or addresses."""
    width = max(map(len, rows), default=0)
    columns = zip(*(row + [""] * (width - len(row)) for row in rows), strict=True)
    return [
        list(column)
        for column in columns
        if any(has_something_to_see(cell) and not _NO_NAME.fullmatch(fold(cell)) for cell in column)
    ]


def _the_only_column(columns: Rows) -> list[str]:
    """Or the only row. Cells that are never side by side are one list, unevenly indented."""
    rows = [[cell for cell in row if cell] for row in zip(*columns, strict=True)]
    if len(rows) > 1 and (crowded := next((row for row in rows if row[1:]), None)):
        raise Malformed(
            f"{quoted(crowded[0])} and {quoted(crowded[1])} are in different columns. "
            "Paste only the column of names, or put “Name” above it."
        )
    return [cell for row in rows for cell in row]
