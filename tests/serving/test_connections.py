"""Clients that say too much, and requests that are slow to answer."""

import socket
import sys
from concurrent.futures import ThreadPoolExecutor

from tests.support.phone import Phone, refusal
from tests.support.server import Server, eventually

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
