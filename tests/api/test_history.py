"""History, standings and exports."""

import csv
import io
from datetime import datetime

import pytest
from bs4 import BeautifulSoup

from companion.storage.deleting import delete_idle_tables
from companion.storage.grants import new_owner_key
from companion.storage.loading import read_table
from companion.storage.results import finished_matches
from companion.table.standings import standings
from tests.support.pages import said
from tests.support.phone import Phone, mafia_table, ok, refusal


def win_farkle(host, winner, points=500):
    ok(host.api("POST", "/matches", game="farkle", first=winner, options={"target": 500}))
    host.act("bank", points=points)


def test_history_is_newest_first_and_a_match_can_be_deleted(host):
    for winner in (1, 2, 3):
        win_farkle(host, winner)
    assert [match["winners"] for match in host.history] == [[3], [2], [1]]
    assert ok(host.api("DELETE", "/matches/3"))["match"] is None
    ok(host.api("DELETE", "/matches/1"))
    assert [match["number"] for match in host.history] == [2]
    assert host.start("beetle")["number"] == 4
    refusal(host.api("DELETE", "/matches/4"), 409)


def test_wins_streaks_and_records(app, host):
    for winner, points in [(1, 500), (1, 2000), (2, 500), (1, 700)]:
        win_farkle(host, winner, points)
    with app.app_context():
        ana, ben, _ = standings(finished_matches(read_table(host.code)))
    assert (ana.wins, ana.played, ana.streak, ana.best_streak, ben.streak) == (3, 4, 1, 2, 0)
    assert "Ana · 2,000 points" in said(host.page("/history"), "#records")


@pytest.mark.parametrize(
    ("zone", "evenings"),
    [
        ("America/New_York", ["Friday 6 March 2026"]),
        ("Europe/Berlin", ["Saturday 7 March 2026", "Friday 6 March 2026"]),
    ],
)
def test_an_evening_follows_the_phones_zone_past_midnight(host, monkeypatch, zone, evenings):
    for finished in ("2026-03-06T21:00-05:00", "2026-03-07T01:30-05:00"):
        seconds = int(datetime.fromisoformat(finished).timestamp())
        monkeypatch.setattr("companion.clock.now", lambda seconds=seconds: seconds)
        win_farkle(host, 1)
    monkeypatch.undo()
    page = BeautifulSoup(
        host.page("/history", headers={"Cookie": f"zone={zone}"}).text, "html.parser"
    )
    assert [day.contents[0].strip() for day in page.select("[data-evening] h3")] == evenings
    assert page.select_one("[aria-current]").text == "All time"


def test_the_review_finds_the_turning_point(host):
    host.start("farkle", target=1000)
    for points in (300, 400, 50, 200, 50, 50, 500):
        host.act("bank", points=points)
    text = BeautifulSoup(host.page("/matches/1").text, "html.parser").text
    assert "(the dotted line): Ana banked 200" in text
    assert "changed hands 2 times" in text


def test_csv_has_a_row_a_player_and_names_stay_text(http):
    names = ["=1+1", "@cmd", "007", 'Zoë, "Z"', "a;=1+1"]
    host = Phone.host(http, names)
    win_farkle(host, 4)
    content = host.page("/history.csv").content
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert [row["player"] for row in rows] == ["'=1+1", "'@cmd", "'007", 'Zoë, "Z"', "a;'=1+1"]
    assert [(row["score"], row["won"]) for row in rows[2:4]] == [("0", "no"), ("500", "yes")]


def test_json_has_full_logs_and_nothing_of_an_unfinished_mafia_match(http):
    host, _ = mafia_table(http, 4)
    for path in ("/history", "/history.csv", "/history.json"):
        assert "mafia" not in host.page(path).text.lower()
    assert "Townsperson</" not in host.stranger().page("/matches/1").text
    host.act("end")
    [match] = host.page("/history.json").json()["matches"]
    assert [entry["action"]["type"] for entry in match["log"]] == ["deal", "end"]


def test_only_idle_tables_expire(app, http, monkeypatch):
    with monkeypatch.context() as long_ago:
        long_ago.setattr("companion.clock.now", lambda: 1000)
        idle, revived = Phone.host(http), Phone.host(http)
    revived.start("farkle")
    with app.app_context():
        delete_idle_tables(30)
    assert (idle.api("GET").status_code, revived.api("GET").status_code) == (404, 200)


def test_the_owner_can_reseat_a_table_at_which_nobody_is_left_to_vouch(app, http):
    host, phones = mafia_table(http, 4, facilitator="app")
    with app.app_context():
        key = new_owner_key()
    page = http.post(f"/owner/{key}/{host.code}/2").text
    assert "made a pass to Ben’s seat" in phones[3].notice
    assert host.stranger().take_pass(page.split("/pass/")[1].split("<")[0]).state["seat"] == 2
