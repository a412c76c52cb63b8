"""What only the pocket edition has. Its games are played by the same tests as the server's."""

import io
import json
import random
import shutil
import sqlite3
import time
import zipfile
from contextlib import closing, suppress
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect
from selenium.common.exceptions import WebDriverException

from companion import cli
from companion.pocket import building
from companion.storage.schema import revisions
from tests.support import browser as phones
from tests.support import engines
from tests.support.browser import follow, from_menu, stop_match, tap, tap_keys
from tests.support.depth import COMMIT, IN_FULL
from tests.support.phone import Phone, ok
from tests.support.pocket import (
    START_MS,
    PocketPage,
    hosting,
    offer_a_copy,
    packed_files,
    save_a_copy,
)
from tests.support.server import Server, eventually


def at_farkle(page):
    (host := Phone.host(page.http)).start("farkle")
    page.goto(f"{page.site}/t/{host.code}")
    return host


def shows(page, text):
    expect(page.locator("main")).to_contain_text(text)


@pytest.mark.early
def test_the_build_is_small_and_has_its_licences(pocket_build):
    files = [file for file in pocket_build.rglob("*") if file.is_file()]
    assert 5e6 < sum(file.stat().st_size for file in files) < 12e6
    licences = (pocket_build / "LICENSES.txt").read_text(encoding="utf-8").split("=" * 80)
    assert "Mozilla Public License" in licences[0]
    assert len(licences) == 19
    assert [text.split()[0] for text in licences if len(text) < 400] == []


def test_back_reload_and_a_new_start_keep_the_place(pocket):
    at_farkle(pocket)
    tap_keys(pocket, 1, 5)
    tap(pocket, "Bank 150")
    from_menu(pocket, "The sheet")
    pocket.wait_for_url("**/sheet")
    pocket.reload()
    assert pocket.url.endswith("/sheet")
    pocket.shell.evaluate("history.back()")
    shows(pocket, "Ben’s turn")

    from_menu(pocket, "Standings")
    expect(pocket.get_by_role("link", name="Back to the game")).to_be_visible()
    second = PocketPage(pocket.context.new_page(), pocket.address).open()
    shows(second, "Ben’s turn")
    expect(pocket.shell.get_by_role("status")).to_contain_text("open in another tab")
    tap(second, "Farkle")
    shows(second, "Cleo’s turn")
    second.shell.close()
    tap(pocket.shell, "Use it here")
    expect(pocket.shell.locator("#again")).to_be_hidden()
    follow(pocket.started(), "Back to the game")
    shows(pocket, "Cleo’s turn")


def test_a_tab_that_never_heard_of_the_second_cannot_write(pocket):
    host = at_farkle(pocket)
    pocket.shell.evaluate("""async () => {
      const { Hold } = await import(new URL("storage.js", document.scripts[0].src));
      (await Hold.take()).database.close();
    }""")
    tap(pocket, "Farkle")
    expect(pocket.shell.get_by_role("status")).to_contain_text("open in another tab")
    # Or the unanswered entry would be sent again.
    pocket.evaluate(f"sessionStorage.removeItem('outbox /pocket/app/t/{host.code}')")
    pocket.reload()
    assert host.match["log"] == []


def test_with_storage_full_an_entry_is_refused_and_goes_in_once_there_is_room(pocket):
    host, devtools = at_farkle(pocket), pocket.context.new_cdp_session(pocket.shell)
    origin = {"origin": "http://" + urlsplit(pocket.address).netloc}
    devtools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    try:
        for _ in range(60):  # Chromium goes by the room that it saw in the last half minute
            if (reply := pocket.http.post("/api/tables")).status_code != 201:
                break
            pocket.wait_for_timeout(1000)
        assert (reply.status_code, "storage is full" in reply.text) == (503, True)
        tap(pocket, "Farkle")
        expect(pocket.locator("#connection")).to_contain_text("storage is full")
        assert host.match["log"] == []
    finally:
        devtools.send("Storage.overrideQuotaForOrigin", origin)
    shows(pocket, "Ben’s turn")
    assert len(host.match["log"]) == 1


def test_the_checkers_odds_history_and_exports_work_with_no_signal(pocket):
    host = at_farkle(pocket)
    ok(host.api("PATCH", hints=True))
    host.act("bank", points=10_000)
    for path in ("/matches/1", "/matches/1/share", "/history", "/people", "/how/tonk"):
        assert pocket.goto(f"{pocket.site}/t/{host.code}{path}").ok, path
    for path in ("/rules", "/rules/mafia", "/odds/farkle", "/check/tonk?hand=a+2+3", "/data"):
        assert pocket.goto(pocket.site + path).ok, path
    pocket.goto(f"{pocket.site}/t/{host.code}/history")
    with pocket.shell.expect_download() as download:
        pocket.get_by_role("link", name="Save as CSV").tap()
    assert "Ana,10000" in download.value.path().read_text(encoding="utf-8-sig")


