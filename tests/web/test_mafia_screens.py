"""What Mafia's lobby and screens say, with no script."""

import pytest

from tests.support.pages import parsed, said, words
from tests.support.phone import NAMES, Phone, mafia_table, ok
from tests.support.town import MORE_ROLES

EVERY_ROLE = dict.fromkeys(MORE_ROLES, True)


def lobby_of(http, players=8):
    host = Phone.host(http, NAMES[:players])
    host.submit("/setup", game="mafia")
    return host


def press(host, label, **typed):
    [button] = (
        each
        for each in parsed(host.page()).select("#setup button, #start")
        if (each.get("aria-label") or words(each)).startswith(label)
    )
    form = {"game": "mafia", "first": "", button["name"]: button["value"]}
    return host.submit("/setup", **form | typed)


def mix(host):
    return said(host.page(), "#mix")


def test_the_lobby_asks_three_questions_and_counts_the_mafia_that_will_be_dealt(http):
    host = lobby_of(http)
    assert (
        said(host.page(), "#setup section > h3")
        == "Who runs it? | How do roles go out? | Which roles?"
    )
    assert said(host.page(), "output") == "2"
    press(host, "Mafia: more")
    assert mix(host) == "3 Mafia · Detective · Doctor · 3 Townspeople"
    press(host, "Mafia: less")
    ok(host.api("POST", "/players", players=NAMES[8:12]))
    assert said(host.page(), "output") == "3"  # it follows the group again


def test_the_lobby_says_who_will_use_the_hosts_phone(http):
    host = lobby_of(http)
    for name in NAMES[:6]:
        host.joined_by(name)
    assert said(host.page(), "#sharing") == "Gus and Hana will use this phone."


def test_each_answer_keeps_the_others(http):
    host = lobby_of(http)
    for label in ("Old friends", "I scan each player", "Players: more", "Jester"):
        press(host, label)
    assert (
        mix(host) == "1 Mafia · Detective · Doctor · Godfather · 2 Masons · Bodyguard · Jester · "
        "1 Townsperson"
    )
    assert said(host.page(), "#start").endswith("Deal roles to 9 players")


def test_a_host_who_plays_cannot_deal_without_a_seat(http):
    host = lobby_of(http)
    press(host, "The app")
    assert "Take your own seat first" in said(host.page(), "#start")
    assert press(host, "Deal roles").status_code == 422
    press(host.sit("Ana"), "Deal roles")
    assert host.state["role"]


def test_the_table_remembers_its_own_roles_and_their_text_stays_text(http):
    host, name = lobby_of(http), '<b>"A&B=C"</b>'
    typed = {
        "name": name,
        "side": "alone",
        "count": "２",
        "description": "<i>{0} %s",
        "wakes": "true",
    }
    press(host, "Add this role", **{f"own_roles.{field}": text for field, text in typed.items()})
    assert f"2 × {name}" in mix(host)
    press(host, "Deal roles")
    host.act("lend", player=None)
    holder = next(seat for seat, role in host.state["roles"].items() if role == name)
    phone = host.stranger().take_pass(ok(host.api("POST", f"/players/{holder}/pass"))["secret"])
    assert f"{name} <i>{{0}} %s" in said(phone.page(), "#secret")
    assert "<i>{0} %s" in said(host.page("/rules/mafia"))
    assert host.request(
        "GET", parsed(host.page("/rules/mafia")).select_one("a[href*=odds]")["href"]
    ).is_success
    host.act("advance")
    host.act("end", winners=[int(holder)])
    assert name in said(host.page("/matches/1"), "#cast")

    host.start("mafia")
    host.act("end")
    host.submit("/setup", game="mafia")
    assert name not in mix(host)
    press(host, name)
    assert name in mix(host)
    press(host, name)
    press(host, "Forget")
    assert name not in said(host.page())


def test_a_refused_role_keeps_what_was_typed(http):
    typed = {"own_roles.name": "Jester", "own_roles.description": "Juggles"}
    reply = press(lobby_of(http), "Add this role", **typed)
    assert "The app has its own “Jester”" in said(reply, "#problem")
    assert (
        parsed(reply).select_one("#new-row[open] [name='own_roles.description']")["value"]
        == "Juggles"
    )


def test_someone_who_scans_in_during_the_deal_is_one_tap_from_a_fresh_deal(http):
    host, _ = mafia_table(http, 7)
    zoe = host.joined_by("Zoe")
    [form] = parsed(host.page()).select("#board form[id^=late]")
    assert words(form) == "Zoe has sat down. Deal afresh"
    host.act("cover")
    assert "Zoe scanned in" in said(host.page())
    host.act("lend", player=None)
    host.request("POST", form["action"])
    assert zoe.state["role"]


