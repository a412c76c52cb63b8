"""The only writer of a match's log."""

from secrets import SystemRandom

import msgspec
from msgspec.structs import replace
from sqlalchemy import bindparam, insert, select, update

from companion.engine.actions import Action, End, Resume
from companion.engine.game import Circumstances, Viewer, store_action
from companion.engine.refusals import Illegal
from companion.engine.timeline import Timeline
from companion.services.limits import MOST_ENTRIES
from companion.services.snapshot import Match, Result, Table
from companion.services.tokens import now
from companion.services.writing import Change
from companion.storage.models import EntryRow, MatchRow, db

_APPEND = insert(EntryRow)
_FIND_TAP = select(EntryRow.number).where(EntryRow.tap == bindparam("tap"))


def circumstances(table: Table, sender: Viewer) -> Circumstances:
    phoneless = frozenset(table.everyone) - table.with_phones
    return Circumstances(sender, now(), phoneless, SystemRandom().shuffle)


def was_entered(table: Table, tap: str) -> bool:
    return bool(db.session.connection().scalar(_FIND_TAP, {"tap": f"{table.id} {tap}"}))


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
    result = _result(timeline)
    if result != match.result:
        stored = msgspec.to_builtins(result, str_keys=True)
        row = update(MatchRow).where(MatchRow.id == match.id)
        db.session.execute(row.values(result=stored, finished_at=now() if result else None))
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
        "entered_at": now(),
        "tap": tap,
    }
    db.session.connection().execute(_APPEND, entry)
    return timeline


def _result(timeline: Timeline) -> Result | None:
    state = timeline.state
    if not state.outcome:
        return None
    highlights = tuple(timeline.game.highlights(timeline.moments()))
    return Result(state.seats, state.scores, highlights=highlights, **state.outcome._asdict())
