"""A table that meets again: its people, its waiting matches and its standings."""

import json
import random
from urllib.parse import parse_qs, urlsplit

import pytest

from companion.games import CATALOGUE
from tests.support.match import Match
from tests.support.pages import parsed, said
from tests.support.phone import NAMES, Phone, mafia_table, ok, refusal
from tests.support.random_play import random_action

LAST_WEEK = 1_700_000_000


def sheet(host, title, *scores, players=None, **options):
    """A one-round match, with a score for each of its players."""
    options = {"title": title, "rounds": 1} | options
    started = ok(host.api("POST", "/matches", game="scoresheet", players=players, options=options))
    return host.act(
        "round", scores=dict(zip(started["matches"][0]["players"], scores, strict=True))
    )


def standings(host, query=""):
    found = ok(host.api("GET", f"/standings?{query}"))["players"]
    return {each["player"]: (each["won"], each["played"], each["mean_place"]) for each in found}


def test_away_lasts_until_it_is_changed(host):
    ok(host.api("PATCH", "/players/2", away=True))
    for game in ("farkle", "beetle"):
        host.start(game)
        assert host.playing == [1, 3]
        host.act("end")
    ben = host.joined_by("Ben")
    assert [each["away"] for each in ben.view["players"]] == [False, True, False]
    refusal(ben.api("PATCH", "/players/1", away=True), 403)
    ok(ben.api("PATCH", "/players/2", away=False))
    assert ok(host.api("POST", "/rematch"))["matches"][0]["players"] == [1, 2, 3]


def test_a_chosen_colour_is_nobody_elses(host):
    view = ok(host.api("PATCH", "/players/3", colour="Red"))
    ana, ben, cleo = (each["colour"] for each in view["players"])
    assert (cleo, len({ana, ben, cleo})) == ("red", 3)
    assert "Cleo has chosen that colour" in refusal(
        host.api("PATCH", "/players/2", colour="red"), 409
    )
    assert "“mauve” is not" in refusal(host.api("PATCH", "/players/2", colour="mauve"), 400)


def test_the_winner_stays_on_and_the_longest_waiting_come_in(http):
    host, pairs = Phone.host(http, NAMES[:4]), []
    for winner in (2, 3, 3, 1):
        host.submit("/setup", game="speed", do="start")
        pairs.append(host.playing)
        host.act("win", player=winner)
    assert pairs == [[1, 2], [2, 3], [3, 4], [1, 3]]


def test_a_merge_gives_one_person_all_their_matches(http):
    host = Phone.host(http, ["Ana", "Ben", "Annie"])
    sheet(host, "Gin", 9, 2, players=[1, 2])
    ok(host.api("DELETE", "/players/1"))
    ok(host.api("POST", "/matches", game="farkle", first=3))
    host.act("bank", points=500)
    annie = host.joined_by("Annie")
    assert "Another Ana has played here" in refusal(
        host.api("PATCH", "/players/3", name="ana"), 409
    )
    view = ok(host.api("PATCH", "/players/3", merge_into=1))
    assert [each["name"] for each in view["players"]] == ["Ben", "Ana"]
    assert (annie.view["you"]["player"], view["match"]["scores"]) == (1, {"2": 0, "1": 500})
    assert annie.act("end")["log"][0]["text"] == "Ana banked 500"
    assert standings(host) == {1: (2, 2, 1), 2: (0, 2, 2)}
    refusal(host.api("PATCH", "/players/2", merge_into=3), 404)


def test_two_who_shared_a_match_are_not_merged(host):
    ok(host.api("POST", "/matches", game="farkle", players=[1, 2]))
    host.act("enter", player=3)
    for player in (2, 3):
        reply = host.api("PATCH", f"/players/{player}", merge_into=1)
        assert "played in the same match" in refusal(reply, 422)
    host.act("undo")
    ok(host.api("PATCH", "/players/3", merge_into=1))
    assert "Ana in the match twice" in refusal(host.attempt("redo"), 422)


@pytest.mark.thorough
@pytest.mark.parametrize("slug", CATALOGUE)
def test_a_merged_match_of_any_game_replays_as_it_was_played(http, slug):
    about = CATALOGUE[slug].about
    size, rng = min(about.most or 5, 5), random.Random(slug)
    host, model = Phone.host(http, NAMES[:size]), Match(slug, size)
    host.start(slug)
    for _ in range(60):
        action = random_action(model, rng)
        if action["type"] != "leave":
            host.api("POST", "/actions", **action)
    host.attempt("end")
    before = said(host.page("/matches/1"))
    ok(host.api("PATCH", "/players/2", name="Ben 1"))
    ok(host.api("POST", "/players", players=["Ben"]))
    ok(host.api("PATCH", "/players/2", merge_into=size + 1))
    assert host.history[0]["players"][1] == size + 1
    assert sorted(said(host.page("/matches/1")).split()) == sorted(before.split())


def test_a_match_waits_while_another_is_played(host):
    host.start("farkle")
    host.act("bank", points=500)
    offer = host.page(host.submit("/pick", game="beetle").headers["Location"].split(host.code)[1])
    assert "Farkle is under way" in said(offer)
    view = ok(host.api("POST", "/matches/1/set-aside"))
    assert (view["match"], view["set_aside"], host.history) == (None, [1], [])
    host.start("beetle")
    assert "Beetle is under way" in refusal(host.api("POST", "/matches/1/resume"), 409)
    host.act("end")
    view = ok(host.api("POST", "/matches/1/resume"))
    assert (view["match"]["turn"], view["match"]["scores"]["1"], view["set_aside"]) == (2, 500, [])
    assert host.act("bank", points=10_000)["winners"] == [2]
    assert ok(host.api("POST", "/rematch"))["match"]["number"] == 3


