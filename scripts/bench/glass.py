"""Tap to glass: from a tap in one real browser until the last of eight shows the result."""

from statistics import median
from typing import Any

from playwright.sync_api import sync_playwright

from tests.support.browser import launch, new_phone, open_as
from tests.support.phone import NAMES, Phone, mafia_table
from tests.support.programs import find_chromium

# Both releases put the step on the screen's outermost element, and change it in the same morph.
WATCH = """{
  const now = () => performance.timeOrigin + performance.now();
  const step = () => document.querySelector("[data-step]")?.dataset.step;
  window.nextStep = () => {
    const before = step();
    window.shown = new Promise((resolve) => {
      const watcher = new MutationObserver(() => {
        if (step() === before) return;
        watcher.disconnect();
        const changed = now();
        requestAnimationFrame(() => setTimeout(() => resolve([changed, now()])));
      });
      watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
    });
  };
  window.tapOn = (selector) => {
    const button = [...document.querySelectorAll(selector)].find((each) => each.offsetParent);
    const tapped = now();
    button.click();
    return tapped;
  };
}"""
_SETTLE_MS = 650  # past the last entry's flourish, and the half second in which a tap bounces


class _Evening:
    """The host's phone and seven others."""

    def __init__(self, browser: Any, server: Any, game: str) -> None:
        if game == "mafia":
            self._host, seated = mafia_table(server.http, 7)
            phones = [self._host, *seated.values()]
            roles = self._host.state["roles"]
            victim = next(seat for seat in roles if roles[seat] == "townsperson")
            self._button = f"""[value='{{"type":"eliminate","target":{victim}}}']"""
            self._host.act("advance")
            self._host.act("advance")
        else:
            self._host = Phone.host(server.http, []).sit(NAMES[0])
            phones = [self._host, *map(self._host.joined_by, NAMES[1:8])]
            self._host.start("farkle")
            self._button = """[value='{"type":"farkle"}']"""
        self._pages = [new_phone(browser, unhurried=False) for _ in phones]
        for page, phone in zip(self._pages, phones, strict=True):
            page.add_init_script(WATCH)
            open_as(page, server.site, phone)
        self._is_mafia = game == "mafia"

    def tap(self) -> tuple[float, float]:
        """The seconds until the last page has changed, and until it has been painted."""
        for page in self._pages:
            page.evaluate("nextStep()")
        self._pages[0].wait_for_timeout(_SETTLE_MS)
        tapped = self._pages[0].evaluate("tapOn", self._button)
        self._pages[0].wait_for_timeout(300)  # or asking would compete with them
        changed, painted = map(
            max, zip(*(page.evaluate("shown") for page in self._pages), strict=True)
        )
        if self._is_mafia:
            self._host.act("undo")
            self._pages[0].wait_for_timeout(200)
        return (changed - tapped) / 1000, (painted - tapped) / 1000


def tap_to_glass(game: str, servers: list[Any], taps: int = 20) -> list[tuple[float, float]]:
    """The medians for each server. They take turns, so that both meet the same noise."""
    with sync_playwright() as playwright:
        browser = launch(playwright, find_chromium(playwright))
        evenings = [_Evening(browser, server, game) for server in servers]
        rounds = [[evening.tap() for evening in evenings] for _ in range(taps)]
    return [
        (median(changed for changed, _ in times), median(painted for _, painted in times))
        for times in zip(*rounds, strict=True)
    ]
