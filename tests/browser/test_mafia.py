"""Seven phones, from the home page to the last vote."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import button, hold_to_open, open_as, peek, scan, tap
from tests.support.phone import NAMES, Phone, mafia_table

SEVEN = NAMES[:7]
COUNT_TAPS = "addEventListener('pointerdown', () => countTap(), true)"
NINE_MINUTES = re.compile(r"^9:\d\d$")
# As WebKit does, it drops speech until some has been asked for during a tap in this document.
RECORD_SPEECH = """{
  let [isInTap, isUnlocked] = [false, false];
  addEventListener("click", () => (isInTap = true) && setTimeout(() => (isInTap = false)), true);
  window.spoken = [];
  speechSynthesis.speak = ({ text }) => (isUnlocked ||= isInTap) && spoken.push(text);
}"""
TALKBACK_CLICK = "each => each.dispatchEvent(new MouseEvent('click', {bubbles: true, detail: 1}))"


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
    return re.search(r"You are(?: the| an?)?\s+(\w+)", peek(page))[1].lower()


def look_at_roles(phones):
    """Who has which role. Until a button is held, the screens differ only by name."""
    covered, holders = set(), {}
    for name, page in phones.items():
        expect(page.get_by_text("A new role is waiting")).to_be_visible()
        covered.add(page.locator("[data-face-down]").inner_text().replace(name, ""))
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
        expect(page.locator("#frame")).to_contain_text(text)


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
    expect(host.locator("#answer")).to_contain_text(f"{mafia} Mafia")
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
    tap(host, "The app")
    host.get_by_label("Your name").fill(SEVEN[0])
    tap(host, "Sit down")
    phones = {SEVEN[0]: host} | {name: sit_down(new_phone(), url, name) for name in SEVEN[1:]}
    tap(host, "Deal roles to 7 players")
    tv.add_init_script(RECORD_SPEECH)
    tv.goto(f"{url}/screen")
    tap(tv, "Tap to read aloud")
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
    assert tv.evaluate("spoken.at(-1)").startswith(tv.locator("#news").inner_text())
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
    host.locator("#person-2 > summary").tap()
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
        expect(page.locator("[data-face-down]")).to_contain_text(name)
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
    host.act("timer", paused=False)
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
    page.locator("[data-peek]").focus()
    page.keyboard.down("Space")
    expect(page.locator("#secret")).to_contain_text(title)
    assert not page.locator("[data-peek]").evaluate(
        "peek => peek.dispatchEvent(new Event('contextmenu', {bubbles: true, cancelable: true}))"
    )
    page.keyboard.up("Space")
    expect(page.locator("#secret")).to_be_hidden()
    button(page, "Read the secret to me").evaluate(TALKBACK_CLICK)
    expect(page.locator("#announcer")).to_contain_text(title)
    expect(page.locator("#secret")).to_be_hidden()


def test_a_screen_reader_opens_a_passed_phone_and_hears_the_role(server, new_phone):
    host = Phone.host(server.http, NAMES[:4])
    host.start("mafia")
    role = host.state["roles"]["1"]
    host.act("cover")
    page = open_as(new_phone(), server.site, host)
    page.clock.install()
    button(page, "Open it for Ana").evaluate(TALKBACK_CLICK)
    expect(page.locator("[data-face-down]")).to_contain_text("Ana")
    page.clock.run_for(1000)
    button(page, "Read the secret to me").evaluate(TALKBACK_CLICK)
    expect(page.locator("#announcer")).to_contain_text(role.title())
    expect(page.locator("#secret")).to_be_hidden()
    page.clock.run_for(9000)
    expect(page.get_by_text("Hand it to Ben")).to_be_visible()
    assert role.title() not in page.locator("#announcer").inner_text()


def test_a_shared_screen_asks_for_its_tap_again_in_each_document(server, new_phone):
    host, _ = mafia_table(server.http, 4)
    tv = new_phone()
    tv.add_init_script(RECORD_SPEECH)
    tap(open_as(tv, server.site, host.stranger(), "/screen"), "Tap to read aloud")
    expect(button(tv, "Tap to read aloud")).to_be_hidden()
    tv.reload()
    tap(tv, "Tap to read aloud")
    host.act("advance")
    all_show([tv], "The town sleeps")
    assert tv.evaluate("spoken.at(-1)") == "Night 1 falls. Close your eyes."


def test_the_host_deals_eight_roles_by_scanning_from_an_empty_table(server, new_phone):
    """Half come in by the table's code, and half show a code of their own first."""
    host, phones = new_phone(reduced_motion="reduce"), {name: new_phone() for name in NAMES[:8]}
    host.goto(server.site)
    tap(host, "Mafia")
    tap(host, "I scan each player")
    for players in range(4, 9):
        tap(host, "Players: more")
        expect(host.get_by_role("status", name="Players")).to_have_text(str(players))
    tap(host, "Deal roles to 8 players")
    all_show([host], "0 of 8")
    invitation = scan(host)
    for number, (name, page) in enumerate(phones.items()):
        page.goto(invitation if number % 2 else f"{server.site}/me")
        page.get_by_label("Your name").fill(name)
        page.keyboard.press("Enter")
    for number, page in enumerate(reversed(phones.values()), 1):
        host.goto(scan(page), wait_until="commit")
        all_show([host], f"{number} of 8")
    roles = [role_on(page) for page in phones.values()]
    assert sorted(roles) == ["detective", "doctor", "mafia", "mafia", *["townsperson"] * 4]
    all_show([host], "8 of 8 have seen their role")
    tap(host, "Begin")
    mafia = [name for name, role in zip(phones, roles, strict=True) if role == "mafia"]
    all_show([host], f"Awake: {mafia[1]} and {mafia[0]}")


