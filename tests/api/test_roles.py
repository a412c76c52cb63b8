"""Handing out roles, and keeping each with the right phone."""

from collections import Counter

import pytest

from tests.support.phone import NAMES, Phone, mafia_table, ok, refusal


def new_ticket(http, name):
    return ok(http.post("/api/tickets", json={"name": name}))


def test_each_phone_knows_its_own_role_and_the_mafia_each_other(http):
    host, phones = mafia_table(http, 8)
    roles = host.state["roles"]
    assert Counter(roles.values()) == {"mafia": 2, "detective": 1, "doctor": 1, "townsperson": 4}
    for player, phone in phones.items():
        role = roles[str(player)]
        known = {p: r for p, r in roles.items() if p == str(player) or r == role == "mafia"}
        assert (phone.state["role"], phone.state["roles"]) == (role, known)
    assert host.stranger().state["roles"] == {}


def test_a_seated_facilitator_is_left_out_and_a_playing_host_learns_nothing(http):
    host = Phone.host(http, NAMES[:5]).sit("Ana")
    assert host.start("mafia")["state"]["alive"] == [2, 3, 4, 5]
    host.act("end")
    assert list(host.start("mafia", facilitator="app")["state"]["roles"]) == ["1"]
    for action in ({"type": "eliminate", "target": 2}, {"type": "vote", "player": 2, "target": 3}):
        refusal(host.api("POST", "/actions", **action), 403)


def test_a_rematch_deals_independently_of_the_last_deal(http):
    host, mafiosi = Phone.host(http, NAMES[:4]), []
    host.start("mafia")
    for _ in range(60):
        mafiosi += [player for player, role in host.state["roles"].items() if role == "mafia"]
        host.act("end")
        ok(host.api("POST", "/rematch"))
    # Everyone can get the role, and can get it twice running. Chance fails this once in 10**7.
    assert set(mafiosi) == {"1", "2", "3", "4"}
    assert any(map(str.__eq__, mafiosi, mafiosi[1:]))


def test_typing_a_players_name_gives_no_seat_even_after_they_are_removed(http):
    host = Phone.host(http, NAMES[:6])
    host.start("mafia")
    assert "pass" in refusal(host.stranger().api("POST", "/join", name="ana"), 409)
    refusal(host.api("DELETE", "/players/1"), 409)
    host.act("leave", player=1)
    ok(host.api("DELETE", "/players/1"))
    refusal(host.stranger().api("POST", "/join", name="Ana"), 409)


def test_a_replacement_phone_gets_its_seat_back_at_a_full_table(http):
    host = Phone.host(http, [f"P{n}" for n in range(40)])
    old = host.joined_by("P0")
    host.start("mafia")
    role = old.state["role"]
    new = host.stranger().take_pass(ok(host.api("POST", "/players/1/pass"))["secret"])
    assert new.state["role"] == role
    assert new.state["asides"] == ["P0’s seat moved to another phone"]


def test_a_playing_host_needs_another_player_to_vouch_each_time(http):
    host, phones = mafia_table(http, 5, facilitator="app")
    assert "vouch" in refusal(host.api("POST", "/players/2/pass"), 409)
    refusal(host.attempt("vouch", player=2), 403)
    refusal(host.joined_by("Spare").attempt("vouch", player=2), 403)
    refusal(host.attempt("lend", player=2), 403)
    refusal(host.api("PATCH", "/players/2", free=True), 409)
    refusal(host.api("POST", f"/tickets/{new_ticket(http, 'Ben')['ticket']}", move=True), 409)
    phones[3].act("vouch", player=2)
    secret = ok(host.api("POST", "/players/2/pass"))["secret"]
    for phone in (host, phones[3]):
        refusal(phone.request("POST", f"/api/passes/{secret}"), 409)
    assert host.joined_by("Ben B").take_pass(secret).state["seat"] == 2
    refusal(host.api("POST", "/players/2/pass"), 409)


def test_a_pass_from_before_a_seat_had_a_role_is_void(http):
    host = Phone.host(http, NAMES[:5]).sit("Ana")
    early = ok(host.api("POST", "/players/2/pass"))["secret"]
    host.start("mafia", facilitator="app")
    late = host.joined_by("Zed")
    before_dealt_in = ok(host.api("POST", f"/players/{late.player}/pass"))["secret"]
    host.submit(f"/players/{late.player}/role")
    assert late.state["role"]
    for secret in (early, before_dealt_in):
        refusal(http.post(f"/api/passes/{secret}"), 404)


def test_hosting_cannot_change_hands_in_a_way_that_shows_roles(http):
    host, _ = mafia_table(http, 5, facilitator="app")
    refusal(host.api("PATCH", f"/players/{host.joined_by('Spare').player}", host=True), 409)
    host, _ = mafia_table(http, 5)
    watcher = host.joined_by("Zed")
    refusal(host.api("PATCH", f"/players/{watcher.player}", host=True), 409)
    host.act("advance")
    assert "is playing" in refusal(host.api("PATCH", "/players/1", host=True), 409)
    ok(host.api("PATCH", f"/players/{watcher.player}", host=True))
    assert len(watcher.state["roles"]) == 5
    refusal(watcher.attempt("undo"), 422)


