"""Several matches at once."""

import pytest

from companion.storage.cache import Snapshots
from tests.support.pages import parsed, said
from tests.support.phone import NAMES, Phone, ok, refusal


@pytest.fixture
def room(http):
    """A host with no seat, and eleven people on their own phones, by id."""
    host = Phone.host(http, [])
    return host, {phone.player: phone for phone in map(host.joined_by, NAMES[:11])}


def title(phone, path=""):
    return said(phone.page(path), "h1 bdi")


def test_each_phone_has_its_own_match_and_all_count_in_one_set_of_standings(app, room):
    host, phones = room
    host.start_with([1, 2, 3, 4], "tonk", rounds=1)
    phones[5].start_with([5, 6], "farkle", target=500)
    app.extensions["snapshots"] = Snapshots()
    assert [(each["number"], each["players"]) for each in host.view["matches"]] == [
        (1, [1, 2, 3, 4]),
        (2, [5, 6]),
    ]
    assert [phones[seat].match["number"] for seat in (1, 6, 9)] == [1, 2, 2]
    assert [title(phones[seat]) for seat in (1, 6, 9)] == ["Tonk", "Farkle", "Game night"]
    assert phones[2].act("win", player=3)["winners"] == [3]
    assert phones[6].act("bank", points=500)["winners"] == [5]
    players = ok(host.api("GET", "/standings"))["players"]
    assert ({each["player"] for each in players if each["won"]}, len(players)) == ({3, 5}, 6)
    assert [said(phones[seat].page(), "#winner h2") for seat in (1, 6)] == ["Cleo wins", "Eli wins"]


def test_nobody_gets_into_two_matches_by_any_way(room):
    host, phones = room
    host.start_with([1, 2, 3], "farkle")
    host.act("leave", player=3)
    ok(host.api("POST", "/matches", game="beetle", players=[7, 8]))
    ok(host.api("POST", "/matches/2/set-aside"))
    host.start_with([3, 4, 7], "spoons")
    ways = [
        (host.api("POST", "/matches", game="speed", players=[9, 3]), "Cleo"),
        (host.api("POST", "/matches/1/actions", type="undo"), "Cleo"),
        (phones[4].api("POST", "/matches/1/actions", type="enter", player=4), "Dev"),
        (host.api("POST", "/matches/2/resume"), "Gus"),
        (host.api("POST", "/drive", game="beetle", rounds=1, players=[4, 9, 10]), "Dev"),
    ]
    for reply, name in ways:
        assert f"Spoons is under way, and {name} is in it" in refusal(reply, 409)
    assert "Both are playing" in refusal(host.api("PATCH", "/players/4", merge_into=1), 409)


def test_a_player_starts_only_their_own_match_and_runs_only_that(room):
    host, phones = room
    ana, ben = phones[1], phones[2]
    assert "that you are in" in refusal(
        ana.api("POST", "/matches", game="speed", players=[2, 3]), 403
    )
    assert "Only the host starts Mafia" in refusal(ana.api("POST", "/matches", game="mafia"), 403)
    ana.start_with([1, 2], "speed")
    for phone, status in ((ben, 403), (ana, 200)):
        for way in ("set-aside", "resume"):
            assert phone.api("POST", f"/matches/1/{way}").status_code == status
    ben.act("win", player=2)
    assert [phone.api("POST", "/rematch").status_code for phone in (ben, ana)] == [403, 201]
    assert [phone.api("DELETE", "/rematch").status_code for phone in (ben, ana)] == [403, 200]
    refusal(phones[3].api("POST", "/matches/1/actions", type="undo"), 403)
    ok(host.api("PATCH", scorekeeper="host"))
    assert "only the host starts" in refusal(ana.api("POST", "/matches", game="farkle"), 403)


def test_a_players_lobby_is_their_own_and_marks_nobody_away(room):
    host, phones = room
    host.submit("/pick", game="farkle")
    phones[1].submit("/pick", game="farkle")
    phones[1].submit("/setup", game="farkle", first="", target=500, picking=1, plays=[2, 3])
    assert said(host.page(), "#start .counted") == "Start with 11 players"
    assert (
        phones[1].submit("/setup", game="farkle", first="", away=5, names="Zed").status_code == 403
    )
    phones[1].submit("/setup", game="farkle", do="start")
    assert (host.playing, host.match["options"]["target"]) == ([1, 2, 3], 500)
    assert said(host.page(), "#start .counted") == "Start with 8 players"
    host.submit("/setup", game="farkle", do="start")
    assert host.match["options"]["target"] == 10_000
    assert not any(each["away"] for each in host.view["players"])


