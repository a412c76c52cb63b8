"""Drive the real server on loopback, and print each measure beside its floor, as a table.

python run.py benchmark [entries] [languages] [taps] [history] [copies] [room] [drive] [strain]
                        [pocket]
"""

import asyncio
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from datetime import date
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter
from typing import Any

import psutil

from scripts.bench import drive, strain
from scripts.bench.client import Connection, Table, seated
from scripts.bench.history import fill_history, lengthen_match
from scripts.bench.pocket import measure_pocket
from scripts.bench.release import COMMIT, last_release
from scripts.bench.report import HEADING, megabytes, report, report_alone, report_memory
from scripts.bench.strain import timed
from scripts.bench.taps import tap_to_screen
from tests.support.devices import Device
from tests.support.phone import Phone, ok
from tests.support.server import Server

TABLES, PHONES_AT_EACH, ENTRIES_A_SECOND, MINUTES = 50, 4, 5, 10
FLOOR = (sys.executable, str(Path(__file__).parent / "bench/floor.py"))


def companion(folder: Path) -> Any:
    return Server(folder, "--rate-limits", "off")


def cpu_seconds(server: Any) -> float:
    return float(sum(psutil.Process(server.process.pid).cpu_times()[:2]))


async def cpu_for_an_entry(servers: Sequence[Any], tables: list[Table]) -> list[float]:
    """The servers take turns, so that all meet the same noise."""
    times, listening = 600, [await table.listen() for table in tables]
    before = list(map(cpu_seconds, servers))
    for table in listening * times:
        await table.act()
    return [(cpu_seconds(each) - at) / times for each, at in zip(servers, before, strict=True)]


async def entries(folder: Path) -> None:
    with companion(folder / "today") as server, last_release(folder) as release:
        for game in ("Farkle", "Mafia"):
            tables = [Table(each, *seated(each, game.lower())) for each in (server, release)]
            today, then = await cpu_for_an_entry((server, release), tables)
            report(f"{game}: the server's CPU for an entry, against {COMMIT}", today, then, "0.5×")
        table = await Table(
            server, seated(server, "farkle")[0], [{"type": "bank", "points": 550}]
        ).listen()
        for _ in range(20):
            await table.act()
        report_alone("Bytes to a phone for a bank, at most", str(max(table.sizes)), "1500")


async def languages(folder: Path) -> None:
    mixes = (["en"], ["es"], ["en", "es", "fil"])
    with ExitStack() as running:
        servers = [running.enter_context(companion(folder / "-".join(mix))) for mix in mixes]
        for game in ("Farkle", "Mafia"):
            tables = [
                Table(server, *seated(server, game.lower())).reading(*mix)
                for server, mix in zip(servers, mixes, strict=True)
            ]
            english, spanish, mixed = await cpu_for_an_entry(servers, tables)
            report(
                f"{game}: CPU for an entry in Spanish, against English", spanish, english, "1.1×"
            )
            report("The same in three languages", mixed, english)


def taps(folder: Path) -> None:
    with companion(folder / "today") as server, last_release(folder) as release:
        for game in ("Farkle", "Mafia"):
            today, then = tap_to_screen(game.lower(), [server, release])
            report(f"{game}: a tap to the other screen, against {COMMIT}", today, then, "0.5×")


def history(folder: Path) -> None:
    with companion(folder) as server:
        fill_history(server, host := Phone.host(server.http), 5000)
        host.start("farkle", target=10**9)
        ok(host.api("POST", "/players", players=["Annie"]))
        merges = []
        for _ in range(9):
            merges.append(timed(lambda: ok(host.api("PATCH", "/players/1", merge_into=4))))
            ok(host.api("PATCH", "/players/1", merge_into=None))
        entry = median(timed(partial(host.act, "farkle")) for _ in range(50))
        report("A merge with 5,000 matches, against an entry", median(merges), entry, "10×")

        seasons(server)

        hosts = [Phone.host(server.http) for _ in range(3)]
        for host, length in zip(hosts, (5000, 500, 10), strict=True):
            host.start("farkle", target=10**9)
            lengthen_match(server, host, length)
        opens = []
        for _ in range(5):
            server.stop()
            server.start()
            opens.append([timed(host.page) for host in reversed(hosts)][1:])  # the first compiles
        short, long = map(median, zip(*opens, strict=True))
        report("First open of 5,000 entries after a restart, against 500", long, short, "2×")


