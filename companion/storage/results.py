"""Reading finished matches, and bringing the results of earlier releases up to date."""

from datetime import UTC, datetime

import msgspec
from sqlalchemy import select, update

from companion.games import find_game
from companion.storage.loading import load_match, read_result
from companion.storage.models import EntryRow, MatchRow, db
from companion.storage.saving import RESULT_FORMAT, result_columns
from companion.storage.writing import transaction
from companion.table.match import Finished, LoggedEntry, StoredLog, with_what_the_log_tells
from companion.table.model import Table

_UPGRADES_A_COMMIT = 100


def finished_matches(table: Table) -> list[Finished]:
    """Newest first. An unfinished match is in no history, so no secret can be."""
    rows = db.session.scalars(
        select(MatchRow).where(MatchRow.table_id == table.id).order_by(MatchRow.number.desc())
    )
    return [
        Finished(
            row.number,
            game := find_game(row.game),
            msgspec.convert(row.options, game.rules),
            _time(row.started_at),
            _time(row.finished_at),
            result,
        )
        for row in rows
        if (result := read_result(row.result)) and row.finished_at
    ]


def finished_logs(table: Table) -> dict[int, StoredLog]:
    """By the match's number."""
    # One statement, so that a match reopened meanwhile cannot slip in.
    rows = db.session.execute(
        select(MatchRow.number, MatchRow.seats, MatchRow.first, MatchRow.rules_version, EntryRow)
        .join(EntryRow)
        .where(MatchRow.table_id == table.id, MatchRow.finished_at.is_not(None))
        .order_by(EntryRow.number)
    )
    logs: dict[int, StoredLog] = {}
    for number, seats, first, rules_version, row in rows:
        stored = logs.setdefault(number, StoredLog(seats, first, rules_version, []))
        stored.entries.append(
            LoggedEntry(row.number, row.action, row.entered_by, _time(row.entered_at))
        )
    return logs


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
    result = with_what_the_log_tells(match.result, match.timeline)
    db.session.execute(update(MatchRow).filter_by(id=match.id).values(result_columns(result)))


def _time(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