def test_a_database_goes_from_a_laptop_to_the_phone_and_back(pocket, own_server, tmp_path):
    (laptop := Phone.host(own_server.http)).joined_by("Ben")
    laptop.start("farkle")
    laptop.act("bank", points=10_000)
    assert cli.main(["backup", str(tmp_path / "laptop.db"), "--data", str(own_server.data)]) == 0

    before = at_farkle(pocket)
    offer_a_copy(pocket, tmp_path / "laptop.db")
    shows(pocket, "That copy has 1 table")
    assert before.view["code"] == before.code
    tap(pocket, "Replace")
    tap(pocket, "Spoons")
    tap(pocket, "Start with 3 players")
    for name in ("Ana", "Cleo") * 5:
        tap(pocket, name)
    shows(pocket, "Ben wins")
    pocket.reload()
    with closing(sqlite3.connect(save_a_copy(pocket, tmp_path / "was.db", "copy 1"))) as was:
        assert (before.code,) in was.execute("SELECT code FROM tables").fetchall()

    (tmp_path / "back").mkdir()
    save_a_copy(pocket, tmp_path / "back/companion.db")
    with Server(tmp_path / "back") as back:
        token = back.http.post(f"{back.owner_path}/{laptop.code}").cookies[f"seat_{laptop.code}"]
        (host := Phone(back.http, laptop.code, token)).start("tonk")
        host.act("win", player=1)
        host.attempt("end")
        assert [match["game"] for match in host.history] == ["tonk", "spoons", "farkle"]


@pytest.mark.parametrize(
    ("fault", "sentence"),
    [
        ("delete self.DecompressionStream", "too old for the pocket edition"),
        ("caches.open = () => Promise.reject(new Error())", "could not be downloaded"),
    ],
)
def test_a_browser_that_cannot_run_it_gets_a_sentence(pocket_build, new_phone, fault, sentence):
    (page := new_phone()).add_init_script(fault)
    with hosting(pocket_build) as address:
        page.goto(address)
        expect(page.get_by_role("status")).to_contain_text(sentence)
        expect(page.get_by_role("progressbar")).to_be_hidden()


def test_if_python_cannot_start_the_data_can_still_be_saved(pocket):
    host = at_farkle(pocket)
    (broken := pocket.context.new_page()).add_init_script("""
      self.Worker = class extends Worker { constructor() { super("data:,throw Error('no')"); } }
    """)
    broken.goto(pocket.address)
    expect(broken.get_by_role("status")).to_contain_text("cannot run in this browser")
    with broken.expect_download() as download:
        broken.get_by_role("link", name="Save a copy").tap()
    with closing(sqlite3.connect(download.value.path())) as saved:
        assert (host.code,) in saved.execute("SELECT code FROM tables").fetchall()
    broken.close()
    pocket.reload()


def test_a_server_offers_it_too_and_it_asks_to_keep_the_screen_awake(
    pocket_build, new_phone, tmp_path
):
    with Server(tmp_path, "--pocket", str(pocket_build)) as server:
        address = f"http://pocket.localhost:{server.port}/pocket/"
        page = PocketPage(new_phone(), address).open()
    page.context.add_init_script("WakeLock.prototype.request = async (kind) => (self.held = kind)")
    at_farkle(page)
    assert page.evaluate("[held, document.featurePolicy.allowsFeature('screen-wake-lock')]") == [
        "screen",
        True,
    ]


