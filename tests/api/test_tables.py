"""People, phones and hosting."""

import pytest

from tests.support.phone import Phone, ok, refusal


def names(phone):
    return [player["name"] for player in phone.view["players"]]


def test_a_new_table_has_a_host_with_no_seat_and_no_match(host):
    view = host.view
    assert view["you"].items() >= {"player": None, "host": True}.items()
    assert (view["match"], view["join_url"]) == (None, f"http://table.test/t/{host.code}")
    assert [(p["id"], p["name"]) for p in view["players"]] == [(1, "Ana"), (2, "Ben"), (3, "Cleo")]


def test_joining_claims_a_listed_name_once(host):
    assert host.joined_by("  bEN ").player == 2
    assert "already here" in refusal(host.stranger().api("POST", "/join", name="Ben"), 409)
    assert host.joined_by("Dev").player == 4
    assert host.sit("Ana").view["you"].items() >= {"player": 1, "host": True}.items()


def test_a_code_is_read_as_typed_and_a_wrong_one_is_named(host, http):
    typed = f"{host.code[:3]} {host.code[3:]}".lower()
    assert ok(http.get(f"/api/tables/{typed}"))["code"] == host.code
    assert "no table 222222" in refusal(http.get("/api/tables/222222"), 404)
    assert "token" in refusal(Phone(http, host.code, "nonsense").api("GET"), 401)


def test_a_pasted_list_is_added_whole_or_not_at_all(host):
    assert "already a “Ana”" in refusal(host.api("POST", "/players", players="Dev, ana"), 409)
    ok(host.api("POST", "/players", players="1. Dev\r\n2. Eli\r\n"))
    assert names(host) == ["Ana", "Ben", "Cleo", "Dev", "Eli"]


def test_renaming_and_reordering(host):
    ben = host.joined_by("Ben")
    ok(ben.api("PATCH", "/players/2", name="Benny"))
    refusal(ben.api("PATCH", "/players/1", name="Annie"), 403)
    refusal(host.api("PATCH", "/players/1", name="BENNY"), 409)
    ok(host.api("PATCH", "/players/3", seat=1))
    assert names(host) == ["Cleo", "Ana", "Benny"]
    assert host.start("farkle")["turn"] == 3


def test_someone_removed_leaves_the_match_and_keeps_their_history_if_they_return(host):
    cleo = host.joined_by("Cleo")
    host.start("farkle")
    assert ok(host.api("DELETE", "/players/3"))["matches"][0]["players"] == [1, 2]
    refusal(cleo.attempt("farkle"), 401)
    assert host.joined_by("Cleo").player == 3


def test_handing_over_hosting(host):
    ben = host.joined_by("Ben")
    assert "no phone" in refusal(host.api("PATCH", "/players/1", host=True), 422)
    ok(host.sit("Ana").api("PATCH", "/players/2", host=True))
    assert (host.view["you"]["host"], ben.view["you"]["host"]) == (False, True)
    assert ben.notice == "Ben is the host now."


def test_one_scorekeeper(host):
    ana, ben = host.joined_by("Ana"), host.joined_by("Ben")
    host.start("farkle")
    assert ben.act("bank", points=50)["scores"]["1"] == 50
    ok(host.api("PATCH", scorekeeper=ana.player))
    assert refusal(ben.attempt("farkle"), 403) == "Ana is keeping the sheet."
    assert ana.act("farkle")["turn"] == 3
    ok(host.api("DELETE", "/players/1"))
    assert host.view["scorekeeper"] == "host"


def test_a_closed_table_takes_only_those_with_a_pass(host):
    ok(host.api("PATCH", closed=True))
    assert "closed" in refusal(host.stranger().api("POST", "/join", name="Ana"), 403)
    assert host.stranger().take_pass(ok(host.api("POST", "/players/1/pass"))["secret"]).player == 1


def test_a_pass_works_once_is_not_used_by_looking_and_moves_the_seat(host, http):
    old = host.joined_by("Ben")
    made = ok(host.api("POST", "/players/2/pass"))
    assert [http.get(made["url"]).status_code for _ in range(2)] == [200, 200]
    new = host.stranger().take_pass(made["secret"])
    assert new.view["you"]["player"] == 2
    assert host.notice == "Ben’s seat moved to another phone."
    refusal(old.api("GET"), 401)
    assert "has been used" in refusal(http.post(f"/api/passes/{made['secret']}"), 404)


def test_an_old_pass_is_dead(host, http, monkeypatch):
    secret = ok(host.api("POST", "/players/2/pass"))["secret"]
    monkeypatch.setattr("companion.clock.now", lambda: 2**40)
    refusal(http.post(f"/api/passes/{secret}"), 404)


def test_the_hosts_own_seat_takes_hosting_with_it(host):
    secret = ok(host.sit("Ana").api("POST", "/players/1/pass"))["secret"]
    assert host.stranger().take_pass(secret).view["you"]["host"]


def test_a_freed_seat_can_be_claimed_again(host):
    host.joined_by("Ben")
    ok(host.api("PATCH", "/players/2", free=True))
    assert host.joined_by("Ben").player == 2


@pytest.mark.parametrize("players", [[f"P{n}" for n in range(201)], ["x" * 41], [""], [7], {}])
def test_a_table_that_cannot_be_made(http, players):
    assert http.post("/api/tables", json={"players": players}).status_code in (400, 422)


def test_a_full_table_refuses_a_newcomer_but_not_its_own(http):
    host = Phone.host(http, [f"P{n}" for n in range(200)])
    assert "room for 200" in refusal(host.stranger().api("POST", "/join", name="Late"), 422)
    assert host.joined_by("P199").player == 200


def test_deleting_a_table(host):
    host.start("farkle")
    host.act("end")
    ok(host.api("DELETE"))
    refusal(host.api("GET"), 404)
