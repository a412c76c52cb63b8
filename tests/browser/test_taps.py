"""A tap means what the person saw. These phones have a true clock."""

import re
import sqlite3
import time
from contextlib import closing
from itertools import product
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import browser as phones
from tests.support.browser import answered, open_as, tap
from tests.support.controls import A_CLAIM, CONTROLS, FARKLE, WON, Control, do, playing
from tests.support.depth import sample
from tests.support.phone import Phone, ok

GAPS_MS, ROUND_TRIPS_MS = (60, 200, 350), (0, 240)
TEMPLATES = Path(__file__).parents[2] / "templates"
# On a mobile, a loading page is zoomed out for a moment, and DevTools misplaces its touches.
TRUE_TO_A_THUMB = {"unhurried": False, "is_mobile": False}


class Thumb:
    """Its touches carry their own times, so a busy machine cannot stretch the gap."""

    def __init__(self, page):
        self.page, self.posts = page, []
        self.devtools = page.context.new_cdp_session(page)
        self.devtools.send("Network.enable")
        page.on("request", lambda sent: sent.method == "POST" and self.posts.append(sent))

    def slow_down(self, round_trip_ms):
        speeds = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        self.devtools.send("Network.emulateNetworkConditions", speeds | {"latency": round_trip_ms})

    def get_ready(self, server, control):
        self.slow_down(0)
        self.phone = control.given(server.http)
        open_as(self.page, server.site, self.phone, control.path)
        if control.first:
            time.sleep(0.3)  # the last page's last tap still guards its spot
        for selector in control.first:
            self.page.locator(selector).evaluate("control => control.click()")
        for selector, text in control.typed.items():
            field = self.page.locator(selector)
            (field.select_option if "select" in selector else field.fill)(text)
        self.page.locator("html:not([data-unchecked])").wait_for()
        self.posts.clear()

    def aim_at(self, selector):
        control = self.page.locator(selector)
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def tap(self, *points, gap_ms):
        start = time.time()
        for number, point in enumerate(points):
            due = start + number * gap_ms / 1000
            time.sleep(max(due - time.time(), 0))
            self.touch(point, at=due)

    def touch(self, point, *, at):
        for kind, touches in (("touchStart", [point]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": touches, "timestamp": at}
            self.devtools.send("Input.dispatchTouchEvent", touch)


@pytest.fixture(scope="module")
def browser(playwright, chromium):
    """With RenderDocument, DevTools may wait for ever on a touch that lands as the page changes."""
    # This replaces Playwright's own list, from which the other two come.
    features = "--disable-features=RenderDocument,PaintHolding,HttpsUpgrades"
    with closing(phones.launch(playwright, chromium, features)) as launched:
        yield launched


@pytest.fixture(scope="module")
def thumbs(browser):
    """One for each gap on each connection, so that they can wait together."""
    pages = [
        phones.new_phone(browser, **TRUE_TO_A_THUMB, reduced_motion="reduce") for _ in range(6)
    ]
    yield [Thumb(page) for page in pages]
    for page in pages:
        page.context.close()


@pytest.fixture
def thumb(new_phone):
    return Thumb(new_phone(**TRUE_TO_A_THUMB))


def changes_to(server, phone):
    with closing(sqlite3.connect(server.data / "companion.db")) as database:
        return database.execute(
            "SELECT version FROM tables WHERE code = ?", [phone.code]
        ).fetchone()[0]


def effects_of_two_taps(server, thumbs, control, cases):
    """For each case: the forms sent, the changes stored, and the dice or cards left tapped."""
    before = []
    for thumb in thumbs:
        thumb.get_ready(server, control)
        before.append(changes_to(server, thumb.phone))
    time.sleep(0.5)  # getting ready took taps too
    for thumb, (gap_ms, round_trip_ms) in zip(thumbs, cases, strict=True):
        point = thumb.aim_at(control.selector)
        thumb.slow_down(round_trip_ms)
        thumb.tap(point, point, gap_ms=gap_ms)
    effects = {}
    for thumb, case, earlier in zip(thumbs, cases, before, strict=True):
        answered(thumb.page)
        for post in thumb.posts:
            post.response()  # waits, and the server answers only once it has stored the change
        drafts = [each.input_value() for each in thumb.page.locator("[data-draft]").all()]
        effects[case] = (
            len(thumb.posts),
            changes_to(server, thumb.phone) - earlier,
            "".join(drafts),
        )
    return effects


@pytest.mark.parametrize("name", CONTROLS)
def test_two_taps_have_one_effect(server, thumbs, name):
    cases = sample(
        list(product(ROUND_TRIPS_MS, GAPS_MS))[::-1], list(CONTROLS).index(name), one_in=6
    )
    effects = effects_of_two_taps(server, thumbs[: len(cases)], CONTROLS[name], cases)
    assert effects == dict.fromkeys(cases, (1, 1, ""))


def test_two_taps_a_second_apart_have_two(server, thumb):
    effects = effects_of_two_taps(server, [thumb], CONTROLS["farkle: farkle"], [(1200, 0)])
    assert effects == {(1200, 0): (2, 2, "")}


def test_the_walk_knows_every_action_that_a_screen_can_send():
    offered = {
        kind
        for template in TEMPLATES.rglob("*.html")
        for kind in re.findall(r"""(?:do|pick_player)\("([a-z-]+)\"""", template.read_text("utf-8"))
    }
    walked = {
        kind for each in CONTROLS.values() for kind in re.findall('type":"([a-z-]+)', each.selector)
    }
    # The last die of a throw sends `hand`, and only a hold sends `lend`. Only the pocket edition
    # has `code-shown`, which names its player, so that a second is refused.
    assert offered - walked == {"hand", "lend", "code-shown"}


@pytest.mark.parametrize("round_trip_ms", ROUND_TRIPS_MS)
def test_three_quick_taps_on_a_die_make_three_of_it(server, thumb, round_trip_ms):
    thumb.get_ready(server, Control(FARKLE, ""))
    one, bank = thumb.aim_at("#dice [value='1'][name=key]"), thumb.aim_at("#dice [data-usual]")
    thumb.slow_down(round_trip_ms)
    thumb.tap(one, one, one, bank, gap_ms=60)
    expect(thumb.page.locator("main")).to_contain_text("Ana banked 1,000")


@pytest.mark.parametrize("round_trip_ms", ROUND_TRIPS_MS)
def test_two_different_faces_in_quick_succession_both_count(server, thumb, round_trip_ms):
    thumb.get_ready(server, Control(playing("beetle"), ""))
    faces = [thumb.aim_at(do("roll", face)) for face in (0, 1)]
    thumb.slow_down(round_trip_ms)
    thumb.tap(*faces, gap_ms=60)
    expect(thumb.page.locator("main")).to_contain_text("Ben’s 2 drew nothing")
    assert thumb.phone.match["scores"] == {"1": 1, "2": 0, "3": 0}


def test_a_second_tap_on_a_link_presses_nothing_on_the_next_page(server, thumb):
    thumb.get_ready(server, Control(WON, ""))
    link = thumb.page.locator("#rematch a").bounding_box()
    point, start = {"x": link["x"] + 48, "y": link["y"] + link["height"] - 4}, time.time()
    thumb.touch(point, at=start)
    thumb.page.locator("html[data-js] #shelf").wait_for()
    thumb.touch(point, at=start + 0.35)
    thumb.page.wait_for_timeout(600)
    assert thumb.page.url.endswith("/games")
    thumb.touch(point, at=time.time())
    thumb.page.wait_for_url(f"**/t/{thumb.phone.code}")  # so there was something to press


@pytest.mark.parametrize("gap_ms", GAPS_MS)
def test_two_taps_on_a_pass_take_the_seat(server, thumb, gap_ms):
    host = Phone.host(server.http)
    thumb.page.goto(ok(host.api("POST", "/players/2/pass"))["url"])
    point = thumb.aim_at("#dock button")
    thumb.slow_down(240)
    thumb.tap(point, point, gap_ms=gap_ms)
    expect(thumb.page.locator("#you")).to_have_attribute("data-player", "2")


def test_a_tap_that_was_on_its_way_is_refused(server, thumb):
    thumb.get_ready(server, Control(FARKLE, ""))
    thumb.page.locator(do("farkle")).hover()
    thumb.page.mouse.down()
    thumb.phone.act("bank", points=500)
    expect(thumb.page.locator("main")).to_contain_text("Ben’s turn")
    thumb.page.mouse.up()
    expect(thumb.page.get_by_role("alert")).to_contain_text("moved on just as you tapped")
    assert thumb.posts == []


def test_tapping_again_when_nothing_seems_to_happen_enters_nothing_more(server, new_phone):
    host = FARKLE(server.http)
    page = open_as(new_phone(), server.site, host)
    page.context.set_offline(True)
    for _ in range(3):
        page.locator(do("farkle")).tap()
    expect(page.locator(do("farkle"))).to_have_attribute("aria-busy", "true")
    expect(page.get_by_role("alert")).to_contain_text("still being sent")
    page.context.set_offline(False)
    expect(page.locator("main")).to_contain_text("Ben’s turn")
    answered(page)
    assert len(host.match["log"]) == 1


def test_a_held_enter_key_enters_once(server, new_phone):
    host = FARKLE(server.http)
    page = open_as(new_phone(unhurried=False), server.site, host)
    page.locator(do("farkle")).focus()
    for _ in range(3):
        page.keyboard.down("Enter")
    expect(page.locator("main")).to_contain_text("Ben’s turn")
    answered(page)
    assert len(host.match["log"]) == 1


def test_a_doubter_chosen_for_one_play_is_not_kept_for_the_next(server, new_phone):
    host = A_CLAIM(server.http)
    page = open_as(new_phone(), server.site, host)
    for choice in ("I doubt it!", "Cleo"):
        page.get_by_role("radio", name=choice).check()
    host.act("play", count=2)
    expect(page.get_by_role("alert")).to_contain_text("was cleared")
    expect(page.locator("#doubt :checked")).to_have_count(0)
    tap(page, "It was a lie")
    assert host.state["pile"] == 3


def test_a_choice_stays_with_its_player_when_the_list_changes(server, new_phone):
    host = Phone.host(server.http, ["Ana", "Ben", "Cleo", "Dev", "Eli"]).sit("Ana")
    host.start("mafia", facilitator="app")
    host.act("advance")
    page = open_as(new_phone(), server.site, host)
    page.get_by_role("radio", name="Dev").check()
    host.act("leave", player=2)
    expect(page.get_by_role("radio")).to_have_count(4)
    expect(page.get_by_role("radio", name="Dev")).to_be_checked()


def test_offline_a_rank_is_never_used_for_a_second_play(server, new_phone):
    host = playing("i-doubt-it", ("play", {"count": 1}), variant="loose")(server.http)
    page = open_as(new_phone(), server.site, host)
    page.context.set_offline(True)
    page.locator("#tab-2").check()
    for count in range(3):
        page.locator(do("play", count)).tap()
    expect(page.get_by_role("alert")).to_contain_text("Enter this one once it shows")
    page.context.set_offline(False)
    expect(page.locator("main")).to_contain_text("Cleo’s turn")
    assert [line["text"] for line in host.match["log"]][1:] == ["Ben played one 2"]


@pytest.mark.parametrize("fault", ["no connection", "an error"])
def test_the_checker_shows_no_verdict_beside_cards_that_it_has_not_checked(
    server, new_phone, fault
):
    page = new_phone()
    page.goto(f"{server.site}/check/pusoy-dos?hand=3d&against=2h")
    expect(page.get_by_text("Yes, it beats it")).to_be_visible()
    fail = (
        (lambda route: route.abort())
        if fault == "no connection"
        else lambda route: route.fulfill(status=503)
    )
    page.route("**/check/**", fail)
    page.get_by_label("Your play, typed").fill("3c")
    expect(page.locator("#connection")).to_contain_text("not checked yet")
    expect(page.get_by_text("Yes, it beats it")).to_be_hidden()
    page.unroute("**/check/**")
    expect(page.get_by_text("No, it cannot be played")).to_be_visible()


def test_speeds_check_clears_and_keeps_no_verdict_offline(server, new_phone):
    page = open_as(new_phone(), server.site, playing("speed", players=2)(server.http))
    page.get_by_role("radio", name="Can we play?").check()
    page.get_by_label("Top cards", exact=True).fill("K 7")
    page.get_by_label("Both hands", exact=True).fill("A")
    expect(page.get_by_text("Yes, 1 card plays")).to_be_visible()
    page.context.set_offline(True)
    tap(page, "Clear")
    expect(page.get_by_text("Yes, 1 card plays")).to_be_hidden()
    assert [each.input_value() for each in page.locator("[data-draft]").all()] == ["", ""]


def test_a_rematch_is_taken_back_to_a_result_that_can_be_corrected(server, new_phone):
    host = WON(server.http)
    page, tv = (
        open_as(new_phone(), server.site, host),
        open_as(new_phone(), server.site, host.stranger()),
    )
    tap(page, "Rematch")
    expect(tv.locator("main")).to_contain_text("Ben’s turn")
    tap(page, "Undo start")
    expect(tv.locator("main")).to_contain_text("Ana wins")
    tap(page, "Undo")
    expect(tv.locator("main")).to_contain_text("Ana’s turn")


@pytest.mark.parametrize("size", [(390, 720), (844, 390)])
def test_a_result_has_nothing_to_press_where_the_pad_was(server, new_phone, size):
    host = FARKLE(server.http)
    page = open_as(
        new_phone(viewport=dict(zip(("width", "height"), size, strict=True))), server.site, host
    )
    pad = page.locator("#pad").bounding_box()
    host.act("bank", points=10_000)
    box = page.locator("#rematch").bounding_box()
    assert box["y"] + box["height"] <= pad["y"] or box["x"] + box["width"] <= pad["x"]
