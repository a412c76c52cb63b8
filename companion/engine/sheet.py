"""The log and the scoresheet, read off a timeline."""

from itertools import islice
from typing import NamedTuple

from companion.engine.actions import TurnAction
from companion.engine.state import Row
from companion.engine.timeline import Timeline
from companion.engine.words import Spell


class LogLine(NamedTuple):
    entry: int
    text: str
    amended: bool


class Written(NamedTuple):
    text: str
    entry: int


class SheetRow(NamedTuple):
    label: str
    cells: dict[int, list[Written]]
    entry: int | None  # that scored the whole round, and so also left cells blank

    def text(self, player: int) -> str:
        return ", ".join(written.text for written in self.cells.get(player, ()))


def log_lines(timeline: Timeline, spell: Spell, latest: int | None = None) -> list[LogLine]:
    """Oldest first."""
    public = (moment for moment in timeline.backwards() if moment.state.said)
    return [
        LogLine(timeline.game.number_in_log(each), spell(each.state.said), each.amended)
        for each in islice(public, latest)
    ][::-1]


def latest_line(timeline: Timeline) -> str:
    """What undo would take back. In a game with secrets, what the table was last told."""
    if timeline.game.has_sheet:
        return timeline.done.said if timeline.done else ""
    return "".join(line.text for line in log_lines(timeline, str, 1))


def undone_line(timeline: Timeline) -> str:
    """What redo would bring back; empty if nothing."""
    return timeline.undone.said if timeline.undone else ""


def sheet_rows(timeline: Timeline, latest: int | None = None, *, after: int = 0) -> list[SheetRow]:
    """Oldest first: a row for each round, and a cell for each player.

    It has the `latest` so many rows, or those that an entry `after` that one wrote in.
    """
    rows: dict[Row, dict[int, list[Written]]] = {}
    whole_rounds: dict[Row, int] = {}
    marks = ((mark, each) for each in timeline.backwards() for mark in reversed(each.state.marks))
    for (row, player, text, _), moment in marks:
        if row not in rows and (len(rows) == latest or moment.entry <= after):
            break
        rows.setdefault(row, {}).setdefault(player, []).insert(0, Written(text, moment.entry))
        action = moment.action
        if isinstance(action, timeline.game.plays) and not isinstance(action, TurnAction):
            whole_rounds[row] = moment.entry
    return [SheetRow(_label(row), rows[row], whole_rounds.get(row)) for row in reversed(rows)]


def _label(row: Row) -> str:
    return f"{row.round}, roll-off {row.roll_off}" if row.roll_off else str(row.round)
