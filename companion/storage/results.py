"""Reading finished matches, and bringing the results of earlier releases up to date."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

import msgspec
from sqlalchemy import Select, Text, bindparam, cast, select, update

from companion.engine.game import AnyGame
from companion.engine.options import HouseRules
from companion.engine.refusals import NotFound
from companion.games import find_game
from companion.storage.loading import load_match
from companion.storage.models import EntryRow, MatchRow, db
from companion.storage.saving import RESULT_FORMAT, result_columns
from companion.storage.writing import transaction
from companion.table.match import (
    Finished,
    Kind,
    LoggedEntry,
    Result,
    StoredLog,
    kind_of,
    with_what_the_log_tells,
)
from companion.table.model import Table

_UPGRADES_A_COMMIT = 100
_EXPORTS_A_BATCH = 200
# JSON as text, since msgspec reads thousands of results much faster than the driver would.
_FINISHED = select(
    MatchRow.number,
    MatchRow.game,
    cast(MatchRow.options, Text),
    MatchRow.started_at,
    MatchRow.finished_at,
    cast(MatchRow.result, Text),
).where(MatchRow.finished_at.is_not(None))
_LOG = (
    select(
        *(cast(MatchRow.seats, Text), MatchRow.first, MatchRow.rules_version),
        *(EntryRow.number, cast(EntryRow.action, Text), EntryRow.entered_by, EntryRow.entered_at),
    )
    .join(EntryRow)
    .where(MatchRow.table_id == bindparam("table"), MatchRow.number == bindparam("match"))
    .where(MatchRow.finished_at.is_not(None))
    .order_by(EntryRow.number)
)
_RESULTS = msgspec.json.Decoder(Result)


def finished_matches(table: Table, latest: int | None = None) -> list[Finished]:
    """Newest first. An unfinished match is in no history, so no secret can be."""
    return _read(_newest_first(table).limit(latest))


def _newest_first(table: Table) -> Select[*tuple[Any, ...]]:
    ours = _FINISHED.where(MatchRow.table_id == table.id)
    return ours.order_by(MatchRow.finished_at.desc(), MatchRow.number.desc())


def finished_match(table: Table, number: int) -> Finished:
    if not (found := _read(_newest_first(table).where(MatchRow.number == number))):
        raise NotFound(f"This table has no finished match {number}.")
    return found[0]


def _read(rows: Select[*tuple[Any, ...]]) -> list[Finished]:
    matches = []
    for number, slug, stored, started_at, finished_at, result in db.session.execute(rows):
        game, options, kind = _rules(slug, stored)
        times = _time(started_at), _time(finished_at)
        matches.append(Finished(number, game, options, *times, _RESULTS.decode(result), kind))
    return matches


@lru_cache(maxsize=256)
def _rules(slug: str, stored: str) -> tuple[AnyGame, HouseRules, Kind]:
    options = msgspec.json.decode(stored, type=(game := find_game(slug)).rules)
    return game, options, kind_of(game, options)


def finished_in_batches(table: Table) -> Iterator[list[Finished]]:
    """As `finished_matches`, for an export of any size."""
    numbers = db.session.scalars(_newest_first(table).with_only_columns(MatchRow.number)).all()
    for start in range(0, len(numbers), _EXPORTS_A_BATCH):
        batch = numbers[start : start + _EXPORTS_A_BATCH]
        yield _read(_newest_first(table).where(MatchRow.number.in_(batch)))


def finished_log(table: Table, number: int) -> StoredLog | None:
    # One statement, so that a match reopened meanwhile cannot slip in.
    rows = db.session.connection().execute(_LOG, {"table": table.id, "match": number}).all()
    if not rows:
        return None
    entries = [
        LoggedEntry(row.number, msgspec.Raw(row.action), row.entered_by, _time(row.entered_at))
        for row in rows
    ]
    return StoredLog(json.loads(rows[0].seats), rows[0].first, rows[0].rules_version, entries)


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
