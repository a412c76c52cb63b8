"""A whole room, by touch: matches side by side, and a drive."""

import csv
import random
import re

from playwright.sync_api import expect

from tests.support.browser import (
    answered,
    button,
    code_on,
    follow,
    from_menu,
    join_by_code,
    open_total,
    tap,
    tap_keys,
    tap_link,
)
from tests.support.pencil import drive_totals
from tests.support.phone import CROWD, NAMES

A_TV = {"viewport": {"width": 1920, "height": 1080}, "is_mobile": False}


def list_people(page, names):
    page.get_by_label("Names of people").fill(", ".join(names))
    tap(page, "Add", exact=True)
    expect(page.locator("#seated > li")).to_have_count(len(names))


def pick_players(page, *names):
    for name in names:
        answered(page)
        page.get_by_label(f"{name} plays", exact=True).tap()
    expect(page.locator("#seated [name=plays]:checked")).to_have_count(4)
    tap(page, "Start with 4 players")


def seated(page, site, code, name):
    tap(join_by_code(page, site, code), name, exact=True)
    expect(page.get_by_label("Your name")).to_have_count(0)
    return page


def scoreboard(page, site, code):
    from_menu(join_by_code(page, site, code), "Show on a TV")
    return page


def test_a_club_night_with_tonk_beside_farkle(server, new_phone):
    host = new_phone()
    host.goto(server.site)
    tap(host, "Tonk")
    list_people(host, NAMES[:11])
    code = code_on(host)
    ana, eli, fay, ivo = (
        seated(new_phone(), server.site, code, name) for name in ("Ana", "Eli", "Fay", "Ivo")
    )
    tv = scoreboard(new_phone(**A_TV), server.site, code)
    pick_players(host, "Ana", "Ben", "Cleo", "Dev")
    tap(ana, "Ana")
    expect(tv.locator("h1")).to_contain_text("Tonk")

    follow(eli, "Start another game")
    tap(eli, "Farkle")
    expect(eli.locator("#seated > li")).to_have_count(7)
    pick_players(eli, "Fay", "Gus", "Hana")
    expect(fay.get_by_text("Eli’s turn", exact=True)).to_be_visible()
    expect(ana.locator("h1")).to_contain_text("Tonk")
    expect(ivo.locator("#free")).to_contain_text("Ivo, Jun and Kai are free")
    open_total(fay)
    tap_keys(fay, *"550")
    tap(fay, "Bank")
    expect(tv.locator("#room > *")).to_contain_text(["Ana won round 1", "550"])

    tap(ivo, "Farkle")
    expect(ivo.locator("#scores")).to_contain_text("550")
    expect(ivo.locator("#pad")).to_have_count(0)
    tap(host, "Farkle", exact=True)
    open_total(host)
    tap_keys(host, *"10000")
    tap(host, "Bank")
    expect(eli.locator("#winner")).to_contain_text("Fay wins")
    expect(button(eli, "Rematch")).to_be_visible()
    tap(host, "Tonk", exact=True)
    for round_number, winner in enumerate(("Ben", "Ben", "Cleo", "Ben"), 2):
        expect(host.locator("h1")).to_contain_text(f"round {round_number} of 5")
        tap(host, winner)
    expect(ana.locator("#winner")).to_contain_text("Ben wins")
    follow(ana, "Standings")
    expect(ana.locator("#standings a small")).to_have_text(["won 1 of 1"] * 2 + ["won 0 of 1"] * 6)
    assert set(ana.locator("#standings a b").all_inner_texts()[:2]) == {"Ben", "Fay"}


def tables_on(host, round_number):
    expect(host.locator("h1")).to_contain_text(f"round {round_number} of")
    lines = host.locator("#tables [data-name]").all()
    return [line.get_attribute("data-name").split(", ") for line in lines]


def report(page, parts):
    """On the open pad, which lists the table in its own order."""
    expect(page.locator("#report")).to_be_visible()
    tap_keys(page, *(parts[name] for name in page.locator("#scores b").all_inner_texts()))
    tap(page, "Send the scores")
    expect(page.locator("#report")).to_have_count(0)


def leaders_on(page):
    rows = page.locator("#leaders > li")
    expect(rows.first).to_be_attached()
    return {
        row.get_attribute("data-name"): int(row.locator("strong").text_content())
        for row in rows.all()
    }


