"""Mafia on one phone. At each hand-over, nothing on it belongs to another seat."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    answered,
    button,
    hold_to_open,
    open_as,
    open_menu,
    peek,
    tap,
)
from tests.support.phone import NAMES, Phone

FIVE = NAMES[:5]
ROLE_WORDS = re.compile("Detective|Doctor|Townsperson|You are|You picked|With you")
OWN_CONTROLS = "#screen :is(a, button, summary, label):not([tabindex]):visible"


def assert_tells_nothing(page):
    """The news, and the call to peek at dawn, are on every phone."""
    shown = page.locator("body").inner_text().replace("so that the Detective can", "")
    for news in page.locator("#news").all_inner_texts():
        shown = shown.replace(news, "")
    assert not ROLE_WORDS.search(shown)
    assert (
        page.locator("#secret, #screen input:checked, [aria-pressed=true], [data-peek]").count()
        == 0
    )


def hand_over(page, name):
    """Check the covered screen, tap all of it carelessly, and open it as `name`."""
    expect(page.locator("#hand-over h2")).to_have_text(re.compile(f"to {name}$", re.IGNORECASE))
    answered(page)
    assert_tells_nothing(page)
    offered = [text.strip() for text in page.locator(OWN_CONTROLS).all_text_contents()]
    assert [text for text in offered if text != "Rules"] in (
        [f"{name}: hold to open", "Someone else has it"],
        [f"{name}: hold to open"],
    )
    for taps in (1, 2):
        page.locator("[data-hold]").click(click_count=taps)
    for y in (560, 620, 660, 700):  # where the last holder's controls were
        page.mouse.dblclick(195, y)
    expect(page.locator("#hand-over")).to_be_visible()
    assert_tells_nothing(page)
    hold_to_open(page, name)


def assert_is_the_seat_of(page, name):
    expect(page.get_by_role("heading", level=1)).to_contain_text(name)
    assert page.locator("#screen input:checked, #hosting, #menu").count() == 0


def look_at_role(page, name):
    assert_is_the_seat_of(page, name)
    assert not ROLE_WORDS.search(page.locator("body").inner_text())
    return role_in(peek(page, seconds=0.6))


def role_in(secret):
    return re.search(r"You are(?: the| an?)?\s+(\w+)", secret)[1].lower()


def from_the_shelf(page, names):
    tap(page, "Mafia")
    page.get_by_label("Names of people").fill(", ".join(names))


def test_with_a_facilitator(at_home):
    page, roles = at_home, {}
    from_the_shelf(page, FIVE)
    tap(page, "Deal roles")
    for name in FIVE:
        hand_over(page, name)
        roles[name] = look_at_role(page, name)
    hand_over(page, "The host")
    mafia = next(name for name in FIVE if roles[name] == "mafia")
    assert f"{mafia}\nMafia" in peek(page).replace("\n\n", "\n")
    for label in ("Begin", "Nobody", "Nobody", "Nobody", "Dawn"):
        tap(page, label)
    page.get_by_text("Host’s controls").tap()
    tap(page, "Lend this phone to Ana")
    for name in FIVE:
        hand_over(page, name)
        assert_is_the_seat_of(page, name)
        assert role_in(peek(page)) == roles[name]
        tap(page, "Abstain" if name == mafia else mafia)
    hand_over(page, "The host")
    tap(page, "Count 5 votes")
    expect(page.locator("#winner")).to_contain_text("The town wins")
    assert "out of turn" not in page.content()


def test_with_the_app_facilitating(at_home):
    page, guests = at_home, FIVE[1:]
    from_the_shelf(page, guests)
    tap(page, "The app")
    page.get_by_label("Your name").fill("Ana")
    tap(page, "Sit down")
    tap(page, "Deal roles")
    roles = {"Ana": role_in(peek(page))}
    tap(page, "Cover, and pass to Ben")
    for name in guests:
        hand_over(page, name)
        roles[name] = look_at_role(page, name)
    mafia = next(name for name in FIVE if roles[name] == "mafia")
    victim = next(name for name in guests if name != mafia)

    for name in (*guests, "Ana"):
        hand_over(page, name)
        page.get_by_role("radio", name=victim if name == mafia else mafia).check()
        assert role_in(peek(page)) == roles[name]
        tap(page, "Confirm")
        expect(button(page, "Hold to see what you learn")).to_be_visible()
        assert (f"{mafia}: Mafia" in peek(page, seconds=0.6)) == (roles[name] == "detective")
    expect(page.locator("main")).to_contain_text(f"{victim} was eliminated in the night")

    tap(page, "Abstain" if mafia == "Ana" else mafia, exact=True)
    tap(page, "Cover, and pass to")
    for name in (name for name in guests if name != victim):
        hand_over(page, name)
        assert_is_the_seat_of(page, name)
        tap(page, "Abstain" if name == mafia else mafia)
    expect(page.locator("#winner")).to_contain_text("The town wins")
    assert "out of turn" not in page.content()


@pytest.fixture
def night(server):
    """Ana hosts and plays, and nobody else has a phone."""
    host = Phone.host(server.http, FIVE).sit("Ana")
    host.start("mafia", facilitator="app")
    host.act("advance")
    return host


def test_a_confirmed_pick_shows_only_under_the_peek(server, new_phone, night):
    page = open_as(new_phone(), server.site, night)
    page.get_by_role("radio", name="Cleo").check()
    peek(page)
    tap(page, "Confirm")
    for _ in ("as confirmed", "after a reload"):
        expect(page.get_by_text("Your pick is in")).to_be_visible()
        assert page.locator("#screen input:checked").count() == 0
        assert "You picked Cleo" in peek(page)
        page.reload()


def test_a_forbidden_pick_is_warned_of_before_the_phone_is_covered(server, new_phone, night):
    for player in (2, 3, 4, 5):  # two roles may not pick themselves, and Ana has at most one
        if night.act("lend", player=player)["state"]["role"] in ("mafia", "detective"):
            break
    page, name = open_as(new_phone(), server.site, night), FIVE[player - 1]
    page.get_by_role("radio", name=name).check()
    tap(page, "Confirm")
    expect(page.get_by_role("alert")).to_contain_text("First hold to check")
    assert f"{name} would not count" in peek(page)
    page.get_by_role("radio", name="Ana").check()
    assert "would not count" not in peek(page)
    tap(page, "Confirm")
    expect(button(page, "Hold to see what you learn")).to_be_visible()
    peek(page, seconds=0.6)
    expect(page.locator("#hand-over")).to_be_visible()


def test_the_phone_is_covered_at_once_with_no_connection(server, new_phone, night):
    page = open_as(new_phone(), server.site, night)
    page.route("**/actions", lambda route: route.abort())
    tap(page, "Cover, and pass to Ben")
    for _ in ("as tapped", "after a reload"):
        assert page.locator(OWN_CONTROLS).count() == 0
        page.reload()
    night.act("advance")  # which must not make the cover too late
    page.unroute("**/actions")
    expect(page.locator("#hand-over")).to_contain_text("Hand it to Ben")


def test_the_hosts_seat_opened_out_of_turn_stays_told(server, new_phone, night):
    night.act("lend", player=2)
    page = open_as(new_phone(), server.site, night)
    tap(page, "Done for now")
    page.get_by_text("Someone else has it").tap()
    tap(page, "Ana", exact=True)
    expect(page.locator("#hand-over")).to_contain_text("the table will be told")
    hold_to_open(page, "Ana")
    for heading in ("Night 1", "Day 1"):
        expect(page.get_by_role("heading", level=1)).to_contain_text(heading)
        expect(page.locator("#board")).to_contain_text("opened out of turn on the host’s seat")
        night.act("advance")


def test_the_hold_is_never_where_a_vote_was_just_tapped(server, new_phone):
    host = Phone.host(server.http, NAMES).sit("Ana")
    host.start("mafia", facilitator="app", first_phase="day")
    host.act("advance")
    page = open_as(new_phone(viewport={"width": 390, "height": 720}), server.site, host)
    for lent_to, name in {2: "Ana", 3: "Eli", 4: "Gus"}.items():
        host.act("lend", player=lent_to)
        vote = button(page, name, exact=True).bounding_box()
        tap(page, name, exact=True)
        opener = page.locator("[data-hold]").bounding_box()
        assert (
            opener["y"] + opener["height"] <= vote["y"] or vote["y"] + vote["height"] <= opener["y"]
        )


def test_the_tables_page_is_not_for_whoever_has_the_phone(server, new_phone, night):
    page = open_as(new_phone(), server.site, night, "/people")
    night.act("cover")
    expect(page.locator("#hand-over")).to_be_visible()
    assert "Show a pass" not in page.content()


def test_ending_the_match_asks_first(server, new_phone, night):
    page = open_as(new_phone(), server.site, night)
    open_menu(page).get_by_text("Stop this match…").tap()
    assert not night.match["over"]
    tap(page, "Finish it, and show all roles")
    expect(page.locator("#winner")).to_contain_text("Nobody wins")
