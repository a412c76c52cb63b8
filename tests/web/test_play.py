"""What a phone is told in play, and afterwards."""

import re

import pytest

from companion.games import CATALOGUE
from companion.games.farkle.options import Options
from tests.support.evenings import MIDWAY, table_for
from tests.support.pages import parsed, said, words
from tests.support.phone import NAMES, Phone, ok, refusal


@pytest.mark.parametrize("slug", ["farkle", "beetle", "ship-captain-crew", "poker-dice"])
def test_your_own_phone_says_your_turn_and_others_say_whom_they_enter_for(host, slug):
    ana, ben = host.joined_by("Ana"), host.joined_by("Ben")
    host.start(slug)
    assert "Your turn" in said(ana.page())
    assert "Ana" not in said(ana.page(), "#pad")
    for other in (ben, host):
        assert "Your turn" not in other.page().text
        assert "Ana’s turn" in said(other.page(), "#now")


def test_a_latecomer_is_told_and_shown_the_way_in(host):
    host.start("farkle")
    zoe = host.joined_by("Zoe")
    assert said(zoe.page(), "#dock #come-in") == "You are not in this match yet. Join in"
    zoe.submit("/actions", do=parsed(zoe.page()).select_one("#come-in button")["value"])
    assert (zoe.player in host.playing, said(zoe.page(), "#come-in")) == (True, "")


def test_where_nobody_can_come_in_late_it_says_so(host):
    host.start("i-doubt-it")
    assert said(host.joined_by("Zoe").page(), "#come-in").endswith("You can play the next.")


def test_the_leader_and_how_far_each_has_come_are_shown(host):
    host.start("farkle", target=5000)
    assert not parsed(host.page()).select("#scores [aria-label=leads]")
    for points in (300, 900, 50):
        host.act("bank", points=points)
    page = host.page()
    assert said(page, "#scores li:has([aria-label=leads]) b") == "Ben"
    assert said(page, "h1 small") == "first to 5,000"
    bars = [(bar["value"], bar["max"]) for bar in parsed(page).select("#scores progress")]
    assert bars == [("300", "5000"), ("900", "5000"), ("50", "5000")]


@pytest.mark.parametrize("options", [{}, {"preset": "boxed"}, {"three_pairs": 0}])
def test_the_worths_that_a_phone_adds_up_are_the_checkers(host, options):
    host.start("farkle", **options)
    table = parsed(host.page()).select_one("[data-worths]")["data-worths"]
    worths, game = dict(pair.split(":") for pair in table.split()), CATALOGUE["farkle"]
    for roll in ("115", "222333", "223344", "123456", "444455", "11111", "236"):
        keeps = game.checker.judge(Options.read(options), roll, "").keeps
        whole = [str(keep.points) for keep in keeps if len(keep.dice) == len(roll)]
        assert worths.get(roll) == next(iter(whole), None)


@pytest.mark.parametrize("slug", ["pusoy-dos", "i-doubt-it", "tonk"])
def test_it_opens_on_the_quick_way(http, slug):
    page = parsed(table_for(http, slug, 4).page())
    assert page.select_one("#tab-1").has_attr("checked")
    assert len(page.select("#quick [name=do][value*=win]")) == 4


def test_beetles_keys_mark_the_faces_that_would_draw(host):
    host.start("beetle", roll_again=True)
    marked = []
    for die in (1, 2, 6):
        marked.append(said(host.page(), "[data-draws]"))
        host.act("roll", die=die)
    assert marked == ["Body", "Head", "Leg | Eye | Antenna | Tail"]
    for die in "3333334455":
        host.act("roll", die=die)
    assert parsed(host.page()).select_one("#winner [aria-label='The winning beetle']")
    beetles = parsed(host.page("/matches/1")).select("#beetles svg")
    assert ["needs" in beetle["aria-label"] for beetle in beetles] == [False, True, True]


