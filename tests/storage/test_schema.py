"""Migrations, and the database that the first release wrote."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import MetaData, create_engine

from companion.app import create_app
from companion.settings import Settings
from companion.storage.loading import read_table
from companion.storage.models import Model, db
from companion.storage.results import finished_matches
from companion.storage.schema import MIGRATIONS, migrate
from scripts.migration import write_migration
from tests.support.phone import Phone, client_for, ok

FIXTURES = Path(__file__).parents[1] / "fixtures"
NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{head}"

def upgrade():
    with op.batch_alter_table("tables", recreate="always") as batch:
        batch.add_column(sa.Column("colour", sa.String))
    {then}
"""


def write_first_release(folder):
    with closing(sqlite3.connect(folder / "companion.db")) as connection:
        connection.executescript((FIXTURES / "release-1.sql").read_text(encoding="utf-8"))


@pytest.fixture
def first_release(tmp_path):
    write_first_release(tmp_path)
    return create_app(Settings(data=tmp_path))


@pytest.fixture
def first_release_on_postgres(tmp_path, postgres):
    write_first_release(tmp_path)
    settings = Settings.load({"database": postgres.new_database()})
    first_only = shutil.ignore_patterns("*[2-9]_*.py")
    source, target = map(
        create_engine, (Settings(data=tmp_path).database_url, settings.database_url)
    )
    migrate(target, shutil.copytree(MIGRATIONS, tmp_path / "migrations", ignore=first_only))
    (schema := MetaData()).reflect(source, only=lambda name, _: name != "alembic_version")
    with source.connect() as reading, target.begin() as writing:
        for table in schema.sorted_tables:
            for row in reading.execute(table.select()):
                writing.execute(
                    table.insert(), {k: v for k, v in row._mapping.items() if v is not None}
                )
    return create_app(settings)


def holds(found, expected):
    """Later releases may add fields, and must keep these."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


@pytest.mark.parametrize("database", ["sqlite_app", "postgres_app"])
def test_the_migrations_give_the_schema_of_the_models(database, request):
    with request.getfixturevalue(database).app_context(), db.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Model.metadata) == []


@pytest.mark.parametrize("database", ["first_release", "first_release_on_postgres"])
def test_the_first_releases_database_opens_whole(database, request):
    """Never regenerate this fixture. If it fails, write a migration."""
    http = client_for(request.getfixturevalue(database))
    for table in json.loads((FIXTURES / "release-1.json").read_text(encoding="utf-8")):
        phone = Phone(http, table["code"], table["token"])
        assert holds(phone.view, table["view"])
        assert holds(phone.history, table["history"])
        for match in phone.history:
            page = phone.page(f"/matches/{match['number']}")
            assert page.status_code == 200
            assert "no longer fits" not in page.text
        ok(phone.api("POST", "/actions", **table["next"]))


@pytest.mark.parametrize("database", ["first_release", "first_release_on_postgres"])
def test_the_first_releases_tables_are_not_taught_what_they_have_played(database, request):
    with request.getfixturevalue(database).app_context():
        table = read_table("92T23T")
        played = {match.game.about.slug for match in finished_matches(table)}
    assert len(played) > 5
    assert set(table.setup.known_games) == played


def test_the_first_releases_matches_gain_everyones_records(first_release):
    with first_release.app_context():
        [farkle] = [
            each
            for each in finished_matches(read_table("92T23T"))
            if each.game.about.slug == "farkle"
        ]
    assert {(feat.key, feat.player): feat.value for feat in farkle.result.feats} == {
        ("best_turn", 1): 2300,
        ("best_turn", 2): 2700,
        ("best_turn", 3): 1000,
    }


@pytest.mark.parametrize("fails", [False, True])
def test_a_migration_backs_up_first_keeps_child_rows_and_is_all_or_nothing(
    first_release, tmp_path, fails
):
    migrations = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    head = max(path.name[:4] for path in (migrations / "versions").glob("0*.py"))
    script = NEXT_MIGRATION.format(head=head, then="1 / 0" if fails else "")
    (migrations / "versions/9000_next.py").write_text(script)
    with first_release.app_context():
        if fails:
            with pytest.raises(ZeroDivisionError):
                migrate(db.engine, migrations)
        else:
            migrate(db.engine, migrations)
        assert db.session.connection().exec_driver_sql("PRAGMA foreign_keys").scalar() == 1
    counts = []
    for name in (f"companion-schema-{head}.db", "companion.db"):
        with closing(sqlite3.connect(tmp_path / name)) as connection:
            counts += connection.execute("SELECT count(*) FROM entries").fetchone()
            columns = [row[1] for row in connection.execute("PRAGMA table_info(tables)")]
    assert counts[0] == counts[1] > 100
    assert ("colour" in columns) != fails


def test_the_script_writes_the_migration_that_the_models_call_for(tmp_path):
    assert write_migration("Nothing") is None
    first_only = shutil.ignore_patterns("*[2-9]_*.py")
    migrations = shutil.copytree(MIGRATIONS, tmp_path / "migrations", ignore=first_only)
    assert write_migration("Catch up.", migrations).name == "0002_catch_up.py"
    assert write_migration("Nothing more", migrations) is None