def seasons(server: Any) -> None:
    fill_history(server, old := Phone.host(server.http), 4900)
    ok(old.api("POST", "/seasons", name="Until now"))
    hosts, today = (old, Phone.host(server.http)), str(date.today())
    for host in hosts * 100:
        result = {"title": "Hearts", "finished_at": today, "players": [1, 2, 3], "winners": [1]}
        ok(host.api("POST", "/results", **result))
    asks = [partial(host.api, "GET", "/standings?season=current") for host in hosts]
    among, alone = map(median, zip(*(map(timed, asks) for _ in range(30)), strict=True))
    report("Standings of a season of 100 among 5,000 matches, against alone", among, alone, "2×")


def copies(folder: Path) -> None:
    """Each into a table that has other ids for the same people, which is the slower way."""
    times = []
    for matches in (50, 500, 5000):  # the first only warms up
        with companion(folder / f"{matches}") as server:
            fill_history(server, Phone.host(server.http), matches)
        device = Device(folder / f"into-{matches}")
        ours = Phone.host(device.http, ["Cleo", "Ana", "Ben"])
        times += [timed(partial(device.restore, server.data / "companion.db", "--into", ours.code))]
    report("Adding a copy of 5,000 matches, against 500", times[2], times[1], "12×")


async def room(folder: Path) -> None:
    with Server(folder / "floor", command=FLOOR) as bare, companion(folder / "room") as server:
        seat = partial(seated, server, "farkle", PHONES_AT_EACH)
        tables = cycle([await Table(server, *seat()).listen() for _ in range(TABLES)])
        to_floor, times, floors, memory = Connection(bare.port), [], [], []
        for _ in range(MINUTES):
            began, pending = perf_counter(), []
            for number in range(60 * ENTRIES_A_SECOND):
                await asyncio.sleep(began + number / ENTRIES_A_SECOND - perf_counter())
                pending.append(asyncio.create_task(next(tables).act()))
                await asyncio.sleep(0.5 / ENTRIES_A_SECOND)
                floors.append(await to_floor.ask("POST /row"))
            times += await asyncio.gather(*pending)
            memory.append(f"{megabytes(server):.0f}")
        slowest = quantiles(times, n=100)[-1]
        report(
            "A room: 99th percentile, against the floor's median", slowest, median(floors), "10×"
        )
        report_alone("Its memory each minute, in MB", " ".join(memory), "flat")
        report_memory("Its memory at the highest", server, "100 MB")


def drives(folder: Path) -> None:
    with companion(folder) as server:
        for people, rounds in ((24, 5), (32, 6), (100, 8)):
            drive.seating(server, people, rounds)
        asyncio.run(drive.reporting(server))


def under_strain(folder: Path) -> None:
    for measure in strain.EACH_ON_A_NEW_SERVER:
        with companion(folder / measure.__name__) as server:
            measure(server)


def pocket(folder: Path) -> None:
    with companion(folder / "server") as server:
        measure_pocket(folder, server)


PARTS: dict[str, Callable[[Path], None]] = {
    "entries": lambda folder: asyncio.run(entries(folder)),
    "languages": lambda folder: asyncio.run(languages(folder)),
    "taps": taps,
    "history": history,
    "copies": copies,
    "room": lambda folder: asyncio.run(room(folder)),
    "drive": drives,
    "strain": under_strain,
    "pocket": pocket,
}

if __name__ == "__main__":
    if not set(wanted := sys.argv[1:] or PARTS) <= set(PARTS):
        sys.exit(__doc__)
    print(HEADING)
    for name in wanted:
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[name](Path(scratch))
