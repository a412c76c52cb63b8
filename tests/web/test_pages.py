"""Pages as plain forms, with no script."""

import pytest

from companion.games import CATALOGUE
from tests.support.pages import parsed
from tests.support.phone import ok, refusal


@pytest.mark.parametrize(
    ("query", "games"),
    [
        ("q=zilch", ["farkle"]),
        ("q=10000", ["farkle"]),
        ("q=BS", ["i-doubt-it"]),
        ("q=filipino+poker", ["pusoy-dos"]),
        (
            "players=14",
            ["mafia", "beetle", "scoresheet", "ship-captain-crew", "poker-dice", "i-doubt-it"],
        ),
        ("players=2&q=ee", ["beetle", "speed"]),
    ],
)
def test_the_shelf_filters(http, query, games):
    assert [
        tile["value"] for tile in parsed(http.get(f"/?{query}")).select("#shelf button")
    ] == games


def test_a_refused_form_names_the_cause_and_keeps_what_was_typed(host):
    host.start("tonk")
    hands = {"hands.1": "K Q", "hands.2": "", "hands.3": "12"}
    reply = host.submit(
        "/actions", do='{"type":"round"}', ending="knock", player=1, mode=2, **hands
    )
    page = parsed(reply)
    assert (reply.status_code, host.match["log"]) == (422, [])
    assert "Enter the hand for Ben" in page.select_one("#problem").text
    assert {name: page.find("input", {"name": name})["value"] for name in hands} == hands
    assert page.select_one("#tab-2").has_attr("checked")


def test_names_typed_and_not_added_still_start_and_a_refused_start_adds_none(host):
    reply = host.submit(
        "/setup", game="tonk", first="", do="start", names="Dev, Eli", away=[1, 2, 3], rounds="x"
    )
    assert "“x” is not a whole number" in parsed(reply).select_one("#problem").text
    assert len(host.view["players"]) == 3
    host.submit("/setup", game="tonk", first="", do="start", names="Dev, Eli", away=2, rounds="1 ")
    assert (host.playing, host.match["options"]["rounds"]) == ([1, 3, 4, 5], 1)


def test_the_correction_page_offers_to_rewind(host):
    host.start("farkle")
    for points in (500, 300):
        host.act("bank", points=points)
    assert (
        parsed(host.page("/matches/1/entries/1")).select_one("[open] [name=points]")["value"]
        == "500"
    )
    refused = parsed(host.submit("/matches/1/entries/1", type="keep", dice="1"))
    offer = refused.select_one("[name=rewind]")
    assert offer.text == "Correct it, and take back everything from that entry on"
    again = {field["name"]: field["value"] for field in offer.parent.select("input")}
    host.submit("/matches/1/entries/1", rewind="true", **again)
    assert [line["text"] for line in host.match["log"]] == ["Ana kept 1 for 100"]


def test_redo_names_what_it_would_bring_back(host):
    host.start("farkle")
    host.act("bank", points=500)
    host.act("amend", entry=1, action={"type": "farkle"})
    for undone in ("A correction: “Ana farkled”, not “Ana banked 500”", "Ana banked 500"):
        host.act("undo")
        assert (
            parsed(host.page()).select_one("#redo-form button")["aria-label"] == f"Redo: {undone}"
        )


def test_a_negative_adjustment_needs_no_minus_key(host):
    host.start("farkle")
    host.submit(
        "/matches/1/adjust", type="adjust", player=2, points="1.250", subtract="true", note=""
    )
    assert host.match["scores"]["2"] == -1250


@pytest.mark.parametrize("slug", CATALOGUE)
def test_the_rulebook_has_every_part(http, slug):
    headings = {heading.text for heading in parsed(http.get(f"/rules/{slug}")).select("h2")}
    assert headings >= {"What you need", "Set-up", "Scoring", "An example", "Our rulings"}


def test_the_rulebook_follows_the_tables_house_rules(host):
    host.start("farkle", preset="boxed")
    page = parsed(host.stranger().page("/rules/farkle"))
    scores = {
        "".join(die["aria-label"] for die in line.select(".die")): line.strong.text
        for line in page.select(".line:has(.die)")
    }
    assert (scores["111"], scores["44444"], scores["222333"]) == ("300", "2,000", "2,500")
    assert "first bank must be 500" in page.text


def test_checks_and_odds_take_options_in_the_query(http):
    def ask(path, **query):
        return http.get(f"/api/{path}", params=query)

    assert ok(ask("check/pusoy-dos", hand="2♥️", against="3d", card_order="rank-first"))["playable"]
    assert "“1x” is not a card" in refusal(ask("check/tonk", hand="2h 1x"), 400)
    assert ok(ask("odds/farkle", dice=1, points=550))["advice"] == "bank"
    assert ok(ask("odds/mafia", players=7, mafia=1))["town_wins"] == 3 / 8
    refusal(ask("odds/speed"), 404)


def test_under_a_plain_wsgi_host_the_stream_is_one_event_and_a_retry(host):
    assert host.api("GET", "/events").text.startswith('retry: 2000\ndata: {"code"')


def hidden_fields(reply):
    return {each["name"]: each["value"] for each in parsed(reply).form.select("[type=hidden]")[:3]}


def test_a_correction_sent_twice_counts_once_and_never_reaches_the_next_match(host):
    host.start("farkle")
    form = hidden_fields(host.page("/matches/1/adjust"))
    for _ in range(2):
        assert (
            host.submit("/matches/1/adjust", type="adjust", player=1, points=50, **form).status_code
            == 303
        )
    form = hidden_fields(host.page("/matches/1/entries/1"))
    assert host.act("end")["scores"]["1"] == 50
    ok(host.api("POST", "/rematch"))
    host.act("farkle")
    late = host.submit("/matches/1/entries/1", type="bank", points=500, **form)
    assert late.headers["Location"].endswith("/matches/1")
    assert (host.history[0]["scores"]["1"], host.match["scores"]["1"]) == (500, 0)


def test_a_form_from_a_start_that_was_taken_back_never_reaches_the_next_match(host):
    host.start("farkle")
    host.act("end")
    ok(host.api("POST", "/rematch"))
    form = hidden_fields(host.page("/matches/2/adjust"))
    ok(host.api("DELETE", "/rematch"))
    host.start("farkle")
    late = host.submit("/matches/2/adjust", type="adjust", player=1, points=50, **form)
    assert (late.status_code, host.match["scores"]["1"]) == (409, 0)
