"""A bad night, against the real server process."""

import json
import multiprocessing
import random
import shutil
import socket
import sqlite3
import threading
import time
from contextlib import ExitStack, closing

import httpx
import psutil
import pytest

from companion import cli
from companion.web.rates import MOST_STREAMS
from tests.support.phone import Phone, ok, refusal
from tests.support.server import Server, eventually


def raw(server, request):
    connection = socket.create_connection(("127.0.0.1", server.port))
    connection.sendall(request.replace("\n", "\r\n").encode())
    return connection


def raw_stream(server, code):
    return raw(server, f"GET /t/{code}/events HTTP/1.1\nHost: x\n\n")


@pytest.fixture
def crash(own_server):
    """Kills the server with SIGKILL, and starts another on the same port and data."""
    # Importing is most of a start, so the new ones are forked from a process that did only that.
    can_fork = "forkserver" in multiprocessing.get_all_start_methods()
    processes = multiprocessing.get_context("forkserver" if can_fork else "spawn")
    processes.set_forkserver_preload(["companion.cli", "pytest"])
    started = []

    def kill():
        own_server.kill()
        for process in started[-1:]:
            process.kill()
            process.join()

    def kill_and_start():
        kill()
        started.append(processes.Process(target=cli.main, args=[own_server.flags]))
        started[-1].start()

    yield kill_and_start
    kill()


def test_killed_again_and_again_every_acknowledged_entry_is_there_once(own_server, crash):
    host, rng = Phone.host(own_server.http), random.Random(6)
    host.start("farkle")
    acknowledged, done = [], threading.Event()

    def play():
        while not done.is_set():
            tap = f"tap {len(acknowledged)}"
            try:
                host.act("adjust", player=1, points=1, note=tap, id=tap)
            except httpx.TransportError:
                time.sleep(0.02)  # and then send the same tap again
            else:
                acknowledged.append(tap)

    def wait_for_play():
        enough = len(acknowledged) + 2  # one may be the last word of the server before
        eventually(lambda: len(acknowledged) >= enough, 60)

    player = threading.Thread(target=play, daemon=True)
    player.start()
    for _ in range(kills := 50):
        wait_for_play()
        time.sleep(rng.random() / 50)
        crash()
    wait_for_play()
    done.set()
    player.join()
    host.act("end")
    log = host.page("/history.json").json()["matches"][0]["log"]
    assert [entry["action"]["note"] for entry in log[:-1]] == acknowledged
    assert host.match["scores"]["1"] == len(acknowledged) > kills


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="needs Linux")
def test_a_full_disk_refuses_the_entry_and_takes_it_once_there_is_room(own_server):
    host, process = Phone.host(own_server.http), psutil.Process(own_server.process.pid)
    host.start("farkle")
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    no_more = (own_server.data / "companion.db-wal").stat().st_size
    process.rlimit(psutil.RLIMIT_FSIZE, (no_more, usual[1]))
    assert "full" in refusal(host.attempt("bank", points=500, id="tap"), 503)
    assert host.match["scores"]["1"] == 0
    process.rlimit(psutil.RLIMIT_FSIZE, usual)
    assert host.act("bank", points=500, id="tap")["scores"]["1"] == 500


