"""Results that stay right as people come, go and change their minds."""

from collections import Counter

import pytest

from tests.support.pages import said
from tests.support.phone import NAMES, Phone, mafia_table, ok, refusal

LAST_WEEK = 1_700_000_000


def names_at(phone):
    return [player["name"] for player in phone.view["players"]]


def rematch(host):
    return ok(host.api("POST", "/rematch"))["match"]


def test_everyone_keeps_their_own_best_turn(host):
    for turns in ((4900, 3000), (500, 1000)):
        host.start("farkle")
        for points in turns:
            host.act("bank", points=points)
        host.act("end")
    own = [said(host.page(f"/history/{player}"), "#records b") for player in (1, 2, 3)]
    assert own == ["4,900 points", "3,000 points", ""]


@pytest.mark.parametrize(
    "changes",
    [
        [("amend", {"entry": 1, "action": {"type": "bank", "points": 100}})],
        [("amend", {"entry": 2, "action": {"type": "bank", "points": 900}})],
        [("amend", {"entry": 2, "action": {"type": "bank", "points": 50}}), ("end", {})],
        [("undo", {}), ("redo", {})],
        [("undo", {}), ("bank", {"points": 600})],
    ],
)
def test_last_weeks_match_keeps_its_date_however_it_is_corrected(host, monkeypatch, changes):
    with monkeypatch.context() as last_week:
        last_week.setattr("companion.clock.now", lambda: LAST_WEEK)
        host.start("farkle", target=500)
        for points in (50, 500):
            host.act("bank", points=points)
    for kind, fields in changes:
        host.act(kind, **fields)
    assert host.history[0]["finished_at"] == "2023-11-14T22:13:20+00:00"


@pytest.mark.parametrize(("zone", "keeps_its_date"), [("UTC", False), ("Asia/Manila", True)])
def test_an_ending_undone_the_same_evening_gives_no_date(host, monkeypatch, zone, keeps_its_date):
    """It ends at 20:13 and is undone at 23:13, which in Manila are 04:13 and 07:13."""
    undo = {"json": {"type": "undo"}, "headers": {"Cookie": f"zone={zone}"}}
    with monkeypatch.context() as last_week:
        last_week.setattr("companion.clock.now", lambda: LAST_WEEK - 7200)
        host.start("farkle", target=500)
        host.act("bank", points=500)
        last_week.setattr("companion.clock.now", lambda: LAST_WEEK + 3600)
        ok(host.request("POST", f"/api/tables/{host.code}/actions", **undo))
    host.act("bank", points=600)
    assert host.history[0]["finished_at"].startswith("2023-11-14") == keeps_its_date


def test_a_rematch_takes_the_matchs_own_options(host):
    hearts = host.start("scoresheet", title="Hearts", wins="lowest")
    ok(host.api("POST", "/matches/1/set-aside"))
    host.start("scoresheet", title="Rummy")
    host.act("end")
    ok(host.api("POST", "/matches/1/resume"))
    host.act("end")
    assert rematch(host)["options"] == hearts["options"]


@pytest.mark.parametrize(("asked", "among_eight"), [({}, 2), ({"mafia": 1}, 1)])
def test_a_rematch_has_the_usual_mafia_for_its_size_unless_a_number_was_asked_for(
    http, asked, among_eight
):
    host, _ = mafia_table(http, 7, **asked)
    host.act("end")
    host.joined_by("Zoe")
    assert rematch(host)["options"]["mafia"] == among_eight


@pytest.mark.parametrize("game", ["farkle", "mafia"])
def test_a_step_never_comes_round_again_after_a_start_is_taken_back(http, game):
    host, steps = Phone.host(http, NAMES[:5]), []
    host.start(game)
    steps.append(host.act("end")["step"])
    for _ in range(2):
        steps.append(rematch(host)["step"])
        assert ok(host.api("DELETE", "/rematch"))["match"]["step"] == steps[0]  # it is as it was
    steps.append(host.start(game)["step"])
    assert len(set(steps)) == len(steps)
    refusal(host.attempt("end", step=steps[1]), 409)


def test_poker_dice_places_the_others_by_their_hands_and_then_by_the_roll_off(http):
    host = Phone.host(http, NAMES[:6])
    host.start("poker-dice")
    for hand in ("22345", "66612", "66612", "66612", "44321", "22345", "11234", "55512", "33124"):
        host.act("hand", dice=hand)
    places = said(host.page(), "#ranking :is([data-place], b)").replace(" | ", " ")
    assert places == "1 Cleo 2 Dev 3 Ben 4 Eli 5 Ana 5 Fay"