def next_build(first, folder):
    """With a migration, and a change that shows."""
    files, changed = packed_files(first), io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(files["{build}/app.zip"])) as old,
        zipfile.ZipFile(changed, "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"Rules and odds", b"Newer rules"))
        new.writestr(
            "companion/storage/migrations/versions/0999_later.py",
            f"from alembic import op\nrevision, down_revision = '0999', '{revisions()[-1]}'\n"
            "def upgrade(): op.execute('CREATE TABLE later (id INTEGER)')",
        )
    return building.publish(files | {"{build}/app.zip": changed.getvalue()}, folder)


def test_an_update_comes_whole_waits_for_the_match_and_keeps_it(pocket_build, new_phone, tmp_path):
    def is_newer():
        return "Newer rules" in page.http.get("/").text

    def downloads():
        return page.shell.evaluate("""async () => {
          const { download } = await import(new URL("builds.js", document.scripts[0].src));
          return download(() => {}).then(() => true, () => false);
        }""")

    site = shutil.copytree(pocket_build, tmp_path / "site")
    with hosting(site, under_a_path=False) as address:
        page = PocketPage(new_phone(), address).open()
        pack = site / next_build(pocket_build, site) / "pack"
        assert len(list(site.glob("*/pack"))) == 1
        pack.write_bytes((whole := pack.read_bytes())[:-1000])
        assert not downloads()
        page.reload()
        assert not is_newer()
        (host := at_farkle(page)).act("bank", points=350)
        pack.write_bytes(whole)
        assert downloads()
    page.reload()
    assert not is_newer()
    stop_match(page, "Keep it for later")
    shows(page, "Resume")
    page.reload()
    assert is_newer()
    tap(page, "Resume")
    shows(page, "Ana banked 350")
    assert host.act("farkle")["scores"]["1"] == 350
    for label, revision in {"Save a copy": "0999", "before an update": revisions()[-1]}.items():
        with closing(sqlite3.connect(save_a_copy(page, tmp_path / revision, label))) as saved:
            assert saved.execute("SELECT * FROM alembic_version").fetchall() == [(revision,)]


KEEP_ENTERING = """async ([url, first]) => {
  for (let id = first; ; id++) {
    const body = JSON.stringify({type: "adjust", player: 1, points: 1, note: `${id}`, id: `${id}`});
    const headers = { "Content-Type": "application/json" };
    if (!(await fetch(url, { method: "POST", headers, body })).ok) return;
    console.log(`acknowledged ${id}`);
  }
}"""


def test_killed_again_and_again_every_acknowledged_entry_is_there_once(
    playwright, chromium, pocket_build, tmp_path
):
    def start():
        context = playwright.chromium.launch_persistent_context(
            tmp_path, executable_path=chromium, args=phones.ARGUMENTS
        )
        return PocketPage(context.pages[0], address).open()

    def kill():
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if f"--user-data-dir={tmp_path}" in " ".join(process.cmdline()):
                    for each in [process, *process.children(recursive=True)]:
                        each.kill()

    with hosting(pocket_build) as address:
        page = start()
    code, rng, acknowledged = at_farkle(page).code, random.Random(COMMIT), []
    for _ in range(kills := 20 if IN_FULL else 5):
        page.shell.on(
            "console", lambda line: acknowledged.extend(line.text.split("acknowledged ")[1:])
        )
        with page.shell.expect_console_message(lambda line: "acknowledged" in line.text):
            play = [f"{page.site}/api/tables/{code}/actions", len(acknowledged)]
            page.shell.evaluate(f"(given) => void ({KEEP_ENTERING})(given)", play)
        page.shell.wait_for_timeout(rng.random() * 400)
        kill()
        with suppress(Exception):
            page.shell.wait_for_event("close", timeout=2000)
        page = start()
        # Some may have been stored whose answers never came. They are sent again, with their ids.
        assert Phone(page.http, code).match["scores"]["1"] >= len(acknowledged)
    Phone(page.http, code).act("end")
    log = json.loads(page.http.get(f"/t/{code}/history.json").text)["matches"][0]["log"][:-1]
    notes = [entry["action"]["note"] for entry in log]
    assert notes == [str(number) for number in range(len(notes))]
    assert notes[: len(acknowledged)] == acknowledged
    assert len(acknowledged) >= kills
    page.context.close()


@pytest.mark.parametrize("engine", [engines.webkit, engines.firefox])
def test_it_plays_a_match_in_other_engines(pocket_build, engine):
    def start():
        def has_ended():
            time.sleep(1)  # asking often would slow the start
            script = "return document.querySelector('#cover[hidden], #again:not([hidden])')"
            with suppress(WebDriverException):  # the first visit reloads
                return session.execute_script(script)

        eventually(has_ended, START_MS / 1000)
        assert engines.find(session, "#status").text == ""
        session.switch_to.frame(engines.find(session, "#app"))

    with engine() as session:
        with hosting(pocket_build, host="127.0.0.1") as address:
            session.get(address)
            start()
        engines.press(session, "#shelf [value=speed]")
        engines.find(session, "#names").send_keys("Ana, Ben")
        engines.press(session, "#start")
        engines.press(session, "#pad [data-scores] > :last-child")
        engines.shows(session, "#winner", "Ben wins")
        session.switch_to.default_content()
        # The driver's own reload would pass the service worker by.
        session.execute_script("cover.hidden = false; location.reload()")
        start()
        engines.shows(session, "#winner", "Ben wins")
