"""What differs between laptops and servers, as far as it can be shown on this one."""

import errno
import os
import shlex
import shutil
import socket
import subprocess
import sys
from configparser import ConfigParser
from pathlib import Path

import pytest
import wakepy

import run
from companion import clock
from companion.app import create_app
from companion.serving import network, ports
from companion.serving.chores import KeepAwake
from companion.settings import Settings
from companion.storage.models import db
from tests.support.phone import Phone, client_for
from tests.support.programs import missing
from tests.support.server import Server

ROOT = Path(__file__).parents[2]


def test_a_second_server_on_one_folder_is_refused_and_names_the_first(own_server):
    flags = ["--host", "127.0.0.1", "--port", "0", "--no-browser", "--data", own_server.data]
    second = subprocess.run(
        [sys.executable, "-m", "companion", *flags], capture_output=True, text=True, timeout=60
    )
    assert (second.returncode, f"at {own_server.url}." in second.stderr) == (1, True)
    own_server.kill()
    assert own_server.start().http.get("/healthz").is_success


@pytest.mark.skipif(os.name == "nt", reason="its file names cannot hold a question mark")
@pytest.mark.parametrize("folder", ["night%20one", "who?", "a#b c", "ü%zz"])
def test_the_data_goes_in_the_folder_that_was_named(tmp_path, folder):
    create_app(Settings.load({"data": str(tmp_path / folder)}))
    assert [each.relative_to(tmp_path).parts for each in tmp_path.rglob("*.db")] == [
        (folder, "companion.db")
    ]
    assert len(list(tmp_path.iterdir())) == 1


def test_data_that_release_1_put_in_the_wrong_folder_is_fetched(tmp_path):
    code = Phone.host(client_for(create_app(Settings(data=tmp_path / "night one")))).code
    app = create_app(Settings(data=tmp_path / "night%20one"))
    assert Phone(client_for(app), code).view["code"] == code


def test_sqlite_is_asked_to_flush_the_drive_too(app):
    with app.app_context():
        assert db.session.connection().exec_driver_sql("PRAGMA fullfsync").scalar() == 1


@pytest.fixture
def pretended_binds(monkeypatch):
    """What was asked for. Every socket is really on loopback, and `refusals` fail as told."""
    asked, refusals, create = [], {}, socket.create_server

    def pretend(address, **details):
        if address in refusals:
            raise refusals[address]
        asked.append((address, details["dualstack_ipv6"]))
        return create(("127.0.0.1", 0))

    monkeypatch.setattr(socket, "create_server", pretend)
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: True)
    return asked, refusals


def test_a_port_that_windows_reserves_or_that_loopback_holds_is_passed_over(pretended_binds):
    asked, refusals = pretended_binds
    refusals["0.0.0.0", 8000] = reserved = OSError(errno.EACCES, "forbidden")
    reserved.winerror = 10013
    refusals["127.0.0.1", 8001] = OSError(errno.EADDRINUSE, "in use")
    ports.bind(Settings()).close()
    assert asked[-1] == (("0.0.0.0", 8002), False)


def test_every_interface_of_ipv6_includes_the_ipv4_addresses_that_are_advertised(pretended_binds):
    ports.bind(Settings(host="::")).close()
    assert pretended_binds[0][-1] == (("::", 8000), True)


def test_the_address_that_an_ipv6_only_hotspot_gives_is_not_offered():
    assert network.ranked([("en0", "192.0.0.2"), ("bridge100", "172.20.10.2")]) == ["172.20.10.2"]


def test_the_laptop_stays_awake_only_while_a_match_is_in_play(tmp_path, monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "yes")
    app, keeper = create_app(Settings(data=tmp_path)), KeepAwake()
    host = Phone.host(client_for(app))

    def is_awake():
        with app.app_context():
            keeper.check()
        return wakepy.modecount() == 1

    assert not is_awake()
    host.start("farkle")
    assert is_awake()
    host.act("end")
    assert not is_awake()
    host.start("farkle")
    assert is_awake()
    abandoned = clock.now() + 2 * 60 * 60
    monkeypatch.setattr(clock, "now", lambda: abandoned)
    assert not is_awake()


@pytest.mark.skipif(os.name == "nt", reason="its environments hold no link")
def test_run_py_makes_its_environment_again_when_its_python_changes(tmp_path, monkeypatch):
    environment, installs = tmp_path / ".venv", []
    monkeypatch.setattr(run, "VENV", environment)
    monkeypatch.setattr(run, "PYTHON", str(environment / "bin/python"))
    monkeypatch.setattr(run, "run", lambda *command: installs.append(command))
    for _ in range(2):
        run.install(for_development=False)
    assert len(installs) == 1
    next(environment.glob("lib/python*")).rename(environment / "lib/python3.10")
    assert not run.can_import_pip()
    Path(run.PYTHON).unlink()
    Path(run.PYTHON).symlink_to(tmp_path / "python3.10")
    run.install(for_development=False)
    assert (len(installs), run.can_import_pip()) == (2, True)


def test_it_runs_behind_pgbouncer_in_session_mode(postgres, tmp_path):
    url = postgres.new_database()
    with postgres.pooled(url) as pooled, Server(tmp_path, "--database", pooled) as server:
        host = Phone.host(server.http)
        host.start("farkle")
        assert host.act("bank", points=50)["scores"]["1"] == 50


def test_the_systemd_unit_is_valid_and_its_command_serves(tmp_path):
    unit = (ROOT / "docs/companion.service").read_text(encoding="utf-8")
    (tmp_path / "companion.service").write_text(
        unit := unit.replace("/opt/companion/bin", str(Path(sys.executable).parent))
    )
    analyze = shutil.which("systemd-analyze") or missing("systemd")
    checked = subprocess.run(
        [analyze, "verify", tmp_path / "companion.service"], capture_output=True, text=True
    )
    assert (checked.returncode, "companion.service" in checked.stderr) == (0, False)
    (parser := ConfigParser(interpolation=None)).read_string(unit)
    with Server(tmp_path / "data", command=shlex.split(parser["Service"]["ExecStart"])) as server:
        assert server.http.get("/").is_success
