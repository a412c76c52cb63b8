"""The only writer of a match's log."""

from secrets import SystemRandom

from msgspec.structs import replace
from sqlalchemy import bindparam, insert, select

from companion import clock
from companion.engine.actions import Action, End, Resume
from companion.engine.game import Circumstances, Viewer, store_action
from companion.engine.refusals import Illegal
from companion.engine.timeline import Timeline
from companion.services.limits import MOST_ENTRIES
from companion.services.results import result_of, store_result
from companion.services.snapshot import Match, Table
from companion.services.writing import Change
from companion.storage.models import EntryRow, db

_APPEND = insert(EntryRow)
_FIND_TAP = select(EntryRow.match_id, EntryRow.number).where(EntryRow.tap == bindparam("tap"))


def circumstances(table: Table, sender: Viewer) -> Circumstances:
    assert table.match is not None
    asked = table.house_rules(table.match.game)
    return Circumstances(sender, clock.now(), table.phoneless, SystemRandom().shuffle, asked)


def place_of_tap(table: Table, tap: str) -> tuple[int, int] | None:
    """The match's id and the entry's number, if the table has accepted this tap before."""
    row = db.session.connection().execute(_FIND_TAP, {"tap": f"{table.id} {tap}"}).first()
    return (row.match_id, row.number) if row else None


def append(change: Change, sender: Viewer, action: Action, tap: str | None = None) -> None:
    table, match = change.table, change.table.match
    assert match is not None
    timeline = match.timeline
    if timeline.broken_at:
        if match.result:
            raise Illegal("This match ended under earlier rules, and cannot be reopened.")
        timeline = _write(match, timeline, sender, Resume(timeline.broken_at), None)
    if timeline.length >= MOST_ENTRIES and (match.result or not isinstance(action, End)):
        raise Illegal(f"A match holds {MOST_ENTRIES:,} entries. End this one and start another.")
    action = timeline.admit(action, circumstances(table, sender))
    timeline = _write(match, timeline, sender, action, tap and f"{table.id} {tap}")
    if (result := result_of(timeline)) != match.result:
        store_result(match.id, timeline, result)
    change.table = replace(table, match=replace(match, timeline=timeline, result=result))


def _write(
    match: Match, timeline: Timeline, sender: Viewer, action: Action, tap: str | None
) -> Timeline:
    timeline = timeline.add(action)
    entry = {
        "match_id": match.id,
        "number": timeline.length,
        "action": store_action(action),
        "entered_by": sender.player,
        "entered_at": clock.now(),
        "tap": tap,
    }
    db.session.connection().execute(_APPEND, entry)
    return timeline
