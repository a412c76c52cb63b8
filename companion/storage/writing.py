"""The one way to change a table: load it, decide, lock its row, save, commit and broadcast."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sqlalchemy import bindparam, select, update

from companion import chance, clock
from companion.drives.following import follow
from companion.engine.refusals import Refusal, Unavailable
from companion.match.timeline import NeedsWholeLog
from companion.storage.broadcast import broadcast
from companion.storage.cache import snapshots
from companion.storage.database import PATIENCE_SECONDS, require_file_in_place
from companion.storage.loading import load_table, read_table, with_match
from companion.storage.models import PhoneRow, TableRow, db
from companion.storage.saving import save_table
from companion.table.codes import NoSuchTable, hashed
from companion.table.model import Outside, Table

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
    load: Decide = lambda table: table,
    along_with: Callable[[], None] = lambda: None,
    is_use: bool = True,
) -> Table:
    """Save what `decide` makes of a table, tell its phones, and give the table as it now is.

    `decide` is handed the matches that are on, and any that `load` adds. It runs with no lock, and
    again under the lock if another change came first, so it must change nothing by itself. `by` is
    the sender's token. A refusal, from `decide` or from `along_with`, changes nothing. Without
    `is_use`, the table keeps the date on which it was last used.
    """
    before, after = _decided(read_table(code), decide, load)
    if after is before:
        return before
    with transaction():
        now, execute = clock.now() if is_use else before.touched_at, db.session.connection().execute
        version = execute(_LOCK, {"wanted": before.id, "now": now}).scalar()
        if version != before.version + 1:
            if not (latest := load_table(before.id, before)):
                raise NoSuchTable(code)
            before, after = _decided(latest, decide, load)
        along_with()
        saved = save_table(before, after.but(version=version, touched_at=now))
        execute(_NOTE_USE, {"key": hashed(by or ""), "in": version})
        broadcast().to_other_processes(before.code)
    table = _as_loaded(before, saved)
    broadcast().to_watchers(table.code, table)
    return table


def _decided(table: Table, decide: Decide, load: Decide) -> tuple[Table, Table]:
    """The table with the matches that the decision needed, and what it made of that."""
    outside = Outside(clock.now(), chance.shuffle)
    try:
        table = load(table)
        try:
            return table, follow(table, decide(table), outside)
        except NeedsWholeLog:
            for number in table.matches:
                table = with_match(table, number, whole=True)
            return table, follow(table, decide(table), outside)
    except Refusal as refusal:
        refusal.name_of = refusal.name_of or table.name_of
        raise


def _as_loaded(before: Table, saved: Table) -> Table:
    """The table as loading would give it. In play that is what was saved, so nothing is read."""
    wanted, aliases = saved.wanted, saved.aliases
    matches = {number: match for number, match in saved.matches.items() if number in wanted}
    changed = [
        match for number, match in matches.items() if match is not before.matches.get(number)
    ]
    # An entry may have brought in a record that was merged.
    is_swapped = aliases != before.aliases or any(aliases.keys() & m.state.seats for m in changed)
    is_trim = all(match.timeline.is_trim for match in matches.values())
    if is_swapped or not is_trim or matches.keys() != wanted:
        return read_table(saved.code)
    drives = {number: drive for number, drive in saved.drives.items() if number in wanted}
    snapshots().keep(table := saved.but(matches=matches, drives=drives))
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
