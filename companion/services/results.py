"""What is stored as a match ends, and bringing what earlier releases stored up to date."""

import msgspec
from sqlalchemy import select, update

from companion.engine.feats import own_bests
from companion.engine.timeline import Timeline
from companion.services.reading import load_match
from companion.services.snapshot import Result
from companion.services.writing import transaction
from companion.storage.models import EntryRow, MatchRow, db

# Raise it when results gain something that can be worked out from the log.
RESULT_FORMAT = 2
_UPGRADES_A_COMMIT = 100


def result_of(timeline: Timeline) -> Result | None:
    state = timeline.state
    if not state.outcome:
        return None
    feats = own_bests(timeline.game.feats(timeline.moments()))
    return Result(state.seats, state.scores, feats=feats, **state.outcome._asdict())


def store_result(match_id: int, timeline: Timeline, result: Result | None) -> None:
    values = {
        "result": msgspec.to_builtins(result, str_keys=True),
        "result_format": RESULT_FORMAT if result else None,
        "finished_at": _time_of_ending(match_id, timeline) if result else None,
    }
    db.session.execute(update(MatchRow).filter_by(id=match_id).values(values))


def upgrade_results() -> None:
    """Scores, winners, words and dates stay as they were stored, whatever a replay now gives."""
    outdated = select(MatchRow.table_id, MatchRow.number).where(
        MatchRow.result_format < RESULT_FORMAT
    )
    while db.session.execute(outdated.limit(1)).first():
        with transaction():
            batch = outdated.limit(_UPGRADES_A_COMMIT).with_for_update()
            for table_id, number in db.session.execute(batch).all():
                _upgrade(table_id, number)


def _upgrade(table_id: int, number: int) -> None:
    match = load_match(table_id, number)
    assert match is not None
    assert match.result is not None
    feats = own_bests(match.game.feats(match.timeline.moments()))
    result = msgspec.structs.replace(match.result, feats=feats)
    values = {"result": msgspec.to_builtins(result, str_keys=True), "result_format": RESULT_FORMAT}
    db.session.execute(update(MatchRow).filter_by(id=match.id).values(values))


def _time_of_ending(match_id: int, timeline: Timeline) -> int:
    """A corrected entry keeps its number, and so the match keeps its date."""
    ending = next(moment for moment in timeline.backwards() if not moment.earlier.outcome)
    entered_at = select(EntryRow.entered_at).filter_by(match_id=match_id, number=ending.entry)
    return db.session.execute(entered_at).scalar_one()
