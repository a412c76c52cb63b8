"""The one way to change a table: load, lock its row, save, commit, and broadcast."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import ColumnElement, bindparam, delete, select, update

from companion import clock
from companion.engine.refusals import Unavailable
from companion.storage.broadcast import broadcast
from companion.storage.cache import snapshots
from companion.storage.database import PATIENCE_SECONDS, require_file_in_place
from companion.storage.loading import load_table, read_table
from companion.storage.models import TableRow, db
from companion.storage.saving import save_table
from companion.storage.turns import turn_at
from companion.table.codes import NoSuchTable, read_code
from companion.table.model import Table

# An update locks in both SQLite and PostgreSQL, where SELECT … FOR UPDATE does nothing in SQLite.
_LOCK = (
    update(TableRow)
    .where(TableRow.code == bindparam("wanted"))
    .values(version=TableRow.version + 1, touched_at=bindparam("now"))
    .returning(TableRow.id, TableRow.version)
)
# SQLite has one writer, and makes the others sleep and retry. Queueing here wakes them at once.
_sqlite_writer = threading.Lock()


class Change:
    """`table` is the table so far in this transaction."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def save(self, table: Table) -> Table:
        self.table = save_table(self.table, table)
        return self.table


@contextmanager
def transaction() -> Iterator[None]:
    queued = db.engine.dialect.name == "sqlite"
    if queued and not _sqlite_writer.acquire(timeout=PATIENCE_SECONDS):
        raise Unavailable("The database is locked or busy. Nothing was changed.")
    try:
        require_file_in_place()
        yield
        db.session.commit()
    except BaseException:
        db.session.rollback()
        raise
    finally:
        if queued:
            _sqlite_writer.release()


@contextmanager
def changing(typed_code: str) -> Iterator[Change]:
    """Any exception inside undoes the whole change."""
    with turn_at(read_code(typed_code)), _locked(read_table(typed_code)) as change:
        yield change


def deciding(typed_code: str, decide: Callable[[Table], Table]) -> Table:
    """For a decision that may be slow: it is made with no lock on the database, then saved."""
    with turn_at(read_code(typed_code)):
        while True:
            before = read_table(typed_code)
            if (after := decide(before)) is before:
                return before
            with suppress(_Overtaken), _locked(before) as change:
                now = change.table
                if (now.id, now.version) != (before.id, before.version + 1):
                    raise _Overtaken
                return change.save(after.but(version=now.version, touched_at=now.touched_at))


class _Overtaken(Exception):
    """Another process changed the table first."""


@contextmanager
def _locked(known: Table) -> Iterator[Change]:
    with transaction():
        change = Change(_lock(known))
        yield change
        broadcast().to_other_processes(known.code)
    snapshots().keep(change.table)
    broadcast().to_watchers(known.code, change.table)


@contextmanager
def creating(new_code: Callable[[], str]) -> Iterator[Change]:
    with transaction():
        code = new_code()
        while db.session.scalar(select(TableRow.id).where(TableRow.code == code)):
            code = new_code()
        db.session.add(row := TableRow(code=code, touched_at=clock.now(), setup={}))
        db.session.flush()
        yield Change(Table(row.id, code, touched_at=row.touched_at))


def delete_table(table: Table) -> None:
    _delete(TableRow.id == table.id)


def delete_tables_idle_since(time: int) -> None:
    _delete(TableRow.touched_at < time)


def _delete(condition: ColumnElement[bool]) -> None:
    with transaction():
        codes = db.session.scalars(delete(TableRow).where(condition).returning(TableRow.code)).all()
        for code in codes:
            broadcast().to_other_processes(code)
    for code in codes:
        broadcast().to_watchers(code, None)


def _lock(known: Table) -> Table:
    """The table was read beforehand, so that little or nothing is left to replay here."""
    now = clock.now()
    row = db.session.connection().execute(_LOCK, {"wanted": known.code, "now": now}).first()
    if not row:
        raise NoSuchTable(known.code)
    if (known.id, known.version + 1) == tuple(row):
        return known.but(version=row.version, touched_at=now)
    table = load_table(row.id, known)
    assert table is not None
    return table
