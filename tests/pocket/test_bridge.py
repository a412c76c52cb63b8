"""The pocket edition's Python, without a browser."""

import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from companion import cli
from companion.app import create_app
from companion.games import CATALOGUE
from companion.pocket import building
from companion.pocket.bridge import Bridge
from companion.settings import Settings
from companion.storage.backup import copy_database
from tests.support.devices import speed
from tests.support.evenings import MIDWAY, table_for
from tests.support.pages import parsed, said, with_phones
from tests.support.phone import Phone, client_for, mafia_table, refusal

ROOT, SITE = Path(__file__).parents[2], "https://phone.test/games/app"
FOR_OTHER_PHONES = re.compile(
    r'QR code(?<!by QR code)(?<!as a QR code)|data-stream|/screen"|/pass"|/scoreboard|'
    r'app/join"|[Ss]can(?!ning|-line)|\bTV\b'
)


def client_of(bridge):
    def answer(request):
        headers = {"content-type": request.headers.get("content-type", "")}
        reply = bridge.answer(request.method, str(request.url), headers, request.read())
        fields = [field for field in reply.headers if field[0] != "Set-Cookie"]
        return httpx.Response(reply.status_code, headers=fields, content=reply.data)

    return httpx.Client(transport=httpx.MockTransport(answer), base_url=SITE)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def phone(folder):
    return client_of(Bridge(folder, SITE))


def offer(phone, content, query="add"):
    return phone.post(f"/data/copy?{query}", content=content)


def test_no_page_offers_what_needs_a_second_phone(phone):
    pages = [phone.get(path) for path in ("/", "/data", "/nowhere")]
    for slug in CATALOGUE:
        host = table_for(phone, slug, 6)
        MIDWAY[slug](host)
        pages += [host.page(path) for path in ("", "/people", "/sheet", "/history")]
        host.act("end")
        host.submit("/setup", game=slug)
        pages.append(host.page())
    assert [page.status_code for page in pages].count(200) == len(pages) - 1
    assert {found for page in pages for found in FOR_OTHER_PHONES.findall(page.text)} == set()
    for path in ("/join", "/me", f"/t/{host.code}/screen", f"/t/{host.code}/events"):
        assert phone.get(path).status_code == 404


def test_the_database_file_alone_holds_each_entry_once_it_is_answered(phone, folder, tmp_path):
    (host := Phone.host(phone)).start("farkle")
    host.act("bank", points=350)
    (later := tmp_path / "later").mkdir()
    for name in ("companion.db", "seats.json"):
        shutil.copy(folder / name, later)
    phone = client_of(Bridge(later, SITE))
    assert "Resume Farkle" in phone.get("/").text
    assert Phone(phone, host.code).match["scores"]["1"] == 350


def changed(database, script):
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(script)
    return database.read_bytes()


def test_a_bad_copy_is_refused_with_the_cause(phone):
    reply = offer(phone, b"Ana,Ben\n" * 20_000)
    assert (reply.status_code, "not a copy from Table Companion" in reply.text) == (400, True)


def test_a_copy_from_the_first_release_opens_with_its_dates_and_can_be_hosted(phone, tmp_path):
    script = (ROOT / "tests/fixtures/release-1.sql").read_text(encoding="utf-8")
    copy = changed(tmp_path / "old.db", script + "UPDATE tables SET touched_at = 1700049600;")
    assert "Adds Table" in offer(phone, copy, "").text
    assert not parsed(phone.get("/")).select("#own-table")
    assert "Added Table" in offer(phone, copy).text
    assert parsed(phone.get("/")).select("#own-table")
    links = parsed(phone.get("/data")).select("nav a")
    tables = [Phone(phone, link["href"].rpartition("/")[2]) for link in links]
    assert tables
    assert all(table.view["you"]["host"] for table in tables)
    dates = {each.text[-8:] for each in parsed(phone.get("/data")).select("nav small")}
    assert dates == {"Nov 2023"}


def test_the_backups_that_an_earlier_release_kept_can_still_be_saved(phone, folder):
    for name in ("replaced", "replaced-2"):
        shutil.copy(folder / "companion.db", folder / f"companion-{name}.db")
    links = parsed(phone.get("/data")).select("a[href*=replaced]")
    assert [link.text.split("before ")[1][:6] for link in links] == ["copy 1", "copy 2"]
    assert phone.get(links[1]["href"].removeprefix("/games/app")).content.startswith(b"SQLite")