def test_a_second_start_from_the_same_lobby_starts_nothing(room):
    host, _ = room
    host.submit("/pick", game="speed")
    statuses = [host.submit("/setup", game="speed", do="start").status_code for _ in "12"]
    assert (statuses, len(host.view["matches"])) == ([303, 409], 1)


def test_a_form_goes_to_the_match_that_it_was_drawn_for(room):
    host, _ = room
    first = host.start_with([1, 2], "farkle")["step"]
    host.start_with([3, 4], "farkle")
    assert host.submit("/actions", do='{"type":"bank","points":500}', step=first).status_code == 303
    assert [ok(host.api("GET", f"/matches/{n}"))["match"]["scores"] for n in (1, 2)] == [
        {"1": 500, "2": 0},
        {"3": 0, "4": 0},
    ]


def test_someone_free_sees_what_is_on_and_watches_until_they_are_in_a_match(room):
    host, phones = room
    host.start_with([1, 2, 3, 4], "tonk")
    host.start_with([5, 6, 7, 8], "farkle")
    ivo = phones[9]
    assert said(ivo.page(), "#room button b.lead") == "Tonk | Farkle"
    assert "Ivo, Jun and Kai are free" in said(ivo.page(), "#free")
    ivo.submit("/watch", match=1)
    assert (title(ivo), said(ivo.page(), "#pad")) == ("Tonk", "")
    phones[10].start_with([9, 10], "speed")
    assert title(ivo) == "Speed"
    assert said(host.page(), "#also-on button") == "All | Tonk | Farkle | Speed"
    assert said(host.page("/screen"), "#room b.lead") == "Tonk | Farkle | Speed"


def test_nothing_that_happens_in_one_match_changes_the_phones_of_another(room):
    host, phones = room
    host.start_with([1, 2, 3], "farkle")
    for seat in (1, 2, 3):  # past the coaching, which stops once the table has finished a Farkle
        phones[seat].act("bank", points=500)
    phones[5].start_with([5, 6], "farkle", target=1000)
    before = [phones[seat].page().text for seat in (1, 2, 3)]
    phones[5].act("bank", points=500)
    phones[5].act("amend", entry=1, action={"type": "bank", "points": 600})
    phones[6].act("bank", points=1000)
    ok(phones[5].api("POST", "/rematch"))
    assert [phones[seat].page().text for seat in (1, 2, 3)] == before


def test_a_result_stays_on_its_players_phones_while_others_start(room):
    host, phones = room
    host.start_with([1, 2], "speed")
    host.start_with([3, 4], "speed")
    phones[3].act("win", player=3)
    host.start_with([5, 6], "speed")
    assert said(phones[4].page(), "#winner h2") == "Cleo wins"
    assert not phones[4].act_in(2, "undo")["over"]


def test_two_mafias_keep_their_secrets_from_each_other_and_from_other_matches(room):
    host, phones = room
    host.start_with([1, 2, 3, 4], "mafia")
    host.start_with([5, 6, 7, 8], "mafia")
    host.start_with([9, 10], "speed")
    for seat in (5, 9, 11):
        phones[seat].submit("/watch", match=1)
        assert title(phones[seat]) == "Mafia"
        assert not parsed(phones[seat].page()).select("#secret")
        state = ok(phones[seat].api("GET", "/matches/1"))["match"]["state"]
        assert (state["role"], state["roles"]) == (None, {})
        assert phones[seat].api("POST", "/matches/1/actions", type="ready").is_client_error
    assert all(phones[seat].state["role"] for seat in range(1, 9))
    for seat in (1, 5):
        assert "only moves with a pass" in refusal(
            host.api("PATCH", f"/players/{seat}", free=True), 409
        )
    refusal(host.api("PATCH", "/players/1", host=True), 409)


def test_a_passed_phone_cannot_be_taken_to_another_match(http):
    host = Phone.host(http, NAMES[:6])
    host.start_with([5, 6], "speed")
    host.start_with([1, 2, 3, 4], "mafia")
    host.act("lend", player=1)
    host.submit("/watch", match=1)
    assert (title(host), said(host.page(), "#also-on")) == ("Mafia", "")


def test_a_table_holds_200_and_a_match_40(http):
    host = Phone.host(http, [f"P{number}" for number in range(200)])
    assert "holds 40 players, not 200" in refusal(host.api("POST", "/matches", game="farkle"), 422)
    host.start_with(list(range(1, 41)), "farkle")
    assert "holds 40" in refusal(host.attempt("enter", player=41), 422)
    host.submit("/players/200", merge_with=" p198")
    assert len(host.view["players"]) == 199
    assert len(host.page("/people").text) < 1_500_000
