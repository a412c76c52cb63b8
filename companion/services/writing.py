"""The one way to change a table: lock its row, read, change, commit, and tell its phones."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import bindparam, update

from companion import clock
from companion.engine.refusals import Refusal, Unavailable
from companion.services.notices import notices
from companion.services.reading import NoSuchTable, load_table, snapshots
from companion.services.snapshot import Table
from companion.services.tokens import read_code
from companion.storage.database import PATIENCE_SECONDS
from companion.storage.models import TableRow, db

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

    def reload(self) -> None:
        """Call after writing rows."""
        db.session.flush()
        table = load_table(self.table.id, self.table)
        assert table is not None
        self.table = table

    def set_up(self, **changes: Any) -> None:
        setup = replace(self.table.setup, **changes)
        stored = {"setup": msgspec.to_builtins(setup)}
        db.session.execute(update(TableRow).where(TableRow.id == self.table.id).values(stored))
        self.table = replace(self.table, setup=setup)

    def tell_table(self, notice: str) -> None:
        self.set_up(notice=notice, notice_step=self.table.step)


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
        try:
            yield change
        except Refusal as refusal:
            refusal.message = change.table.spell_out(refusal.message)
            raise
        notices().tell_other_processes(code)
    snapshots().keep(change.table)
    notices().tell_phones(code, change.table)


def _lock(code: str) -> Table:
    row = db.session.connection().execute(_LOCK, {"wanted": code, "now": clock.now()}).first()
    if not row:
        raise NoSuchTable(code)
    cached = snapshots().get(code)
    if cached and (cached.id, cached.version + 1) == tuple(row):
        return replace(cached, version=row.version)
    table = load_table(row.id, cached)
    assert table is not None
    return table