def test_a_database_locked_during_play(own_server):
    host = Phone.host(own_server.http)
    host.start("farkle")
    with closing(sqlite3.connect(own_server.data / "companion.db")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        assert "locked" in refusal(host.attempt("bank", points=500), 503)
        assert host.match["scores"]["1"] == 0
    assert host.act("bank", points=500)["scores"]["1"] == 500


def test_ctrl_c_ends_open_streams_and_exits(own_server):
    host = Phone.host(own_server.http)
    with own_server.stream(f"/api/tables/{host.code}/events") as events:
        next(events)
        assert own_server.stop() == 0
        assert list(events) == []  # a stream that was cut off would raise
    assert "Traceback" not in own_server.output
    assert "graceful" not in own_server.output


def test_stalled_clients_hold_up_nobody(own_server):
    host = Phone.host(own_server.http)
    host.start("farkle")
    with ExitStack() as stalled:
        for _ in range(30):
            for request in (
                "GET / HTTP/1.1\nHo",
                "POST /me HTTP/1.1\nHost: x\nContent-Length: 9\n\nn",
            ):
                stalled.enter_context(raw(own_server, request))
        deaf = stalled.enter_context(raw_stream(own_server, host.code))
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        with own_server.stream(f"/api/tables/{host.code}/events") as events:
            next(events)
            for points in range(1, 601):  # more than the deaf phone's buffers hold
                host.act("adjust", player=1, points=1)
                assert json.loads(next(events))["match"]["scores"]["1"] == points
        assert own_server.stop() == 0


def test_an_endless_body_is_cut_off(own_server):
    reply = own_server.http.post("/api/tables", content=iter([b" " * 1000] * 100))
    assert "64 kB" in refusal(reply, 413)


def test_streams_are_limited_for_each_address_and_freed_when_closed(own_server):
    code = Phone.host(own_server.http).code

    def status():
        with raw_stream(own_server, code) as one_more:
            return one_more.recv(12).decode()[-3:]

    with ExitStack() as streams:
        for _ in range(MOST_STREAMS):
            assert streams.enter_context(raw_stream(own_server, code)).recv(12).endswith(b"200")
        assert status() == "429"
    eventually(lambda: status() == "200")


def test_a_stream_follows_its_seat_and_ends_with_its_table(server):
    host = Phone.host(server.http)
    ben = host.joined_by("Ben")
    with server.stream(f"/api/tables/{host.code}/events", ben.token) as events:
        assert json.loads(next(events))["you"]["player"] == 2
        host.stranger().take_pass(ok(host.api("POST", "/players/2/pass"))["secret"])
        assert json.loads(next(events))["you"]["player"] is None
        ok(host.api("DELETE"))
        assert list(events) == []


def test_the_owners_link_gives_hosting_back_and_loopback_alone_does_not(own_server):
    host = Phone.host(own_server.http).sit("Ana")
    own_server.stop()
    own_server.start()
    with httpx.Client(base_url=own_server.url, trust_env=False, follow_redirects=True) as laptop:
        assert laptop.get("/owner/guess").status_code == 404
        assert host.code not in laptop.get("/").text
        assert host.code in laptop.get(own_server.owner_path).text
        laptop.post(f"{own_server.owner_path}/{host.code}")
        you = ok(laptop.get(f"/api/tables/{host.code}"))["you"]
    assert (you["host"], you["player"]) == (True, 1)
    refusal(host.api("GET"), 401)


@pytest.mark.parametrize("flags", [(), ("--trusted-proxies", "127.0.0.1")])
def test_forwarded_headers_count_only_when_configured(tmp_path, flags):
    with Server(tmp_path, *flags) as server:
        made = server.http.post("/tables", headers={"X-Forwarded-Proto": "https"})
        assert ("Secure" in made.headers["Set-Cookie"]) == bool(flags)


def test_idle_tables_expire_only_when_asked(tmp_path):
    with Server(tmp_path) as server:
        host = Phone.host(server.http)
        server.stop()
        with closing(sqlite3.connect(tmp_path / "companion.db")) as connection, connection:
            connection.execute("UPDATE tables SET touched_at = 0")
        server.start()
        assert host.api("GET").status_code == 200
        server.stop()
        server.flags += ["--expire-days", "30"]
        server.start()
        eventually(lambda: host.api("GET").status_code == 404)


@pytest.mark.parametrize("harm", ["deleted", "replaced", "moved"])
def test_nothing_is_acknowledged_once_the_database_file_has_gone(own_server, tmp_path, harm):
    host, data = Phone.host(own_server.http), own_server.data
    host.start("farkle")
    if harm == "deleted":
        shutil.rmtree(data)
    else:
        data.rename(tmp_path / "moved")
    if harm == "replaced":
        shutil.copytree(tmp_path / "moved", data)
    for reply in (host.attempt("bank", points=500), own_server.http.get("/healthz")):
        assert (reply.status_code, "deleted, moved or replaced" in reply.text) == (503, True)
    assert host.page("/history.json").status_code == 200
    if harm == "moved":
        (tmp_path / "moved").rename(data)
        assert host.act("bank", points=500)["scores"]["1"] == 500
