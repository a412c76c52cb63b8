"""Migrations, and the databases that each release wrote."""

import json
import shutil
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path
from unittest.mock import ANY

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import MetaData, create_engine

from companion.app import create_app
from companion.settings import CannotStart, Settings
from companion.storage.database import close_database
from companion.storage.loading import read_table
from companion.storage.models import Model, db
from companion.storage.results import finished_matches
from companion.storage.schema import MIGRATIONS, migrate
from scripts.migration import write_migration
from tests.support.pages import said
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


RELEASES = {1: "*[2-9]_*.py", 2: "*[4-9]_*.py"}  # with the migrations that came after each


def on_sqlite(release, folder):
    write_release(release, folder)
    return create_app(Settings(data=folder))


def write_release(release, folder):
    with closing(sqlite3.connect(folder / "companion.db")) as connection:
        connection.executescript((FIXTURES / f"release-{release}.sql").read_text(encoding="utf-8"))


@pytest.fixture
def first_release(tmp_path):
    return on_sqlite(1, tmp_path)


@pytest.fixture(params=["sqlite", "postgres"])
def opened(request, tmp_path):
    """Opens a release's database with today's app."""
    if request.param == "sqlite":
        return partial(on_sqlite, folder=tmp_path)
    return partial(on_postgres, tmp_path=tmp_path, postgres=request.getfixturevalue("postgres"))


def on_postgres(release, tmp_path, postgres):
    write_release(release, tmp_path)
    settings = Settings.load({"database": postgres.new_database()})
    later = shutil.ignore_patterns(RELEASES[release])
    source, target = map(
        create_engine, (Settings(data=tmp_path).database_url, settings.database_url)
    )
    migrate(target, shutil.copytree(MIGRATIONS, tmp_path / "migrations", ignore=later))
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


@pytest.mark.parametrize("release", RELEASES)
def test_each_releases_database_opens_whole(opened, release):
    """Never regenerate these fixtures. If one fails, write a migration."""
    http = client_for(opened(release))
    for table in json.loads((FIXTURES / f"release-{release}.json").read_text(encoding="utf-8")):
        phone = Phone(http, table["code"], table["token"])
        assert holds(phone.view, table["view"])
        assert holds(phone.history, table["history"])
        standings = ok(phone.api("GET", "/standings"))
        wins = {str(each["player"]): [each["played"], each["won"]] for each in standings["players"]}
        assert (wins, standings["records"]) == (table.get("wins", wins), table.get("records", ANY))
        assert "no longer fits" not in phone.page().text
        for match in phone.history:
            page = phone.page(f"/matches/{match['number']}")
            assert page.status_code == 200
            assert "no longer fits" not in page.text
        ok(phone.api("POST", "/actions", **table["next"]))


def test_the_second_releases_matches_replay_under_the_rulings_of_their_day(tmp_path):
    stored, _ = json.loads((FIXTURES / "release-2.json").read_text(encoding="utf-8"))
    host = Phone(client_for(on_sqlite(2, tmp_path)), stored["code"], stored["token"])
    assert said(host.page("/matches/2"), "#ranking [data-place]") == "1 | 2 | 3 | 4"
    assert ok(host.api("PATCH", "/players/4", away=False))["players"][3]["name"] == "Sila"
    host.act("end")
    ok(host.api("POST", "/matches/3/resume"))  # Poker Dice, ended early with no winner
    host.act("undo")
    assert host.act("redo")["winners"] == []


def test_the_first_releases_tables_are_not_taught_what_they_have_played(opened):
    with opened(1).app_context():
        table = read_table("92T23T")
        played = {match.game.about.slug for match in finished_matches(table)}
    assert len(played) > 5
    assert set(table.memory.known_games) == played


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


def test_a_second_migration_keeps_the_backup_of_the_first(tmp_path):
    for _ in range(2):
        close_database(on_sqlite(1, tmp_path))
        (tmp_path / "companion.db").unlink()
    assert len(list(tmp_path.glob("companion-schema-0001*.db"))) == 2


def test_a_sqlite_that_is_too_old_is_refused_by_name(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.31.1")
    with pytest.raises(CannotStart, match=r"SQLite 3\.31\.1, and the app needs 3\.35"):
        create_app(Settings(data=tmp_path))
