"""The pocket edition's Python, without a browser."""

import io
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
from tests.support.evenings import MIDWAY, table_for
from tests.support.pages import parsed, with_phones
from tests.support.phone import Phone, client_for, mafia_table

ROOT, SITE = Path(__file__).parents[2], "https://phone.test/games/app"
FOR_OTHER_PHONES = re.compile(
    r'QR code|data-stream|/screen"|/pass"|/scoreboard|app/join"|[Ss]can(?!ning|-line)|\bTV\b'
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


def offer(phone, content):
    return phone.post("/data", files={"copy": io.BytesIO(content)})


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


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: b"", "not a copy from"),
        (lambda file: b"Ana,Ben\n" * 20_000, "not a copy from"),
        (lambda file: changed(file, "DROP TABLE alembic_version"), "not a copy from"),
        (lambda file: changed(file, "DROP TABLE players"), "damaged"),
        (lambda file: file.read_bytes()[:-6000], "damaged"),
        (lambda file: file.read_bytes()[:8192].ljust(file.stat().st_size, b"x"), "damaged"),
        (lambda file: changed(file, "UPDATE alembic_version SET version_num='0999'"), "newer"),
    ],
)
def test_a_bad_copy_is_refused_with_the_cause(phone, tmp_path, spoil, cause):
    host = Phone.host(phone)
    (file := tmp_path / "copy.db").write_bytes(phone.get("/data/companion.db").content)
    reply = offer(phone, spoil(file))
    assert (reply.status_code, cause in parsed(reply).select_one("#problem").text) == (400, True)
    assert phone.post("/data/replace").status_code == 409
    assert host.view["code"] == host.code


def test_a_copy_from_the_first_release_opens_and_every_table_can_be_hosted(phone, tmp_path):
    script = (ROOT / "tests/fixtures/release-1.sql").read_text(encoding="utf-8")
    assert offer(phone, changed(tmp_path / "old.db", script)).status_code == 200
    assert phone.post("/data/replace").status_code == 303
    assert parsed(phone.get("/")).select("#own-table")
    links = parsed(phone.get("/data")).select("nav a")
    tables = [Phone(phone, link["href"].rpartition("/")[2]) for link in links]
    assert tables
    assert all(table.view["you"]["host"] for table in tables)


def test_opening_copies_never_overwrites_a_backup(phone, tmp_path):
    empty, own = phone.get("/data/companion.db").content, Phone.host(phone)
    for _ in range(3):
        offer(phone, empty)
        phone.post("/data/replace")
    links = parsed(phone.get("/data")).select("a[href*=replaced]")
    assert [link.text.split("before ")[1] for link in links] == [
        f"copy {n} was opened" for n in "123"
    ]
    offer(phone, phone.get(links[0]["href"].removeprefix("/games/app")).content)
    phone.post("/data/replace")
    assert Phone(phone, own.code).view["you"]["host"]


def test_a_table_is_hosted_however_its_code_was_typed(phone):
    made_by_a_script = Phone.host(phone)
    assert Phone(phone, made_by_a_script.code.lower()).view["you"]["host"]


def test_mafia_from_many_phones_goes_on_with_one(phone, tmp_path):
    laptop = client_for(create_app(Settings(data=tmp_path / "laptop")))
    host, players = mafia_table(laptop, 5, facilitator="app")
    role = players[2].state["role"]
    copy_database(tmp_path / "laptop/companion.db", tmp_path / "copy.db")
    offer(phone, (tmp_path / "copy.db").read_bytes())
    phone.post("/data/replace")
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