def test_home_asks_for_a_copy_after_an_evening_if_the_last_is_old(phone, monkeypatch):
    def asks():
        return said(phone.get("/"), "#copy-due")

    def days_later(days):
        monkeypatch.setattr("companion.clock.now", lambda: 1_700_049_600 + days * 86_400)

    days_later(0)
    (host := Phone.host(phone)).start("farkle")
    assert not asks()
    host.act("bank", points=10_000)
    assert "only on this phone" in asks()
    phone.post("/data/saved")
    assert "Nov 2023" in said(phone.get("/data"), "#last-saved")
    days_later(30)
    assert not asks()
    speed(host, "Ana", "Ben")
    assert "The last was on" in asks()
    phone.post("/data/saved")
    days_later(37)
    speed(host, "Ana", "Ben")
    assert not asks()


def test_a_table_is_hosted_however_its_code_was_typed(phone):
    made_by_a_script = Phone.host(phone)
    assert Phone(phone, made_by_a_script.code.lower()).view["you"]["host"]


def test_mafia_from_many_phones_goes_on_with_one(phone, tmp_path):
    laptop = client_for(create_app(Settings(data=tmp_path / "laptop")))
    host, players = mafia_table(laptop, 5, facilitator="app")
    role = players[2].state["role"]
    copy_database(tmp_path / "laptop/companion.db", tmp_path / "copy.db")
    offer(phone, (tmp_path / "copy.db").read_bytes())
    host = Phone(phone, host.code)
    assert with_phones(host) == ["Ana"]
    assert host.act("lend", player=2)["state"]["role"] == role


def test_only_a_match_on_the_table_tonight_holds_an_update_back(folder, monkeypatch):
    (host := Phone.host(client_of(bridge := Bridge(folder, SITE)))).start("farkle")
    assert bridge.is_playing()
    monkeypatch.setattr("companion.clock.now", lambda: 1_000_000_000)
    host.act("farkle")
    assert not bridge.is_playing()


def test_a_phone_runs_the_versions_that_are_tested():
    pins = re.findall(r"^\S+==\S+", (ROOT / "companion/pocket/requirements.txt").read_text(), re.M)
    assert len(pins) > 10
    assert set(pins) <= set((ROOT / "requirements.lock").read_text().split())


def test_a_build_says_what_it_lacks_and_overwrites_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(building.shutil, "which", lambda _: None)
    (tmp_path / "index.html").write_text("mine")
    for arguments, cause in {
        (): "Name the folder",
        (str(tmp_path),): "holds other files",
        (str(tmp_path / "new"),): "needs Node.js 18 or later, with npm",
    }.items():
        assert cli.main(["pocket", *arguments]) == 1
        assert cause in capsys.readouterr().err
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_a_server_offers_a_build_only_over_https(tmp_path):
    (tmp_path / "index.html").write_text("the shell")
    http = client_for(create_app(Settings(data=tmp_path / "data", pocket=tmp_path)))
    assert "/pocket/" not in http.get("/").text
    assert "/pocket/" in http.get("https://table.test/").text
    assert http.get("/pocket/").text == "the shell"
    assert http.get("/pocket/%2e%2e/elsewhere").status_code == 404


def code_on(host):
    return parsed(host.page()).select_one("#secret svg")


def test_every_code_of_a_deal_is_one_size_and_goes_in_turn(phone):
    names = ["Al", "Bartholomew Montgomery", "Cleo", "Δήμητρα", "Eli", "Fay", "Gus", "Hana"]
    own = [{"name": "Witch", "description": "Brews trouble. " * 13}]
    (host := Phone.host(phone, names)).start("mafia", deal="codes", own_roles=own)
    assert "not whose code" in refusal(host.attempt("code-shown", player=2), 409)
    host.act("cover", player=3)  # out of turn, which only an opening that is told may be
    assert code_on(host) is None
    host.act("cover")
    sizes = set()
    for player in range(1, 9):
        sizes.add(code_on(host)["viewbox"])
        assert not re.search("Detective|Townsperson|Witch|role.html", host.page().text)
        host.act("code-shown", player=player)
    assert len(sizes) == 1
    assert host.act("advance")["state"]["phase"] == "night"


def test_a_deal_too_long_for_a_code_goes_round_on_the_phone(phone):
    names = [chr(0x1F600 + number) * 40 for number in range(16)]
    (host := Phone.host(phone, names)).start("mafia", deal="codes", mafia=7)
    host.act("cover")
    assert (code_on(host), bool(parsed(host.page()).select("#hand-over"))) == (None, True)
