"""The command: what it prints, and how it refuses to start."""

import os
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import zxingcpp
from PIL import Image

from companion.serving import network
from companion.serving.ports import bind
from companion.settings import Settings
from companion.web.qr import qr_text
from tests.support.devices import Device, speed
from tests.support.phone import Phone
from tests.support.server import Server


def companion(*arguments, env=None):
    command = [sys.executable, "-m", "companion", "--no-browser", *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=60, env=os.environ | (env or {})
    )


def refused_start(data, *flags):
    result = companion("--host", "127.0.0.1", "--port", 0, "--data", data, *flags)
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    return result.stderr


@pytest.fixture
def database(own_server):
    """A database with a table in it, and no server running."""
    Phone.host(own_server.http).start("farkle")
    own_server.stop()
    with closing(sqlite3.connect(own_server.data / "companion.db")) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return own_server.data / "companion.db"


def test_the_terminal_shows_the_address_as_a_qr_code(server):
    lines = [line for line in server.output.splitlines() if "█" in line]
    lit = [[char in marks for char in line] for line in lines for marks in ("█▀", "█▄")]
    image = Image.new("1", (len(lit[0]), len(lit)))
    image.putdata([pixel for row in lit for pixel in row])
    [code] = zxingcpp.read_barcodes(image.convert("L").resize((400, 400), Image.NEAREST))
    assert code.text == server.site
    assert f"open {server.site}" in server.output


def test_a_terminal_without_block_characters_still_starts(tmp_path):
    with Server(tmp_path, env={"PYTHONIOENCODING": "cp1252"}) as server:
        assert "######" in server.output
    assert "\x1b[47m" in qr_text("http://a", "cp1252", is_terminal=True)


def test_flags_have_environment_variables_and_override_them(monkeypatch):
    monkeypatch.setenv("COMPANION_PORT", "9000")
    monkeypatch.setenv("COMPANION_PUBLIC_URL", "https://Games.example.org/")
    settings = Settings.load({"port": "9001"})
    assert (settings.port, settings.public_url) == (9001, "https://games.example.org")
    assert (settings.expire_days, settings.trusted_proxies) == (0, "")


def test_a_bad_setting_is_named(tmp_path):
    assert "--rate-limits cannot be read: use on or off" in refused_start(
        tmp_path, "--rate-limits", "x"
    )


def test_a_taken_port_is_refused_when_asked_for_and_passed_over_otherwise(tmp_path):
    with bind(Settings(host="127.0.0.1")) as first, bind(Settings(host="127.0.0.1")) as second:
        port = first.getsockname()[1]
        assert 8000 <= port < second.getsockname()[1]
        assert f"Port {port} is taken" in refused_start(tmp_path, "--port", port)


def test_wifi_ranks_above_vpns_and_containers():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("tailscale0", "100.70.1.2"),
        ("VirtualBox Host-Only", "192.168.56.1"),
        ("eth0", "10.0.0.5"),
        ("eth1", "169.254.3.3"),
        ("wlp2s0", "192.168.1.20"),
    ]
    assert network.ranked(interfaces)[:2] == ["192.168.1.20", "10.0.0.5"]
    assert len(network.ranked(interfaces)) == 5


