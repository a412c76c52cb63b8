"""What was deleted waits where its host can bring it back, and is then gone for good."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, select, tuple_, update

from companion import clock
from companion.storage.broadcast import broadcast
from companion.storage.loading import read_table, restorable_since
from companion.storage.models import MatchRow, PhoneRow, TableRow, db
from companion.storage.writing import transaction
from companion.table.codes import hashed
from companion.table.model import Table, require_host


class Deleted(NamedTuple):
    code: str
    name: str


def delete_table(table: Table) -> None:
    with transaction():
        _mark(TableRow.id == table.id, deleted_at=clock.now())
        broadcast().to_other_processes(table.code)
    broadcast().to_watchers(table.code, None)


def deleted_tables(tokens: Collection[str]) -> list[Deleted]:
    """Those that one of these tokens hosted, and could still bring back."""
    hosted = select(TableRow).join(PhoneRow).where(PhoneRow.host, _is_waiting())
    rows = db.session.scalars(hosted.where(PhoneRow.token_hash.in_([*map(hashed, tokens)])))
    return [Deleted(row.code, row.preferences.get("name", "")) for row in rows]


def restore_table(code: str, token: str | None) -> Table:
    """Bring a table back for its host. To anyone else, a deleted table is not there."""
    if code in (each.code for each in deleted_tables([token or ""])):
        restore_for_owner(code)
    require_host((table := read_table(code)).sender(token))
    return table


def restore_for_owner(code: str) -> None:
    with transaction():
        _mark((TableRow.code == code) & _is_waiting(), deleted_at=None)


def clear_out() -> None:
    """Erase the matches and tables that have waited long enough, with the rounds of any drive."""
    since = restorable_since()
    drives = select(MatchRow.table_id, MatchRow.number).where(MatchRow.deleted_at <= since)
    with transaction():
        for column in (MatchRow.part_of, MatchRow.number):
            db.session.execute(
                delete(MatchRow).where(tuple_(MatchRow.table_id, column).in_(drives))
            )
        db.session.execute(delete(TableRow).where(TableRow.deleted_at <= since))


def delete_idle_tables(days: int) -> None:
    """For good. One that its host deleted still waits out its time."""
    is_idle = TableRow.touched_at < clock.now() - days * 24 * 60 * 60
    with transaction():
        idle = delete(TableRow).where(is_idle, TableRow.deleted_at.is_(None))
        codes = db.session.scalars(idle.returning(TableRow.code)).all()
        for code in codes:
            broadcast().to_other_processes(code)
    for code in codes:
        broadcast().to_watchers(code, None)


def _mark(which: ColumnElement[bool], deleted_at: int | None) -> None:
    changes = {"deleted_at": deleted_at, "touched_at": clock.now(), "version": TableRow.version + 1}
    db.session.execute(update(TableRow).where(which).values(changes))


def _is_waiting() -> ColumnElement[bool]:
    return TableRow.deleted_at > restorable_since()
