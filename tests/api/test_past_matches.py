"""A match stands alone: it is read by its number, and corrected where it lies."""

import pytest

from tests.support.pages import parsed, said
from tests.support.phone import ok, refusal

LAST_WEEK = 1_700_000_000


@pytest.fixture
def host(host, monkeypatch):
    """Ana won a Farkle last week, and Spoons is under way."""
    with monkeypatch.context() as then:
        then.setattr("companion.clock.now", lambda: LAST_WEEK)
        host.start("farkle", target=1000)
        for points in (300, 600, 50, 700):
            host.act("bank", points=points)
    host.start("spoons")
    host.act("miss", player=2)
    return host


def correct(phone, entry, points):
    action = {"type": "bank", "points": points}
    return phone.api("POST", "/matches/1/actions", type="amend", entry=entry, action=action)


def test_a_match_is_read_by_its_number(host):
    view = ok(host.api("GET", "/matches/1"))
    assert (view["match"]["game"], view["match"]["winners"]) == ("farkle", [1])
    assert view["matches"] == [{"number": 2, "game": "spoons", "players": [1, 2, 3]}]
    assert '"game":"farkle"' in host.api("GET", "/matches/1/events").text
    assert "no match 3" in refusal(host.api("GET", "/matches/3"), 404)
    ok(host.api("PATCH", closed=True))
    assert [host.stranger().api("GET", f"/matches/{n}").status_code for n in (1, 2)] == [403, 200]


def test_a_correction_changes_the_winner_and_nothing_of_tonight(host):
    tonight, screen, date = host.match, host.page().text, host.history[0]["finished_at"]
    match = ok(correct(host, 4, 100))["match"]
    assert (match["number"], match["over"], match["winners"]) == (1, True, [2])
    assert (host.history[0]["finished_at"], host.history[0]["winners"]) == (date, [2])
    assert [p["player"] for p in ok(host.api("GET", "/standings"))["players"] if p["won"]] == [2]
    assert (host.match, host.page().text) == (tonight, screen)
    assert ok(host.api("POST", "/matches/1/actions", type="undo"))["match"]["winners"] == [1]
    assert host.history[0]["finished_at"] == date


def test_it_takes_only_the_hosts_corrections(host):
    refusal(correct(host.joined_by("Ben"), 4, 100), 403)
    reply = host.api("POST", "/matches/1/actions", type="bank", points=50)
    assert "only corrections" in refusal(reply, 422)
    assert host.history[0]["scores"] == {"1": 1000, "2": 600, "3": 50}


def test_its_review_offers_each_score_to_the_host_and_then_the_undo(host):
    assert not parsed(host.joined_by("Ben").page("/matches/1")).select("a[href*=entries]")
    cell = parsed(host.page("/matches/1")).find("a", string="700")
    host.request("POST", cell["href"], data={"do": '{"type": "bank"}', "points": 100})
    page = host.page("/matches/1")
    assert "Ben wins" in said(page)
    undo = parsed(page).select_one("form[action$=undo]")
    for _ in range(2):  # a second tap must not take back the winning turn too
        host.request("POST", undo["action"], data={"step": undo.input["value"]})
    assert host.history[0]["scores"]["1"] == 1000
