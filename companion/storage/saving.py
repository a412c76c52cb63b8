"""Saving a table: whatever differs from the one that was loaded is written."""

from collections.abc import Mapping
from typing import Any

import msgspec
from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.orm import InstrumentedAttribute

from companion.engine.game import Viewer, store_action
from companion.match.model import Match
from companion.match.swapping import swapped_action
from companion.storage import checkpoints
from companion.storage.loading import PARTS
from companion.storage.models import (
    EntryRow,
    GrantRow,
    MatchRow,
    PhoneRow,
    PlayerRow,
    TableRow,
    db,
    tap_key,
)
from companion.table.grants import Grant
from companion.table.model import Person, Table

_APPEND = insert(EntryRow)

Rows = Mapping[Any, Person | Viewer | Grant]  # whose fields are named for their columns


def save_table(before: Table, after: Table) -> Table:
    """Write the differences, and give the table with nothing left unsaved."""
    if after.taken_back:
        db.session.execute(delete(MatchRow).where(MatchRow.id.in_(after.taken_back)))
    saved = {
        number: _save_match(after.id, before.matches.get(number), match)
        for number, match in after.matches.items()
    }
    for number, drive in after.drives.items():
        if drive is not before.drives.get(number):
            _update(saved[number], drive=as_json(drive))
    after = _with_edition(before, after.but(matches=saved, taken_back=()))
    changed = (name for name in PARTS if getattr(after, name) != getattr(before, name))
    if parts := {name: as_json(getattr(after, name)) for name in changed}:
        db.session.execute(update(TableRow).filter_by(id=after.id).values(parts))
    _save_rows(PlayerRow.id, after.id, before.everyone, after.everyone)
    _save_rows(PhoneRow.token_hash, after.id, before.phones, after.phones, used_in=after.version)
    _save_rows(GrantRow.key, after.id, before.grants, after.grants)
    return after


def _with_edition(before: Table, after: Table) -> Table:
    """Note any change to what a past season holds, so that its champions are worked out afresh."""
    book = after.book
    changed = {*before.matches.values()} ^ {*after.matches.values()} if book.seasons else ()
    dates = (match.finished_at for match in changed if match.finished_at)
    if any(date <= book.seasons[-1].ended_at for date in dates):
        return after.but(book=msgspec.structs.replace(book, edition=book.edition + 1))
    return after


def _save_rows(
    key: InstrumentedAttribute[Any], table_id: int, before: Rows, after: Rows, **if_new: int
) -> None:
    if before is after:
        return
    model = key.class_
    here = model.table_id == table_id
    if gone := before.keys() - after.keys():
        db.session.execute(delete(model).where(here, key.in_(gone)))
    for name, row in after.items():
        columns = {field: value for field, value in row._asdict().items() if hasattr(model, field)}
        if name not in before:
            columns |= {"table_id": table_id, key.key: name} | if_new
            db.session.execute(insert(model).values(columns))
        elif row != before[name]:
            db.session.execute(update(model).where(here, key == name).values(columns))


def _save_match(table_id: int, before: Match | None, match: Match) -> Match:
    if match is before:
        return match
    match = match.but(id=match.id or _insert_match(table_id, match))
    for entry in match.unsaved:
        action = store_action(entry.action)
        columns = entry._asdict() | {
            "match_id": match.id,
            "action": swapped_action(match.game, action, match.swap) if match.swap else action,
            "tap": entry.tap and tap_key(table_id, entry.tap),
        }
        db.session.connection().execute(_APPEND, columns)
    timeline = match.timeline
    if before and (timeline.checkpoints is not before.timeline.checkpoints or not timeline.is_trim):
        checkpoints.save(match.id, timeline, keep=not match.swap)
    if match.dated:
        _update(match, dated_at=match.dated)
    if match.dated or match.result != (before and before.result):
        match = match.but(finished_at=_save_result(match))
    if before and match.deleted_at != before.deleted_at:
        _update(match, deleted_at=match.deleted_at)
    return match.but(unsaved=(), dated=None)


def _insert_match(table_id: int, match: Match) -> int:
    row = MatchRow(
        table_id=table_id,
        number=match.number,
        retake=match.retake,
        game=match.game.about.slug,
        rules_version=match.game.rules_version,
        part_of=match.part_of,
        options=as_json(match.began_with),
        seats=list(match.seats),
        first=match.first,
        started_at=match.started_at,
    )
    db.session.add(row)
    db.session.flush()
    return row.id


def _save_result(match: Match) -> int | None:
    """Give the date that it has or had, or else that of the entry that ended it."""
    if not match.result:
        return _update(match, result=None, finished_at=None)
    ending = next((m.entry for m in match.timeline.backwards() if not m.earlier.outcome), 0)
    entered_at = select(EntryRow.entered_at).filter_by(match_id=match.id, number=ending)
    date = func.coalesce(MatchRow.dated_at, MatchRow.finished_at, entered_at.scalar_subquery())
    return _update(match, result=as_json(match.result.swapped(match.swap)), finished_at=date)


def _update(match: Match, **columns: object) -> int | None:
    change = update(MatchRow).filter_by(id=match.id).values(columns)
    return db.session.scalar(change.returning(MatchRow.finished_at))


def as_json(struct: msgspec.Struct) -> object:
    return msgspec.to_builtins(struct, str_keys=True)
