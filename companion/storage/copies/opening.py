"""Reading a copy's file, or saying what is wrong with it. The file itself is never touched."""

import re
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

import msgspec
from sqlalchemy import URL, NullPool, create_engine, select
from sqlalchemy.exc import SQLAlchemyError

from companion.engine.refusals import Malformed, Refusal, TooLarge
from companion.engine.words import say
from companion.storage.copies.contents import Contents, read_contents
from companion.storage.models import TableRow
from companion.storage.schema import migrate, revisions

LARGEST_COPY = 200_000_000
TOO_LARGE = say("That file is over 200 MB, which is more than a copy may be.")

_NOT_OURS = say("That file is not a copy from Table Companion.")
_DAMAGED = say("That file is damaged.")
_NEWER = say("That file is from a newer Table Companion. Update this one, and then open it.")
# A sound SQLite file can hold any rows at all.
_UNREADABLE = (
    *(SQLAlchemyError, msgspec.MsgspecError, Refusal),
    *(LookupError, TypeError, ValueError, AttributeError, RecursionError),
)


def open_file(file: Path) -> list[Contents]:
    """With the log beside it, which holds the latest entries of a server that was killed."""
    if file.stat().st_size > LARGEST_COPY:
        raise TooLarge(TOO_LARGE)
    with TemporaryDirectory() as scratch:
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{file}-wal", f"{scratch}/copy.db-wal")
        return _tables_in(shutil.copyfile(file, Path(scratch, "copy.db")))


def open_upload(upload: IO[bytes]) -> list[Contents]:
    with TemporaryDirectory() as scratch:
        with (file := Path(scratch, "copy.db")).open("wb") as written:
            shutil.copyfileobj(upload, written)
        return _tables_in(file)


def _tables_in(file: Path) -> list[Contents]:
    """Those that are not deleted, the last used first."""
    _require_sound(file)
    engine = create_engine(URL.create("sqlite", database=str(file)), poolclass=NullPool)
    standing = select(TableRow.__table__).where(TableRow.deleted_at.is_(None))
    try:
        migrate(engine)
        with engine.connect() as connection:
            rows = connection.execute(standing.order_by(TableRow.touched_at.desc())).all()
            return [_checked(read_contents(connection, row)) for row in rows]
    except _UNREADABLE as error:
        raise Malformed(_DAMAGED) from error


def _require_sound(file: Path) -> None:
    try:
        with closing(sqlite3.connect(file)) as copy:
            if copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise Malformed(_DAMAGED)
            [revision] = copy.execute("SELECT max(version_num) FROM alembic_version").fetchone()
    except sqlite3.DatabaseError as error:
        is_damaged = error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT
        raise Malformed(_DAMAGED if is_damaged else _NOT_OURS) from error
    if revision not in revisions():
        raise Malformed(_NEWER if re.fullmatch(r"\d{4}", str(revision)) else _NOT_OURS)


def _checked(contents: Contents) -> Contents:
    """What would fail once it had been added fails here."""
    table, matches = contents.table, [match for each in contents.played for match in each]
    for match in matches:
        for entry in match.log:
            match.game.load_action(entry.action)
        players = match.result.players if match.result else match.playing
        if not table.everyone.keys() >= {*match.seats, *players}:
            raise LookupError(f"Match {match.number} has a player who is not at the table.")
    if not table.wanted <= {match.number for match in matches}:
        raise LookupError("A match that is on is missing.")
    return contents
