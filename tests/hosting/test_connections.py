"""Clients that say nothing, too little or too much, and requests that are slow to answer."""

import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest

from tests.support.phone import Phone, refusal
from tests.support.server import Server, eventually

IMPATIENT = "import companion.hosting.connections as c; c.HEAD_SECONDS = 1"
FEW_FILES = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128))"
# Odds that are being solved until a file appears.
ENDLESS_ODDS = """
import pathlib, time
from companion.games import CATALOGUE
def odds(game, options, query, solve=type(CATALOGUE["farkle"]).odds):
    pathlib.Path("solving").touch()
    while not pathlib.Path("solved").exists():
        time.sleep(0.02)
    return solve(game, options, query)
type(CATALOGUE["farkle"]).odds = odds
"""


def server_after(code, data):
    command = (sys.executable, "-c", f"{code}\nfrom companion.cli import main\nmain()")
    return Server(data, command=command)


def connect(server, sent=b""):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=15)
    connection.sendall(sent)
    return connection


def read_until_closed(connection):
    heard = b""
    try:
        while piece := connection.recv(4096):
            heard += piece
    except ConnectionResetError:
        pass
    return heard


def test_a_connection_that_owes_a_request_is_closed_and_a_stream_is_not(tmp_path):
    half = b"GET / HTTP/1.1\r\nHo"
    with server_after(IMPATIENT, tmp_path) as server:
        host = Phone.host(server.http)
        with (
            server.stream(f"/api/tables/{host.code}/events") as events,
            connect(server) as silent,
            connect(server, half) as stalled,
            connect(server, b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n") as reused,
        ):
            next(events)
            assert reused.recv(4096).startswith(b"HTTP/1.1 200")
            reused.sendall(half)
            assert [read_until_closed(each) for each in (silent, stalled)] == [b"", b""]
            read_until_closed(reused)
            host.api("PATCH", name="Still here")
            assert "Still here" in next(events)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on files to lower")
def test_at_the_file_limit_play_goes_on_and_the_log_stays_quiet(tmp_path):
    with server_after(FEW_FILES, tmp_path) as server, ExitStack() as crowd:
        host, quiet = Phone.host(server.http), len(server.output)
        host.start("farkle")
        for _ in range(400):
            crowd.enter_context(connect(server))
        for _ in range(50):
            with connect(server, b"\x16\x03nonsense\r\n\r\n") as garbled:
                read_until_closed(garbled)
        with httpx.Client(base_url=server.url, trust_env=False, timeout=8) as newcomer:
            assert (
                Phone(newcomer, host.code, host.token).act("bank", points=50)["scores"]["1"] == 50
            )
        assert len(server.output) - quiet < 3000


def test_a_long_address_and_large_headers_are_refused(server):
    for size in (9000, 60_000):
        assert "too long" in refusal(server.http.get(f"/api/odds/beetle?{'x' * size}"), 414)
    reply = server.http.get("/api/odds/beetle", headers={"X-Padding": "x" * 17_000})
    assert "too large" in refusal(reply, 431)
    with connect(server, b"GET /?" + b"x" * 100_000 + b" HTTP/1.1\r\nHost: x\r\n\r\n") as huge:
        assert huge.recv(12) in (b"HTTP/1.1 400", b"HTTP/1.1 414")


def test_odds_never_take_the_threads_that_play_needs(tmp_path):
    with server_after(ENDLESS_ODDS, tmp_path) as server, ThreadPoolExecutor(40) as pool:
        host = Phone.host(server.http)
        host.start("farkle")
        asking = [pool.submit(server.http.get, "/api/odds/farkle") for _ in range(40)]
        eventually((tmp_path / "solving").exists)
        for points in range(1, 20):
            assert host.act("adjust", player=1, points=1)["scores"]["1"] == points
        assert host.page("/history").is_success
        (tmp_path / "solved").touch()
        assert {each.result().status_code for each in asking} == {200}


def test_a_reply_longer_than_the_gateway_keeps_in_memory_arrives_whole(server):
    host = Phone.host(server.http)
    host.start("farkle")
    for _ in range(330):
        host.act("adjust", player=1, points=1, note="𝄞" * 80)
    host.act("end")
    reply = host.page("/history.json")
    assert len(reply.content) > 256 * 1024
    assert len(reply.json()["matches"][0]["log"]) == 331