def test_a_beetle_drive_of_23_with_a_latecomer_a_leaver_a_correction_and_a_restart(
    own_server, new_phone
):
    host, site, dice = new_phone(), own_server.site, random.Random(23)
    host.goto(site)
    tap(host, "A drive")
    list_people(host, CROWD)
    expect(host.locator("#comes-to")).to_contain_text("five tables of 4 and one of 3")
    for rounds in ("4", "3"):
        tap(host, "Rounds: less")
        expect(host.get_by_label("Rounds", exact=True)).to_have_text(rounds)
    code = code_on(host)
    ana = seated(new_phone(), site, code, "Ana")
    tv = scoreboard(new_phone(**A_TV), site, code)
    tap(host, "Seat round 1")

    pencil, companions = [], []

    def play_round(number):
        tables = tables_on(host, number)
        pencil.append(parts := {name: dice.randrange(13) for table in tables for name in table})
        for at, table in enumerate(tables, 1):
            if "Ana" in table:
                expect(ana.locator("h1")).to_contain_text(f"round {number} of")
                expect(ana.locator("#your-place h2")).to_have_text(f"Table {at}")
                expect(tv.locator("#by-name [data-name=Ana] strong")).to_have_text(str(at))
                companions.extend(set(table) - {"Ana"})
                tap(ana, f"Enter table {at}’s scores")
                report(ana, parts)
            else:
                tap(host, re.compile(f"^Table {at} "))
                report(host, parts)
        expect(host.locator("#next-round button")).to_be_enabled()

    play_round(1)
    zoe = join_by_code(new_phone(), site, code)
    zoe.get_by_label("Your name").fill("Zoe")
    tap(zoe, "Sit down")
    tap(host, "Bring Zoe in")
    expect(zoe.get_by_text("You are in from the next round")).to_be_visible()
    tap(host, "Seat round 2")
    expect(zoe.locator("#your-place h2")).to_contain_text("Table")
    expect(tv.locator("#by-name")).to_be_visible()
    expect(tv.locator("#leaders")).to_be_hidden()
    tv.evaluate("for (const each of document.getAnimations()) each.currentTime += 12000")
    expect(tv.locator("#leaders")).to_be_visible()
    expect(tv.locator("#by-name")).to_be_hidden()

    announced = tables_on(host, 2)
    follow(host, "Correct an earlier round")
    host.locator("#round-1 > summary").tap()
    tap_link(host, host.locator("#round-1").get_by_role("button", name="Ben"))
    pencil[0]["Ben"] = 13
    expect(host.locator("#report")).to_be_visible()
    host.get_by_role("textbox", name="Ben").tap()
    tap_keys(host, 13)
    tap(host, "Send the scores")
    expect(tv.locator("#leaders [data-name=Ben] strong")).to_have_text("13")
    assert tables_on(host, 2) == announced

    own_server.kill()
    own_server.start()
    play_round(2)
    host.locator("#in-the-drive > summary").tap()
    host.locator("#find-in-driving").fill("we")
    expect(host.locator("#driving button:visible")).to_have_text(["Wes"])
    tap(host, re.compile("^Wes"))
    expect(button(host, "Wes", exact=True)).to_have_attribute("aria-pressed", "false")
    tap(host, "Seat round 3")
    play_round(3)
    tap(host, "Finish the drive")

    totals = drive_totals(pencil)
    assert [len(each) for each in pencil] == [23, 24, 23]
    assert len(set(companions)) == len(companions)
    for page in (host, ana, tv):
        expect(page.locator("#podium")).to_be_visible()
        assert leaders_on(page) == totals
    assert list(leaders_on(tv))[-1] == "Wes"
    follow(host, "Every round")
    with host.expect_download() as saving:
        host.get_by_role("link", name="Save as CSV").tap()
    rows = csv.DictReader(saving.value.path().read_text("utf-8-sig").splitlines())
    assert {row["player"]: int(row["points"]) for row in rows} == totals


def test_one_phone_runs_a_drive(at_home):
    page, pencil = at_home, []
    tap(page, "A drive")
    list_people(page, NAMES[:7])
    page.get_by_label("Winners move up").tap()
    tap(page, "Seat round 1")
    for number in (1, 2):
        tables = tables_on(page, number)
        pencil.append(parts := {name: len(name) + at for t in tables for at, name in enumerate(t)})
        for at in (1, 2):
            expect(page.locator("#next-round button")).to_be_disabled()
            tap(page, re.compile(f"^Table {at} "))
            report(page, parts)
        tap(page, re.compile("^Table 2 "))
        first, *others = tables[1]
        for name in others:
            expect(page.get_by_role("textbox", name=name)).to_have_value(str(parts[name]))
        parts[first] = 12
        tap_keys(page, 12)
        tap(page, "Send the scores")
        tap(page, f"Seat round {number + 1}")
    expect(page.locator("h1")).to_contain_text("round 3 of 5")
    follow(page, "Print a card for each player")
    expect(page.locator("[data-card]")).to_have_count(7 + 2)
    follow(page, "Back to the game")
    page.locator("#drive-length > summary").tap()
    tap(page, "End the drive now")
    expect(page.locator("#podium")).to_be_visible()
    assert leaders_on(page) == drive_totals(pencil)


def test_one_phone_moves_between_two_matches(at_home):
    page = at_home
    tap(page, "Tonk")
    list_people(page, NAMES[:8])
    pick_players(page, "Ana", "Cleo", "Eli", "Gus")
    tap(page, "Gus")
    expect(page.locator("h1")).to_contain_text("round 2 of 5")
    from_menu(page, "Start another game")
    tap(page, "Spoons")
    tap(page, "Start with 4 players")
    tap(page, "Hana")
    expect(page.locator("#last-entry")).to_contain_text("Hana")
    tap(page, "Tonk", exact=True)
    expect(page.locator("#last-entry")).to_have_text("Gus won round 1")
    tap(page, "All", exact=True)
    expect(page.locator("#room > *")).to_contain_text(["Tonk", "Spoons"])
