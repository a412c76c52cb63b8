"""The pocket edition: its size, its start beside bare Pyodide's, and an entry beside a server's."""

import subprocess
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import sync_playwright

from companion.pocket.building import PYODIDE
from companion.storage.backup import copy_database
from scripts.bench.history import fill_history
from scripts.bench.report import report, report_alone
from scripts.bench.taps import WATCH
from tests.support.browser import launch, new_phone, open_as
from tests.support.phone import Phone
from tests.support.pocket import PocketPage, built_in, hosting, offer_a_copy
from tests.support.programs import find_chromium

_ADDING_MS = 300_000
_BARE = {
    "index.html": """<script>
      self.started = new Promise((resolve) => {
        new Worker("worker.js", { type: "module" }).onmessage = () => resolve(performance.now());
      });
    </script>""",
    "worker.js": """import { loadPyodide } from "./pyodide.mjs";
      loadPyodide().then(() => postMessage("started"));""",
}
_UNCOVERED = """new MutationObserver(() => {
  if (document.querySelector("#cover[hidden]")) self.started ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["hidden"] })"""


def _in_turns(times: int, *measures: Callable[[], float]) -> list[float]:
    rounds = [[measure() / 1000 for measure in measures] for _ in range(times)]
    return [median(each) for each in zip(*rounds, strict=True)]


def _bare_pyodide(folder: Path) -> Path:
    install = ["npm", "install", "--silent", "--prefix", str(folder), f"pyodide@{PYODIDE}"]
    subprocess.run(install, check=True)
    for name, text in _BARE.items():
        (folder / "node_modules/pyodide" / name).write_text(text, encoding="utf-8")
    return folder / "node_modules/pyodide"


def _start(page: Any) -> Callable[[], float]:
    def measure() -> float:
        page.reload()
        return float(page.evaluate("top.started"))

    return measure


def _entry(page: Any) -> Callable[[], float]:
    def measure() -> float:
        page.evaluate("nextStep()")
        page.wait_for_timeout(650)
        tapped = page.evaluate("tapOn", """[value='{"type":"farkle"}']""")
        return float(page.evaluate("shown")[1] - tapped)

    return measure


def measure_pocket(folder: Path, server: Any) -> None:
    site = built_in(folder / "site")
    size = sum(file.stat().st_size for file in site.rglob("*") if file.is_file())
    report_alone("To download", f"{size / 1e6:.1f} MB", "10 MB")
    with (
        sync_playwright() as playwright,
        hosting(site) as address,
        hosting(_bare_pyodide(folder)) as bare_address,
    ):
        browser = launch(playwright, find_chromium(playwright))
        pages = [new_phone(browser, unhurried=False) for _ in range(4)]
        for page in pages:
            page.add_init_script(WATCH + _UNCOVERED)
        bare, served = pages[:2]
        fresh, old = (PocketPage(page, address).open() for page in pages[2:])

        fill_history(server, host := Phone.host(server.http), 5000)
        host.start("farkle")
        copy_database(server.data / "companion.db", folder / "copy.db")
        offer_a_copy(old, folder / "copy.db")
        old.get_by_role("button", name="Add it").click(timeout=_ADDING_MS)
        old.get_by_role("link", name="Done").wait_for(timeout=_ADDING_MS)
        old.goto(f"{old.site}/t/{host.code}")
        (new := Phone.host(fresh.http)).start("farkle")
        fresh.goto(f"{fresh.site}/t/{new.code}")
        open_as(served, server.site, host)
        bare.goto(bare_address)
        bare.evaluate("started")

        floor, start, long_start = _in_turns(5, *map(_start, (bare, fresh, old)))
        report("A later start to the table's screen, against bare Pyodide", start, floor, "1.5×")
        report("The same with 5,000 matches", long_start, floor)
        on_server, entry, long_entry = _in_turns(20, *map(_entry, (served, fresh, old)))
        report("An entry until it is painted, against the server's", entry, on_server, "2×")
        report("The same with 5,000 matches, against none", long_entry, entry, "1.5×")