def test_with_no_network_address_it_starts_and_says_so(tmp_path):
    alone = ["unshare", "--net", "--map-root-user"]
    if sys.platform != "linux" or subprocess.call([*alone, "true"]):
        pytest.skip("needs a network namespace")
    # The namespace has no interface but its own loopback, so nothing is exposed.
    command = [*alone, sys.executable, "-m", "companion", "--no-browser", "--data", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        welcome = "".join(process.stdout.readline() for _ in range(4))
        process.terminate()
    assert "no network address" in welcome


def test_a_database_from_a_newer_version_is_left_alone(database):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = database.read_bytes()
    assert "newer Table Companion" in refused_start(database.parent)
    assert database.read_bytes() == before


@pytest.mark.parametrize("offset", [0, 3 * 4096])
def test_a_damaged_database_is_left_alone(database, offset):
    damaged = bytearray(database.read_bytes())
    damaged[offset : offset + 4096] = b"\xa5" * 4096
    database.write_bytes(damaged)
    assert "damaged. Restore it from a backup" in refused_start(database.parent)
    assert database.read_bytes() == damaged


def test_a_locked_database(database):
    with closing(sqlite3.connect(database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert "locked by another program" in refused_start(database.parent)


def test_a_read_only_disk(database):
    alone = ["unshare", "--mount", "--map-root-user"]
    if sys.platform != "linux" or subprocess.call([*alone, "true"]):
        pytest.skip("needs a mount namespace")
    before = database.read_bytes()
    script = 'mount --bind -o ro "$1" "$1" && exec "$2" -m companion --no-browser --data "$1" '
    command = [
        *alone,
        "sh",
        "-c",
        script + "--host 127.0.0.1",
        "sh",
        database.parent,
        sys.executable,
    ]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (result.returncode, database.read_bytes()) == (1, before)
    assert "read-only" in result.stderr
    assert "Traceback" not in result.stderr


def test_postgres_that_does_not_answer_is_named_without_its_password(tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"postgresql://me:hunter2@127.0.0.1:{unused.getsockname()[1]}/games"
        message = refused_start(tmp_path, "--database", url)
    assert "cannot be reached" in message
    assert "hunter2" not in message


def test_start_up_solves_no_odds(tmp_path):
    script = (
        "from companion.app import create_app; from companion.games.farkle import odds, scoring;"
        "create_app().test_client().get('/');"
        "print(odds._menus.cache_info().currsize + scoring._score.cache_info().currsize)"
    )
    env = os.environ | {"COMPANION_DATA": str(tmp_path)}
    assert subprocess.check_output([sys.executable, "-c", script], env=env).strip() == b"0"


def test_a_backup_of_a_running_server_restores(own_server, tmp_path):
    host = Phone.host(own_server.http)
    host.start("farkle")
    host.act("bank", points=500)
    copy = tmp_path / "restored" / "companion.db"
    copy.parent.mkdir()
    assert companion("backup", copy, "--data", own_server.data).returncode == 0
    assert "already exists" in companion("backup", copy, "--data", own_server.data).stderr
    assert "no database" in companion("backup", "--data", tmp_path / "nowhere").stderr
    assert [file.name for file in copy.parent.iterdir()] == ["companion.db"]
    with Server(copy.parent) as restored:
        assert Phone(restored.http, host.code, host.token).match == host.match


def test_a_backup_without_a_name_goes_in_the_current_folder(own_server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert companion("backup", "--data", own_server.data).returncode == 0
    assert len(list(tmp_path.glob("backup-*.db"))) == 1


def test_a_server_that_is_stopped_leaves_a_copy_of_the_evening(own_server, tmp_path):
    speed(Phone.host(own_server.http), "Ana", "Ben")
    own_server.stop()
    *_, copy = sorted((own_server.data / "backups").iterdir())
    assert "with 1 match, Ana" in Device(tmp_path / "elsewhere").restore(copy)


def test_only_the_owner_may_send_a_copy_and_none_over_200_mb(own_server, tmp_path):
    host = Phone.host((other := Device(tmp_path / "other")).http)
    copy, path = other.copy().read_bytes(), f"{own_server.owner_path}/copy"
    assert len(copy) > 64 * 1024
    assert own_server.http.post("/owner/guess/copy?add", content=copy[:100]).status_code == 404
    assert "Adds Table" in own_server.http.post(path, content=copy).text
    assert own_server.http.get(f"/api/tables/{host.code}").status_code == 404
    with socket.create_connection(("127.0.0.1", own_server.port), timeout=15) as sender:
        sender.sendall(
            f"POST {path} HTTP/1.1\r\nHost: a\r\nContent-Length: 200000001\r\n\r\n".encode()
        )
        assert sender.recv(12) == b"HTTP/1.1 413"
    assert "Added Table" in own_server.http.post(f"{path}?add", content=copy).text
    assert Phone(own_server.http, host.code, host.token).view["you"]["host"]
