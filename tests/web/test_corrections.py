"""A score on the sheet is corrected on the pad that entered it."""

import json

import pytest

from companion.games import CATALOGUE
from tests.support.evenings import MIDWAY, table_for
from tests.support.pages import parsed, said
from tests.support.phone import NAMES, Phone, ok


def cells(host):
    return parsed(host.page("/sheet")).select("[data-sheet] a")


def opened(host, link):
    return parsed(host.request("GET", link["href"]))


def send(host, form, action=None, **typed):
    """As the page has the form but for what is `typed`, and by the key for `action`."""
    fields = {each["name"]: each.get("value", "") for each in form.select("input[name]")}
    pressed = {"do": json.dumps(action)} if action else {}
    return host.request("POST", form["action"], data=fields | pressed | typed)


def banked(host, *turns):
    host.start("farkle")
    for points in turns:
        host.act("bank", points=points)
    return host


def scores(host):
    return list(host.match["scores"].values())


@pytest.mark.parametrize("slug", [slug for slug in CATALOGUE if CATALOGUE[slug].has_sheet])
def test_every_game_corrects_on_its_own_pad(http, slug):
    host = table_for(http, slug, 4)
    own_forms = {form["id"] for form in parsed(host.page()).select("#pad form[method=post]")}
    MIDWAY[slug](host)
    page = parsed(host.page("/matches/1/entries/1"))
    forms = page.select("#pad form[method=post]")
    assert forms
    assert {form["id"] for form in forms} <= own_forms
    assert {form["action"] for form in forms} == {page.select_one("#strike")["action"]}


def test_the_sheet_names_every_player_and_a_cell_is_corrected_after_play_went_on(http):
    host = Phone.host(http, NAMES)
    host.start("farkle")
    host.act("keep", dice="111")
    host.act("bank", dice="5")
    assert said(host.page("/sheet"), "[data-sheet] thead b") == " | ".join(NAMES)
    [cell] = cells(host)
    form = opened(host, cell).select_one("#total")
    assert (cell.text, form.select_one("#points")["value"]) == ("1,050", "1050")
    host.act("bank", points=300)
    assert send(host, form, {"type": "bank"}, points="600").is_redirect
    assert scores(host)[:2] == [600, 300]


@pytest.mark.parametrize(
    ("slug", "dice", "action", "cell"),
    [
        ("ship-captain-crew", "65423", {"type": "score", "cargo": 9}, "9"),
        ("poker-dice", "44123", {"type": "hand", "dice": "44412"}, "44421"),
    ],
)
def test_a_turn_entered_roll_by_roll_is_corrected_the_quick_way(host, slug, dice, action, cell):
    host.start(slug)
    host.act("roll", dice=dice)
    host.act("stand")
    assert send(host, opened(host, cells(host)[0]).select_one("#pad form"), action).is_redirect
    assert [each.text for each in cells(host)] == [cell]


def test_a_blank_cell_leads_to_the_round_that_left_it_blank(host):
    host.start("tonk")
    host.act("win", player=2)
    assert [link.text for link in cells(host)] == ["–", "Won", "–"]
    assert {link["href"].partition("?")[0] for link in cells(host)} == {
        f"/t/{host.code}/matches/1/entries/1"
    }


def test_a_cell_aims_the_keys_at_its_own_players_box(host):
    host.start("scoresheet")
    host.act("round", scores={1: 5, 2: 6, 3: 7})
    aims = [opened(host, cell).select_one("[name=into][checked]") for cell in cells(host)]
    assert [aim["value"] for aim in aims] == ["scores.1", "scores.2", "scores.3"]


def test_a_turn_entered_twice_is_struck_out_and_the_later_ones_move_back(host):
    banked(host, 500, 500, 300, 200)
    refused = parsed(send(host, opened(host, cells(host)[1]).select_one("#strike"), strike=""))
    assert scores(host) == [700, 500, 300]
    assert send(host, refused.select_one("[name=shift]").parent, shift="true").is_redirect
    assert (scores(host), host.match["turn"]) == ([500, 300, 200], 1)
    host.act("undo")
    assert scores(host) == [700, 500, 300]


def test_a_correction_that_breaks_a_later_entry_offers_to_rewind(host):
    form = opened(host, cells(banked(host, 500, 300))[0]).select_one("#dice")
    refused = parsed(send(host, form, {"type": "keep"}, dice="1"))
    assert not refused.select("[name=shift]")
    send(host, refused.select_one("[name=rewind]").parent, rewind="true")
    assert [line["text"] for line in host.match["log"]] == ["Ana kept 1 for 100"]


def test_only_its_own_key_strikes_an_entry_out(host):
    form = opened(host, cells(banked(host, 500))[0]).select_one("#total")
    assert (send(host, form).status_code, scores(host)[0]) == (400, 500)


def test_a_stale_correction_leads_back_to_the_match(host):
    form = opened(host, cells(banked(host, 500))[0]).select_one("#total")
    host.act("undo")
    reply = send(host, form, {"type": "bank"}, points="600")
    assert said(reply, "#problem")
    assert "Ana’s turn" in said(reply, "#now")
    assert (parsed(reply).select("#strike"), scores(host)) == ([], [0, 0, 0])


def adjusting(host, number=1):
    return parsed(host.page(f"/matches/{number}/adjust")).select_one("#adjust-adjust form")


def test_a_negative_adjustment_needs_no_minus_key(host):
    send(
        host, adjusting(banked(host)), {"type": "adjust"}, player=2, points="1,250", subtract="true"
    )
    assert scores(host) == [0, -1250, 0]


def test_a_correction_sent_twice_counts_once_and_never_reaches_the_next_match(host):
    form = adjusting(banked(host, 100))
    for _ in range(2):
        assert send(
            host, form, {"type": "adjust"}, player=1, points=50, subtract="false"
        ).is_redirect
    form = opened(host, cells(host)[0]).select_one("#total")
    assert host.act("end")["scores"]["1"] == 150
    ok(host.api("POST", "/rematch"))
    host.act("farkle")
    late = send(host, form, {"type": "bank"}, points=500)
    assert late.headers["Location"].endswith("/matches/1")
    assert (host.history[0]["scores"]["1"], host.match["scores"]["1"]) == (550, 0)


def test_a_form_from_a_start_that_was_taken_back_never_reaches_the_next_match(host):
    banked(host).act("end")
    ok(host.api("POST", "/rematch"))
    form = adjusting(host, 2)
    ok(host.api("DELETE", "/rematch"))
    late = send(banked(host), form, {"type": "adjust"}, player=1, points=50)
    assert (late.status_code, scores(host)) == (409, [0, 0, 0])


def test_news_of_a_correction_does_not_follow_into_the_next_lobby(host):
    banked(host, 10_000).act("amend", entry=1, action={"type": "bank", "points": 10_050})
    assert "made a correction" in said(host.page(), "#notice")
    host.submit("/setup", game="beetle")
    assert said(host.page(), "#notice") == ""
