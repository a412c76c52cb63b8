"""Home, and the ways back to a table and a seat."""

import re

from tests.support.pages import parsed, said
from tests.support.phone import NAMES, Phone, mafia_table, ok, refusal


def let_in(host):
    key = parsed(host.page()).select_one("[name=no]")["value"]
    return host.submit("/asks/answer", yes=key)


def has_seat(phone):
    reply = phone.api("GET")
    return reply.is_success and reply.json()["you"]["player"] == phone.player


def test_a_game_on_the_shelf_starts_at_the_table_last_used(http):
    host = Phone.host(http, NAMES[:9])
    ok(host.api("PATCH", name="Thursday crew"))
    http.cookies.set(f"seat_{host.code}", host.token)
    home = http.get("/")
    assert said(home, "h1 bdi") == "Thursday crew"
    picked = http.post(parsed(home).select_one("#shelf")["action"], data={"game": "spoons"})
    assert said(http.get(picked.headers["Location"]), "#start").endswith("Start with 9 players")
    assert parsed(http.get("/?table=new")).select_one("#shelf")["action"] == "/tables"


def test_browsing_the_shelf_leaves_no_trail_of_tables(http):
    paths = set()
    for game in ("farkle", "spoons", "mafia"):
        action = parsed(http.get("/")).select_one("#shelf")["action"]
        paths |= {http.post(action, data={"game": game}).headers["Location"]}
        paths |= {http.post("/tables", data={"game": game}).headers["Location"]}
    assert len(paths) == 1


def test_new_codes_avoid_look_alikes_and_old_ones_still_open(http, monkeypatch):
    assert not re.search("[5S2Z8B]", "".join(Phone.host(http, []).code for _ in range(25)))
    monkeypatch.setattr("companion.chance.new_code", lambda: "5S2Z8B")
    Phone.host(http)
    assert http.get("/join?code=5s2 z8b").headers["Location"] == "/t/5S2Z8B"


def test_the_host_lets_a_phone_back_in_and_the_table_is_told(host):
    old, cleo = host.joined_by("Ben"), host.joined_by("Cleo")
    new = host.asking_for(2)
    assert (has_seat(old), has_seat(new)) == (True, False)
    assert "A phone asks for Ben’s seat" in said(cleo.page())
    key = parsed(host.page()).select_one("[name=no]")["value"]
    assert cleo.submit("/asks/answer", yes=key).status_code == 403
    let_in(host)
    assert (has_seat(old), has_seat(new)) == (False, True)
    assert "Ben" in cleo.notice


def test_only_the_phone_that_the_host_saw_asking_is_let_in(host):
    old = host.joined_by("Ben")
    first = host.asking_for(2)
    key = parsed(host.page()).select_one("[name=no]")["value"]
    second = host.asking_for(2)
    assert host.submit("/asks/answer", yes=key).status_code == 404
    host.submit("/asks/answer", no=parsed(host.page()).select_one("[name=no]")["value"])
    assert list(map(has_seat, (old, first, second))) == [True, False, False]


def test_everyone_is_let_back_until_a_match_starts(host):
    for name in NAMES[:3]:
        host.joined_by(name)
    early = host.asking_for(1)
    host.submit("/asks/answer", everyone=1)
    later = host.asking_for(2)
    host.start("farkle")
    assert list(map(has_seat, (early, later, host.asking_for(3)))) == [True, True, False]
    assert host.submit("/asks/answer", everyone=1).status_code == 409


def test_in_mafia_a_playing_host_needs_a_witness(http):
    host, phones = mafia_table(http, 5, facilitator="app")
    role, new = phones[3].state["role"], host.asking_for(3)
    assert "the owner’s link" in said(host.page(), "#ask-3")
    assert (let_in(host).status_code, has_seat(new)) == (409, False)
    phones[2].act("vouch", player=3)
    let_in(host)
    assert new.state["role"] == role
    assert "Cleo’s seat moved" in phones[4].match["log"][-1]["text"]


def test_a_host_without_their_phone_is_pointed_to_the_owners_link(host):
    host.sit("Ana")
    assert "owner’s link" in said(host.stranger().submit("/asks", player=1), "#problem")
    assert "owner’s link" in refusal(host.stranger().api("POST", "/join", name="Ana"), 409)


def test_a_refused_list_is_kept_and_a_wrong_name_is_one_tap_to_remove(host):
    host.submit("/setup", game="farkle")
    reply = host.submit("/setup", game="farkle", do="add", names="Dev\nana")
    assert "already a “Ana”" in said(reply, "#problem")
    assert parsed(reply).select_one("#names").text == "Dev\nana"
    host.submit("/setup", game="farkle", unlist=parsed(reply).select("[name=unlist]")[1]["value"])
    assert [each["name"] for each in host.view["players"]] == ["Ana", "Cleo"]
