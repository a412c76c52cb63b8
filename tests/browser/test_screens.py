"""Every screen: at every size, in both themes, and with the most people and the longest names."""

from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support import tour
from tests.support.browser import open_as, set_text_size, tap
from tests.support.depth import sample
from tests.support.phone import NAMES, Phone

SIZES = {
    "small": (320, 568),
    "short": (390, 664),
    "usual": (360, 720),
    "small landscape": (568, 320),
    "landscape": (844, 390),
    "tablet": (820, 1180),
    "TV": (1920, 1080),
}
LAYOUT_FAULTS = (Path(tour.__file__).parent / "layout_faults.js").read_text(encoding="utf-8")
AXE_RULES = {
    "dark": ["color-contrast", "link-in-text-block"],  # a theme changes nothing but colours
    "light": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
}
RUN_AXE = """async (runOnly) => {
  // It gives no verdict on text over a gradient, and the felt has a faint one.
  const shaded = document.querySelectorAll("[data-felt], [role=group]");
  for (const { style } of shaded) style.backgroundImage = "none";
  // And it takes a control that has scrolled half under the dock for a small one.
  document.querySelector("#dock").style.position = "static";
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], selectors: false });
  return violations.map(({ id, nodes }) => `${id} ${nodes[0].html.slice(0, 120)}`);
}"""
BUTTON_PLACES = """() => [...document.querySelectorAll("#pad :is(button, label)")]
  .filter((each) => each.checkVisibility())
  .map((each) => JSON.stringify(each.getBoundingClientRect()))"""


def resize(page, size):
    page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))


def layout_faults(page, sizes=SIZES, *, pad_fits_in=()):
    for size in sizes:
        resize(page, size)
        faults = page.evaluate(LAYOUT_FAULTS, size in pad_fits_in)
        yield from (f"{size}: {fault}" for fault in faults[:3])
    resize(page, "usual")


def axe_violations(page, themes=AXE_RULES):
    for theme in themes:
        page.evaluate(Axe().axe_script)
        page.emulate_media(color_scheme=theme)
        yield from (f"{theme}: {fault}" for fault in page.evaluate(RUN_AXE, AXE_RULES[theme]))


def faults_on_tour(server, page, scenes, inspect):
    faults = {}
    for turn, scene in enumerate(scenes):
        scene.show(page, server.site)
        page.evaluate("document.fonts.ready")
        assert "went wrong" not in page.content(), scene.name
        faults[scene.name] = list(inspect(page, turn))
    assert faults
    return "\n".join(f"{name}: {found}" for name, found in faults.items() if found)


def some_sizes(turn):
    others = [size for size in SIZES if size not in ("small", "usual")]
    return ["small", "usual", *sample(others, turn, one_in=5)]


@pytest.fixture
def page(new_phone):
    return tour.forgetful(new_phone(reduced_motion="reduce", is_mobile=False))


@pytest.mark.parametrize("part", tour.PARTS.values(), ids=tour.PARTS)
def test_every_screen_fits_and_passes_axe_in_both_themes(server, page, part):
    def inspect(page, turn):
        yield from layout_faults(page, some_sizes(turn), pad_fits_in=["usual"])
        yield from axe_violations(page, sample(AXE_RULES, turn, one_in=3))

    report = faults_on_tour(server, page, part(server, False), inspect)
    assert not report, report


@pytest.mark.parametrize("part", tour.PARTS.values(), ids=tour.PARTS)
def test_every_screen_fits_the_most_people_with_the_longest_names(server, page, part):
    report = faults_on_tour(
        server, page, part(server, True), lambda page, turn: layout_faults(page, some_sizes(turn))
    )
    assert not report, report


@pytest.mark.parametrize("part", tour.PARTS.values(), ids=tour.PARTS)
def test_every_screen_is_whole_with_text_twice_the_size(server, page, part):
    def inspect(page, _):
        yield from layout_faults(page, ["usual"])
        assert page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
        if (turn := page.locator("#facts[data-turn]")).count():
            page.evaluate("scrollTo(0, document.body.scrollHeight)")
            expect(turn).to_be_in_viewport(ratio=1)

    report = faults_on_tour(server, set_text_size(page, 2), part(server, False), inspect)
    assert not report, report


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ({"minWidth": "400px"}, "“Join” is off the screen"),
        ({"position": "relative", "left": "200px"}, "HTML scrolls sideways"),
        ({"maxWidth": "1em"}, "“Join” is broken"),
        ({"maxWidth": "1em", "overflow": "hidden", "whiteSpace": "nowrap"}, "“Join” is cut"),
        ({"wordSpacing": "-1em"}, "“a” lies on “Join”"),
        ({"position": "fixed", "inset": "0", "zIndex": "9"}, "BUTTON “Join” is out of reach"),
    ],
)
def test_the_inspections_notice_a_bad_screen(server, page, style, fault):
    page.goto(f"{server.site}/join")
    page.locator("h1").evaluate("(title, style) => Object.assign(title.style, style)", style)
    assert fault in page.evaluate(LAYOUT_FAULTS)