def test_unplayed_and_discarded_matches_leave_no_trace_in_the_standings(host):
    for game, entries in (
        ("farkle", ["end"]),
        ("farkle", ["farkle", "discard"]),
        ("beetle", ["end"]),
    ):
        host.start(game)
        for kind in entries:
            host.act(kind)
    ok(host.api("POST", "/players", players="Dev"))
    host.start("mafia")
    host.act("end")
    assert said(host.stranger().page("/history")) == "No match has been finished here yet."
    host.start("farkle")
    host.act("bank", points=500)
    assert host.act("discard")["winners"] == []
    host.act("undo")
    host.act("end")
    assert said(host.page("/history"), "#standings a").startswith("1 Ana won 1 of 1")


def test_a_typed_total_replaces_tapped_dice(host):
    host.start("farkle")
    assert host.act("bank", points=600, dice="15")["scores"]["1"] == 600


def test_undo_names_what_it_takes_back_and_every_phone_is_told_of_a_correction(host):
    ben, cleo = host.joined_by("Ben"), host.joined_by("Cleo")
    host.start("farkle")
    host.act("bank", points=600)
    stale = host.act("bank", points=500)["step"]
    ben.act("amend", entry=1, action={"type": "bank", "points": 900})
    correction = "correction: “Ana banked 900”, not “Ana banked 600”"
    assert said(cleo.page(), "#undo-form") == f"Undo A {correction}"
    assert correction in refusal(cleo.attempt("undo", step=stale), 409)
    for path in ("", "/sheet", "/people", "/screen"):
        assert said(cleo.page(path), "#notice") == f"Ben made a {correction}."
    host.act("undo")
    assert said(cleo.page(), "#notice") == f"The host took back a {correction}."
    assert said(cleo.page(), "#voice button") == "Redo | Undo Ben banked 500"
    host.act("amend", entry=1, action=None, rewind=True)
    assert "“Ana banked 600” is struck out, with 1 later entry taken back" in said(cleo.page())


@pytest.mark.parametrize("slug", [slug for slug in CATALOGUE if CATALOGUE[slug].has_sheet])
def test_whoever_wears_the_crown_wins_if_the_match_is_ended(http, slug):
    MIDWAY[slug](host := table_for(http, slug, 4))
    rows = parsed(host.page()).select(":is(li, button, label):has([aria-label=leads]) b")
    names = {player["id"]: player["name"] for player in host.view["players"]}
    winners = [names[player] for player in host.act("end")["winners"]]
    assert list(dict.fromkeys(map(words, rows))) == winners


@pytest.mark.parametrize(
    ("options", "asks"),
    [
        ({"caught": "double"}, ""),
        (
            {"double_tonk": True},
            "Went out, or had the lowest hand | Was dealt a Tonk, which counts twice",
        ),
        (
            {"scoring": "chips", "caught": "double"},
            "Went out, or knocked and won | A knocker was caught",
        ),
    ],
)
def test_tonks_quick_way_asks_how_the_round_ended_where_that_changes_the_pay(host, options, asks):
    host.start("tonk", **options)
    assert said(host.page(), "#quick :is([data-asks], summary, label)") == asks


def test_a_tonk_counts_twice_the_quick_way_too(host):
    host.start("tonk", scoring="chips", double_tonk=True)
    host.submit("/actions", do=parsed(host.page()).select("#quick [value*=tonk]")[1]["value"])
    assert host.match["scores"] == {"1": -2, "2": 4, "3": -2}


def test_the_knock_checker_takes_totals_and_cards_without_suits(http):
    page = http.get("/check/tonk", params={"hand": "23", "against": "9", "compare": "true"})
    assert "23 is higher than 9" in said(page, "#verdict")
    assert not parsed(page).select("[name=suit], #hand-tray svg")
    page = http.get("/check/tonk", params={"hand": "2 3", "against": "3 4", "compare": "true"})
    assert "5 is lower than 7" in said(page, "#verdict")