def test_opening_a_scanned_link_changes_nothing_and_names_no_role(http):
    host = Phone.host(http, [])
    host.start("mafia", deal="scan", headcount=5)
    ana = host.joined_by("Ana")
    page = parsed(host.page(f"/players/{ana.player}/role"))
    assert words(page.select_one("form[data-foregone]")) == "Draw a role"
    assert host.state["alive"] == []


def test_a_scan_that_would_move_a_seat_is_asked_about(http):
    host, _ = mafia_table(http, 4, deal="scan")
    ticket = ok(http.post("/api/tickets", json={"name": "Ana"}))["ticket"]
    cookie = {"Cookie": f"seat_{host.code}={host.token}"}
    page = parsed(http.get(f"/ticket/{ticket}", headers=cookie))
    assert page.select("[name=move]")
    assert not page.select("[data-foregone]")


def test_with_real_cards_no_screen_speaks_of_holding_a_button(http):
    host, phones = mafia_table(http, 5, deal="cards", dead_see_all=True)
    cards = ("mafia", "detective", "doctor", "townsperson", "townsperson")
    entries = [("assign", {"player": seat, "role": role}) for seat, role in enumerate(cards, 1)]
    entries += [("advance", {}), ("choose", {"role": "mafia", "target": 4}), ("advance", {})]
    for kind, fields in [*entries, ("end", {})]:
        pages = [host.page(), host.page("/screen"), host.page("/how/mafia")]
        shown = " ".join(
            said(page, "body") for page in [*pages, phones[1].page(), phones[4].page()]
        )
        assert [
            word
            for word in ("hold ", "holding", "peek")
            if word in shown.lower().replace("hold a run-off", "")
        ] == []
        host.act(kind, **fields)


def test_every_phone_has_the_same_night_whatever_its_role(http):
    host, phones = mafia_table(http, 12, facilitator="app", **EVERY_ROLE)
    host.act("advance")
    screens = set()
    for seat, phone in list(phones.items())[1:]:
        main = parsed(phone.page()).select_one("main")
        main.select_one("#secret").decompose()
        for region in main.select("[data-drawn]"):
            del region["data-drawn"]
        screens.add(str(main).replace(f"turn-{host.match['step']}-{seat}", ""))
    [screen] = screens
    explained = said(phones[2].page(), "#dusk p")
    assert "The Escort picks someone to block. The Mafia pick a victim." in explained
    assert "Every other pick is a decoy" in explained
    assert explained in said(host.page("/screen"))
    assert "Nobody" in screen


@pytest.mark.parametrize("phase", ["answer", "day"])
def test_a_secret_entry_is_not_spelled_out_where_others_look(http, phase):
    host, _ = mafia_table(http, 7, own_roles=[{"name": "Witch"}])
    suspect = next(int(s) for s, role in host.state["roles"].items() if role != "detective")
    host.act("advance")
    host.act("strike", target=1)
    assert "Undo Ana is struck at dawn" in said(host.page(), "#voice")
    host.act("choose", role="mafia", target=None)
    host.act("choose", role="detective", target=suspect)
    if phase == "day":
        host.act("undo")
        host.act("spare", target=1)
        host.act("advance")
    host.act("strike", target=2)
    assert said(host.page(), "#last-entry") == "the last entry"


def test_the_rulebook_has_an_entry_for_every_role(http):
    entries = parsed(http.get("/rules/mafia")).select("[data-role]")
    assert len({entry.path["d"] for entry in entries}) == len(MORE_ROLES)
    assert all("With real cards, use" in entry.text for entry in entries)


@pytest.mark.parametrize("deal", ["scan", "by-hand"])
def test_someone_who_was_listed_picks_their_name_and_their_code_shows(http, deal):
    host = Phone.host(http, NAMES[:5])
    host.start("mafia", deal=deal)
    assert parsed(host.page()).select("#invite [role=img]")
    assert "Ben, show this to the host" in said(host.joined_by("Ben").page())
    assert "moved" not in said(host.page())
    host.act("assign", player=3)
    assert host.stranger().api("POST", "/join", name="Cleo").status_code == 409


def test_scanning_a_code_twice_leaves_the_host_in_the_deal(http):
    (host := Phone.host(http, [])).start("mafia", deal="scan", headcount=5)
    ticket = ok(http.post("/api/tickets", json={"name": "Ana"}))["ticket"]
    ok(host.api("POST", f"/tickets/{ticket}"))
    again = http.get(f"/ticket/{ticket}", headers={"Cookie": f"seat_{host.code}={host.token}"})
    assert ("has been used" in said(again, "#problem"), said(again, "#now [role=status]")) == (
        True,
        "1 of 5",
    )