def test_axe_notices_a_colour_that_fails_in_one_theme(server, page):
    page.goto(server.site)
    page.get_by_role("heading", name="What shall we play?").evaluate("h => h.style.color = '#444'")
    assert [fault.split()[:2] for fault in axe_violations(page)] == [["dark:", "color-contrast"]]


@pytest.mark.parametrize(
    ("game", "actions"),
    [
        ("farkle", [("keep", {"dice": "111555"}), ("bank", {}), ("farkle", {})]),
        ("beetle", [("roll", {"die": 4}), ("roll", {"die": 1})]),
        ("spoons", [("miss", {"player": 1})] * 5),
        ("tonk", [("round", {"ending": "knock", "player": 1, "hands": {1: 9, 2: 3, 3: 3}})]),
        ("ship-captain-crew", [("roll", {"dice": "65433"}), ("stand", {})]),
        ("poker-dice", [("roll", {"dice": "65433"}), ("hold", {"dice": "33"}), ("stand", {})]),
        ("pusoy-dos", [("play", {"cards": "3c 4c 5c 6c 7d"}), ("pass", {})]),
        ("i-doubt-it", [("play", {"count": 1}), ("doubt", {"player": 2, "lied": True})]),
    ],
)
def test_the_pad_stays_put_when_another_phone_enters(server, new_phone, game, actions):
    host = Phone.host(server.http)
    host.api("PATCH", hints=True)
    host.start(game)
    page = open_as(new_phone(), server.site, host)
    resize(page, "usual")
    if game in ("pusoy-dos", "i-doubt-it"):
        page.locator("#tab-2").check()
    places = page.evaluate(BUTTON_PLACES)
    assert len(places) >= 3
    for kind, fields in actions:
        step = host.act(kind, **fields)["step"]
        expect(page.locator("[data-step]")).to_have_attribute("data-step", step)
        assert page.evaluate(BUTTON_PLACES) == places


def test_a_first_visit_is_light_and_a_later_one_fetches_no_static_file(server, new_phone):
    host = Phone.host(server.http, [])
    host.submit("/setup", game="mafia")
    for name in NAMES[:6]:
        host.joined_by(name)
    page, requests, received = new_phone(), [], {}
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.requestWillBeSent", lambda sent: requests.append(sent["request"]["url"]))

    def count(event, size, whole=False):
        received[event["requestId"]] = size + (0 if whole else received.get(event["requestId"], 0))

    network.on("Network.dataReceived", lambda event: count(event, event["dataLength"]))
    network.on("Network.loadingFinished", lambda e: count(e, e["encodedDataLength"], whole=True))
    open_as(page, server.site, host.stranger())
    page.get_by_label("Your name").fill("Zoe")
    tap(page, "Sit down")
    expect(page.get_by_text("You are in")).to_be_visible()
    page.wait_for_timeout(500)
    assert page.locator("[rel=icon]").get_attribute("href").startswith("data:")
    print(f"first visit: {len(requests)} requests, {sum(received.values())} B")
    assert len(requests) <= 20
    assert 20_000 < sum(received.values()) <= 90_000
    page.goto(server.site)
    sizes = page.evaluate(
        "performance.getEntriesByType('resource').map((each) => each.transferSize)"
    )
    assert len(sizes) > 10
    assert not any(sizes)


def test_a_turn_can_be_played_by_keyboard_and_is_announced(server, new_phone):
    host = Phone.host(server.http)
    host.start("farkle")
    page = open_as(new_phone(is_mobile=False, has_touch=False), server.site, host)
    for wanted in ("[name=key][value='5']", "#dice [data-usual]"):
        for _ in range(25):
            if page.evaluate("wanted => document.activeElement.matches(wanted)", wanted):
                break
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_have_text("Ana banked 50. Ben’s turn, on 0")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_new_part_is_marked_as_this_phones_owner_wants(server, new_phone, motion):
    host = Phone.host(server.http)
    host.start("beetle")
    page = new_phone(reduced_motion=motion)
    page.add_init_script("""
      window.marks = new Set();
      addEventListener("animationstart", (event) => marks.add(event.animationName));
      navigator.vibrate = () => marks.add("vibration");
      OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => marks.add("sound");
    """)
    open_as(page, server.site, host.joined_by("Ben"), "/people")
    if motion == "reduce":
        page.get_by_label("Sounds").check()
        page.get_by_label("Vibrate").check()
    page.get_by_role("link", name="Back to the game").tap()
    tap(page, "Body")
    expect(page.locator("#announcer")).to_contain_text("Ana drew a body")
    page.wait_for_timeout(200)
    expected = {"sound", "vibration"} if motion == "reduce" else {"draw", "linger", "wait"}
    assert set(page.evaluate("[...marks]")) == expected
