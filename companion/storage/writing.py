"""The one way to change a table: load it, decide, lock its row, save, commit and broadcast."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sqlalchemy import ColumnElement, bindparam, delete, select, update

from companion import chance, clock
from companion.engine.refusals import Refusal, Unavailable
from companion.match.timeline import NeedsWholeLog
from companion.storage.broadcast import broadcast
from companion.storage.cache import snapshots
from companion.storage.database import PATIENCE_SECONDS, require_file_in_place
from companion.storage.loading import find_match, load_table, read_table
from companion.storage.models import PhoneRow, TableRow, db
from companion.storage.saving import save_table
from companion.table.codes import NoSuchTable, hashed
from companion.table.model import Table

Decide = Callable[[Table], Table]

# An update locks in both SQLite and PostgreSQL, where SELECT … FOR UPDATE does nothing in SQLite.
_LOCK = (
    update(TableRow)
    .where(TableRow.id == bindparam("wanted"))
    .values(version=TableRow.version + 1, touched_at=bindparam("now"))
    .returning(TableRow.version)
)
_NOTE_USE = (
    update(PhoneRow).where(PhoneRow.token_hash == bindparam("key")).values(used_in=bindparam("in"))
)
# SQLite has one writer, and makes the others sleep and retry. Queueing here wakes them at once.
_sqlite_writer = threading.Lock()


def change(
    code: str,
    decide: Decide,
    *,
    by: str | None = None,
    number: int | None = None,
    along_with: Callable[[], None] = lambda: None,
) -> Table:
    """Save what `decide` makes of a table, tell its phones, and give the table as it now is.

    `decide` is handed the current match, and that of `number`. It runs with no lock, and again
    under the lock if another change came first, so it must change nothing by itself. `by` is the
    sender's token. A refusal, from `decide` or from `along_with`, changes nothing.
    """
    before, after = _decided(read_table(code), decide, number)
    if after is before:
        return before
    with transaction():
        now, execute = clock.now(), db.session.connection().execute
        version = execute(_LOCK, {"wanted": before.id, "now": now}).scalar()
        if version != before.version + 1:
            if not (latest := load_table(before.id, before)):
                raise NoSuchTable(code)
            before, after = _decided(latest, decide, number)
        along_with()
        saved = save_table(before, after.but(version=version, touched_at=now))
        execute(_NOTE_USE, {"key": hashed(by or ""), "in": version})
        broadcast().to_other_processes(before.code)
    table = _as_loaded(before, saved)
    broadcast().to_watchers(table.code, table)
    return table


def _decided(table: Table, decide: Decide, number: int | None) -> tuple[Table, Table]:
    """The table with the matches that the decision needed, and what it made of that."""
    try:
        if number is not None:
            table = table.with_match(find_match(table, number))
        try:
            return table, decide(table)
        except NeedsWholeLog:
            for each in table.matches:
                table = table.with_match(find_match(table, each, whole=True))
            return table, decide(table)
    except Refusal as refusal:
        refusal.name_of = refusal.name_of or table.name_of
        raise


def _as_loaded(before: Table, saved: Table) -> Table:
    """The table as loading would give it. In play that is what was saved, so nothing is read."""
    match, aliases = saved.current, saved.aliases
    if not match or not match.timeline.is_trim or aliases != before.aliases:
        return read_table(saved.code)
    if aliases.keys() & match.state.seats:  # an entry has brought in a record that was merged
        return read_table(saved.code)
    snapshots().keep(table := saved.but(matches={match.number: match}))
    return table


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


def create(decide: Decide) -> Table:
    """Save what `decide` makes of an empty table, under a new code."""
    with transaction():
        code = chance.new_code()
        while db.session.scalar(select(TableRow.id).where(TableRow.code == code)):
            code = chance.new_code()
        db.session.add(row := TableRow(code=code, touched_at=clock.now()))
        db.session.flush()
        empty = Table(row.id, code, touched_at=row.touched_at)
        return save_table(empty, decide(empty))


def delete_table(table: Table) -> None:
    _delete(TableRow.id == table.id)


def delete_idle_tables(days: int) -> None:
    _delete(TableRow.touched_at < clock.now() - days * 24 * 60 * 60)


def _delete(condition: ColumnElement[bool]) -> None:
    with transaction():
        codes = db.session.scalars(delete(TableRow).where(condition).returning(TableRow.code)).all()
        for code in codes:
            broadcast().to_other_processes(code)
    for code in codes:
        broadcast().to_watchers(code, None)
