"""Our own keys and a real keyboard, with and without a connection."""

import json
from itertools import combinations
from math import dist

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    answered,
    code_on,
    from_menu,
    open_as,
    open_total,
    qr_code,
    scan,
    stop_match,
    tap,
    tap_cards,
    tap_keys,
)
from tests.support.controls import do, lobby, playing
from tests.support.phone import NAMES, Phone


def test_tapped_dice_and_the_running_total_show_with_no_connection(server, new_phone):
    host = playing("farkle", three_ones=300)(server.http)
    page = open_as(new_phone(), server.site, host)
    page.context.set_offline(True)
    for key, total in ((1, "100"), (1, "200"), (1, "300"), (2, "0"), ("back", "300")):
        tap_keys(page, key)
        assert page.locator("#turn-total > [data-total-of]").inner_text() == total
    assert page.locator("#kept-tray [role=img]").count() == 3
    tap(page, "Roll the rest")
    tap_keys(page, 5)
    assert page.locator("#dice [data-usual]").inner_text().split() == ["Bank", "350"]
    tap(page, "Bank")
    assert page.locator("#turn-total > [data-total-of]").inner_text() == "0"
    page.context.set_offline(False)
    expect(page.locator("#last-entry")).to_contain_text("Ana banked 350")


def test_a_total_is_built_on_our_own_pad(server, new_phone):
    page = open_as(new_phone(), server.site, playing("farkle")(server.http))
    open_total(page)
    total = page.get_by_label("The turn’s total")
    total.tap()
    expect(total).to_have_attribute("inputmode", "none")
    tap_keys(page, 1, 3, "back", 2, "00", "+50")
    tap(page, "Bank")
    expect(page.locator("#last-entry")).to_contain_text("Ana banked 1,250")
    page.reload()
    expect(total).to_be_visible()
    expect(total).to_have_value("")


def test_all_five_tonk_cards_show_with_their_total_offline(server, new_phone):
    host = playing("tonk", players=4, scoring="points")(server.http)
    page = open_as(new_phone(viewport={"width": 320, "height": 568}), server.site, host)
    page.context.set_offline(True)
    page.get_by_label("Tap cards").check()
    tap_keys(page, "K", 10, 10, "A", 7)
    slot = page.locator("[data-slot]").first
    expect(slot.locator("strong")).to_have_text("38")
    boxes = [card.bounding_box() for card in slot.get_by_role("img").all()]
    assert [box["width"] > 20 for box in boxes] == [True] * 5
    assert boxes[-1]["x"] + boxes[-1]["width"] <= slot.locator("strong").bounding_box()["x"]


def test_what_was_tapped_outlasts_a_reload_and_the_rules_but_not_the_turn(server, new_phone):
    host = playing("pusoy-dos")(server.http)
    page = open_as(new_phone(), server.site, host)
    page.get_by_role("radio", name="Each play").check()
    tap_cards(page, "3C", "3H")
    page.reload()
    expect(page.locator("#cards-tray [role=img]")).to_have_count(2)
    from_menu(page, "The sheet")
    page.get_by_role("link", name="Check a hand").tap()
    page.get_by_role("heading", name="check").wait_for()
    page.get_by_role("link", name="Back to the game").tap()
    expect(page.get_by_role("img", name="3♥")).to_be_visible()
    page.get_by_role("link", name="Rules").tap()
    page.get_by_text("Set up, for 3").wait_for()
    host.act("play", cards="3c")
    page.go_back()
    expect(page.locator("#last-entry")).to_contain_text("Ana played")
    expect(page.get_by_label("Cards played")).to_have_value("")


def test_a_night_pick_is_never_stored(server, new_phone):
    host = Phone.host(server.http, NAMES[:5]).sit("Ana")
    host.start("mafia", facilitator="app")
    host.act("advance")
    page = open_as(new_phone(), server.site, host)
    page.get_by_role("radio", name="Cleo").check()
    page.reload()
    assert "target" not in page.evaluate("JSON.stringify([sessionStorage, localStorage])")


def test_the_lobby_keeps_typing_over_a_visit_to_the_lesson(server, new_phone):
    page = open_as(new_phone(), server.site, lobby("farkle")(server.http))
    page.get_by_label("Names of people").fill("Zoe")
    page.locator("#house-rules summary").tap()
    page.get_by_label("Who starts").select_option("Cleo")
    page.get_by_label("Play to 10,000").fill("4000")
    page.get_by_role("link", name="Rules").tap()
    page.get_by_role("link", name="Back to the game").tap()
    expect(page.locator("#house-rules summary")).to_contain_text("4,000")
    expect(page.get_by_label("Who starts")).to_have_value("3")
    expect(page.get_by_label("Names of people")).to_have_value("Zoe")


@pytest.mark.parametrize(
    ("game", "tab", "keys", "entry"),
    [
        ("farkle", 1, "1 2 Backspace 5 Enter", "Ana banked 150"),
        ("farkle", 1, "f Enter", "Ana farkled"),
        ("farkle", 2, "3 5 0 Enter", "Ana banked 350"),
        ("beetle", None, "1", "Ana drew a body"),
        ("ship-captain-crew", 1, "1 1", "Ana scored 11"),
        ("ship-captain-crew", 1, "1 2 Enter", "Ana scored 12"),
        ("ship-captain-crew", 1, "0 Enter", "Ana sank"),
        ("ship-captain-crew", 2, "6 5 1 1 2", "ship and captain"),
        ("poker-dice", 1, "4 4 4 2 2", "a full house"),
        ("spoons", None, "c l e o Enter", "Cleo missed"),
        ("tonk", 1, "b Enter", "Ben won round 1"),
        ("pusoy-dos", 2, "3 c Space 3 h Enter", "Ana played 3♣ 3♥"),
        ("i-doubt-it", 2, "1", "Ana played one ace"),
    ],
)
def test_a_real_keyboard_works_on_every_pad(server, new_phone, game, tab, keys, entry):
    host = playing(game)(server.http)
    page = open_as(new_phone(is_mobile=False, unhurried=False), server.site, host)
    if tab:
        page.locator(f"#tab-{tab}").evaluate("tab => tab.click()")
    for key in keys.split():
        page.keyboard.press(key)
    expect(page.locator("#last-entry")).to_contain_text(entry)
    answered(page)
    assert len(host.match["log"]) == 1