def test_a_tied_record_names_everyone_who_holds_it(host):
    for first in (1, 1, 2, 2):
        ok(host.api("POST", "/matches", game="farkle", first=first))
        for points in (900, 500, 500) if first == 1 else (900,):
            host.act("bank", points=points)
        host.act("end")
    records = said(host.page("/history"), "#records b")
    assert records == "Ana and Ben · 900 points | Ana and Ben · 2"
    host.start("farkle")
    for points in (300, 50, 300):
        host.act("bank", points=points)
    host.act("end")
    assert "Best turn Ana and Cleo · 300 points" in said(host.page("/matches/5"))


def test_a_match_that_ends_in_the_small_hours_has_its_evenings_date_everywhere(host, monkeypatch):
    monkeypatch.setattr("companion.clock.now", lambda: 1_798_514_640)  # 29 December, at 03:24
    host.start("farkle", target=500)
    host.act("bank", points=500)
    for path in ("/history", "/matches/1/share", "/evenings/2026-12-28/share"):
        page = host.page(path, headers={"Cookie": "zone=UTC"})
        assert ("28 December" in page.text, "29 December" in page.text) == (True, False)
        assert "12-29.png" not in page.text


def test_the_csv_leaves_out_what_the_standings_do(host):
    for entries in (["farkle", "discard"], ["end"], ["farkle", "end"]):
        host.start("farkle")
        for kind in entries:
            host.act(kind)
    assert [row[0] for row in host.page("/history.csv").text.splitlines()[1:]] == ["3"] * 3


def test_turkish_letters_have_no_case_either(http):
    host = Phone.host(http, ["İpek", "Aydın"])
    assert [host.joined_by(name).player for name in ("ipek", "AYDIN")] == [1, 2]
    for title in ("İskambil", "iskambil", "ISKAMBIL"):
        host.start("scoresheet", title=title)
        host.act("win", players=[1])
    assert (
        ok(host.request("GET", f"/api/tables/{host.code}/standings?title=iskambil"))["players"][0][
            "won"
        ]
        == 3
    )


def test_an_unplayed_rematch_is_taken_back_by_the_host(host):
    host.start("farkle", target=500)
    refusal(host.api("DELETE", "/rematch"), 409)
    host.act("bank", points=500)
    rematch(host)
    host.act("farkle")
    refusal(host.api("DELETE", "/rematch"), 409)
    host.act("undo")
    refusal(host.joined_by("Ben").api("DELETE", "/rematch"), 403)
    assert ok(host.api("DELETE", "/rematch"))["match"]["winners"] == [1]
    refusal(host.api("DELETE", "/rematch"), 409)
    assert (host.act("undo")["over"], host.history) == (False, [])


def test_a_mafia_rematch_is_taken_back_until_play_starts(http):
    host, _ = mafia_table(http, 4)
    host.act("end")
    rematch(host)
    assert ok(host.api("DELETE", "/rematch"))["match"]["number"] == 1
    rematch(host)
    host.act("advance")
    refusal(host.api("DELETE", "/rematch"), 409)


@pytest.mark.parametrize("game", ["farkle", "mafia"])
def test_a_rematch_leaves_out_those_who_left(http, game):
    host = Phone.host(http, NAMES[:5])
    host.start(game)
    host.act("leave", player=2)
    for _ in range(2):
        host.act("end")
        assert rematched(host) == [1, 3, 4, 5]


def rematched(host):
    rematch(host)
    return host.playing


def test_a_rematch_keeps_someone_who_sat_out_and_was_brought_in(host):
    ok(host.api("POST", "/matches", game="farkle", players=[1, 2]))
    host.act("enter", player=3)
    host.act("end")
    assert rematched(host) == [1, 2, 3]


def test_a_name_typed_only_to_get_a_pass_goes_with_its_phone(http):
    host, _ = mafia_table(http, 4)
    replacement = host.joined_by("Cleo B")
    replacement.take_pass(ok(host.api("POST", "/players/3/pass"))["secret"])
    host.act("end")
    assert (rematched(host), names_at(host)) == ([1, 2, 3, 4], NAMES[:4])


def test_a_name_that_was_listed_or_has_played_stays_when_its_phone_moves(host):
    dev = host.joined_by("Dev")
    for _ in range(2):
        host.start("farkle")
        host.act("end")
    dev.sit("Ben").sit("Ana")
    assert names_at(host) == NAMES[:4]


