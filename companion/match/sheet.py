"""The log and the scoresheet, read off a timeline."""

from itertools import islice
from typing import NamedTuple

from companion.engine.actions import TurnAction
from companion.engine.state import Row
from companion.engine.words import Words, say
from companion.match.timeline import Timeline


class LogLine(NamedTuple):
    entry: int
    text: Words
    amended: bool


class Written(NamedTuple):
    text: Words
    entry: int
    working: str


class SheetRow(NamedTuple):
    label: Words
    cells: dict[int, list[Written]]
    entry: int | None  # that scored the whole round, and so also left cells blank


def log_lines(timeline: Timeline, latest: int | None = None) -> list[LogLine]:
    """The `latest` so many public entries, oldest first."""
    public = (moment for moment in timeline.backwards() if moment.state.is_public)
    return [
        LogLine(timeline.game.number_in_log(each), each.state.said, each.amended)
        for each in islice(public, latest)
    ][::-1]


def latest_line(timeline: Timeline) -> Words:
    """What undo would take back. In a game with secrets, what the table was last told."""
    if timeline.game.has_sheet:
        return timeline.done.told if timeline.done else ""
    return next((line.text for line in log_lines(timeline, 1)), "")


def sheet_rows(timeline: Timeline, latest: int | None = None, *, after: int = 0) -> list[SheetRow]:
    """Oldest first: a row for each round, and a cell for each player.

    It has the `latest` so many rows, or those that an entry `after` that one wrote in.
    """
    rows: dict[Row, dict[int, list[Written]]] = {}
    whole_rounds: dict[Row, int] = {}
    marks = ((mark, each) for each in timeline.backwards() for mark in reversed(each.state.marks))
    for (row, player, text, _, working), moment in marks:
        if row not in rows and (len(rows) == latest or moment.entry <= after):
            break
        cell = rows.setdefault(row, {}).setdefault(player, [])
        cell.insert(0, Written(text, moment.entry, working))
        action = moment.action
        if isinstance(action, timeline.game.plays) and not isinstance(action, TurnAction):
            whole_rounds[row] = moment.entry
    else:
        if timeline.begins_after and rows:
            rows.popitem()  # it may have begun before the checkpoint
    return [SheetRow(_label(row), rows[row], whole_rounds.get(row)) for row in reversed(rows)]


def _label(row: Row) -> Words:
    return say("{round}, roll-off {roll_off}", **row._asdict()) if row.roll_off else str(row.round)
