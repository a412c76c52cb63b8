"""Several processes on PostgreSQL, the nginx recipe, and installed copies."""

import json
import shutil
import ssl
import subprocess
import sys
import sysconfig
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
from bs4 import BeautifulSoup

from tests.support.pencil import drive_totals
from tests.support.phone import CROWD, Phone, ok, refusal
from tests.support.programs import Postgres, missing
from tests.support.server import Server, eventually, free_port, read_events

ROOT = Path(__file__).parents[2]


def test_a_match_across_two_processes_survives_a_database_restart(tmp_path):
    with Postgres() as postgres:
        flags = ("--database", postgres.new_database())
        with Server(tmp_path / "a", *flags) as one, Server(tmp_path / "b", *flags) as other:
            host = Phone.host(one.http)
            ben = Phone(other.http, host.code).sit("Ben")
            host.start("farkle", target=1000)
            with other.stream(f"/api/tables/{host.code}/events", ben.token) as events:
                scores = (list(json.loads(each)["match"]["scores"].values()) for each in events)
                assert next(scores) == [0, 0, 0]
                host.act("bank", points=500)
                assert next(scores) == [500, 0, 0]
                ben.act("bank", points=300)
                assert next(scores) == [500, 300, 0]
                postgres.stop()
                assert "cannot be reached" in refusal(host.attempt("farkle"), 503)
                assert other.http.get("/healthz").status_code == 503
                postgres.start()
                assert host.act("bank", points=1000)["winners"] == [3]
                assert next(scores) == [500, 300, 1000]
            assert ben.history[0]["winners"] == [3]


def test_a_drive_whose_tables_report_at_once_to_two_processes(tmp_path, postgres):
    flags, pencil = ("--database", postgres.new_database()), []
    with Server(tmp_path / "a", *flags) as one, Server(tmp_path / "b", *flags) as other:
        host = Phone.host(one.http, CROWD)
        host.start_drive("beetle", 3)

        def report(table):
            there = Phone((one, other)[table["table"] % 2].http, host.code, host.token)
            parts = {player: pencil[-1][player] for player in table["players"]}
            there.act_in(table["match"], "round", parts=parts)

        with other.stream(f"/api/tables/{host.code}/events") as events:
            for number in (1, 2, 3):
                pencil.append({player: player * number % 13 for player in range(1, 24)})
                with ThreadPoolExecutor(6) as phones:
                    list(phones.map(report, host.drive["tables"]))
                ok(host.api("POST", "/drive/next"))
            drives = (json.loads(each)["drive"] for each in events)
            leaders = next(drive["leaders"] for drive in drives if drive["over"])
        assert {each["player"]: each["points"] for each in leaders} == drive_totals(pencil)


def test_the_nginx_recipe(tmp_path):
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx") or missing("nginx")
    key, certificate, port = tmp_path / "privkey.pem", tmp_path / "fullchain.pem", free_port()
    make = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=t -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(
        [*make.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    site = f"https://127.0.0.1:{port}"
    with Server(
        tmp_path / "data", "--public-url", site, "--trusted-proxies", "127.0.0.1"
    ) as server:
        recipe = (ROOT / "docs/nginx.conf").read_text().replace("/etc/ssl/companion", str(tmp_path))
        recipe = recipe.replace(":8000", f":{server.port}").replace(" 443", f" 127.0.0.1:{port}")
        scratch = "".join(
            f"{kind}_temp_path {kind};"
            for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        config = (
            f"daemon off; master_process off; pid pid; events {{}} http {{ {scratch}\n{recipe} }}"
        )
        (tmp_path / "nginx.conf").write_text(config)
        trust = ssl.create_default_context(cafile=certificate)
        with (
            subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "log"]) as proxy,
            httpx.Client(base_url=site, verify=trust, trust_env=False) as http,
        ):
            try:
                eventually((tmp_path / "pid").exists)
                made = http.post("/tables", headers={"Origin": site})
                assert "Secure" in made.headers["Set-Cookie"]
                host = Phone.host(http)
                with http.stream("GET", f"/api/tables/{host.code}/events") as stream:
                    views = map(json.loads, read_events(stream.iter_lines()))
                    assert next(views)["join_url"] == f"{site}/t/{host.code}"
                    host.start("beetle")
                    assert next(views)["match"]["game"] == "beetle"
            finally:
                proxy.terminate()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_a_styled_table_from_another_folder(tmp_path, source):
    def run(*command):
        subprocess.run(command, check=True, capture_output=True, cwd=tmp_path)

    if source == "wheel":  # built by way of the sdist, so that is tried too
        run(sys.executable, "-m", "build", "--outdir", "dist", ROOT)
        [package] = (tmp_path / "dist").glob("*.whl")
    else:
        package = f"git+{ROOT.as_uri()}" if (ROOT / ".git").exists() else missing("a git checkout")
    venv.create(tmp_path / "env")
    places = {"base": tmp_path / "env", "platbase": tmp_path / "env"}
    programs, libraries = (
        Path(sysconfig.get_path(k, "venv", places)) for k in ("scripts", "purelib")
    )
    # The dependencies are borrowed from this environment, and the checkout is not.
    (libraries / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    pip = (sys.executable, "-m", "pip", "--python", programs / "python")
    run(*pip, "install", "--no-deps", "--ignore-installed", package)
    assert (libraries / "companion/templates/base.html").exists()
    with Server(tmp_path / "elsewhere", command=[programs / "companion"]) as server:
        host = Phone.host(server.http)
        host.start("farkle")
        host.act("bank", points=550)
        page = BeautifulSoup(host.page().text, "html.parser")
        assert "Ana banked 550" in page.text
        assert "Noche de juegos" in server.http.get("/", headers={"Accept-Language": "es"}).text
        assert "--felt" in server.http.get(page.select_one("[rel=stylesheet]")["href"]).text
        assert "htmx" in server.http.get(page.script["src"]).text
