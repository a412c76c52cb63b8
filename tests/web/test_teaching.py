"""For a table that is new to a game: the shelf, How to play, coaching, cribs and the rulebook."""

import pytest

from companion.games import CATALOGUE
from tests.support.evenings import MIDWAY, table_for
from tests.support.pages import parsed, said
from tests.support.phone import NAMES, Phone, ok


def test_the_shelf_gives_length_and_whom_it_suits_and_leads_to_each_checker(http):
    home = http.get("/")
    assert said(home, "#shelf [name=game][value=beetle] small") == "2+ · 15 min · from age 4"
    assert said(home, "#shelf small").count(" min · ") == 10
    checker = http.get(parsed(home).select_one("#dock a[href*=check]")["href"])
    links = {link["href"] for link in parsed(checker).select("a")}
    assert {f"/check/{slug}" for slug, game in CATALOGUE.items() if game.checker} <= links


@pytest.mark.parametrize(
    ("slug", "players", "options", "told"),
    [
        ("spoons", 6, {"word": "PIG"}, ["Set up, for 6", "5 spoons", "P-I-G"]),
        ("i-doubt-it", 5, {}, ["10 or 11 cards each", "one to four cards"]),
        ("i-doubt-it", 4, {"variant": "loose", "decks": 2}, ["26 cards each", "the same rank"]),
        ("mafia", 8, {"doctor": False}, ["2 Mafia · Detective · 5 Townspeople"]),
        ("farkle", 3, {"preset": "boxed"}, ["first bank must be 500", "2,500"]),
        ("tonk", 3, {"scoring": "points", "target": 50}, ["50 takes the match"]),
        ("speed", 2, {"jokers": True}, ["Take 21 each", "A joker goes on anything"]),
        ("pusoy-dos", 3, {}, ["If nobody has it, the lowest card dealt"]),
    ],
)
def test_how_to_play_is_for_this_many_players_under_the_tables_rules(
    http, slug, players, options, told
):
    host = Phone.host(http, NAMES[:players])
    host.submit("/setup", game=slug, first="", **options)
    lesson = said(host.page(f"/how/{slug}"))
    assert [each for each in told if each not in lesson] == []


def test_it_is_offered_until_the_table_has_played_the_game(host):
    def is_offered(game):
        host.submit("/setup", game=game)
        return bool(said(host.page(), "#learn"))

    assert is_offered("farkle")
    host.start("farkle")
    host.act("end")
    assert is_offered("farkle")
    host.start("farkle")
    host.act("bank", points=10_000)
    assert (is_offered("farkle"), is_offered("beetle")) == (False, True)


def test_the_lesson_starts_the_match_with_what_the_lobby_chose(host):
    host.submit("/setup", game="farkle", first=3, away=2, target=5000)
    host.submit("/setup", game="farkle", do="start", coaching="false")
    match = host.match
    assert (host.playing, match["turn"], match["options"]["target"]) == ([1, 3], 3, 5000)
    assert not said(host.page(), "#coach")


@pytest.mark.parametrize("slug", CATALOGUE)
def test_every_game_is_coached_from_its_first_step(http, slug):
    assert len(said(table_for(http, slug, 4).page(), "#coach")) > 20


def test_coaching_follows_each_step_and_ends_with_the_first_round(host):
    host.start("farkle")
    lines = [said(host.page(), "#coach"), said(host.page(params={"dice": "1"}), "#coach")]
    for kind, dice in (("keep", "1"), ("roll", "15234")):
        host.act(kind, dice=dice)
        lines.append(said(host.page(), "#coach"))
    assert len(set(filter(None, lines))) == 4
    for _ in range(3):
        assert said(host.page(), "#coach")
        host.act("bank", points=50)
    assert not said(host.page(), "#coach")


def test_anyone_can_stop_the_coaching_and_it_stays_off_until_asked_for(host):
    ben = host.joined_by("Ben")
    host.start("farkle")
    ben.submit("/coaching", game="farkle", coaching="false")
    assert not said(host.page(), "#coach")
    host.act("bank", points=10_000)
    host.start("beetle")
    assert not said(host.page(), "#coach")
    host.act("end")
    host.start("farkle")
    ben.submit("/coaching", game="farkle", coaching="true")
    assert said(host.page(), "#coach")


