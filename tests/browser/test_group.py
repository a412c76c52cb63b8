"""A group's weekly evening, by touch."""

import sqlite3
from contextlib import closing

from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import (
    answered,
    button,
    follow,
    from_menu,
    open_total,
    scan,
    stop_match,
    tap,
    tap_keys,
)
from tests.support.phone import NAMES

A_WEEK = 7 * 24 * 60 * 60


def pick(host, game):
    follow(host, "Another game")
    tap(host, game)


def score_round(host, *points):
    for at, each in enumerate(points):
        tap_keys(host, *str(each), *["next"] * (at < len(points) - 1))
    tap(host, "Score round")


def bank(page, points):
    tap_keys(page, *str(points))
    tap(page, "Bank")
    answered(page)


def a_week_passes(server):
    server.stop()
    with closing(sqlite3.connect(server.data / "companion.db")) as database, database:
        database.executescript(f"""
            UPDATE matches SET started_at = started_at - {A_WEEK}, dated_at = dated_at - {A_WEEK},
                finished_at = finished_at - {A_WEEK};
            UPDATE entries SET entered_at = entered_at - {A_WEEK};
            UPDATE tables SET touched_at = touched_at - {A_WEEK};
        """)
    moved = server.site.replace("//", "//moved.")
    server.flags[server.flags.index(server.site)] = server.site = moved
    server.start()


def standings(page):
    rows = page.locator("#standings a").all()
    return {row.locator("b").inner_text(): row.locator("small").inner_text() for row in rows}


def test_two_evenings_a_week_apart(own_server, new_phone):
    host, *guests = phones = [new_phone() for _ in range(9)]
    host.goto(own_server.site)
    tap(host, "Any other game")
    host.get_by_label("Names of people").fill(f"Players: {', '.join(NAMES[:8])} and Ivo.")
    tap(host, "Add")
    host.get_by_text("Play on this phone").tap()
    tap(host, "Ana", exact=True)
    expect(host.locator("#seated")).to_contain_text("you")
    host.get_by_label("What are you playing?").fill("Hearts")
    tap(host, "Lowest wins")
    expect(button(host, "Lowest wins")).to_have_attribute("aria-pressed", "true")
    host.locator("#house-rules > summary").tap()
    host.locator("[name=target]").fill("26")
    link = scan(host)
    for guest, name in zip(guests, NAMES[1:9], strict=True):
        guest.goto(link)
        tap(guest, name, exact=True)
    tap(host, "Start with 9 players")
    score_round(host, 1, 2, 0, 4, 5, 6, 7, 8, 9)
    score_round(host, 0, 0, 0, 0, 0, 0, 0, 0, 26)
    for page in phones:
        expect(page.locator("#winner")).to_contain_text("Cleo wins")
    pick(host, "Farkle")
    tap(host, "Start with 9 players")
    open_total(host)
    for points in (500, 4000, 50):
        bank(host, points)
    from_menu(host, "People and settings")
    host.get_by_label("The table’s name").fill("Thursday crew")
    host.keyboard.press("Enter")
    expect(host.locator("h1")).to_have_text("Thursday crew")
    follow(host, "Back to the game")
    stop_match(host, "Keep it for later")
    expect(guests[0].get_by_text("The host starts the game")).to_be_visible()

    a_week_passes(own_server)
    host.goto(own_server.site + own_server.owner_path)
    tap(host, "Host Thursday crew")
    from_menu(host, "Home")
    expect(host.locator("h1")).to_contain_text("Cleo won the night")
    tap(host, "Hearts")
    link = scan(host)
    assert "moved." in link
    ben, *others, _, ivo = guests  # Hana is away, and Ivo types a new name
    ben.goto(link)
    tap(ben, "Ben", exact=True)
    tap(host, "Let everyone back in")
    for guest, name in zip(others, NAMES[2:7], strict=True):
        guest.goto(link)
        tap(guest, name, exact=True)
    ivo.goto(link)
    ivo.get_by_label("Your name").fill("Ivan")
    tap(ivo, "Sit down")
    for guest in (ben, *others, ivo):
        expect(guest.get_by_text("You are in")).to_be_visible()
    for name in ("Hana", "Ivo"):
        answered(host)
        host.get_by_label(f"{name} is away").tap()
    tap(host, "Start with 8 players")
    score_round(host, 26, 3, 3, 4, 5, 6, 7, 1)
    expect(ben.locator("#winner")).to_contain_text("Ivan wins")

    from_menu(host, "People and settings")
    host.locator("#person-10 > summary").tap()
    host.locator("#merge-10 > summary").tap()
    host.get_by_label("Who Ivan really is").select_option("Ivo")
    host.locator("#merge-10 button").tap()
    expect(ivo.locator("#winner")).to_contain_text("Ivo wins")
    host.goto(own_server.site)
    tap(host, "Resume")
    expect(others[1].get_by_text("Your turn, Dev", exact=True)).to_be_visible()
    open_total(others[1])
    bank(others[1], 10_000)
    expect(host.locator("#winner")).to_contain_text("Dev wins")

    # Places in Hearts, Hearts again and Farkle. In Farkle, five share the fifth place on 0.
    places = {
        "Ana": (2, 8, 3),
        "Ben": (3, 2, 2),
        "Cleo": (1, 2, 4),
        "Dev": (4, 4, 1),
        "Eli": (5, 5, 5),
        "Fay": (6, 6, 5),
        "Gus": (7, 7, 5),
        "Hana": (8, 5),
        "Ivo": (9, 1, 5),
    }
    follow(ben, "Standings")
    expect(ben.locator("h1")).to_contain_text("2 matches")
    follow(ben, "All time")
    expect(ben.locator("[data-evening] h3 small")).to_have_text(
        ["Dev and Ivo won the night", "Cleo won the night"]
    )
    ben.locator("#standings").get_by_text("Ana", exact=True).tap()
    expect(ben.locator("main")).to_contain_text(f"{sum(places['Ana']) / 3:.1f}")
    ben.go_back()
    assert standings(ben) == {
        name: f"won {own.count(1)} of {len(own)}" for name, own in places.items()
    }

    follow(ben, "Share")
    ben.locator("main img").wait_for()
    assert not ben.evaluate("isSecureContext")
    with ben.expect_download() as saving:
        ben.get_by_role("link", name="Save the picture").tap()
    with Image.open(saving.value.path()) as picture:
        assert (picture.format, len(picture.getcolors(1 << 16)) > 9) == ("PNG", True)
    tap(ben, "Copy the text")
    expect(button(ben, "Copied")).to_be_visible()
    assert "Hearts: Ivo wins\nFarkle: Dev wins" in ben.locator("#text").input_value()


def test_a_first_farkle_is_two_taps_and_the_names(server, new_phone):
    page = new_phone()
    page.goto(server.site)
    tap(page, "Farkle")
    page.get_by_label("Names of people").fill("Ana, Ben")
    expect(page.locator("#start")).to_have_text("Start", use_inner_text=True)
    tap(page, "Start")
    expect(page.get_by_text("Ana’s turn", exact=True)).to_be_visible()