def test_results_are_ranked_with_shared_places_and_leavers_last(http):
    host = Phone.host(http, NAMES[:5])
    host.start("farkle")
    for points in (5000, 300, 900, 300):
        host.act("bank", points=points)
    host.act("leave", player=1)
    host.act("bank", points=10_000)
    for path in ("", "/screen", "/matches/1"):
        places = said(host.page(path), "#ranking :is([data-place], b)").replace(" | ", " ")
        assert places == "1 Eli 2 Cleo 3 Ben 3 Dev 5 Ana"


def test_where_the_lowest_wins_it_ranks_first(host):
    host.start("pusoy-dos", scoring="cards-left")
    host.act("round", left={1: 7, 2: 0, 3: 2})
    assert said(host.page(), "#ranking b") == "Ben | Cleo | Ana"


def test_a_review_of_typed_totals_says_nothing_of_luck_or_of_the_winning_move(host):
    host.start("farkle")
    for points in (300, 450, 0, 200, 50, 0, 9650):
        host.act("bank", points=points) if points else host.act("farkle")
    review = host.page("/matches/1")
    assert not re.search("Luck|judged|Turning point", said(review))
    assert said(review, "#race [text-anchor=end]") == "0 | 2,500 | 5,000 | 7,500 | 10,000 | 12,500"


def test_the_luck_table_has_only_those_who_tapped_dice(host):
    host.start("farkle")
    host.act("bank", dice="1")
    host.act("bank", points=10_000)
    assert said(host.page("/matches/1"), "[aria-label^=Luck] tbody th") == "Ana"


@pytest.mark.parametrize(("misses", "is_told"), [(1, False), (6, True)])
def test_only_a_long_wait_is_a_highlight(http, misses, is_told):
    host = Phone.host(http, NAMES[:2])
    host.start("beetle")
    for _ in range(2 * misses):
        host.act("roll", die=4)
    host.act("end")
    assert ("Longest wait" in said(host.page("/matches/1"))) == is_told


def test_a_result_shows_the_roll_offs_hands_who_left_and_its_date(http, monkeypatch):
    monkeypatch.setattr("companion.clock.now", lambda: 1_772_830_800)
    host = Phone.host(http, NAMES[:3])
    host.start("poker-dice")
    host.act("leave", player=3)
    for dice in ("44422", "44422", "66612", "12346"):
        host.act("hand", dice=dice)
    for path in ("", "/matches/1"):
        assert "Cleo left" in said(host.page(path), "#ranking")
        hands = [
            "".join(die["aria-label"] for die in row.select("[role=img]"))
            for row in parsed(host.page(path)).select("#ranking li")
        ]
        assert hands == ["66621", "64321", ""]
    assert said(host.page("/matches/1"), "h1 small") == "Friday 6 March 2026"


def test_two_waiting_matches_can_be_told_apart(host):
    for number, points in enumerate((500, 900), 1):
        host.start("farkle")
        host.act("bank", points=points)
        ok(host.api("POST", f"/matches/{number}/set-aside"))
    waiting = said(host.page(), "[data-waiting] small").split(" | ")
    assert sorted(waiting) == [
        "Match 1 · Ana 500, Ben 0, Cleo 0",
        "Match 2 · Ana 900, Ben 0, Cleo 0",
    ]


def test_the_tv_keeps_seat_order_in_play_then_ranks_then_shows_the_standings(host):
    host.start("farkle")
    for points in (50, 300, 900):
        host.act("bank", points=points)
    assert said(host.page("/screen"), "#scores b") == "Ana | Ben | Cleo"
    host.act("end")
    assert said(host.page("/screen"), "#ranking b") == "Cleo | Ben | Ana"
    host.submit("/setup", game="beetle")
    assert said(host.page("/screen"), "#podium li") == "Cleo 1 win"


def test_a_host_with_no_cookies_is_told_the_way_back_seated_or_not(host):
    for phone, path in ((host.stranger(), ""), (host.joined_by("Ben"), "/people")):
        assert "owner’s link" in said(phone.page(path), "#lost-hosting")