@pytest.mark.parametrize(
    ("slug", "options", "shown"),
    [
        ("farkle", {}, "100 50 1,000 200 300 400 500 600 1,500 3,000"),
        (
            "farkle",
            {"three_ones": 300, "straight": 0},
            "100 50 300 200 300 400 500 600 1,500",
        ),
        ("tonk", {}, "Knock if you think your hand is lowest"),
        ("poker-dice", {}, "full house three of a kind"),
        ("poker-dice", {"straights": True}, "full house straight three of a kind"),
        ("pusoy-dos", {}, "by suit, ♣ ♠ ♥ ♦, then by rank"),
        ("pusoy-dos", {"preset": "traditional"}, "A single ‹ a pair ‹ three of a kind"),
    ],
)
def test_the_crib_follows_the_house_rules(http, slug, options, shown):
    assert shown in said(table_for(http, slug, 3, **options).page(), "#crib")


@pytest.mark.parametrize("slug", CATALOGUE)
def test_the_rulebook_opens_with_the_goal(http, slug):
    assert said(http.get(f"/rules/{slug}"), "h1 small") == str(CATALOGUE[slug].about.goal)


@pytest.mark.parametrize(
    ("slug", "told"),
    [
        ("i-doubt-it", "of the same rank as the last or the next"),
        ("speed", "A joker goes on any card"),
        ("tonk", "scores all the points left"),
        ("tonk", "Each loser pays it to each winner"),
        ("tonk", "set (three or four of a rank) or run (three or more in a row, in one suit)"),
    ],
)
def test_the_rulebook_explains_printed_variants_without_a_table(http, slug, told):
    assert told in said(http.get(f"/rules/{slug}"))


def test_rules_and_the_checker_lead_back_to_the_match_and_go_by_its_rules(http):
    host = table_for(http, "farkle", 3, three_ones=300)
    MIDWAY["farkle"](host)
    for path in ("/how/farkle", "/rules/farkle", "/check/farkle", "/sheet"):
        back = parsed(host.page(path)).select_one("[aria-label='Back to the game']")
        assert back["href"] == f"/t/{host.code}"
    assert said(host.page("/check/farkle", params={"hand": "111"}), "#verdict h2") == "300 points"
    assert ok(host.api("GET"))["match"]["state"]["turn_points"] == 400


@pytest.mark.parametrize("has_a_table", [False, True])
def test_how_to_play_is_for_the_number_picked_on_home(http, has_a_table):
    http.cookies.clear()
    if has_a_table:
        http.post("/tables", data={"game": "farkle"})
    shelf = parsed(http.get("/", params={"players": 6})).select_one("#shelf")
    picked = {"game": "spoons", "players": shelf.input["value"]}
    lobby = http.post(shelf["action"], data=picked).headers["Location"]
    assert "Put 5 spoons" in said(http.get(f"{lobby}/how/spoons"))


def test_pusoy_dos_teaches_what_its_referee_takes(host):
    host.start("pusoy-dos")
    assert "Pairs go by rank, then suit" in said(host.page("/how/pusoy-dos"))
    host.act("play", cards="3c 4c 5c 6c 7d")
    assert "Tap the same combination, but higher. Or pass." in said(host.page(), "#coach")


@pytest.mark.parametrize(
    ("slug", "told"),
    [
        ("farkle", ["starts", "to the left", "10,000"]),
        ("beetle", ["starts", "to the left", "wins"]),
        ("tonk", ["names the dealer", "starts", "to the left", "knock now, in place of drawing"]),
        ("pusoy-dos", ["Anyone deals", "3♣ starts", "to the right", "five of one suit"]),
        ("i-doubt-it", ["deals", "A♠", "to the left", "wins"]),
        ("spoons", ["deals", "left", "letter"]),
        ("speed", ["deals", "no turns", "wins"]),
        ("ship-captain-crew", ["starts", "to the left", "highest score wins"]),
        ("poker-dice", ["starts", "to the left", "best hand"]),
    ],
)
def test_a_lesson_says_who_deals_who_starts_which_way_play_goes_and_how_it_ends(http, slug, told):
    lesson = said(table_for(http, slug, 4).page(f"/how/{slug}"), "#rules")
    assert [each for each in told if each not in lesson] == [], lesson


def test_the_first_pusoy_dos_at_a_table_asks_whose_rules_it_follows(host):
    host.submit("/setup", game="pusoy-dos")
    assert "The box’s rules, or traditional?" in said(host.page())
    host.start("pusoy-dos")
    host.act("win", player=1)
    host.submit("/setup", game="pusoy-dos")
    assert "or traditional?" not in said(host.page())
