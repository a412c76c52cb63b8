"""What a phone is told in play, and afterwards."""

import json
import re

import pytest

from companion.games import CATALOGUE
from companion.games.farkle.options import Options
from tests.support.evenings import MIDWAY, table_for
from tests.support.pages import parsed, said, words
from tests.support.phone import NAMES, Phone, ok, refusal


def correct(host, link, **changes):
    """Send a correction's open form, as its page has it but for `changes`."""
    form = parsed(host.request("GET", link["href"])).select_one("details[open] form")
    fields = {each["name"]: each["value"] for each in form.select("input, .go")}
    return host.request("POST", link["href"], data=fields | changes)


@pytest.mark.parametrize("slug", ["farkle", "beetle", "ship-captain-crew", "poker-dice"])
def test_your_own_phone_says_your_turn_and_others_say_whom_they_enter_for(host, slug):
    ana, ben = host.joined_by("Ana"), host.joined_by("Ben")
    host.start(slug)
    assert "Your turn" in said(ana.page())
    assert "Ana" not in said(ana.page(), "#pad")
    for other in (ben, host):
        assert "Your turn" not in other.page().text
        assert all("Ana" in words(form) for form in parsed(other.page()).select("#pad form"))


@pytest.mark.parametrize("slug", ["farkle", "ship-captain-crew", "pusoy-dos", "i-doubt-it"])
def test_every_button_that_takes_someone_elses_turn_names_them(http, slug):
    host = table_for(http, slug, 3)
    MIDWAY[slug](host)
    name = host.view["players"][host.match["turn"] - 1]["name"]
    turns = {tag for tag, kind in CATALOGUE[slug].actions.items() if "player" in kind.unasked}
    buttons = parsed(host.page()).select("#dock [name=do]:not([data-default], noscript *)")
    taking = [words(each) for each in buttons if json.loads(each["value"])["type"] in turns]
    assert taking
    assert all(label.endswith(f"for {name}") for label in taking), taking


def test_a_latecomer_is_told_and_shown_the_way_in(host):
    host.start("farkle")
    zoe = host.joined_by("Zoe")
    assert said(zoe.page(), "#dock #come-in") == "You are not in this match yet. Join in"
    zoe.submit("/actions", do=parsed(zoe.page()).select_one("#come-in button")["value"])
    assert (zoe.player in host.playing, said(zoe.page(), "#come-in")) == (True, "")


def test_where_nobody_can_come_in_late_it_says_so(host):
    host.start("i-doubt-it")
    assert said(host.joined_by("Zoe").page(), "#come-in").endswith("You can play the next.")


def test_the_leader_the_target_and_what_is_needed_are_shown(host):
    host.start("farkle", target=5000)
    assert not parsed(host.page()).select(".scores .crown")
    for points in (300, 900, 50):
        host.act("bank", points=points)
    page = host.page()
    assert said(page, ".scores li:has(.crown) b") == "Ben"
    assert (said(page, "h1 small"), said(page, ".aside")) == ("first to 5,000", "4,700 to go")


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
    assert len(page.select(".mode-1 [name=do][value*=win]")) == 4


def test_beetles_keys_mark_the_faces_that_would_draw(host):
    host.start("beetle", roll_again=True)
    marked = []
    for die in (1, 2, 6):
        marked.append(said(host.page(), ".part-keys .marked"))
        host.act("roll", die=die)
    assert marked == ["Body", "Head", "Leg | Eye | Antenna | Tail"]
    for die in "3333334455":
        host.act("roll", die=die)
    for path, winner in (("", ".party"), ("/matches/1", ".gallery .won")):
        beetle = parsed(host.page(path)).select_one(f"{winner} .beetle")
        assert beetle.select(".tail")
        assert not beetle.select(".missing")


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
    assert said(host.page("/history")) == "No match has been finished here yet."
    host.start("farkle")
    host.act("bank", points=500)
    assert host.act("discard")["winners"] == []
    host.act("undo")
    host.act("end")
    assert said(host.page("/history"), "tbody tr").startswith("AAna 1 1 100%")


def test_the_sheet_shows_every_player_and_a_cell_is_corrected_after_play_went_on(http):
    host = Phone.host(http, NAMES)
    host.start("farkle")
    host.act("keep", dice="111")
    host.act("bank", dice="5")
    sheet = parsed(host.page("/sheet"))
    assert [words(name) for name in sheet.select(".rounds b")] == NAMES
    [cell] = sheet.select(".rounds a")
    form = parsed(host.request("GET", cell["href"])).select_one("details[open] form")
    fields = {each["name"]: each["value"] for each in form.select("input, .go")}
    assert (cell.text, fields["points"]) == ("1,050", "1050")
    host.act("bank", points=300)
    assert host.request("POST", cell["href"], data=fields | {"points": "600"}).status_code == 303
    assert list(host.match["scores"].values())[:2] == [600, 300]


def test_a_typed_total_replaces_tapped_dice(host):
    host.start("farkle")
    assert host.act("bank", points=600, dice="15")["scores"]["1"] == 600


@pytest.mark.parametrize(
    ("slug", "entries", "change", "cell"),
    [
        ("ship-captain-crew", [("roll", {"dice": "65423"}), ("stand", {})], {"cargo": 9}, "9"),
        ("poker-dice", [("roll", {"dice": "44123"}), ("stand", {})], {"dice": "44412"}, "44421"),
    ],
)
def test_a_turn_entered_roll_by_roll_is_corrected_the_quick_way(host, slug, entries, change, cell):
    host.start(slug)
    for kind, fields in entries:
        host.act(kind, **fields)
    assert correct(host, parsed(host.page("/sheet")).select_one(".rounds a"), **change).is_redirect
    assert said(host.page("/sheet"), ".rounds a") == cell