def test_a_smaller_deal_says_that_it_is_fresh_and_its_rematch_waits_for_nobody(http):
    host, _ = mafia_table(http, 5, deal="scan", headcount=8)
    host.act("assign", player=1)
    assert "That is everyone: deal afresh" in said(host.page())
    host.act("close-seats")
    assert "Tell everyone to look again" in said(host.page())
    host.act("end")
    assert ok(host.api("POST", "/rematch"))["match"]["state"]["size"] == 5


def test_a_role_that_is_typed_and_not_yet_added_is_dealt(http):
    press(host := lobby_of(http), "Deal roles", **{"own_roles.name": "Cupid"})
    assert "Cupid" in host.act("lend", player=None)["state"]["roles"].values()


def test_one_that_has_no_name_yet_holds_up_the_deal(http):
    typed = {"own_roles.name": "", "own_roles.description": "Pairs two lovers"}
    reply = press(host := lobby_of(http), "Deal roles", **typed)
    assert ("needs a name" in said(reply, "#problem"), host.match) == (True, None)


def test_as_printed_under_other_rules_resets_only_those(http):
    host = lobby_of(http)
    own = '[{"name": "Cupid"}]'
    host.submit(
        "/setup", game="mafia", first="", deal="cards", jester=True, own_roles=own, tie="nobody"
    )
    host.submit("/setup", game="mafia", first="", preset="printed")
    press(host, "Deal roles")
    options = host.match["options"]
    assert [options[name] for name in ("tie", "deal", "jester")] == ["run-off", "cards", True]
    assert options["own_roles"][0]["name"] == "Cupid"


def test_undo_stands_beside_what_it_takes_back_and_asks_before_it_loses_votes(http):
    host, phones = mafia_table(http, 7)
    for kind, fields in [("advance", {}), ("advance", {}), ("lend", {"player": 6})]:
        host.act(kind, **fields)
    host.act("lend", player=None)
    assert (
        said(host.page(), "#undo-form") == "Undo Nobody was eliminated in the night. Day 1 begins"
    )
    for voter in (1, 2):
        phones[voter].act("vote", target=3)
    assert said(host.page(), "#voice details [name=do]") == "Undo it, and lose 2 votes for good"
    host.act("vote", player=4, target=3)
    assert said(host.page(), "#undo-form") == "Undo Dev’s vote was entered"


@pytest.mark.parametrize("deal", ["scan", "by-hand"])
def test_only_a_fresh_deal_asks_everyone_to_look_again(http, deal):
    host, phones = mafia_table(http, 5, deal=deal)
    for player in phones:
        host.act("assign", player=player)
    phones[6] = host.joined_by("Yan")
    host.submit("/players/6/role")
    assert "look again" in said(host.page())
    for phone in phones.values():
        phone.act("ready")
    host.submit(f"/players/{host.joined_by('Zoe').player}/role", role="townsperson")
    assert host.state["roles"]["7"] == "townsperson"
    assert "afresh" not in said(host.page())


def test_the_lobby_lists_people_once_above_the_roles_and_offers_no_phones_that_are_not_there(http):
    page = said((host := lobby_of(http)).page())
    assert page.index("Hana") < page.index("Which roles?")
    assert said(host.page(), "#paper b").count("Hana") == 1
    assert said(host.page(), "#how-dealt [aria-pressed=true]") == "On this phone, passed round"
    host.joined_by("Ben")
    assert said(host.page(), "#how-dealt [aria-pressed=true]") == "To everyone’s phone"


def test_a_paused_timer_says_so_also_on_a_passed_phone(http):
    (host := Phone.host(http, NAMES[:5])).start("mafia", first_phase="day")
    host.act("advance")
    host.act("timer", seconds=120)
    host.act("timer", paused=True)
    for _ in ("in the host's hands", "covered"):
        assert said(host.page(), "[role=timer]").endswith("paused")
        host.attempt("cover", player=1)


def test_a_spent_vigilante_is_told_and_the_result_marks_the_winners(http):
    host, phones = mafia_table(http, 7, facilitator="app", vigilante=True, doctor=False)
    seats = {phone.state["role"]: seat for seat, phone in phones.items()}
    vigilante = phones[seats["vigilante"]]
    host.act("advance")
    assert "your one attack" not in said(vigilante.page(), "#secret strong")
    vigilante.act("choose", target=seats["detective"])
    host.act("advance")
    assert "You have had your one attack" in said(vigilante.page(), "#secret")
    host.act("show-of-hands", target=seats["mafia"])
    town = {NAMES[seat - 1] for seat in phones if seat != seats["mafia"]}
    assert set(said(host.page(), "[data-won] b").split(" | ")) == town
