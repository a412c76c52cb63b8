"""The server's word wins over a form's memory, and a draft lasts only for its own turn."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import answered, button, open_as, open_total, tap, tap_keys
from tests.support.phone import NAMES, Phone, ok


@pytest.fixture
def host(server):
    return Phone.host(server.http, NAMES[:4])


@pytest.fixture
def page(server, host, new_phone):
    return lambda path="": open_as(new_phone(), server.site, host, path)


def total(page):
    return page.get_by_label("The turn’s total")


def shows(page, text):
    expect(page.get_by_role("main")).to_contain_text(text)


def test_someone_who_was_tapped_away_and_says_they_are_here_plays(server, host, page, new_phone):
    host.submit("/setup", game="farkle")
    lobby, ben = page(), open_as(new_phone(), server.site, host.joined_by("Ben"))
    lobby.get_by_label("Ben is away").tap()
    tap(ben, "I am here")
    shows(ben, "You are in")
    expect(lobby.get_by_label("Ben is away")).not_to_be_checked()
    tap(lobby, "Start with 4 players")
    shows(lobby, "Ana’s turn")
    assert list(host.match["scores"]) == ["1", "2", "3", "4"]


def test_ticks_made_in_quick_succession_on_a_slow_line_all_count(host, page):
    host.submit("/setup", game="farkle")
    lobby = page()
    lobby.route("**/setup", lambda route: (lobby.wait_for_timeout(300), route.continue_()))
    for name in ("Ben", "Cleo", "Dev"):
        lobby.get_by_label(f"{name} is away").tap()
        lobby.wait_for_timeout(200)
    shows(lobby, "needs at least 2")
    assert [each["away"] for each in host.view["players"]] == [False, True, True, True]


def test_a_setting_follows_a_change_from_elsewhere_and_one_that_is_refused_goes_back(host, page):
    people = page("/people")
    with people.expect_response("**/settings"):
        people.get_by_label("Show odds").tap()
    ok(host.api("PATCH", hints=False, name="Crew"))
    expect(people.get_by_role("heading", level=1)).to_have_text("Crew")
    expect(people.get_by_label("Show odds")).not_to_be_checked()
    people.get_by_label("The table’s name").fill("x" * 41)
    people.get_by_label("Show odds").tap()
    expect(people.get_by_role("alert")).to_contain_text("room for 40")
    expect(people.get_by_label("Show odds")).not_to_be_checked()


def test_a_ticked_winner_outlasts_a_redraw_but_not_the_step(host, page):
    host.start("scoresheet")
    sheet = page()
    sheet.get_by_role("radio", name="Just who won").check()
    sheet.get_by_role("checkbox", name="Ben").check()
    ok(host.api("PATCH", "/players/1", name="Anna"))
    shows(sheet, "Anna")
    expect(sheet.get_by_role("checkbox", name="Ben")).to_be_checked()
    host.act("round", scores=dict.fromkeys(range(1, 5), 1))
    expect(sheet.get_by_role("checkbox", name="Ben")).not_to_be_checked()


@pytest.mark.parametrize("then", ["another phone", "the dice pad", "nothing"])
def test_a_refused_total_is_never_the_start_of_the_next(host, page, then):
    host.start("farkle", opening=550)
    open_total(farkle := page())
    tap_keys(farkle, 5, "00")
    tap(farkle, "Bank")
    expect(farkle.get_by_role("alert")).to_contain_text("A first bank needs 550")
    expect(total(farkle)).to_have_value("500")
    if then == "another phone":
        host.act("farkle")
    elif then == "the dice pad":
        farkle.locator("label[for=tab-1]").tap()
        tap(farkle, "Farkle")
        open_total(farkle)
    if then != "nothing":
        shows(farkle, "Ben’s turn")
        expect(total(farkle)).to_have_value("")
    tap_keys(farkle, 6, "00")
    tap(farkle, "Bank")
    shows(farkle, "banked 600")


@pytest.mark.parametrize("is_sent", [False, True])
def test_a_total_starts_on_what_has_been_kept(host, page, is_sent):
    host.start("farkle")
    tap_keys(farkle := page(), 1, 1, 1)
    if is_sent:
        tap(farkle, "Roll 3 more")
        answered(farkle)
    open_total(farkle)
    expect(total(farkle)).to_have_value("1000")
    tap_keys(farkle, "+100")
    tap(farkle, "Bank")
    shows(farkle, "Ana banked 1,100")
    expect(total(farkle)).to_have_value("")
    expect(farkle.get_by_role("alert")).to_have_text("")


def test_a_typed_round_outlasts_a_correction_from_another_phone(host, page):
    host.start("scoresheet")
    host.act("round", scores=dict.fromkeys(range(1, 5), 1))
    tap_keys(sheet := page(), 4, "next", 5, "next", 6, "next", 7)
    host.act("amend", entry=1, action={"type": "round", "scores": dict.fromkeys(range(1, 5), 10)})
    shows(sheet, "made a correction")
    tap(sheet, "Score round 2")
    shows(sheet, "Round 2: Ana 4")
    assert list(host.match["scores"].values()) == [14, 15, 16, 17]


def test_a_draft_that_another_key_drops_is_named(host, page):
    host.start("farkle")
    host.act("bank", points=500)
    open_total(farkle := page())
    tap_keys(farkle, 3, "00")
    tap(farkle, "Undo")
    expect(farkle.get_by_role("alert")).to_contain_text("without “300”")
    expect(total(farkle)).to_have_value("")


def test_a_role_being_made_up_outlasts_other_keys_and_the_lesson_and_is_dealt(host, page):
    host.submit("/setup", game="mafia")
    lobby = page()
    for fold in ("More roles", "Make up a role", "House rules"):
        lobby.get_by_text(fold).first.tap()
    lobby.get_by_label("Its name").fill("Cupid")
    lobby.get_by_label("It wakes at night").check()
    button(lobby, "Standard rules", exact=True).tap()
    answered(lobby)
    lobby.get_by_role("link", name="Rules").tap()
    lobby.get_by_role("link", name="Back to the game").tap()
    expect(lobby.get_by_label("Its name")).to_have_value("Cupid")
    tap(lobby, "Deal roles")
    shows(lobby, "Hand it to Ana")
    assert host.match["options"]["own_roles"][0]["wakes"]
