"""From a tap in one real browser until another shows the result. Six more phones are sockets."""

from contextlib import ExitStack
from statistics import median
from typing import Any

from playwright.sync_api import sync_playwright

from scripts.bench.client import seated
from tests.support.browser import launch, new_phone, open_as
from tests.support.programs import find_chromium

# The step changes in the same task as the rest of the screen.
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
_FARKLE = """[value='{"type":"farkle"}']"""
_SETTLE_MS = 650  # past the last entry's flourish, and the half second in which a tap bounces


class _Evening:
    def __init__(self, browser: Any, server: Any, game: str, sockets: ExitStack) -> None:
        (self._host, watcher, *others), (entry, *_) = seated(server, game)
        self._is_mafia = game == "mafia"
        self._button = f"""[value$='"target":{entry["target"]}}}']""" if self._is_mafia else _FARKLE
        self._pages = [new_phone(browser, unhurried=False) for _ in "ab"]
        for page, phone in zip(self._pages, (self._host, watcher), strict=True):
            page.add_init_script(WATCH)
            open_as(page, server.site, phone)
        for phone in others:
            sockets.enter_context(server.stream(f"/t/{phone.code}/events?shown=", phone.token))

    def tap(self) -> float:
        sender, watcher = self._pages
        watcher.evaluate("nextStep()")
        sender.wait_for_timeout(_SETTLE_MS)
        tapped = sender.evaluate("tapOn", self._button)
        sender.wait_for_timeout(300)  # or asking would compete with them
        changed, _ = watcher.evaluate("shown")
        if self._is_mafia:
            self._host.act("undo")
            sender.wait_for_timeout(200)
        return float(changed - tapped) / 1000


def tap_to_screen(game: str, servers: list[Any], taps: int = 20) -> list[float]:
    """The median for each server. They take turns, so that both meet the same noise."""
    with sync_playwright() as playwright, ExitStack() as sockets:
        browser = launch(playwright, find_chromium(playwright))
        evenings = [_Evening(browser, server, game, sockets) for server in servers]
        rounds = [[evening.tap() for evening in evenings] for _ in range(taps)]
    return [median(times) for times in zip(*rounds, strict=True)]
