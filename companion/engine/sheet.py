"""The log and the scoresheet, read off a timeline."""

from itertools import islice
from typing import NamedTuple

from companion.engine.state import Row
from companion.engine.timeline import Timeline
from companion.engine.words import Spell


class LogLine(NamedTuple):
    entry: int
    text: str
    amended: bool


class SheetRow(NamedTuple):
    label: str
    cells: dict[int, str]


def log_lines(timeline: Timeline, spell: Spell, latest: int | None = None) -> list[LogLine]:
    """Oldest first."""
    public = (moment for moment in timeline.backwards() if moment.state.said)
    return [
        LogLine(timeline.game.number_in_log(each), spell(each.state.said), each.amended)
        for each in islice(public, latest)
    ][::-1]


def undone_line(timeline: Timeline) -> str:
    """What redo would bring back; empty if nothing."""
    if not timeline.undone:
        return ""
    moment = timeline.undone.top
    return moment.state.said if moment.before is timeline.now else "a correction"


def sheet_rows(timeline: Timeline, latest: int | None = None) -> list[SheetRow]:
    """Oldest first: a row for each round, and a cell for each player."""
    rows: dict[Row, dict[int, str]] = {}
    marks = (mark for moment in timeline.backwards() for mark in reversed(moment.state.marks))
    for row, player, text, _ in marks:
        if row not in rows and len(rows) == latest:
            break
        cells = rows.setdefault(row, {})
        cells[player] = f"{text}, {cells[player]}" if player in cells else text
    return [SheetRow(_label(row), cells) for row, cells in reversed(rows.items())]


def _label(row: Row) -> str:
    return f"{row.round}, roll-off {row.roll_off}" if row.roll_off else str(row.round)
