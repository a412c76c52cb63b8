"""Setting a match up."""

import pytest

from companion.engine.fields import declared
from companion.games import CATALOGUE
from tests.support.pages import parsed, said
from tests.support.phone import NAMES, Phone, refusal


def lobby(http, game, players=4, **form):
    host = Phone.host(http, NAMES[:players])
    host.submit("/setup", game=game, first="", **form)
    return host


def offered(host):
    fields = parsed(host.page()).select("#house-rules :is(select, input:not([type=hidden]))")
    return {field["name"] for field in fields}


def test_it_leads_with_who_is_playing_who_has_a_phone_and_which_seat_is_yours(http):
    host = lobby(http, "farkle", away=4)
    ben, _ = host.joined_by("Ben"), host.joined_by("Cleo")
    assert said(ben.page(), "#seated :is(b, small)") == "Ana | Ben | you | Cleo | Dev | away"
    assert said(host.page(), "#seated li:has([aria-label*=phone])") == "Ben | Cleo"
    assert "Play on this phone" in said(host.page(), "#own-seat summary")
    assert not said(host.sit("Ana").page(), "#own-seat")


@pytest.mark.parametrize(
    ("game", "form", "shown", "left_out"),
    [
        ("spoons", {}, {"word"}, {"first"}),
        ("tonk", {}, {"first", "rounds"}, {"target", "stake", "caught"}),
        ("tonk", {"scoring": "points"}, {"target"}, {"rounds", "stake"}),
        ("tonk", {"scoring": "chips"}, {"stake", "caught", "rounds"}, {"target"}),
        ("pusoy-dos", {}, {"scoring"}, {"double_from", "first"}),
        ("i-doubt-it", {}, {"variant"}, {"decks"}),
        ("mafia", {"doctor": False}, {"detective_learns"}, {"self_save", "repeat_save"}),
    ],
)
def test_only_the_rules_that_apply_are_offered(http, game, form, shown, left_out):
    names = offered(lobby(http, game, **form))
    assert (shown - names, left_out & names) == (set(), set())


@pytest.mark.parametrize("slug", CATALOGUE)
def test_no_rule_shows_a_zero_or_a_bare_label(http, slug):
    page = parsed(lobby(http, slug).page())
    assert not page.select("#house-rules input[inputmode][value='0']")
    for name, (field, default, _) in declared(CATALOGUE[slug].rules).items():
        if field.control in ("number", "either"):
            assert not str(field.says(default)).startswith(f"{field.label!s}:"), name


def test_a_stepper_goes_through_the_usual_values_and_a_blank_turns_a_rule_off(http):
    host = lobby(http, "farkle", three_pairs=" ")
    lower, higher = parsed(host.page()).select("#about-target button")
    assert (lower["value"], higher["value"]) == ("target=7500", "target=15000")
    host.submit("/setup", game="farkle", first="", three_pairs="", rule=lower["value"])
    summary = said(host.page(), "#house-rules summary")
    assert "Play to 7,500 · Three pairs are nothing special" in summary


def test_no_choice_is_lost_by_visiting_another_page(http):
    host = Phone.host(http, NAMES[:4])
    host.submit("/setup", game="tonk", first=3, away=2, scoring="chips", stake=5)
    host.submit("/setup", game="tonk")  # from the shelf again
    page = parsed(host.page())
    assert page.select_one("[name=first] [selected]").text == "Cleo"
    assert page.select_one("#away-2").has_attr("checked")
    assert page.select_one("[name=stake]")["value"] == "5"


def test_a_starter_who_then_sits_out_gives_way_to_the_first_seat(http):
    host = Phone.host(http)
    host.submit("/setup", game="farkle", first=3, away=3)
    assert said(host.page(), "[name=first] [selected]") in ("", "The first seat")
    host.submit("/setup", game="farkle", do="start")
    assert host.match["turn"] == 1


@pytest.mark.parametrize(
    ("game", "players", "missing"),
    [
        ("spoons", 0, "needs at least 3 players"),
        ("mafia", 3, "needs 4 players besides the facilitator"),
    ],
)
def test_start_says_what_is_missing(http, game, players, missing):
    assert missing in said(lobby(http, game, players).page(), "[value=start]")


def test_a_laptop_becomes_the_scoreboard_by_the_tables_code(host):
    reply = host.http.get("/scoreboard", params={"code": host.code.lower()})
    assert reply.headers["Location"] == f"/t/{host.code}/screen"


def test_the_host_ticks_the_names_in_a_doubtful_list_and_nothing_else_in_the_form_is_lost(host):
    pasted = "Dev\tBerg\nAna\tRoth"
    reply = host.submit("/setup", game="farkle", first="", target=3000, do="start", names=pasted)
    assert (said(reply, "form label.button"), host.match) == ("Dev | Berg | Ana | Roth", None)
    for ticked, cause in ((["Dev", "Ana"], "already a “Ana”"), ([], "Tick at least one")):
        reply = host.submit("/players/ticked", names=pasted, name=ticked)
        assert cause in said(reply, "#problem")
        assert [box["value"] for box in parsed(reply).select("[checked]")] == ticked
    host.submit("/players/ticked", names=pasted, name=["Dev"])
    assert said(host.page(), "#seated b") == "Ana | Ben | Cleo | Dev"
    assert "Play to 3,000" in said(host.page(), "#house-rules summary")


def test_the_api_refuses_a_doubtful_list_and_names_the_cause(host):
    reply = host.api("POST", "/players", players="Dev\tBerg\nEli\tRoth")
    assert "“Dev Berg” is in more than one column" in refusal(reply, 400)