def test_mafia_is_not_set_aside(http):
    host, _ = mafia_table(http, 4)
    assert "secrets would not keep" in refusal(host.api("POST", "/matches/1/set-aside"), 422)


def test_a_past_match_is_corrected_and_keeps_its_date(host, monkeypatch):
    with monkeypatch.context() as then:
        then.setattr("companion.clock.now", lambda: LAST_WEEK)
        sheet(host, "Gin", 9, 2, 1)
    sheet(host, "Gin", 9, 2, 1)
    date = host.history[1]["finished_at"]
    ok(host.api("POST", "/matches/1/resume"))
    host.act("undo")
    host.act("round", scores={1: 1, 2: 9, 3: 0})
    assert (host.history[1]["finished_at"], host.history[1]["winners"]) == (date, [2])


def test_standings_count_each_title_whatever_its_case(host):
    sheet(host, "Hearts", 3, 3, 20, wins="lowest")
    sheet(host, "HEARTS ", 10, 2, players=[1, 3], wins="lowest")
    sheet(host, "Gin", 1, 2, 3)
    host.start("scoresheet", title="Hearts")
    host.act("end")
    assert standings(host, "game=scoresheet&title=hearts") == {
        1: (1, 2, 1.5),
        2: (1, 1, 1),
        3: (1, 2, 2),
    }
    assert standings(host) == {1: (1, 3, 2), 2: (1, 2, 1.5), 3: (2, 3, pytest.approx(5 / 3))}
    assert standings(host, "game=farkle") == {}
    assert said(host.page("/history/1"), "#rivals tbody tr") == "Ben 0 1 | Cleo 1 2"
    assert "Cleo won the night" in said(host.page("/history"), "[data-evening]")


def test_records_hold_each_players_own_best(host):
    host.start("farkle")
    for points in (500, 900, 50, 700):
        host.act("bank", points=points)
    host.act("end")
    records = ok(host.api("GET", "/standings?game=farkle"))["records"]
    bests = {each["player"]: each["value"] for each in records if each["key"] == "best_turn"}
    assert bests == {1: 700, 2: 900, 3: 50}


def test_the_deal_of_i_doubt_it_places_nobody(host):
    host.start("i-doubt-it")
    host.act("win", player=2)
    assert standings(host) == {1: (0, 1, 2), 2: (1, 1, 1), 3: (0, 1, 2)}
    assert "17" not in said(host.page(), "#ranking")


def test_mafia_is_counted_by_side(http):
    host, phones = mafia_table(http, 4)
    [mafioso] = (player for player in phones if phones[player].state["role"] == "mafia")
    for kind in ("advance", "advance"):
        host.act(kind)
    host.act("eliminate", target=mafioso)
    expected = ["– | 0 of 1" if player == mafioso else "1 of 1 | –" for player in phones]
    assert said(host.page("/history"), "#sides td") == " | ".join(expected)


def test_an_earlier_title_is_a_tile_that_brings_its_settings_back(host):
    sheet(host, "Hearts", 1, 2, 3, wins="lowest", target=100)
    sheet(host, "Gin", 1, 2, 3)
    tiles = said(host.page("/games"), "#shelf button :is(strong, small)")
    assert tiles.startswith("Gin | highest wins | Hearts | lowest wins, ends at 100")
    host.submit("/pick?title=Hearts", game="scoresheet")
    host.submit("/setup", game="scoresheet", do="start")
    assert host.match["options"] == {
        "title": "Hearts",
        "wins": "lowest",
        "rounds": 1,
        "target": 100,
        "teams": [],
    }


def test_what_is_shared_has_the_result_and_not_the_code(host, monkeypatch):
    monkeypatch.setattr("companion.clock.now", lambda: LAST_WEEK)
    ok(host.api("PATCH", name="Q & A"))
    plays = []
    for number in (1, 2):
        sheet(host, "Hearts", 26, -3, 26, wins="lowest")
        page = parsed(host.page(f"/matches/{number}/share", headers={"Cookie": "zone=Asia/Tokyo"}))
        link = page.find("a", string="Send to BG Stats")["href"]
        assert link.startswith("https://app.bgstatsapp.com/createPlay.html?data=")
        assert host.code not in link
        plays.append(json.loads(parse_qs(urlsplit(link).query)["data"][0]))
    assert page.textarea.text == (
        "Q & A · Hearts · 15 November 2023\nBen wins\n\n1. Ben: −3\n2. Ana: 26\n2. Cleo: 26"
    )
    first, second = plays
    assert first.pop("sourcePlayId") != second.pop("sourcePlayId")
    assert first == second
    assert (first["playDate"], first["game"]["highestWins"]) == ("2023-11-15 07:13:20", False)
    assert [(p["name"], p["score"], p["rank"], p["winner"]) for p in first["players"]] == [
        ("Ben", -3, 1, True),
        ("Ana", 26, 2, False),
        ("Cleo", 26, 2, False),
    ]
