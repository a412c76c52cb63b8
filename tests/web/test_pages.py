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
        tile["value"] for tile in parsed(http.get(f"/?{query}")).select("#shelf [name=game]")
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


def test_redo_names_what_it_would_bring_back(host):
    host.start("farkle")
    host.act("bank", points=500)
    host.act("amend", entry=1, action={"type": "farkle"})
    for undone in ("A correction: “Ana farkled”, not “Ana banked 500”", "Ana banked 500"):
        host.act("undo")
        assert (
            parsed(host.page()).select_one("#redo-form button")["aria-label"] == f"Redo: {undone}"
        )


@pytest.mark.parametrize("slug", CATALOGUE)
def test_the_rulebook_has_every_part(http, slug):
    headings = {heading.text for heading in parsed(http.get(f"/rules/{slug}")).select("h2")}
    assert headings >= {"How it ends", "An example", "Our rulings", "House rules in force"}


def test_the_rulebook_follows_the_tables_house_rules(host):
    host.start("farkle", preset="boxed")
    page = parsed(host.stranger().page("/rules/farkle"))
    scores = {
        "".join(die["aria-label"] for die in line.select("[role=img]")): line.strong.text
        for line in page.select("#rules p:has([role=img]):has(> strong)")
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