def test_twelve_phones_play_every_role_to_a_winner(server, new_phone):
    table = Phone.host(server.http, []).sit(NAMES[0])
    seated = [table, *map(table.joined_by, NAMES[1:])]
    table.submit("/setup", game="mafia", first="", facilitator="app")
    pages = [open_as(new_phone(reduced_motion="reduce"), server.site, each) for each in seated]
    host, phones = pages[0], dict(zip(NAMES, pages, strict=True))
    host.get_by_text("More roles").tap()
    tap(host, "Everyone who is anyone")
    tap(host, "Mafia: less")
    tap(host, "Deal roles to 12 players")
    roles = {name: role_on(page) for name, page in phones.items()}
    the = {role: name for name, role in roles.items()}
    assert len(the) == 11
    masons = [name for name in roles if roles[name] == "mason"]
    expect(phones[masons[0]].get_by_role("heading", level=1)).to_contain_text("Night 1")
    assert f"With you: {masons[1]}" in peek(phones[masons[0]])

    def night(**targets):
        for name, page in phones.items():
            all_show([page], "Every other pick is a decoy")
            page.get_by_role(
                "radio", name=the.get(targets.get(roles[name]), "Nobody"), exact=True
            ).check()
            tap(page, "Confirm")

    night(
        godfather="townsperson",
        bodyguard="townsperson",
        vigilante="mafia",
        escort="doctor",
        doctor="bodyguard",
        detective="miller",
    )
    first, second = sorted([the["bodyguard"], the["mafia"]], key=NAMES.index)
    all_show(pages, f"{first} was eliminated in the night. {second} was eliminated in the night.")
    assert f"{the['miller']}: Mafia" in peek(phones[the["detective"]])
    for name in phones.keys() - {first, second}:
        tap(phones[name], "Abstain" if name == the["jester"] else the["jester"], exact=True)
    all_show(pages, "The Jester wins")
    all_show(pages, f"The Bodyguard took the attack on {the['townsperson']}")


def test_a_facilitator_makes_up_a_role_and_runs_a_tied_day(server, new_phone):
    table = Phone.host(server.http, NAMES[:6])
    table.joined_by("Ana")
    table.submit("/setup", game="mafia", first="", detective="false", doctor="false")
    page = open_as(new_phone(), server.site, table)
    page.get_by_text("More roles").tap()
    page.get_by_text("Make up a role").tap()
    page.get_by_label("Its name").fill("Witch")
    page.get_by_label("It wakes at night").check()
    tap(page, "Add this role")
    expect(page.get_by_label("Its name")).to_have_value("")
    tap(page, "Deal roles")
    tap(page, "Begin")
    town = [NAMES[int(s) - 1] for s, role in table.state["roles"].items() if role == "townsperson"]
    tap(page, town[0])
    expect(page.locator("#last-entry")).to_contain_text(f"Mafia: {town[0]}")
    tap(page, "Back")
    tap(page, "Nobody")
    page.locator("#own-power select").select_option(town[1])
    page.locator("#own-power").get_by_text("Strike").tap()
    tap(page, "Next")
    tap(page, "Dawn")
    all_show([page], f"{town[1]} was eliminated in the night")
    tap(page, "2 min")
    tap(page, "Pause")
    tap(page, "+30 s")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"2:(2\d|30)"))
    page.get_by_text("A tie?").tap()
    for name in town[2:]:
        page.locator("[id^=tied]").get_by_role("checkbox", name=name).check()
    tap(page, "Run-off")
    tap(page, town[2])
    all_show([page], f"{town[2]} was voted out")
    assert "Awake" not in page.locator("main").inner_text()
    page.get_by_text("Host’s controls").tap()
    page.get_by_text("Name the winners").tap()
    page.locator("[id^=winners]").get_by_role("checkbox", name=town[3]).check()
    tap(page, "End it, and show all roles")
    all_show([page], f"{town[3]} wins")
