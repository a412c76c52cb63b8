"""Opening the database, and saying in plain words why it cannot be used."""

import os
import sqlite3
from contextlib import suppress
from importlib.util import find_spec
from typing import Any

from flask import Flask, current_app
from sqlalchemy import event
from sqlalchemy.exc import DatabaseError, DBAPIError, InterfaceError, OperationalError

from companion.engine.refusals import Unavailable
from companion.engine.words import Words, say
from companion.settings import CannotStart
from companion.storage.backup import fetch_misplaced, sqlite_file
from companion.storage.models import db
from companion.storage.schema import migrate

PATIENCE_SECONDS = 3  # for a lock, before a phone is told to try again

_OLDEST_SQLITE = (3, 35)  # for RETURNING
_DAMAGED = say("The database file is damaged. Restore it from a backup.")
_FAULTS = {
    sqlite3.SQLITE_FULL: say("The server’s disk is full."),
    sqlite3.SQLITE_IOERR: say("The server’s disk cannot be written. It may be full."),
    sqlite3.SQLITE_READONLY: say("The database is read-only."),
    sqlite3.SQLITE_CANTOPEN: say("The database cannot be opened. Its folder may be read-only."),
    sqlite3.SQLITE_BUSY: say("The database is locked by another program."),
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}
_POSTGRES_FAULTS = {
    "53100": _FAULTS[sqlite3.SQLITE_FULL],
    "25006": _FAULTS[sqlite3.SQLITE_READONLY],
    "55P03": _FAULTS[sqlite3.SQLITE_BUSY],
}


def open_database(app: Flask, url: str) -> None:
    file = sqlite_file(url)
    if file and sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise CannotStart(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the app needs 3.35 or later. "
            "Install a newer Python, or use PostgreSQL."
        )
    if not file and not find_spec("psycopg"):
        raise CannotStart("PostgreSQL needs the postgres extra: pip install '.[postgres]'.")
    app.config["SQLALCHEMY_DATABASE_URI"] = url
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = _engine_options(is_sqlite=bool(file))
    db.init_app(app)
    with app.app_context():
        place = file or db.engine.url.render_as_string(hide_password=True)
        try:
            if file:
                file.parent.mkdir(parents=True, exist_ok=True)
                with suppress(sqlite3.DatabaseError):  # then what lies there was never ours
                    if misplaced := fetch_misplaced(file):
                        app.logger.warning("Copied your data from %s to %s.", misplaced, file)
                event.listen(db.engine, "connect", _make_durable)
                with db.engine.connect() as connection:
                    if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                        raise CannotStart(f"{_DAMAGED!s} ({place})")
            else:
                event.listen(db.engine, "connect", _limit_patience)
            migrate(db.engine)
            app.extensions["database_file"] = file and (file.resolve(), file.stat())
        except DBAPIError as error:
            detail = str(error.orig).partition("\n")[0]
            raise CannotStart(f"{explain(error)!s} ({place}: {detail})") from error
        except OSError as error:
            raise CannotStart(f"The data folder cannot be used: {error}.") from error


def require_file_in_place() -> None:
    """SQLite goes on writing to a file that has been deleted, and it is lost at the next stop."""
    if not (opened := current_app.extensions["database_file"]):
        return
    file, as_opened = opened
    with suppress(OSError):
        if os.path.samestat(file.stat(), as_opened):
            return
    raise Unavailable(
        "The database file has been deleted, moved or replaced, so nothing more can be saved. "
        "Move it back, or save your history now and restart the app."
    )


def close_database(app: Flask) -> None:
    """So that its file can be moved."""
    with app.app_context():
        db.engine.dispose()


def is_outage(error: DBAPIError) -> bool:
    """Whether the database is at fault, and not the query."""
    is_known = getattr(error.orig, "sqlstate", "") in _POSTGRES_FAULTS
    return (
        is_known
        or isinstance(error, OperationalError | InterfaceError)
        or type(error) is DatabaseError
    )


def explain(error: DBAPIError) -> Words:
    sqlite_code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF
    postgres_code = getattr(error.orig, "sqlstate", "")
    cause = _FAULTS.get(sqlite_code) or _POSTGRES_FAULTS.get(postgres_code)
    return cause or say("The database cannot be reached.")


def _engine_options(*, is_sqlite: bool) -> dict[str, Any]:
    # Parameters hold roles and token hashes, which must stay out of error logs.
    shared = {"hide_parameters": True, "pool_size": 5, "max_overflow": 35}
    if is_sqlite:
        return shared | {"connect_args": {"timeout": PATIENCE_SECONDS}}
    return shared | {"pool_pre_ping": True, "connect_args": {"connect_timeout": PATIENCE_SECONDS}}


def _limit_patience(connection: Any, _record: object) -> None:
    """As a statement, since PgBouncer refuses the start-up parameter that would do the same."""
    connection.execute(f"SET lock_timeout = '{PATIENCE_SECONDS}s'")
    connection.commit()


def _make_durable(connection: sqlite3.Connection, _record: object) -> None:
    # On macOS a plain sync stops at the drive's own cache.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
