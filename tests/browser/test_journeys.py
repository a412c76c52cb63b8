"""Journeys that begin at Home, and use only what a person can see and press."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    code_on,
    follow,
    from_menu,
    join_by_code,
    peek,
    scan,
    stop_match,
    tap,
    tap_keys,
)


@pytest.fixture
def lobby(server, new_phone):
    def of(game, names="", players=None):
        (host := new_phone(reduced_motion="reduce")).goto(server.site)
        if players:
            with host.expect_response("**/?*"):
                host.get_by_label("Number of players").select_option(players)
            host.wait_for_url("**players=*")
        tap(host, game)
        if names:
            host.get_by_label("Names of people").fill(names)
            tap(host, "Add", exact=True)
        return host

    return of


def shows(page, text):
    expect(page.get_by_role("main")).to_contain_text(text)


def sit_down(page, name):
    page.get_by_label("Your name").fill(name)
    tap(page, "Sit down")
    return page


def test_a_mistyped_code_and_a_dead_link_both_lead_on_to_a_seat(server, lobby, new_phone):
    host = lobby("Farkle")
    ben = join_by_code(new_phone(), server.site, "222 222")
    expect(ben.get_by_role("alert")).to_contain_text("There is no table 222222")
    ben.goto(f"{server.site}/t/222222")
    follow(ben, "Join a table")
    ben.get_by_label("Type the table’s code").fill(code_on(host))
    tap(ben, "Join")
    shows(sit_down(ben, "Ben"), "You are in")
    shows(host, "Ben")


def test_a_player_shows_their_own_code_and_the_host_seats_them(server, lobby, new_phone):
    host, zoe = lobby("Farkle", "Ana"), new_phone()
    zoe.goto(server.site)
    follow(zoe, "Join")
    follow(zoe, "Show my own code")
    zoe.get_by_label("Your name").fill("Zoe")
    zoe.get_by_role("button").tap()
    host.goto(scan(zoe))
    tap(host, "Seat them")
    shows(zoe, "You are in")


def test_a_laptop_becomes_the_scoreboard(server, lobby, new_phone):
    host = lobby("Farkle", "Ana, Ben")
    laptop = new_phone(viewport={"width": 1280, "height": 800}, is_mobile=False, has_touch=False)
    laptop.goto(server.site)
    laptop.get_by_role("link", name="Use this as the scoreboard").click()
    laptop.get_by_role("textbox").fill(code_on(host))
    laptop.get_by_role("button", name="Show the scores").click()
    shows(laptop, "Scan to join")


def test_mafia_to_its_winners_with_everyone_typing_the_code(server, lobby, new_phone):
    host = lobby("Mafia")
    phones = {
        name: sit_down(join_by_code(new_phone(), server.site, code_on(host)), name)
        for name in ("Ana", "Ben", "Cleo", "Dev")
    }
    tap(host, "Deal roles to 4 players")
    [mafia] = [name for name, page in phones.items() if "pick a victim" in peek(page)]
    for key in ("Begin", "Nobody", "Nobody", "Nobody", "Dawn", mafia):
        tap(host, key)
    for page in (host, *phones.values()):
        shows(page, "The town wins")


def test_the_standings_and_a_past_match_are_reached_from_home(server, lobby):
    host = lobby("Farkle", "Ana, Ben")
    tap(host, "Start")
    tap_keys(host, 1, 1, 1)
    tap(host, "Bank")
    stop_match(host, "Finish it now")
    shows(host, "Ana wins")
    from_menu(host, "Home")
    follow(host, "Standings")
    expect(host.get_by_role("link", name="Ana won")).to_contain_text("1 of 1")
    follow(host, "Ana wins")
    shows(host, "Best turn Ana · 1,000 points")


def test_how_to_play_is_for_the_number_that_was_picked(lobby):
    host = lobby("Spoons", players="6 players")
    follow(host, "Rules")
    shows(host, "Put 5 spoons")


@pytest.mark.parametrize("key", ["Add", "Start"])
def test_the_host_ticks_the_names_in_a_list_that_could_be_read_two_ways(at_home, key):
    tap(host := at_home, "Farkle")
    host.get_by_label("Names of people").fill("Games night\nAna?\nBen\nCleo")
    tap(host, key)
    expect(host.get_by_role("checkbox", name="Ben")).to_be_checked()
    host.get_by_role("checkbox", name="Ana?").check()
    tap(host, "Add those ticked")
    expect(host.get_by_label("Names of people")).to_have_value("")
    tap(host, "Start with 3 players")
    shows(host, "Ana?’s turn")
