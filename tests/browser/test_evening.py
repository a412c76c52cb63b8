"""Each game without secrets, from Home to its winner, with a second phone following."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    answered,
    button,
    code_on,
    follow,
    from_menu,
    join_by_code,
    open_as,
    open_total,
    scan,
    stop_match,
    tap,
    tap_cards,
    tap_keys,
)
from tests.support.phone import Phone
from tests.support.pocket import PocketPage


@pytest.fixture
def begin(at_home, new_phone):
    """Ana hosts without sitting down, and Ben types the code. In a pocket, there is one phone."""

    def set_up(game, names="Ana, Ben", **rules):
        host = ben = at_home
        tap(host, game)
        host.get_by_label("Names of people").fill(names)
        tap(host, "Add")
        if not isinstance(host, PocketPage):
            assert not host.evaluate("isSecureContext")
            ben = join_by_code(new_phone(), host.url.partition("/t/")[0], code_on(host))
            tap(ben, "Ben")
            expect(ben.get_by_text("You are in")).to_be_visible()
        if rules:
            host.locator("#house-rules summary").tap()
        for name, value in rules.items():
            field = host.locator(f"[name={name}]").first
            if value is True:
                field.check()
            elif isinstance(value, str):
                host.locator(f"[name={name}][value={value}]").check()
            else:
                field.fill(str(value))
        tap(host, "Start")
        for page in (host, ben):
            page.locator("#pad").wait_for()
        return host, ben

    return set_up


def both_show(pages, text):
    for page in pages:
        expect(page.locator("main")).to_contain_text(text)


def choose_tab(page, name):
    page.get_by_role("radio", name=name).check()


def test_farkle_then_a_rematch_then_another_game(begin):
    host, ben = pages = begin("Farkle")
    tap_keys(host, 1, 1, 1, 2)
    both_show([host], "The 2 does not score")
    tap_keys(host, "back")
    tap(host, "Roll 3 more")
    tap_keys(host, 5, 5, 5)
    both_show([host], "1,000 + 500 for three 5s. Hot dice!")
    tap(host, "Bank 1,500")
    both_show([host], "Ben’s turn")
    both_show([ben], "Ben’s turn" if ben is host else "Your turn")
    tap_keys(ben, 1, 5, 2, 3, 3, 6)
    tap(ben, "whole roll")
    tap(ben, "1 100")
    both_show(pages, "Ben kept 1 for 100")
    tap(ben, "Farkle")
    both_show(pages, "Ben farkled, losing 100")
    open_total(host)
    host.get_by_label("The turn’s total").fill("8 510")
    tap(host, "Bank")
    expect(host.get_by_role("alert")).to_contain_text("multiples of 50")
    expect(host.get_by_label("The turn’s total")).to_have_value("8 510")
    host.get_by_label("The turn’s total").fill("8.500")
    host.keyboard.press("Enter")
    both_show(pages, "Ana wins")
    tap(host, "Rematch")
    both_show([host], "Ben’s turn")
    stop_match(host, "Finish it now")
    follow(host, "Another game")
    tap(host, "Beetle")
    tap(host, "Start with 2 players")
    both_show(pages, "0 of 13")


def test_beetle(begin):
    host, ben = pages = begin("Beetle")
    tap(host, "Leg")
    both_show(pages, "Ana’s 3 drew nothing: the body comes first")
    for part in ["Body", "Head", *["Leg"] * 6, "Eye", "Eye", "Antenna", "Antenna"]:
        tap(host, part)
        tap(host, "Tail")
    both_show(pages, "12 of 13")
    expect(ben.locator("#scores > li > svg").nth(1)).to_have_accessible_name("needs 1 tail")
    expect(ben.locator("[data-draws]")).to_have_text("Tail")
    tap(host, "Tail")
    both_show(pages, "Ben wins")


def test_spoons(begin):
    host, ben = pages = begin("Spoons", "Ana; Ben; Cleo")
    for _ in range(5):
        tap(host, "Cleo")
    both_show(pages, "Cleo is out, so take one away")
    for _ in range(5):
        tap(ben, "Ana")
    both_show(pages, "Ben wins")


def test_tonk(begin):
    host, ben = pages = begin("Tonk", rounds=2)
    expect(ben.get_by_role("heading", level=1)).to_contain_text("round 1 of 2")
    choose_tab(host, "Enter the hands")
    choose_tab(host, "Ana ended")
    host.get_by_label("Ana’s hand", exact=True).fill("7")
    tap(host, "Score it")
    expect(host.get_by_role("alert")).to_contain_text("Enter the hand for Ben")
    host.get_by_label("Ben’s hand", exact=True).tap()
    host.get_by_label("Tap cards").check()
    tap_keys(host, "A", 2, 3)
    tap(host, "Score it")
    both_show(pages, "Ana knocked with 7 and was caught. Ben won with 6")
    expect(host.get_by_label("Ana’s hand", exact=True)).to_have_value("")
    choose_tab(ben, "Tap the winner")
    tap(ben, "Ben")
    both_show(pages, "Ben wins")


def test_ship_captain_crew(begin):
    host, ben = pages = begin("Ship, Captain")
    choose_tab(host, "Each roll")
    tap_keys(host, 6, 4, 3, 3, 1, 5, 4, 2, 6)
    expect(ben.get_by_role("img", name="Ship, captain and crew aboard")).to_be_visible()
    tap(host, "Stand on 8")
    both_show(pages, "8 to beat")
    choose_tab(ben, "Just the cargo")
    tap(ben, re.compile("^8"))
    both_show(pages, "Ana and Ben are tied, and roll off")
    tap(ben, "Sunk")
    tap(ben, re.compile("^3"))
    both_show(pages, "Ben wins")


def test_poker_dice(begin):
    host, ben = pages = begin("Poker Dice")
    choose_tab(host, "Each roll")
    tap_keys(host, 4, 4, 1, 2, 6)
    for held in (1, 2):
        button(host, "Hold the 4").first.tap()
        expect(button(host, "4, held")).to_have_count(held)
    tap_keys(host, 4, 2, 2)
    tap(host, "Stand")
    both_show(pages, "To beat: a full house, 4s over 2s")
    choose_tab(ben, "Final five")
    tap_keys(ben, 1, 2, 3, 4, 5)
    both_show(pages, "Full house ranks above high card")
    both_show(pages, "Ana wins")


def test_pusoy_dos(begin):
    host, ben = pages = begin("Pusoy Dos")
    both_show(pages, "The opening lead must hold the 3♣")
    for page in pages:
        choose_tab(page, "Each play")
    tap_cards(host, "3C", "4C", "5C", "6C", "7D")
    tap(host, "Play for Ana")
    both_show(pages, "Beat a straight")
    tap_cards(ben, "3C")
    both_show([ben], "3♣ was already played")
    tap_keys(ben, "back")
    tap_cards(ben, "2D")
    both_show([ben], "1 of 5 cards so far")
    tap(ben, "Let it stand")
    both_show(pages, "Ben played 2♦ (let stand)")
    tap(host, "Pass")
    both_show(pages, "Ben may lead anything")
    ben.get_by_label("Cards played").fill("kc ks kh 8c 8s")
    ben.keyboard.press("Enter")
    both_show(pages, "Beat a full house of kings")
    choose_tab(ben, "Tap the winner")
    tap(ben, "Ben", exact=True)
    both_show(pages, "Ben wins")


def test_i_doubt_it(begin):
    host, ben = pages = begin("I Doubt It", "Ana, Ben, Cleo", variant="loose")
    choose_tab(host, "Each play")
    for leader in ("Cleo", "Ana"):
        host.get_by_text("Someone else starts?").tap()
        tap(host, leader, exact=True)
        both_show(pages, f"{leader}’s turn")
    tap(host, "2 cards")
    both_show(pages, "Aces or 2s")
    choose_tab(ben, "I doubt it!")
    choose_tab(ben, "Ben")
    tap(ben, "It was a lie")
    both_show(pages, "Any rank")
    ben.get_by_role("radio", name="Q").check()
    ben.get_by_text("Five or more cards").tap()
    tap_keys(ben, 1, 7)
    tap(ben, "Enter", exact=True)
    both_show(pages, "Ben has no cards left")
    tap(host, "Nobody doubts it")
    both_show(pages, "Ben wins")


def test_speed(begin):
    host, ben = pages = begin("Speed", wins=2, jokers=True)
    both_show(pages, "21 cards each")
    tap(host, "Count us in")
    expect(button(host, "Go!")).to_be_visible()
    choose_tab(ben, "Can we play?")
    tap_keys(ben, "K", 7)
    ben.get_by_label("Both hands", exact=True).tap()
    tap_keys(ben, 3, "A")
    both_show([ben], "A goes on K")
    choose_tab(host, "Who won?")
    tap(host, "Ana")
    tap(host, "Ana")
    both_show(pages, "Ana wins")


def test_any_other_game(begin):
    host, ben = pages = begin("Any other game")
    tap_keys(host, 1, 2, "next", 7)
    tap(host, "Score round 1")
    both_show(pages, "Round 1: Ana 12")
    stop_match(ben, "Finish it now")
    both_show(pages, "Ana wins")


def test_the_checker_needs_no_table_and_survives_a_reload(server, new_phone):
    page = new_phone()
    page.goto(server.site)
    for link in ("Check a hand", "Pusoy Dos"):
        page.get_by_role("link", name=link).tap()
    tap_cards(page, "2H")
    page.get_by_label("On the table, typed").fill("three of diamonds")
    both_show([page], "Singles go by suit first, and ♦ beats ♥.")
    page.reload()
    page.locator("#house-rules summary").tap()
    tap(page, "Traditional")
    both_show([page], "Yes, it beats it")


@pytest.mark.parametrize("at_home", ["server"], indirect=True)
def test_rescanning_and_the_home_page_lead_back_to_the_seat(begin, server):
    host, ben = begin("Farkle")
    ben.goto(server.site)
    ben.get_by_role("link", name="Resume Farkle").tap()
    expect(ben.locator("#you")).to_have_attribute("data-player", "2")
    from_menu(host, "People and settings")
    ben.goto(scan(host))
    expect(button(ben, "Farkle")).to_be_visible()
    host.go_back()
    tap(ben, "Farkle")
    both_show([host], "Ana farkled")


def test_the_host_can_change_who_plays_next(server, new_phone):
    table = Phone.host(server.http)
    table.submit("/setup", game="speed")
    host = open_as(new_phone(), server.site, table)
    ben = open_as(new_phone(), server.site, table.joined_by("Ben"))
    both_show([host], "Next up: Ana and Ben")
    host.get_by_label("Ana plays").tap()
    both_show([ben], "You are sitting this one out")
    answered(host)
    host.get_by_label("Cleo plays").tap()
    tap(host, "Start with 2 players")
    host.locator("#pad").wait_for()
    assert table.playing == [1, 3]


def test_back_and_reload_work_on_a_page_that_answered_a_form(server, new_phone):
    table = Phone.host(server.http)
    table.start("farkle")
    table.act("bank", points=500)
    page = open_as(new_phone(), server.site, table, "/matches/1/entries/1")
    for points in ("510", "550"):
        page.locator("#points").fill(points)
        tap(page, "Bank")
        page.wait_for_load_state()
    both_show([page], "Ana banked 550")
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Correct it")
    open_as(page, server.site, table, "/people").locator("#person-2 > summary").tap()
    tap(page, "Show a pass")
    both_show([page], "Only for Ben")
    page.wait_for_url("**/people")
    page.reload()
    both_show([page], "Seats, clockwise")


def test_presets_and_the_shelfs_filters(server, new_phone):
    page = new_phone()
    page.goto(server.site)
    page.get_by_label("Number of players").select_option("14+ players")
    expect(page.locator("#shelf [name=game]")).to_have_count(6)
    page.get_by_label("Find a game").fill("zilch")
    tap(page, "Find")
    expect(page.locator("#shelf [name=game]")).to_have_count(1)
    tap(page, "Farkle")
    page.locator("#house-rules summary").tap()
    page.locator("[name=opening]").fill("300")
    tap(page, "Boxed game")
    expect(page.locator("[name=opening]")).to_have_value("500")
    expect(page.locator("[name=final_round]").first).to_be_checked()
    page.locator("[name=target]").fill("100")
    page.keyboard.press("Tab")
    expect(page.get_by_role("alert")).to_contain_text("cannot be more than")


def test_a_scoresheet_works_with_scripts_off(server, new_phone):
    page = new_phone(java_script_enabled=False)
    page.goto(server.site)
    tap(page, "Farkle")
    page.get_by_label("Names of people").fill("Ana\nBen")
    tap(page, "Start")
    tap_keys(page, 1, 5, 5, "back")
    tap(page, "Bank 150")
    open_total(page)
    page.get_by_label("The turn’s total").fill("10,000")
    tap(page, "Bank")
    both_show([page], "Ben wins")
    tap(page, "Undo")
    both_show([page], "Ben’s turn")
