"""Saving a table: whatever differs from the one that was loaded is written."""

from collections.abc import Mapping
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, delete, func, insert, select, update
from sqlalchemy.orm import InstrumentedAttribute

from companion.engine.game import Viewer, store_action
from companion.storage.loading import past_match
from companion.storage.models import (
    EntryRow,
    MatchRow,
    PassRow,
    PhoneRow,
    PlayerRow,
    TableRow,
    db,
    tap_key,
)
from companion.table.match import Match, Result
from companion.table.model import Pass, Person, Table

# Raise it when results gain something that can be worked out from the log.
RESULT_FORMAT = 3

_APPEND = insert(EntryRow)

Rows = Mapping[Any, Person | Viewer | Pass]  # whose fields are named for their columns


def save_table(before: Table, after: Table) -> Table:
    """The table as loading it would now give it."""
    if (after.setup, after.matches_started) != (before.setup, before.matches_started):
        values = {
            "setup": msgspec.to_builtins(after.setup, str_keys=True),
            "matches_started": after.matches_started,
        }
        db.session.execute(update(TableRow).filter_by(id=after.id).values(values))
    _save_rows(PlayerRow.id, after.id, before.everyone, after.everyone)
    _save_rows(PhoneRow.token_hash, after.id, before.phones, after.phones)
    _save_rows(PassRow.secret_hash, after.id, before.passes, after.passes)
    match = after.match and _save_match(after.id, before.match, after.match)
    if after.discarded:
        db.session.execute(delete(MatchRow).where(MatchRow.id.in_(after.discarded)))
        match = match or past_match(after, after.current_number)
    return after.but(match=match, discarded=())


def result_columns(result: Result | None) -> dict[str, object]:
    stored = msgspec.to_builtins(result, str_keys=True)
    return {"result": stored, "result_format": RESULT_FORMAT if result else None}


def _save_rows(key: InstrumentedAttribute[Any], table_id: int, before: Rows, after: Rows) -> None:
    if before is after:
        return
    model = key.class_
    here = model.table_id == table_id
    if gone := before.keys() - after.keys():
        db.session.execute(delete(model).where(here, key.in_(gone)))
    for name, row in after.items():
        if name not in before:
            columns = row._asdict() | {"table_id": table_id, key.key: name}
            db.session.execute(insert(model).values(columns))
        elif row != before[name]:
            db.session.execute(update(model).where(here, key == name).values(row._asdict()))


def _save_match(table_id: int, before: Match | None, match: Match) -> Match:
    stored_result = before.result if before and before.id == match.id else None
    match = match.but(id=match.id or _insert_match(table_id, match))
    for entry in match.unsaved:
        columns = entry._asdict() | {
            "match_id": match.id,
            "action": store_action(entry.action),
            "tap": entry.tap and tap_key(table_id, entry.tap),
        }
        db.session.connection().execute(_APPEND, columns)
    if match.keeps_its_date:
        dated = update(MatchRow).filter_by(id=match.id).values(dated_at=MatchRow.finished_at)
        db.session.execute(dated)
    if match.unsaved and match.result != stored_result:
        columns = result_columns(match.result) | {"finished_at": _time_of_ending(match)}
        ended = update(MatchRow).filter_by(id=match.id).values(columns)
        match = match.but(finished_at=db.session.scalar(ended.returning(MatchRow.finished_at)))
    return match.but(unsaved=(), keeps_its_date=False)


def _insert_match(table_id: int, match: Match) -> int:
    row = MatchRow(
        table_id=table_id,
        number=match.number,
        game=match.game.about.slug,
        rules_version=match.game.rules_version,
        options=msgspec.to_builtins(match.options),
        seats=list(match.seats),
        first=match.first,
        started_at=match.started_at,
    )
    db.session.add(row)
    db.session.flush()
    return row.id


def _time_of_ending(match: Match) -> ColumnElement[Any] | None:
    """The date that it has or had, or else that of the entry that ended it."""
    if not match.result:
        return None
    ending = next(moment for moment in match.timeline.backwards() if not moment.earlier.outcome)
    entered_at = select(EntryRow.entered_at).filter_by(match_id=match.id, number=ending.entry)
    return func.coalesce(MatchRow.dated_at, MatchRow.finished_at, entered_at.scalar_subquery())
