"""What a phone is told in play, and afterwards."""

import json
import re

import pytest

from companion.games import CATALOGUE
from companion.games.farkle.options import Options
from tests.support.evenings import MIDWAY, table_for
from tests.support.pages import parsed, said, words
from tests.support.phone import NAMES, Phone, ok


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
    assert (zoe.player in host.match["players"], said(zoe.page(), "#come-in")) == (True, "")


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
    assert [(link.text, link["href"][-1]) for link in links] == [
        ("–", "1"),
        ("Won", "1"),
        ("–", "1"),
    ]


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
