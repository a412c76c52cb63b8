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
from tests.support.devices import add_people, speed, wins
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


def downloads(page):
    return page.shell.evaluate("""async () => {
      const { download } = await import(new URL("builds.js", document.scripts[1].src));
      return download(() => {}).then(() => true, () => false);
    }""")


def shows(page, text):
    expect(page.locator("main")).to_contain_text(text)


@pytest.mark.early
def test_the_build_is_small_and_has_its_licences(pocket_build):
    files = [file for file in pocket_build.rglob("*") if file.is_file()]
    assert 5e6 < sum(file.stat().st_size for file in files) < 10e6
    licences = (pocket_build / "LICENSES.txt").read_text(encoding="utf-8").split("=" * 80)
    assert "Mozilla Public License" in licences[0]
    assert len(licences) == 21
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
      const { Hold } = await import(new URL("storage.js", document.scripts[1].src));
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


def test_laptop_to_phone_to_laptop_adds_up_as_a_pencil_would(
    pocket, own_server, new_phone, tmp_path
):
    ben = (laptop := Phone.host(own_server.http)).joined_by("Ben")
    ok(laptop.api("PATCH", name="Thursday crew"))
    speed(laptop, "Ana", "Ben")
    assert cli.main(["backup", str(tmp_path / "laptop.db"), "--data", str(own_server.data)]) == 0

    before = at_farkle(pocket)
    offer_a_copy(pocket, tmp_path / "laptop.db")
    shows(pocket, "Adds Thursday crew, with 1 match, Ana, Ben and Cleo.")
    tap(pocket, "Add it")
    shows(pocket, "Added Thursday crew")
    assert before.match["game"] == "farkle"
    pocket.goto(f"{pocket.site}/?table={laptop.code}")
    tap(pocket, "Spoons")
    pocket.get_by_label("Names of people").fill("Rosa")
    tap(pocket, "Add", exact=True)
    tap(pocket, "Start with 4 players")
    for name in ("Ana", "Cleo", "Ben") * 5:
        tap(pocket, name)
    shows(pocket, "Rosa wins")
    pocket.reload()
    add_people(laptop, "Sam")
    speed(laptop, "Sam", "Ana")

    (owner := new_phone()).goto(own_server.site + own_server.owner_path)
    owner.get_by_text("Open a copy").tap()
    picker = owner.get_by_label("The copy", exact=True)
    picker.set_input_files({"name": "a.db", "mimeType": "text/csv", "buffer": b"Ana,Ben"})
    expect(owner.get_by_role("alert")).to_contain_text("not a copy from Table Companion")
    picker.set_input_files(copy := save_a_copy(pocket, tmp_path / "phone.db"))
    shows(owner, "Adds 1 match and Rosa to Thursday crew.")
    tap(owner, "Add it")
    shows(owner, "Added 1 match and Rosa to Thursday crew.")
    assert wins(ben) == {
        **{"Ana": (1, 3), "Ben": (0, 2), "Cleo": (0, 1)},
        **{"Rosa": (1, 1), "Sam": (1, 1)},
    }

    picker.set_input_files(copy)
    shows(owner, "There is nothing to add to Thursday crew.")
    owner.get_by_text("Fold it into another table").tap()
    owner.get_by_label("Which table of the copy").select_option(before.code)
    expect(owner.locator("#offer p")).to_have_count(1)
    owner.get_by_label("Into which table").select_option(laptop.code)
    shows(owner, "Adds 1 match to Thursday crew.")
    tap(owner, "Add it")
    shows(owner, "Added 1 match to Thursday crew.")
    assert len(laptop.view["set_aside"]) == 1


def test_a_phone_that_can_share_a_file_is_given_its_share_sheet(pocket):
    host = at_farkle(pocket)
    host.act("bank", points=10_000)
    pocket.shell.evaluate("""() => {
      self.shared = [];
      navigator.canShare = () => true;
      navigator.share = async ({ files: [file] }) => {
        shared.push([file.name, await file.slice(0, 6).text()]);
        if (file.name.endsWith(".db")) throw new DOMException("closed", "AbortError");
      };
    }""")
    links = {
        "/data": "Save a copy",
        f"/t/{host.code}/history": "Save as CSV",
        f"/t/{host.code}/matches/1/share": "Save the picture",
    }
    asked = []
    pocket.shell.on("request", note := lambda request: asked.append(request.url))
    try:
        for count, (path, label) in enumerate(links.items(), 1):
            pocket.goto(pocket.site + path)
            expect(pocket.get_by_role("link", name=label)).not_to_have_attribute("href", "#card")
            pocket.get_by_role("link", name=label).tap()
            pocket.shell.wait_for_function(f"shared.length === {count}")
        shared = pocket.shell.evaluate("shared")
    finally:
        pocket.shell.remove_listener("request", note)
        pocket.shell.evaluate("delete navigator.canShare; delete navigator.share")
    assert [name.rpartition(".")[2] for name, _ in shared] == ["db", "csv", "png"]
    assert (shared[0][1], shared[2][1][1:4]) == ("SQLite", "PNG")
    assert [url for url in asked if "/data/" in url] == [f"{pocket.site}/data/companion.db"]


def test_an_iphones_tab_leads_with_the_home_screen(pocket_build, new_phone):
    (page := new_phone()).add_init_script("""
      navigator.standalone = false;
      caches.open("0123456789ab/");  // another site's, at the same origin
    """)
    with hosting(pocket_build) as address:
        page.goto(address)
        expect(page.get_by_role("status")).to_contain_text("First add this to your Home Screen")
        with page.expect_navigation(timeout=START_MS):
            tap(page, "Use it in this tab anyway")
        pocket = PocketPage(page, address).started()
        assert downloads(pocket)
    assert "0123456789ab/" in page.evaluate("caches.keys()")
    shows(pocket, "Add this to your Home Screen")
    assert "Ready with no signal" not in pocket.http.get("/data").text
    assert page.workers[-1].evaluate("navigator.maxTouchPoints") == page.evaluate(
        "navigator.maxTouchPoints"
    )


def test_a_link_that_is_opened_in_a_new_tab_goes_where_it_points(pocket):
    at_farkle(pocket)
    assert "Ready with no signal" in pocket.http.get("/data").text
    (tab := pocket.context.new_page()).goto(f"{pocket.site}/check/tonk?hand=a+2+3")
    second = PocketPage(tab, pocket.address).started()
    assert (tab.url, second.url) == (pocket.address, f"{pocket.site}/check/tonk?hand=a+2+3")
    tab.close()
    pocket.reload()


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

    site = shutil.copytree(pocket_build, tmp_path / "site")
    with hosting(site, under_a_path=False) as address:
        page = PocketPage(new_phone(), address).open()
        pack = site / next_build(pocket_build, site) / "pack"
        assert len(list(site.glob("*/pack"))) == 1
        pack.write_bytes((whole := pack.read_bytes())[:-1000])
        assert not downloads(page)
        page.reload()
        assert not is_newer()
        (host := at_farkle(page)).act("bank", points=350)
        pack.write_bytes(whole)
        assert downloads(page)
    page.reload()
    assert not is_newer()
    assert "An update is waiting" in page.http.get("/data").text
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

    newer = json.loads((site / "build.json").read_bytes())["name"]
    building.publish(packed_files(pocket_build), site)
    with hosting(site, under_a_path=False, port=urlsplit(address).port):
        assert downloads(page)
    host.act("end")
    page.reload()
    assert is_newer()
    assert f"({newer})" in page.http.get("/data").text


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
