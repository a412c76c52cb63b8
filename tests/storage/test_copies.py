"""Opening a copy adds to what is there."""

import json
import random
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing

import pytest

from companion import clock
from companion.games import CATALOGUE
from companion.storage.backup import keep_daily_copy
from tests.storage.test_schema import FIXTURES, RELEASES, holds, write_release
from tests.support.devices import Device, add_people, ids_by_name, speed, wins
from tests.support.evenings import MIDWAY, table_for
from tests.support.phone import NAMES, Phone, mafia_table, ok


@pytest.fixture
def laptop(tmp_path):
    return Device(tmp_path / "laptop")


@pytest.fixture
def phone(tmp_path):
    return Device(tmp_path / "phone")


@pytest.fixture
def crew(laptop):
    ok((host := Phone.host(laptop.http)).api("PATCH", name="Thursday crew"))
    speed(host, "Ana", "Ben")
    return host


@pytest.fixture
def away(crew, laptop, phone):
    """The same table on the phone, as it is when first asked for."""
    assert phone.restore(laptop.copy()) == "Added Thursday crew, with 1 match, Ana, Ben and Cleo."
    return phone.as_(crew)


def dump(device):
    with closing(sqlite3.connect(device.folder / "companion.db")) as database:
        return list(database.iterdump())


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_both_sides_play_on_and_add_people(crew, away, laptop, phone, database, request, tmp_path):
    add_people(crew, "Sam", "Rosa")
    add_people(away, "ROSA", "Tess")
    ok(away.api("PATCH", "/players/2", name="Benny"))
    for host, *players in [(crew, "Sam", "Rosa"), (away, "ROSA", "Benny"), (away, "Tess", "Ana")]:
        speed(host, *players)
    if database == "postgres":
        home = Device(tmp_path / "server", request.getfixturevalue("postgres").new_database())
        home.restore(laptop.copy())
        laptop, crew = home, home.as_(crew)
    copy = phone.copy()
    assert laptop.restore(copy) == "Added 2 matches and Tess to Thursday crew."
    assert laptop.restore(copy) == "There is nothing to add to Thursday crew."
    assert wins(crew) == {
        **{"Ana": (1, 2), "Ben": (0, 2), "Sam": (1, 1)},
        **{"Rosa": (1, 2), "Tess": (1, 1)},
    }
    assert list(ids_by_name(crew)) == ["Ana", "Ben", "Cleo", "Sam", "Rosa", "Tess"]
    assert crew.match["number"] == 2
    assert ok(crew.api("GET", "/matches/4"))["match"]["log"][0]["text"].startswith("Tess won")


def test_a_second_opening_writes_nothing(crew, away, laptop, phone):
    add_people(away, "Rosa")
    speed(away, "Rosa", "Ana")
    laptop.restore(copy := phone.copy())
    before = dump(laptop), sorted(laptop.folder.glob("*.db"))
    laptop.restore(copy)
    assert (dump(laptop), sorted(laptop.folder.glob("*.db"))) == before
    assert [file.name for file in before[1]] == ["companion-before-restore.db", "companion.db"]


@pytest.mark.parametrize("slug", CATALOGUE)
def test_a_match_of_any_game_is_the_same_under_other_ids(laptop, phone, slug):
    MIDWAY[slug](theirs := table_for(phone.http, slug, 6))
    theirs.act("end")
    ours = Phone.host(laptop.http, ["Zoe", *reversed(ids_by_name(theirs))])
    assert "Added 1 match to" in laptop.restore(copy := phone.copy(), "--into", ours.code)
    assert "nothing to add" in laptop.restore(copy, "--into", ours.code.lower())
    assert ok(ours.api("GET", "/matches/1"))["match"]["log"] == theirs.match["log"]
    assert wins(ours) == wins(theirs)


def test_a_match_that_one_side_went_on_with_is_there_once(crew, laptop, phone):
    crew.start("farkle")
    crew.act("bank", points=500)
    phone.restore(before := laptop.copy())
    phone.as_(crew).act("bank", points=10_000)
    assert "later entries or dates for 1 match" in laptop.restore(phone.copy())
    assert (crew.match["winners"], len(crew.history)) == ([2], 2)
    assert "nothing to add" in phone.restore(before)


def test_a_match_that_both_went_on_with_is_kept_twice_and_no_more(crew, laptop, phone):
    crew.start("farkle")
    phone.restore(laptop.copy())
    crew.act("bank", points=300)
    (away := phone.as_(crew)).act("bank", points=550)
    assert "both versions are kept: matches 2 and 3" in laptop.restore(phone.copy())
    assert "Both versions are kept" in crew.notice
    assert (crew.match["scores"]["1"], crew.view["set_aside"]) == (300, [3])
    crew.act("end")
    ok(crew.api("POST", "/matches/3/resume"))
    assert crew.act("bank", points=10_000)["scores"] == {"1": 550, "2": 10_000, "3": 0}
    phone.restore(laptop.copy())
    assert "nothing to add" in laptop.restore(phone.copy())
    assert wins(away) == wins(crew) == {"Ana": (2, 3), "Ben": (1, 3), "Cleo": (0, 2)}


