"""Bringing a database up to this version's schema."""

from pathlib import Path

from sqlalchemy import Connection, Engine, inspect

from companion.settings import CannotStart
from companion.storage.backup import copy_database, sqlite_file, unused

MIGRATIONS = Path(__file__).parent / "migrations"
_MIGRATION_LOCK = 0x7AB1E


def revisions(migrations: Path = MIGRATIONS) -> list[str]:
    """Oldest first. Files are named for their revision."""
    return sorted(path.name[:4] for path in (migrations / "versions").glob("[0-9]*.py"))


def migrate(engine: Engine, migrations: Path = MIGRATIONS) -> None:
    """Upgrade in one transaction, after a backup."""
    known = revisions(migrations)
    with engine.connect() as connection:
        found = _revision(connection)
        if found == known[-1]:
            return
        if found and found not in known:
            raise CannotStart(
                "This database was written by a newer Table Companion, and was left untouched. "
                "Upgrade the app, or choose another data folder with --data."
            )
        if file := sqlite_file(engine.url):
            if found:
                copy_database(file, unused(file.with_stem(f"{file.stem}-schema-{found}")))
            # A batch migration drops and remakes a table, which would delete its child rows.
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        try:
            _upgrade(connection, migrations)
            connection.commit()
        finally:
            connection.invalidate()  # so that no connection without foreign keys is reused


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def _upgrade(connection: Connection, migrations: Path) -> None:
    # Most starts have nothing to migrate, and are quicker and smaller without Alembic loaded.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(migrations).replace("%", "%%"))
    command.upgrade(config, "head")