def test_a_slow_typist_gets_the_whole_number(server, new_phone):
    host = playing("ship-captain-crew")(server.http)
    page = open_as(new_phone(is_mobile=False), server.site, host)
    for key in ("1", "2", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#last-entry")).to_contain_text("Ana scored 12")
    answered(page)
    assert len(host.match["log"]) == 1


def test_nobody_is_named_while_entries_wait_for_a_connection(server, new_phone):
    page = open_as(new_phone(), server.site, playing("farkle")(server.http))
    page.context.set_offline(True)
    tap(page, "Farkle")
    expect(page.locator("#connection")).to_contain_text("in turn")
    assert "Ana" not in page.locator("#now").inner_text()
    page.context.set_offline(False)
    expect(page.get_by_text("Ben’s turn", exact=True)).to_be_visible()


def test_tonks_keys_go_to_whoever_knocked_also_after_a_reload(server, new_phone):
    page = open_as(new_phone(), server.site, playing("tonk", scoring="points")(server.http))
    page.get_by_label("Ben ended the round").check()
    page.get_by_label("Tap cards").check()
    tap_keys(page, 5)
    page.reload()
    tap_keys(page, "K")
    expect(page.get_by_role("textbox", name="Ben’s hand")).to_have_value("5 K")


def test_speeds_keys_move_on_after_the_two_top_cards(server, new_phone):
    page = open_as(new_phone(), server.site, playing("speed", players=2)(server.http))
    page.get_by_role("radio", name="Can we play?").check()
    tap_keys(page, "A", "K", 5, "Q")
    expect(page.locator("#now [role=status]")).to_contain_text("Q")


def test_a_cell_is_corrected_in_place_while_another_phone_watches_the_sheet(server, new_phone):
    host = playing("farkle", ("bank", {"points": 500}))(server.http)
    page, watcher = open_as(new_phone(), server.site, host), new_phone()
    open_as(watcher, server.site, host.stranger(), "/sheet")
    from_menu(page, "The sheet")
    page.get_by_role("link", name="500", exact=True).tap()
    page.get_by_text("Strike it out").wait_for()
    host.act("bank", points=300)
    tap_keys(page, 5, 5, 0)
    tap(page, "Bank")
    expect(watcher.locator("[data-sheet] tfoot td")).to_have_text(["550", "300", "0"])


def test_finishing_and_throwing_away_can_both_be_undone(server, new_phone):
    host = playing("farkle", ("bank", {"points": 500}))(server.http)
    page = open_as(new_phone(), server.site, host)
    for item, result in (("Finish it now", "Ana wins"), ("Throw it away", "Match discarded")):
        stop_match(page, item)
        expect(page.locator("#winner")).to_contain_text(result)
        tap(page, "Undo")


@pytest.mark.parametrize(
    ("game", "path", "is_open"),
    [("farkle", "", False), ("farkle", "/screen", True), ("mafia", "", True)],
)
def test_the_lobbys_code_shows_when_asked_and_at_once_on_a_tv_and_in_mafia(
    server, new_phone, game, path, is_open
):
    host = lobby(game)(server.http)
    page = open_as(new_phone(), server.site, host, path)
    assert qr_code(page).is_visible() == is_open
    assert scan(page).endswith(host.code)


def test_only_a_laptop_offers_to_be_scanned_and_to_be_the_scoreboard(server, new_phone):
    size = {"width": 1366, "height": 768}
    laptop, phone = new_phone(viewport=size, is_mobile=False, has_touch=False), new_phone()
    laptop.goto(server.site)
    phone.goto(scan(laptop))
    expect(phone.get_by_text("Scan to host")).to_be_hidden()
    tap(phone, "Beetle")
    laptop.get_by_role("link", name="Use this as the scoreboard").click()
    laptop.get_by_label("type the code").fill(code_on(phone))
    laptop.keyboard.press("Enter")
    expect(laptop.locator("h1")).to_have_text("Beetle")


def test_fifteen_colours_are_told_apart(server, new_phone):
    """25 apart in CIELAB is ten times the least difference that an eye can see."""
    host = Phone.host(server.http, [f"Player {number}" for number in range(15)])
    page = open_as(new_phone(), server.site, host)
    colours = page.locator("#seated [data-initials]").evaluate_all("""faces => faces.map((face) => {
      face.style.color = `lab(from ${getComputedStyle(face, "::before").backgroundColor} l a b)`;
      return getComputedStyle(face).color.match(/-?[\\d.]+/g).map(Number);
    })""")
    assert len(colours) == 15
    assert min(dist(*pair) for pair in combinations(colours, 2)) > 25


def test_an_entry_restyles_little_of_the_screen(server, browser, new_phone):
    """In Chromium, a `*` or a tag to the right of a :has() or of a flag restyles far too much."""
    host = playing("farkle", players=8)(server.http)
    page = open_as(new_phone(), server.site, host)
    page.wait_for_timeout(500)
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    page.locator(do("farkle")).evaluate("button => button.click()")
    expect(page.locator("main")).to_contain_text("Ben’s turn")
    page.wait_for_timeout(200)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    assert 0 < max(event.get("args", {}).get("elementCount", 0) for event in events) < 150