def test_a_blank_cell_leads_to_the_round_that_left_it_blank(host):
    host.start("tonk")
    host.act("win", player=2)
    links = parsed(host.page("/sheet")).select(".rounds a")
    assert [link.text for link in links] == ["–", "Won", "–"]
    assert {link["href"].partition("?")[0] for link in links} == {
        f"/t/{host.code}/matches/1/entries/1"
    }


def test_a_cell_aims_the_keys_at_its_own_players_box(host):
    host.start("scoresheet")
    host.act("round", scores={1: 5, 2: 6, 3: 7})
    for seat, cell in enumerate(parsed(host.page("/sheet")).select(".rounds a"), 1):
        [aim] = parsed(host.request("GET", cell["href"])).select(
            "details[open] [name=into][checked]"
        )
        assert aim["value"] == f"scores.{seat}"


def test_undo_names_what_it_takes_back_and_every_phone_is_told_of_a_correction(host):
    ben, cleo = host.joined_by("Ben"), host.joined_by("Cleo")
    host.start("farkle")
    host.act("bank", points=600)
    stale = host.act("bank", points=500)["step"]
    ben.act("amend", entry=1, action={"type": "bank", "points": 900})
    correction = "correction: “Ana banked 900”, not “Ana banked 600”"
    assert said(cleo.page(), "#latest") == f"A {correction}. Undo"
    assert correction in refusal(cleo.attempt("undo", step=stale), 409)
    for path in ("", "/sheet", "/people", "/screen"):
        assert said(cleo.page(path), "#board > [role=status]") == f"Ben made a {correction}."
    host.act("undo")
    assert said(cleo.page(), "#board > [role=status]") == f"The host took back a {correction}."
    assert said(cleo.page(), "#latest") == "Ben banked 500. Redo Undo"
    host.act("amend", entry=1, action=None, rewind=True)
    assert "“Ana banked 600” is struck out, with 1 later entry taken back" in said(cleo.page())


@pytest.mark.parametrize("slug", [slug for slug in CATALOGUE if CATALOGUE[slug].has_sheet])
def test_whoever_wears_the_crown_wins_if_the_match_is_ended(http, slug):
    MIDWAY[slug](host := table_for(http, slug, 4))
    rows = parsed(host.page()).select("#board li:has(.crown) b")
    names = {player["id"]: player["name"] for player in host.view["players"]}
    winners = [names[player] for player in host.act("end")["winners"]]
    assert [words(name) for name in rows] == winners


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
    assert said(host.page(), "#quick :is(p, label)") == asks


def test_a_tonk_counts_twice_the_quick_way_too(host):
    host.start("tonk", scoring="chips", double_tonk=True)
    host.submit("/actions", do=parsed(host.page()).select("#quick [value*=tonk]")[1]["value"])
    assert host.match["scores"] == {"1": -2, "2": 4, "3": -2}


def test_the_knock_checker_takes_totals_and_cards_without_suits(http):
    page = http.get("/check/tonk", params={"hand": "23", "against": "9", "compare": "true"})
    assert "23 is higher than 9" in said(page, "#verdict")
    assert not parsed(page).select("[name=suit], #hand-tray .card")
    page = http.get("/check/tonk", params={"hand": "2 3", "against": "3 4", "compare": "true"})
    assert "5 is lower than 7" in said(page, "#verdict")


def test_names_that_start_alike_stay_apart_and_colours_are_shared_last(http):
    alike = ["Alexander", "Alexandra", "Al", "Ana", "Anna", "Ana B", "A"]
    host = Phone.host(http, ["Gone", "Left", *alike, *NAMES[1:7]])
    for player in (1, 2):
        ok(host.api("DELETE", f"/players/{player}"))
    ok(host.api("POST", "/players", players="Yan, Zoe"))
    ok(host.api("DELETE", "/players/5"))
    ok(host.api("POST", "/players", players="Al B"))
    host.start("farkle")
    page = parsed(host.page())
    faces = page.select(".scores .face")
    assert len({face.text for face in faces}) == len({face["class"][1] for face in faces}) == 15
    assert said(host.page(), ".scores .late") == "Alexander | Alexandra"


def test_results_are_ranked_with_shared_places_and_leavers_last(http):
    host = Phone.host(http, NAMES[:5])
    host.start("farkle")
    for points in (5000, 300, 900, 300):
        host.act("bank", points=points)
    host.act("leave", player=1)
    host.act("bank", points=10_000)
    for path in ("", "/screen", "/matches/1"):
        places = said(host.page(path), ".ranking :is(.place, b)").replace(" | ", " ")
        assert places == "1 Eli 2 Cleo 3 Ben 3 Dev 5 Ana"


def test_where_the_lowest_wins_it_ranks_first(host):
    host.start("pusoy-dos", scoring="cards-left")
    host.act("round", left={1: 7, 2: 0, 3: 2})
    assert said(host.page(), ".ranking b") == "Ben | Cleo | Ana"


def test_a_review_of_typed_totals_says_nothing_of_luck_or_of_the_winning_move(host):
    host.start("farkle")
    for points in (300, 450, 0, 200, 50, 0, 9650):
        host.act("bank", points=points) if points else host.act("farkle")
    review = host.page("/matches/1")
    assert not re.search("Luck|judged|Turning point", said(review))
    assert said(review, ".chart [text-anchor=end]") == "0 | 2,500 | 5,000 | 7,500 | 10,000 | 12,500"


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
