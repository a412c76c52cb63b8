"""What must be in sight with no scrolling: on a phone in play, in a lesson, and on the TV."""

import pytest

from companion.games import CATALOGUE
from tests.support.browser import open_as, qr_code
from tests.support.evenings import CROWD, MIDWAY, finish, long_mafia_match, table_for
from tests.support.phone import Phone, ok

TVS = ({"width": 1920, "height": 1080}, {"width": 1366, "height": 768})
SCORES = "#scores > li, [data-scores]:not([id]) > *, #town > li"
OUT_OF_SIGHT = """(selector) => {
  const isCutBy = (box, frame) => {
    if (!frame) return box.top < -1 || box.bottom > innerHeight + 1 || box.right > innerWidth + 1;
    const edge = frame.getBoundingClientRect();
    const sticksOut = box.top < edge.top - 2 || box.bottom > edge.bottom + 2;
    const clips = getComputedStyle(frame).overflowY !== "visible";
    return (clips && sticksOut) || isCutBy(box, frame.parentElement);
  };
  return [...document.querySelectorAll(selector)]
    .filter((each) => each.checkVisibility() && each.getBoundingClientRect().width > 1)
    .filter((each) => getComputedStyle(each.parentElement).clipPath === "none")
    .filter((each) => isCutBy(each.getBoundingClientRect(), each.parentElement))
    .map((each) => each.textContent.replace(/\\s+/g, " ").trim().slice(0, 30));
}"""
SCROLLING = """() => [...document.querySelectorAll("html, main, main *")]
  .filter((each) => each.matches("html") || /auto|scroll/.test(getComputedStyle(each).overflowY))
  .filter((each) => each.checkVisibility() && each.scrollHeight > each.clientHeight + 1)
  .map((each) => each.id || each.tagName)"""
SMALLEST_LETTERS = """() => Math.min(...[...document.querySelectorAll("main :is(b, p, li, td)")]
  .filter((each) => each.checkVisibility())
  .map((each) => parseFloat(getComputedStyle(each).fontSize))) / innerHeight"""

ON_A_PHONE = [
    *((slug, 8, {}) for slug in CATALOGUE),
    ("spoons", 13, {}),
    ("i-doubt-it", 10, {}),
    ("i-doubt-it", 8, {"variant": "loose"}),
    ("tonk", 4, {"scoring": "points"}),
    ("tonk", 4, {"scoring": "chips"}),
    ("pusoy-dos", 4, {"scoring": "cards-left", "rounds": 3}),
    ("ship-captain-crew", 8, {"keep_one_cargo": True}),
    ("poker-dice", 8, {"rounds": 3}),
]


@pytest.mark.parametrize(("slug", "players", "options"), ON_A_PHONE, ids=str)
def test_every_score_the_last_entry_and_the_pad_show_at_once(
    server, new_phone, slug, players, options
):
    """While the table is still being coached, and on every tab."""
    host = table_for(server.http, slug, players, **options)
    MIDWAY[slug](host)
    page = open_as(new_phone(), server.site, host)
    scores = page.locator(SCORES).filter(visible=True)
    assert slug == "mafia" or scores.count() == len(host.playing)
    before_long_names = host.match["log"][-1]["text"].partition("Grandma")[0]
    assert slug == "mafia" or before_long_names in page.locator("#last-entry").inner_text()
    for tab in page.locator("[name=tab]").all() or [None]:
        if tab:
            tab.evaluate("tab => tab.click()")
        wanted = f"{SCORES}, #last-entry, #now :is(p, svg), #prompt, #pad :is(button, label)"
        assert page.evaluate(OUT_OF_SIGHT, wanted) == []


@pytest.mark.parametrize("slug", CATALOGUE)
def test_how_to_play_is_one_screen(server, new_phone, slug):
    host = Phone.host(server.http, CROWD[: CATALOGUE[slug].about.most or 8])
    host.submit("/setup", game=slug)
    page = open_as(new_phone(), server.site, host, f"/how/{slug}")
    assert page.locator("#rules > section").count() == 3
    assert page.locator("#picture > *").count()
    lesson, dock = (page.locator(each).bounding_box() for each in ("#rules", "#dock"))
    assert lesson["y"] + lesson["height"] <= dock["y"]


def faults_on_tv(page, server, host, least_letters=1 / 50):
    open_as(page, server.site, host.stranger(), "/screen")
    faults = []
    for size in TVS:
        page.set_viewport_size(size)
        faults += page.evaluate(SCROLLING)
        faults += page.evaluate(OUT_OF_SIGHT, "main :is(li, tr, p, h2, svg)")
        faults += ["small letters"] * (page.evaluate(SMALLEST_LETTERS) < least_letters)
    controls = page.locator("main :is(input, select, button):visible").count()
    return faults + ["settings show"] * bool(controls)


@pytest.mark.parametrize("players", [8, 15])
@pytest.mark.parametrize("slug", CATALOGUE)
def test_nothing_scrolls_on_the_tv(server, new_phone, slug, players):
    page, options = new_phone(is_mobile=False), {"variant": "loose"} if slug == "i-doubt-it" else {}
    host = Phone.host(server.http, CROWD[:players])
    host.submit("/setup", game=slug)
    faults = {"lobby": faults_on_tv(page, server, host)}
    code_in_lobby = qr_code(page).bounding_box()["width"]
    host = table_for(server.http, slug, players, **options)
    ok(host.api("PATCH", hints=True))
    faults["start"] = faults_on_tv(page, server, host)
    MIDWAY[slug](host)
    faults["midway"] = faults_on_tv(page, server, host)
    assert qr_code(page).bounding_box()["width"] < code_in_lobby / 4
    finish(host)
    faults["over"] = faults_on_tv(page, server, host)
    assert faults == {stage: [] for stage in faults}


@pytest.mark.parametrize("run_offs", [False, True])
def test_the_tv_holds_a_long_mafia_match_and_its_whole_story(server, new_phone, run_offs):
    page, faults = new_phone(is_mobile=False), []
    for host in long_mafia_match(server.http, run_offs):
        faults += faults_on_tv(page, server, host, least_letters=1 / 70)
    assert page.locator("#story li").count() >= (30 if run_offs else 20)
    assert page.locator("#cast [data-won]").count() == len(host.match["winners"])
    assert faults == []


def test_the_inspections_notice_what_does_not_fit(server, new_phone):
    host = Phone.host(server.http, [f"Player {number}" for number in range(40)])
    host.start("farkle")
    assert "board" in faults_on_tv(new_phone(is_mobile=False), server, host)
    assert open_as(new_phone(), server.site, host).evaluate(OUT_OF_SIGHT, SCORES)