def test_nothing_here_is_taken_away_or_brought_back_unasked(crew, away, laptop, phone):
    ben = crew.joined_by("Ben")
    ok(crew.api("DELETE", "/matches/1"))
    speed(crew, "Cleo", "Ben")
    ok(away.api("DELETE", "/players/3"))
    ok(away.api("PATCH", name="Renamed", closed=True))
    assert "nothing to add" in laptop.restore(phone.copy())
    assert (ben.view["you"]["player"], wins(crew)) == (2, {"Cleo": (1, 1), "Ben": (0, 1)})
    ok(crew.api("DELETE"))
    assert "deleted here, and comes back" in laptop.restore(phone.copy())
    assert ben.view["name"] == "Thursday crew"


def test_dates_seasons_and_own_games_come_along(crew, away, laptop, phone):
    away.start("scoresheet", title="Hearts", wins="lowest", rounds=1)
    away.act("round", scores={1: 9, 2: 4, 3: 13})
    for number in (1, 2):
        ok(away.api("PATCH", f"/matches/{number}", finished_at=f"2020-02-0{number}"))
    ok(away.api("POST", "/seasons", name="Winter"))
    assert laptop.restore(phone.copy()).startswith("Added 1 match and 1 season to")
    assert crew.history == away.history
    assert crew.view["seasons"] == away.view["seasons"]
    assert (
        "Hearts" in laptop.http.get("/", headers={"Cookie": f"seat_{crew.code}={crew.token}"}).text
    )


def test_a_name_that_is_someone_elses_here_makes_nobody_else_of_them(crew, away, laptop, phone):
    ok(crew.api("PATCH", "/players/2", name="Benny"))
    add_people(away, "Benny")
    for _ in range(2):
        laptop.restore(phone.copy())
        assert list(ids_by_name(crew)) == ["Ana", "Benny", "Cleo", "Benny 2"]


def test_records_that_were_merged_there_are_one_person_here(crew, away, laptop, phone):
    add_people(crew, "Sam")
    add_people(away, "Annie")
    speed(away, "Annie", "Cleo")
    ok(away.api("PATCH", "/players/4", merge_into=1))
    assert laptop.restore(phone.copy()) == "Added 1 match to Thursday crew."
    assert wins(crew)["Ana"] == (2, 2)


def report(host):
    for table in host.drive["tables"]:
        names = {player: name for name, player in ids_by_name(host).items()}
        parts = {player: len(names[player]) for player in table["players"]}
        host.act_in(table["match"], "round", parts=parts)
    ok(host.api("POST", "/drive/next"))


def test_a_drive_goes_from_one_to_the_other_and_back_between_rounds(crew, away, laptop, phone):
    add_people(crew, "Zoe")
    speed(crew, "Zoe", "Ana")
    add_people(away, *NAMES[3:7])
    away.start_drive("beetle", 3)
    report(away)
    laptop.restore(phone.copy())
    assert (crew.drive["round"], len(crew.view["matches"])) == (2, 2)
    report(crew)
    phone.restore(laptop.copy())
    report(away)
    laptop.restore(phone.copy())
    assert (crew.drive["over"], crew.view["matches"], len(crew.history)) == (True, [], 3)
    names = {player: name for name, player in ids_by_name(crew).items()}
    points = {names[each["player"]]: each["points"] for each in crew.drive["leaders"]}
    assert points == {name: 3 * len(name) for name in NAMES[:7]}
    assert wins(crew) == wins(away)
    assert crew.page("/drives/3").status_code == 200


def test_mafia_goes_on_only_where_its_players_are_free(laptop, phone):
    theirs, players = mafia_table(phone.http, 5)
    ours = Phone.host(laptop.http, NAMES[4::-1])
    ben, copy = ours.joined_by("Ben"), phone.copy()
    ours.start("farkle")
    assert "One match of Mafia is left out" in laptop.restore(copy, "--into", ours.code)
    ours.act("end")
    laptop.restore(copy, "--into", ours.code)
    assert ben.state["role"] == players[2].state["role"]
    assert ours.stranger().state["roles"] == {}
    ours.act("advance")
    theirs.act("end")  # which shows every role
    assert "left out" in laptop.restore(phone.copy(), "--into", ours.code)
    assert [match["game"] for match in ours.history] == ["farkle"]


@pytest.mark.parametrize("seed", range(4))
def test_any_evenings_and_exchanges_add_up_as_a_pencil_would(crew, away, laptop, phone, seed):
    rng, won, played = random.Random(seed), Counter(["Ana"]), Counter(["Ana", "Ben"])
    for _ in range(25):
        (here, host), (there, _) = rng.sample([(laptop, crew), (phone, away)], 2)
        if rng.random() < 0.2:
            here.restore(there.copy())
        pair = rng.sample(NAMES, 2)
        if new := [name for name in pair if name not in ids_by_name(host)]:
            add_people(host, *new)
        speed(host, *pair)
        won[pair[0]] += 1
        played.update(pair)
    laptop.restore(phone.copy())
    phone.restore(laptop.copy())
    assert wins(crew) == wins(away) == {name: (won[name], played[name]) for name in played}


