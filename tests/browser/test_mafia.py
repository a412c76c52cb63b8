"""Seven phones, from the home page to the last vote."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, from_menu, hold_to_open, open_as, peek, scan, tap
from tests.support.phone import NAMES, Phone, mafia_table

SEVEN = NAMES[:7]
COUNT_TAPS = "addEventListener('pointerdown', () => countTap(), true)"
NINE_MINUTES = re.compile(r"^9:\d\d$")
RECORD_SPEECH = "speechSynthesis.speak = (words) => (window.spoken ??= []).push(words.text)"


@pytest.fixture
def counted_phone(new_phone):
    def make():
        page = new_phone(reduced_motion="reduce")
        page.expose_function("countTap", lambda: make.taps.append(page))
        page.add_init_script(COUNT_TAPS)
        return page

    make.taps = []
    return make


def sit_down(page, url, name):
    page.goto(url)
    expect(page.get_by_label("Your name")).to_be_focused()
    page.keyboard.type(name)
    tap(page, "Sit down")
    expect(page.get_by_text("You are in")).to_be_visible()
    return page


def role_on(page):
    return re.search(r"YOU ARE(?: THE| A)?\s+(\w+)", peek(page))[1].lower()


def look_at_roles(phones):
    """Who has which role. Until a button is held, the screens differ only by name."""
    covered, holders = set(), {}
    for name, page in phones.items():
        expect(page.get_by_text("A new role is waiting")).to_be_visible()
        covered.add(page.locator(".cover").inner_text().replace(name, ""))
    assert len(covered) == 1
    for name, page in phones.items():
        holders.setdefault(role_on(page), []).append(name)
        expect(page.locator("#secret")).to_be_hidden()
    assert {role: len(names) for role, names in holders.items()} == {
        "mafia": 1,
        "detective": 1,
        "doctor": 1,
        "townsperson": 4,
    }
    return [*holders["mafia"], *holders["detective"], *holders["doctor"], *holders["townsperson"]]


def all_show(pages, text):
    for page in pages:
        expect(page.locator(".screen")).to_contain_text(text)


def test_a_whole_match_with_a_facilitator(own_server, counted_phone):
    host = counted_phone()
    host.goto(own_server.site)
    tap(host, "Mafia")
    url = scan(host)
    phones = {name: sit_down(counted_phone(), url, name) for name in SEVEN}
    tap(host, "Deal roles to 7 players")
    mafia, detective, doctor, victim, scapegoat, *_ = look_at_roles(phones)
    all_show([host], "7 of 7 have seen their role")
    assert len(counted_phone.taps) == 16
    assert f"{mafia}\nMafia" in peek(host).replace("\n\n", "\n")

    tap(host, "Begin")
    all_show([host], "Mafia, open your eyes")
    tap(host, victim)
    all_show([host], "Detective, open your eyes")
    own_server.kill()
    own_server.start()
    tap(host, mafia)
    expect(host.locator(".cover")).to_contain_text(f"{mafia} Mafia")
    assert doctor not in host.locator("main").inner_text()
    tap(host, "They have seen it")
    all_show([host], "Doctor, open your eyes")
    tap(host, doctor)
    tap(host, "Dawn")
    all_show([host, *phones.values()], f"{victim} was eliminated in the night")
    assert f"{mafia}: Mafia" in peek(phones[detective])

    tap(host, scapegoat)
    all_show([host], f"{scapegoat} was voted out")
    tap(host, "Undo")
    all_show(phones.values(), "The facilitator took back the last entry")
    for name in (detective, doctor):
        tap(phones[name], mafia)
    tap(host, "Count 2 votes")
    all_show([host, *phones.values()], "The town wins")
    all_show(phones.values(), f"The Mafia attacked {victim}")
    tap(host, "Rematch")
    all_show(phones.values(), "Match 2")


def test_a_whole_match_with_the_app_facilitating(own_server, new_phone):
    host, tv = new_phone(reduced_motion="reduce"), new_phone()
    host.goto(own_server.site)
    tap(host, "Mafia")
    url = scan(host)
    tap(host, "Play instead")
    host.get_by_label("Your name").fill(SEVEN[0])
    tap(host, "Sit down")
    phones = {SEVEN[0]: host} | {name: sit_down(new_phone(), url, name) for name in SEVEN[1:]}
    tap(host, "Deal roles to 7 players")
    tv.add_init_script(RECORD_SPEECH)
    tv.goto(f"{url}/screen")
    from_menu(tv, "Narrate Mafia aloud")
    mafia, detective, doctor, *town = look_at_roles(phones)

    def night(victim, restart=False):
        all_show(phones.values(), "Choose a player")
        guests = [page for page in phones.values() if page is not host]
        assert len({page.locator("main").inner_text() for page in guests}) == 1
        for number, (name, page) in enumerate(phones.items()):
            page.get_by_role("radio", name=victim if name == mafia else mafia).check()
            tap(page, "Confirm")
            if restart and number == 3:
                own_server.kill()
                own_server.start()
        all_show([tv, *phones.values()], f"{victim} was eliminated in the night")
        return phones.pop(victim)

    def day(accused):
        for name, page in phones.items():
            tap(page, "Abstain" if name == accused else accused)
        return phones.pop(accused)

    out = [night(town[0], restart=True)]
    assert f"{mafia}: Mafia" in peek(phones[detective])
    assert tv.evaluate("spoken.at(-1)") == tv.locator(".now p").first.inner_text()
    assert "Mafia" not in tv.locator("main").inner_text()
    out += [day(town[1]), night(doctor), day(town[2])]
    all_show(phones.values(), "Choose a player")
    for name, page in phones.items():
        page.get_by_role("radio", name=detective if name == mafia else mafia).check()
        tap(page, "Confirm")
    all_show([tv, *out, *phones.values()], "The Mafia win")


def test_the_host_scans_a_players_code_and_gives_them_a_role(server, new_phone):
    table = Phone.host(server.http, NAMES[:4])
    table.start("mafia", deal="by-hand")
    host, zoe = open_as(new_phone(), server.site, table), new_phone()
    zoe.goto(f"{server.site}/join")
    zoe.get_by_role("link", name="Show my own code").tap()
    zoe.get_by_label("Your name").fill("Zoe")
    tap(zoe, "Show my code")
    host.goto(scan(zoe))
    tap(host, "Doctor")
    assert role_on(zoe) == "doctor"


def test_the_host_scans_a_seated_players_code_to_draw_their_role(server, new_phone):
    table, phones = mafia_table(server.http, 4, deal="by-hand")
    host, ben = (open_as(new_phone(), server.site, phone) for phone in (table, phones[2]))
    host.goto(scan(ben))
    tap(host, "Draw a role")
    assert role_on(ben) == table.state["roles"]["2"]


def test_a_pass_moves_a_role_to_a_replacement_phone(server, new_phone):
    table, phones = mafia_table(server.http, 4)
    host, old = open_as(new_phone(), server.site, table, "/people"), new_phone()
    open_as(old, server.site, phones[2])
    host.locator("#seat-2 > summary").tap()
    tap(host, "Show a pass")
    host.get_by_text("Only for Ben").wait_for()
    new = new_phone()
    new.goto(scan(host))
    tap(new, "take the seat")
    assert role_on(new) == table.state["roles"]["2"]
    all_show([old], "Ben’s seat moved to another phone")
    expect(old.locator("#secret")).to_have_count(0)


def test_one_phone_passed_round_seven_people(server, counted_phone):
    page = counted_phone()
    page.goto(server.site)
    tap(page, "Mafia")
    page.get_by_label("Names of people").tap()
    page.keyboard.type(", ".join(SEVEN))
    tap(page, "Deal roles")
    roles = []
    for name in SEVEN:
        hold_to_open(page, name)
        expect(page.locator(".cover")).to_contain_text(name)
        roles.append(peek(page, seconds=0.6))
        expect(page.get_by_text("Nothing secret is on this screen")).to_be_visible()
        expect(page.locator("#secret")).to_have_count(0)
    assert len(counted_phone.taps) == 17
    assert sum("Townsperson" in role for role in roles) == 4
    hold_to_open(page, "The host")
    expect(button(page, "Begin")).to_be_visible()


def test_a_passed_phone_comes_back_round_to_those_who_put_off_their_vote(server, new_phone):
    host = Phone.host(server.http, NAMES[:4]).sit("Ana")
    host.start("mafia", facilitator="app", first_phase="day")
    host.act("advance")
    page = open_as(new_phone(), server.site, host)
    tap(page, "Abstain")
    tap(page, "Cover, and pass to Ben")
    for name, answer in [
        ("Ben", "Vote later"),
        ("Cleo", "Abstain"),
        ("Dev", "Vote later"),
        ("Ben", "Vote later"),
        ("Dev", "Abstain"),
        ("Ben", "Abstain"),
    ]:
        hold_to_open(page, name)
        expect(page.get_by_role("heading", level=1)).to_contain_text(name)
        tap(page, answer)
    all_show([page], "Nobody was voted out")


def test_an_undo_drawn_for_the_phase_before_is_visibly_refused(server, new_phone):
    host = Phone.host(server.http, SEVEN)
    host.start("mafia")
    host.act("advance")
    host.act("advance")
    townsperson = next(seat for seat, role in host.state["roles"].items() if role == "townsperson")
    name, held = SEVEN[int(townsperson) - 1], []
    page = open_as(new_phone(), server.site, host)
    page.route("**/actions", lambda route: route.continue_() if held else held.append(route))
    tap(page, name)
    button(page, "Undo").tap()
    held[0].continue_()
    expect(page.get_by_role("alert")).to_contain_text("not entered")
    all_show([page], f"{name} was voted out")
    tap(page, "Undo")
    all_show([page], "took back the last entry")


def test_the_timer_agrees_on_phones_whose_clocks_do_not(server, new_phone):
    host, phones = mafia_table(server.http, 4, first_phase="day", discussion_seconds=600)
    host.act("advance")
    right, wrong = new_phone(), new_phone()
    wrong.clock.set_system_time("2001-01-01T00:00:00")
    wrong.route("**/events*", lambda route: None)  # held up, so the server's time is not yet known
    open_as(wrong, server.site, phones[2]).clock.run_for(1000)
    assert wrong.locator("#timer").text_content() == ""
    wrong.unroute_all(behavior="ignoreErrors")
    for page, phone in ((right, phones[1]), (wrong, phones[2])):
        expect(open_as(page, server.site, phone).get_by_role("timer")).to_have_text(NINE_MINUTES)
    shown = [page.get_by_role("timer").inner_text().split(":") for page in (right, wrong)]
    assert abs(int(shown[0][1]) - int(shown[1][1])) <= 2


def test_a_role_reaches_keyboards_and_screen_readers_only_on_request(server, new_phone):
    _, phones = mafia_table(server.http, 4)
    page, title = open_as(new_phone(), server.site, phones[1]), phones[1].state["role"].title()
    assert "You are" not in page.locator("body").aria_snapshot()
    page.locator(".peek").focus()
    page.keyboard.down("Space")
    expect(page.locator("#secret")).to_contain_text(title)
    assert not page.locator(".peek").evaluate(
        "peek => peek.dispatchEvent(new Event('contextmenu', {bubbles: true, cancelable: true}))"
    )
    page.keyboard.up("Space")
    expect(page.locator("#secret")).to_be_hidden()
    page.locator(".peek").evaluate("button => button.click()")
    expect(page.locator("#announcer")).to_contain_text(title)
    expect(page.locator("#secret")).to_be_hidden()
