"""Moments, messages and the text size, as a phone meets them."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import follow, from_menu, open_as, open_total, tap, tap_keys
from tests.support.controls import FARKLE, lobby, playing
from tests.support.phone import mafia_table

RECORD_MOTION = """
  window.moved = new Set();
  addEventListener("animationstart", (event) => moved.add(event.animationName));
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...given) {
    moved.add("slide");
    return animate.apply(this, given);
  };
  new MutationObserver(() => moved.add("count"))
    .observe(document, { subtree: true, attributeFilter: ["data-counting-at"] });
"""
CARD = """(card) => {
  const { backgroundImage, outlineColor, color } = getComputedStyle(card);
  const emblem = getComputedStyle(card.querySelector("svg")).stroke;
  const box = card.getBoundingClientRect();
  return JSON.stringify([box, backgroundImage, outlineColor, color, emblem]);
}"""


def text_size(page):
    return page.evaluate("getComputedStyle(document.body).fontSize")


@pytest.mark.parametrize(
    ("entry", "fields", "then", "motion"),
    [
        ("bank", {"points": 500}, "Ana banked 500", {"count", "slide"}),
        ("farkle", {}, "Ana farkled", {"sting", "shake"}),
        ("bank", {"points": 10_000}, "First to 10,000", {"fall"}),
    ],
)
def test_a_moment_moves_unless_motion_is_reduced(server, new_phone, entry, fields, then, motion):
    host, lively, still = FARKLE(server.http), new_phone(), new_phone(reduced_motion="reduce")
    for page in (lively, still):
        page.add_init_script(RECORD_MOTION)
        open_as(page, server.site, host)
    host.act(entry, **fields)
    for page in (lively, still):
        expect(page.get_by_role("main")).to_contain_text(then)
    lively.wait_for_function("(all) => all.every((each) => moved.has(each))", arg=list(motion))
    assert still.evaluate("[...moved]") == []


def test_a_score_that_is_counting_up_holds_its_true_value_and_delays_no_tap(server, new_phone):
    host, page = FARKLE(server.http), new_phone(unhurried=False)
    open_as(page, server.site, host).evaluate("performance.now = () => 0")  # so it never ends
    host.act("bank", points=5000)
    expect(page.locator("#seat-1 [data-counting-at]")).to_contain_text("5,000")
    tap_keys(page, 1)
    expect(page.locator("#kept-tray [role=img]")).to_have_count(1)


def test_every_roles_card_looks_the_same_from_across_the_table(server, new_phone):
    _, phones = mafia_table(server.http, 8, jester=True)
    page, looks = new_phone(reduced_motion="reduce"), set()
    for phone in phones.values():
        open_as(page, server.site, phone).locator("[data-peek]").hover()
        page.mouse.down()
        looks.add(page.locator("#secret:visible").evaluate(CARD))
        page.mouse.up()
    assert len(looks) == 1


def test_a_refusal_shows_in_the_tray_covers_nothing_and_goes_with_the_next_success(
    server, new_phone
):
    open_total(page := open_as(new_phone(), server.site, FARKLE(server.http)))
    tap_keys(page, 5, 1)
    tap(page, "Bank")
    refusal = page.locator("#dock").get_by_role("alert")
    expect(refusal).to_contain_text("multiples of 50")
    felt, message, voice = (
        each.bounding_box() for each in (page.locator("#board"), refusal, page.locator("#voice"))
    )
    assert felt["y"] + felt["height"] <= message["y"] <= voice["y"] - message["height"]
    tap(page, "Farkle")
    expect(refusal).to_be_empty()


def test_the_text_size_is_each_devices_own_and_lasts(server, new_phone):
    host, page = FARKLE(server.http), new_phone()
    from_menu(open_as(page, server.site, host), "People and settings")
    page.get_by_label("Largest").check()
    follow(page, "Back to the game")
    expect(page.get_by_text("Ana’s turn, on 0")).to_be_in_viewport()
    assert (text_size(page), text_size(open_as(new_phone(), server.site, host))) == ("32px", "16px")


def test_enter_adds_a_name_and_leaves_the_box_ready_for_the_next(server, new_phone):
    page = open_as(new_phone(), server.site, lobby("farkle", players=1)(server.http))
    page.get_by_label("Names of people").tap()
    for name in ("Yan", "Zoe"):
        page.keyboard.type(name)
        page.keyboard.press("Enter")
        expect(page.locator("#seated")).to_contain_text(name)
    expect(page.locator("#seated b")).to_have_text(["Ana", "Yan", "Zoe"])


def test_speeds_erase_goes_back_to_the_top_cards(server, new_phone):
    page = open_as(new_phone(), server.site, playing("speed", players=2)(server.http))
    page.get_by_role("radio", name="Can we play?").check()
    tap_keys(page, "A", "K", "back", "Q", 5)
    boxes = [page.get_by_label(box, exact=True) for box in ("Top cards", "Both hands")]
    assert [box.input_value() for box in boxes] == ["A Q", "5"]


def test_tonk_is_corrected_on_its_own_card_keys(server, new_phone):
    knock = {"ending": "knock", "player": 1, "hands": {1: 5, 2: 9}}
    host = playing("tonk", ("round", knock), players=2, scoring="points")(server.http)
    from_menu(page := open_as(new_phone(), server.site, host), "The sheet")
    page.locator("[data-sheet] a").last.tap()
    page.get_by_label("Tap cards").check()
    tap_keys(page, "K", "Q")
    tap(page, "Score it")
    expect(page.locator("#notice")).to_contain_text("made a correction")
    assert host.match["scores"] == {"1": 20, "2": 0}


def test_text_shows_before_the_font_arrives(server, new_phone):
    (page := new_phone()).goto(server.site)
    assert page.evaluate("[...document.fonts].map((font) => font.display)") == ["swap", "swap"]