@pytest.mark.parametrize(
    "undoing", [{"type": "undo"}, {"type": "amend", "entry": 1, "action": None}]
)
def test_nobody_is_in_play_without_being_at_the_table(host, undoing):
    ben = host.joined_by("Ben")
    host.start("farkle")
    ok(host.api("DELETE", "/players/3"))
    assert "Cleo back in play" in refusal(ben.api("POST", "/actions", **undoing), 403)
    ok(host.api("POST", "/actions", **undoing))
    assert (host.playing, names_at(host)) == ([1, 2, 3], NAMES[:3])
    assert "Cleo is back" in host.notice


def test_a_correction_that_reopens_nothing_brings_nobody_back(host):
    host.start("farkle", target=500)
    host.act("bank", points=500)
    ok(host.api("DELETE", "/players/3"))
    host.act("amend", entry=1, action={"type": "bank", "points": 600})
    assert names_at(host) == ["Ana", "Ben"]


def test_on_a_closed_table_only_the_host_adds_or_brings_back_a_name(host):
    ben = host.joined_by("Ben")
    ok(host.api("DELETE", "/players/3"))
    ok(host.api("PATCH", closed=True))
    for name in ("Zed", "Cleo"):
        assert "closed" in refusal(ben.api("POST", "/join", name=name), 403)
    ben.sit("Ben")
    host.sit("Dev")
    assert names_at(host) == ["Ana", "Ben", "Dev"]


def test_a_pass_is_safe_to_repeat_only_for_the_phone_that_took_it(host, http):
    path = "/pass/" + ok(host.api("POST", "/players/2/pass"))["secret"]
    stranger = host.stranger()
    cookies = [
        {"Cookie": stranger.request("GET", path).headers["Set-Cookie"].split(";")[0]} for _ in "ab"
    ]
    tokens = {
        stranger.request(method, path, cookies[0]).cookies[f"seat_{host.code}"]
        for method in ("POST", "POST", "GET")
    }
    [ben] = [Phone(http, host.code, token) for token in tokens]
    assert ben.take_pass(path.removeprefix("/pass/")).token == ben.token
    for other in (stranger, host):
        assert other.request("POST", path, cookies[1]).status_code == 404
    host.stranger().take_pass(ok(host.api("POST", "/players/2/pass"))["secret"])
    assert stranger.request("POST", path, cookies[0]).status_code == 404


def test_only_the_latest_entry_names_a_next_step_when_it_is_repeated(host):
    host.start("farkle")

    def send():
        form = {"do": '{"type":"farkle"}', "id": "once"}
        return host.request("POST", f"/t/{host.code}/actions", data=form).headers.get("Next-Step")

    assert send() == send() == host.match["step"]
    host.act("farkle")
    assert send() is None


def scan_in(http, host, name, **body):
    ticket = ok(http.post("/api/tickets", json={"name": name}))["ticket"]
    return host.api("POST", f"/tickets/{ticket}", **body)


def dealt_by_hand(http, players):
    host = Phone.host(http, NAMES[:players])
    host.start("mafia", deal="by-hand")
    for player in range(1, players + 1):
        host.act("assign", player=player)
    return host


def test_a_draw_for_a_latecomer_to_a_deal_by_hand_is_a_real_one(http):
    """Chance fails this less than once in 10**7."""
    drawn = {"7": set(), "8": set()}
    for _ in range(60):
        host = dealt_by_hand(http, 6)
        for seat in drawn:
            roles = ok(scan_in(http, host, f"Late {seat}"))["match"]["state"]["roles"]
            drawn[seat].add(roles[seat])
        assert Counter(roles.values()) == {
            "mafia": 2,
            "detective": 1,
            "doctor": 1,
            "townsperson": 4,
        }
        if all(len(each) > 1 for each in drawn.values()):
            return
    pytest.fail(f"The draws gave only {drawn}.")


@pytest.mark.parametrize(("role", "mafia"), [("mafia", 2), ("townsperson", 1)])
def test_a_chosen_role_for_an_eighth_player_leaves_the_others_as_they_are(http, role, mafia):
    host = dealt_by_hand(http, 7)
    before = host.state["roles"]
    match = ok(scan_in(http, host, "Zoe", role=role))["match"]
    assert (match["state"]["roles"], match["options"]["mafia"]) == (before | {"8": role}, mafia)
    assert host.act("advance")["state"]["phase"] == "night"


def test_spoons_says_to_take_one_away_only_as_the_count_drops(http):
    host = Phone.host(http, NAMES[:5])
    ok(host.api("POST", "/matches", game="spoons", players=[1, 2, 3, 4], options={"word": "A"}))
    told = []
    for kind, player in [("miss", 1), ("enter", 5), ("undo", None), ("leave", 1), ("leave", 2)]:
        host.act(kind, **({"player": player} if player else {}))
        told.append("take one away" in host.page().text)
    assert told == [True, False, False, False, True]
