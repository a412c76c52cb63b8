"""Keeping a drive in step with its matches, whatever has changed them."""

from msgspec.structs import replace

from companion.drives import leaders
from companion.engine.actions import End, TurnAction, Undo
from companion.engine.game import Viewer
from companion.match.model import Match
from companion.table import log
from companion.table.model import Outside, Table
from companion.table.parts import Drive, Round

_THE_APP = Viewer(host=True)


def follow(before: Table, table: Table, outside: Outside) -> Table:
    """Note each result that differs from `before`, and work out a finished drive's afresh."""
    for drive in before.drives.values():
        if table.drives[drive.number] is drive:  # or else the host has just moved it on
            table = _following(before, table, drive, outside)
    return table


def is_stopped(table: Table, current: Round) -> bool:
    """Whether someone at one of its tables has the score that stops the whole room."""
    return any(_is_full(table.matches[each.match]) for each in current.tables)


def _following(before: Table, table: Table, drive: Drive, outside: Outside) -> Table:
    rounds = list(drive.seated)
    if before.drive is drive:
        table, rounds[-1] = _stopping_or_resuming(before, table, rounds[-1], outside)
    changed = {
        number: match
        for number, match in table.matches.items()
        if match.part_of == drive.number and match.result != before.matches[number].result
    }
    if changed:
        seated = tuple(_with_results(each, changed) for each in rounds)
        table = table.with_drive(drive := replace(drive, seated=seated))
    whole = table.matches[drive.number]
    if whole.result and changed:
        table = table.with_match(whole.but(result=leaders.result_of(table, drive)))
    return table


def _with_results(each: Round, changed: dict[int, Match]) -> Round:
    tables = (
        leaders.reported(t, changed[t.match]) if t.match in changed else t for t in each.tables
    )
    return replace(each, tables=tuple(tables))


def _stopping_or_resuming(
    before: Table, table: Table, current: Round, outside: Outside
) -> tuple[Table, Round]:
    """A full score ends the other tables, and taking it back lets them go on.

    One that was reported from paper leaves alone those that are on paper too, to report their own.
    """
    if is_stopped(table, current) == is_stopped(before, current):
        return table, current
    matches = [table.matches[each.match] for each in current.tables]
    if is_stopped(before, current):
        for match in matches:
            if match.number in current.stopped and isinstance(match.timeline.now.action, End):
                table = log.append(table, match.number, _THE_APP, Undo(), outside)
        return table, replace(current, stopped=())
    stops_all = any(_is_full(match) and _is_refereed(match) for match in matches)
    stopped = tuple(m.number for m in matches if not m.result and (stops_all or _is_refereed(m)))
    for number in stopped:
        table = log.append(table, number, _THE_APP, End(), outside)
    return table, replace(current, stopped=stopped)


def _is_full(match: Match) -> bool:
    return bool(match.result and match.game.full_score in match.result.scores.values())


def _is_refereed(match: Match) -> bool:
    return isinstance(match.timeline.now.action, TurnAction)