@pytest.mark.parametrize("role", ["doctor", None])
def test_scanning_a_players_code_seats_them_with_a_role(http, role):
    host = Phone.host(http, NAMES[:4])
    host.start("mafia", deal="by-hand")
    ticket = new_ticket(http, "Zoe")
    zoe = Phone(http, host.code, ticket["token"])
    assert ok(zoe.request("GET", "/api/tickets/mine")) == {"code": None}
    ok(host.api("POST", f"/tickets/{ticket['ticket']}", role=role))
    assert ok(zoe.request("GET", "/api/tickets/mine")) == {"code": host.code}
    assert zoe.state["role"] == (role or host.state["roles"]["5"])
    refusal(host.api("POST", f"/tickets/{ticket['ticket']}"), 404)


def test_a_namesakes_code_does_not_take_a_seat_unasked(http):
    host, _ = mafia_table(http, 4)
    refusal(host.api("POST", f"/tickets/{new_ticket(http, 'ana')['ticket']}"), 409)


@pytest.mark.parametrize(("asked", "dealt"), [({}, 2), ({"mafia": 1}, 1)])
def test_a_latecomer_to_a_drawn_deal_has_it_drawn_again(http, asked, dealt):
    host, phones = mafia_table(http, 7, **asked)
    phones[1].act("ready")
    match = ok(host.api("POST", f"/tickets/{new_ticket(http, 'Zoe')['ticket']}"))["match"]
    assert (
        list(match["state"]["roles"].values()).count("mafia") == match["options"]["mafia"] == dealt
    )
    assert (phones[1].state["deal"], phones[1].state["has_answered"]) == (2, False)


def test_a_deal_with_too_few_left_takes_no_latecomer(http):
    host, _ = mafia_table(http, 5, mafia=2)
    for player in (1, 2):
        host.act("leave", player=player)
    refusal(host.api("POST", f"/tickets/{new_ticket(http, 'Zoe')['ticket']}"), 422)


def test_a_latecomer_watches_and_plays_the_next_match(http):
    host, _ = mafia_table(http, 4)
    host.act("advance")
    late = host.joined_by("Zoe")
    assert (late.state["role"], late.state["roles"]) == (None, {})
    refusal(late.attempt("vote", target=1), 403)
    host.act("end")
    ok(host.api("POST", "/rematch"))
    assert late.state["role"]


def test_a_form_from_a_past_phase_is_refused(http):
    host, phones = mafia_table(http, 5, facilitator="app")
    night = host.act("advance")["step"]
    phones[2].act("choose", target=1, step=night)
    assert phones[3].act("choose", target=1, step=night)["step"] == night
    host.act("advance")
    refusal(phones[4].attempt("choose", target=1, step=night), 409)


def test_at_one_against_one_the_banner_the_winners_and_the_history_agree(http):
    host = Phone.host(http, NAMES[:4])
    roles = host.start("mafia")["state"]["roles"]
    mafia, first, second, _ = sorted(map(int, roles), key=lambda p: roles[str(p)] != "mafia")
    host.act("advance")
    host.act("choose", role="mafia", target=first)
    host.act("advance")
    assert host.history == []
    assert host.act("eliminate", target=second)["winners"] == host.history[0]["winners"] == [mafia]
    assert all("The Mafia win" in host.page(path).text for path in ("", "/history", "/matches/1"))


def test_a_vouch_lasts_for_its_phase_but_a_borrower_goes_on_borrowing(http):
    host, phones = mafia_table(http, 5, facilitator="app")
    for player in (3, 4):
        phones[2].act("vouch", player=player)
    for player in (4, None):
        host.act("lend", player=player)
    host.act("advance")
    for player in (3, 4):
        assert "vouch" in refusal(host.api("POST", f"/players/{player}/pass"), 409)
    assert "vouch" in refusal(host.attempt("lend", player=3), 403)
    assert host.act("lend", player=4)["state"]["seat"] == 4


def pick_on_the_passed_phone(host, player, target):
    """Gives the seat's state once its pick is in. Ana's is the host's own."""
    if host.state["hand_over"]["covered"] or player != 1:
        host.act("lend", player=None if player == 1 else player)
    return host.act("choose", target=target)["state"]


@pytest.mark.parametrize("detective_goes", ["first", "last"])
def test_on_a_passed_phone_the_detective_has_the_answer_at_once(http, detective_goes):
    host, roles = Phone.host(http, NAMES[:7]).sit("Ana"), {}
    roles[1] = host.start("mafia", facilitator="app")["state"]["role"]
    roles |= {player: host.act("lend", player=player)["state"]["role"] for player in range(2, 8)}
    host.act("advance")
    mafia = next(player for player in roles if roles[player] == "mafia")
    order = sorted(roles, key=lambda p: (roles[p] == "detective") == (detective_goes == "last"))
    for player in order:
        state = pick_on_the_passed_phone(host, player, mafia)
        answer = {str(mafia): "mafia"} if roles[player] == "detective" else {}
        assert (state["phase"], state["findings"], "ready" in state["may"]) == (
            "night",
            answer,
            True,
        )
        assert "is final" in refusal(host.attempt("choose", target=player), 422)
        host.act("ready")
    assert (host.state["phase"], "peek" in host.state["prompt"]) == ("day", False)


def test_with_an_escort_the_answer_waits_for_dawn(http):
    host = Phone.host(http, NAMES[:6]).sit("Ana")
    host.start("mafia", facilitator="app", escort=True)
    host.act("advance")
    for player in range(1, 6):
        state = pick_on_the_passed_phone(host, player, 6)
        assert (state["findings"], "ready" in state["may"]) == ({}, False)
    assert "Everyone, peek now" in pick_on_the_passed_phone(host, 6, 1)["prompt"]
