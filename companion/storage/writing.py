"""The one way to change a table: lock its row, load, save, commit, and broadcast."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sqlalchemy import ColumnElement, bindparam, delete, select, update

from companion import clock
from companion.engine.refusals import Unavailable
from companion.storage.broadcast import broadcast
from companion.storage.cache import snapshots
from companion.storage.database import PATIENCE_SECONDS
from companion.storage.loading import load_table
from companion.storage.models import TableRow, db
from companion.storage.saving import save_table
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
    code = read_code(typed_code)
    with transaction():
        change = Change(_lock(code))
        yield change
        broadcast().to_other_processes(code)
    snapshots().keep(change.table)
    broadcast().to_watchers(code, change.table)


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


def _lock(code: str) -> Table:
    now = clock.now()
    row = db.session.connection().execute(_LOCK, {"wanted": code, "now": now}).first()
    if not row:
        raise NoSuchTable(code)
    cached = snapshots().get(code)
    if cached and (cached.id, cached.version + 1) == tuple(row):
        return cached.but(version=row.version, touched_at=now)
    table = load_table(row.id, cached)
    assert table is not None
    return table
