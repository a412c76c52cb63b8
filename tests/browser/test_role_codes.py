"""Roles from one pocket phone to everyone's own, by QR code."""

import re
from base64 import urlsafe_b64decode
from collections import Counter

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_passed_phone import ROLE_WORDS, role_in
from tests.support.browser import answered, button, hold_to_open, peek, scan, tap
from tests.support.phone import NAMES, Phone


def link_for(host, name):
    """As a camera reads it off the screen."""
    expect(host.locator("#whose-code h2")).to_have_text(f"For {name} only")
    answered(host)
    expect(host.get_by_role("img", name="QR code")).to_have_count(0)
    button(host, f"Hold to show {name}’s code").hover()
    host.mouse.down()
    link = scan(host)
    host.mouse.up()
    return link


def card_on(page):
    assert not ROLE_WORDS.search(page.locator("body").inner_text())
    button(page, "Hold to peek").hover()
    page.mouse.down()
    card = page.locator("#secret:visible").inner_text()
    page.mouse.up()
    expect(page.locator("#secret")).to_be_hidden()
    return card


@pytest.mark.usefixtures("role_page")
def test_eight_browsers_have_their_roles_and_a_ninth_player_takes_the_phone(pocket, new_phone):
    pocket.goto(f"{pocket.site}/?table=new")
    tap(pocket, "Mafia")
    pocket.get_by_label("Names of people").fill(", ".join(NAMES[:9]))
    tap(pocket, "by QR code")
    expect(button(pocket, "by QR code")).to_have_attribute("aria-pressed", "true")
    tap(pocket, "Deal roles")
    tap(pocket, "Next: Ben")
    expect(pocket.get_by_role("alert")).to_contain_text("First hold the key")

    links, cards, fetched = [], {}, []
    for name in NAMES[:9]:
        if name == "Cleo":
            tap(pocket, "Cleo has no phone")
            hold_to_open(pocket, name)
            cards[name] = peek(pocket, seconds=0.6)
            continue
        links.append(link := link_for(pocket, name))
        (page := new_phone()).on("response", lambda reply: fetched.append(reply))
        page.goto(link)
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
        assert (page.url, "Match 1" in page.locator("#deal").inner_text()) == (
            link.split("#")[0],
            True,
        )
        cards[name] = card_on(page)
        tap(pocket, re.compile("^Next: |That is everyone"))

    roles = {name: role_in(card) for name, card in cards.items()}
    assert Counter(roles.values()) == {"mafia": 2, "detective": 1, "doctor": 1, "townsperson": 5}
    expect(pocket.locator("#seen")).to_have_text("9 of 9 have seen their role")
    expect(button(pocket, "Begin")).to_be_visible()
    told = re.findall(r"(\w+)\s+(Mafia|Detective|Doctor)\b", peek(pocket))
    assert {name: role.lower() for name, role in told} == {
        name: role for name, role in roles.items() if role != "townsperson"
    }
    one, other = (name for name in roles if roles[name] == "mafia")
    assert f"With you: {other}" in cards[one]
    assert f"With you: {one}" in cards[other]

    assert len(set(map(len, links))) == 1
    for link in links:
        written = link.encode() + urlsafe_b64decode(link.split("#")[1] + "==")
        assert not re.search(rb"mafia|detective|doctor|townsperson", written, re.IGNORECASE)
    assert len(fetched) == 4 * 8
    assert sum(int(reply.headers["content-length"]) for reply in fetched[:4]) < 30_000
    page.reload()
    assert card_on(page) == cards[name]
    assert Axe().run(page).violations_count == 0


@pytest.mark.usefixtures("role_page")
def test_a_fresh_deal_and_an_own_role_reach_a_tab_that_is_open_already(pocket, new_phone):
    own = [{"name": "<b>Señora", "description": "Lee las cartas 🃏", "count": 4}]
    host, page, cards = Phone.host(pocket.http, NAMES[:6]), new_phone(), []
    host.start("mafia", deal="codes", own_roles=own, detective=False, doctor=False)
    host.act("leave", player=6)
    pocket.goto(f"{pocket.site}/t/{host.code}")
    expect(pocket.locator("#late-6")).to_contain_text("Fay left.")
    tap(pocket, "Next: Ana’s code")
    for name in NAMES[:2]:
        page.goto(link := link_for(pocket, name))
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
        expect(page.locator("#deal")).to_contain_text("dealt again (2)")
        cards.append(" ".join(card_on(page).split()))
        tap(pocket, "Next: ")
    assert any(card.startswith("Your role is <b>Señora Lee las cartas 🃏") for card in cards)
    page.goto(link[: link.index("#") + 21])
    expect(page.locator("#status")).to_contain_text("could not be read")
    expect(button(page, "Hold to peek")).to_have_count(0)