@pytest.mark.parametrize("release", RELEASES)
def test_each_releases_copy_opens_whole_and_knows_its_own_matches(laptop, tmp_path, release):
    write_release(release, tmp_path)
    as_written = (file := tmp_path / "companion.db").read_bytes()
    laptop.restore(file)
    assert file.read_bytes() == as_written
    upgraded = Device(tmp_path)
    for table in json.loads((FIXTURES / f"release-{release}.json").read_text(encoding="utf-8")):
        phone = Phone(laptop.http, table["code"], table["token"])
        assert holds(phone.view, table["view"])
        assert holds(phone.history, table["history"])
    assert all("nothing to add" in line for line in laptop.restore(upgraded.copy()).splitlines())
    dates = "SELECT code, touched_at FROM tables ORDER BY code"
    with closing(sqlite3.connect(file)) as was, closing(sqlite3.connect(laptop.copy())) as now:
        assert now.execute(dates).fetchall() == was.execute(dates).fetchall()


def changed(file, script):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)


def resized(file, size):
    with file.open("r+b") as opened:
        opened.truncate(size)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.write_bytes(b""), "not a copy from"),
        (lambda file: file.write_text("Ana,Ben\n" * 20_000), "not a copy from"),
        (lambda file: changed(file, "DROP TABLE alembic_version"), "not a copy from"),
        (lambda file: changed(file, "DROP TABLE players"), "damaged"),
        (lambda file: changed(file, "DELETE FROM players WHERE id = 2"), "damaged"),
        (lambda file: changed(file, "DELETE FROM matches"), "damaged"),
        (lambda file: changed(file, "UPDATE entries SET action = '{}'"), "damaged"),
        (lambda file: changed(file, "UPDATE matches SET result = '['"), "damaged"),
        (lambda file: changed(file, "UPDATE matches SET game = 'chess'"), "damaged"),
        (lambda file: resized(file, file.stat().st_size - 6000), "damaged"),
        (lambda file: changed(file, "UPDATE alembic_version SET version_num='0999'"), "newer"),
        (lambda file: resized(file, 200_000_001), "over 200 MB"),
        (lambda file: file.unlink(), "No such file"),
    ],
)
def test_a_bad_copy_is_refused_by_name(crew, laptop, phone, spoil, cause):
    before = dump(phone)
    spoil(file := laptop.copy())
    status, said = phone.attempt_restore(file)
    assert (status, cause in said, dump(phone)) == (1, True, before), said


def test_folding_needs_one_table_and_a_place_for_it(crew, laptop, phone):
    other, ours = Phone.host(laptop.http, ["Zoe"]), Phone.host(phone.http, ["ben"])
    copy, into = laptop.copy(), ("--into", ours.code)
    assert other.code in phone.attempt_restore(copy, *into)[1]
    assert "no table AAAAAA" in phone.attempt_restore(copy, *into, "--table", "aaa aaa")[1]
    assert phone.attempt_restore(copy, "--into", "AAAAAA", "--table", crew.code)[0] == 1
    assert "Added 1 match, Ana and Cleo to" in phone.restore(copy, *into, "--table", crew.code)
    assert wins(ours) == {"Ana": (1, 1), "ben": (0, 1)}
    assert phone.http.get(f"/api/tables/{crew.code}").status_code == 404


KILLED_AT_THE_SECOND_TABLE = """
import os, sys
from sqlalchemy import Engine, event
from companion import cli

tables = []

@event.listens_for(Engine, "after_cursor_execute")
def die(connection, cursor, statement, *_):
    tables.extend([1] * statement.startswith("INSERT INTO entries"))
    if len(tables) == 2:
        os._exit(9)

cli.main(sys.argv[1:])
"""


@pytest.mark.thorough
def test_a_kill_half_way_leaves_nothing(crew, laptop, phone):
    speed(Phone.host(laptop.http), "Ben", "Ana")
    before, copy = dump(phone), laptop.copy()
    command = [sys.executable, "-c", KILLED_AT_THE_SECOND_TABLE, "restore", copy, *phone.flags]
    assert subprocess.call(command) == 9
    assert dump(phone) == before
    assert phone.restore(copy).count("Added") == 2


def test_a_copy_is_kept_for_each_of_the_last_seven_days_of_play(crew, laptop):
    file, day = laptop.folder / "companion.db", 24 * 60 * 60
    for days_ago in (400, 90, 30, 21, 14, 7, 2, 1, 0):
        keep_daily_copy(file, clock.now() - days_ago * day)
    *_, today = kept = sorted((laptop.folder / "backups").iterdir())
    assert len(kept) == 7
    speed(crew, "Ben", "Ana")
    keep_daily_copy(file, clock.now() + 1, fresh_for=600)
    assert "1 match," in Device(laptop.folder / "a").restore(today)
    keep_daily_copy(file, clock.now() + 1, fresh_for=-1)
    assert "2 matches," in Device(laptop.folder / "b").restore(today)
