"""Drive the real server on loopback, and print each measure beside its floor, as a table."""

import asyncio
import gc
import resource
import sys
import tempfile
from collections.abc import Awaitable, Callable, Iterator
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter
from typing import Any

import psutil

from scripts.bench.client import PHONES, Connection, Table
from scripts.bench.history import fill_history
from scripts.bench.release import first_release
from tests.support.server import Server

Timed = Callable[[], Awaitable[float]]

STREAMS, ACTIONS_A_SECOND, LOAD_SECONDS = 2000, 50, 30
STORED_MATCHES = 10_000
FLOOR = (sys.executable, str(Path(__file__).parent / "bench/floor.py"))


def report(measure: str, value: float, base: float, target: str) -> None:
    times = f"{value * 1000:.1f} ms | {base * 1000:.1f} ms"
    print(f"| {measure} | {times} | {value / base:.2f}× | {target} |")


def report_memory(measure: str, server: Any, target: str) -> None:
    megabytes = psutil.Process(server.process.pid).memory_info().rss / 1e6
    print(f"| {measure} | {megabytes:.0f} MB | | | {target} |")


async def side_by_side(one: Timed, other: Timed, times: int = 300) -> tuple[float, float]:
    """Medians, taken in turns so that both meet the same noise."""
    pairs = [(await one(), await other()) for _ in range(times)]
    return median(pair[0] for pair in pairs), median(pair[1] for pair in pairs)


async def under_load(server: Any, floor: float) -> None:
    tables = [await Table(server).begin() for _ in range(STREAMS // PHONES - 1)]
    gc.freeze()  # so that this process's pauses are not counted as the server's
    began, pending = perf_counter(), []
    for number, table in zip(range(ACTIONS_A_SECOND * LOAD_SECONDS), cycle(tables)):
        await asyncio.sleep(began + number / ACTIONS_A_SECOND - perf_counter())
        pending.append(asyncio.create_task(table.act()))
    slowest = quantiles(await asyncio.gather(*pending), n=100)[-1]
    report(
        "The same with 2,000 streams and 50 actions a second, 99th percentile",
        slowest,
        floor,
        "25×",
    )
    report_memory("Memory with 2,000 streams", server, "150 MB")
    began = perf_counter()
    server.stop()
    print(f"| Ctrl-C with 2,000 streams | {perf_counter() - began:.2f} s | | | 2 s |")


async def late_in_a_match(server: Any) -> None:
    early: Iterator[Table] = cycle([await Table(server).begin(17) for _ in range(20)])
    late = await Table(server).begin(1940)
    times = await side_by_side(late.act, lambda: next(early).act(), 120)
    report("An action at entry 2,000, against entry 20", *times, "1.5×")


async def with_a_long_history(server: Any, other_server: Any) -> None:
    """The stored matches belong to the very table that is measured."""
    table = Table(other_server)
    fill_history(other_server, table.host, STORED_MATCHES)
    fresh = await Table(server).begin()
    times = await side_by_side((await table.begin()).act, fresh.act)
    report("An action with 10,000 finished matches stored, against none", *times, "1.2×")


async def standings(server: Any, release: Any) -> None:
    def page_of(each: Any) -> Timed:
        fill_history(each, host := Table(each).host, 5000)
        connection = Connection(each.port)
        return lambda: connection.ask(f"GET /t/{host.code}/history")

    times = await side_by_side(page_of(server), page_of(release), 15)
    report("The standings of 5,000 matches, against the first release's history", *times, "2×")


async def odds(server: Any) -> None:
    plain, hinted = await Table(server).begin(), await Table(server, hints=True).begin()
    report("An action with hints, against without", *await side_by_side(hinted.act, plain.act), "")
    asker, solves, meanwhile = Connection(server.port), [], []
    for rules in ("adding", "doubling", "flat"):
        for straight in (0, 1500, 10_000):
            query = f"GET /api/odds/farkle?of_a_kind={rules}&straight={straight}"
            solving = asyncio.create_task(asker.ask(query))
            while not solving.done():
                meanwhile.append(await plain.act())
            solves.append(solving.result())
    for query in ("poker-dice?hand=12346&reroll_held=on", "ship-captain-crew", "beetle"):
        solves.append(await asker.ask(f"GET /api/odds/{query}"))
    print(
        f"| First odds for new house rules, slowest of 12 | {max(solves) * 1000:.0f} ms | | | 1 s |"
    )
    usual = median([await plain.act() for _ in range(100)])
    report("Another table's action during those, median", median(meanwhile), usual, "")


def start_up(server: Any, floor: Any, *, first_run: bool) -> None:
    def to_first_page(each: Any) -> float:
        each.stop()
        if first_run:
            for file in each.data.glob("*.db*"):
                file.unlink()
        began = perf_counter()
        each.start().http.get("/").raise_for_status()
        return perf_counter() - began

    pairs = [(to_first_page(server), to_first_page(floor)) for _ in range(7)]
    label = "Start to first page" + ", making the database" * first_run
    report(label, median(pair[0] for pair in pairs), median(pair[1] for pair in pairs), "2×")


async def main(folder: Path) -> None:
    def companion(name: str) -> Any:
        return Server(folder / name, "--rate-limits", "off")

    print("| Measure | Result | Against | Ratio | Target, at most |\n|---|---|---|---|---|")
    with Server(folder / "floor", command=FLOOR) as bare, companion("load") as server:
        start_up(server, bare, first_run=False)
        start_up(server, bare, first_run=True)
        report_memory("Memory, idle, after making the database", server, "80 MB")
        table, to_floor = await Table(server).begin(), Connection(bare.port)
        action, floor = await side_by_side(table.act, lambda: to_floor.ask("POST /row"), 500)
        report("Action to all eight phones, median, against the floor", action, floor, "3×")
        await under_load(server, floor)
    with companion("short") as server, companion("long") as other_server:
        await with_a_long_history(server, other_server)
        await late_in_a_match(server)
        await odds(server)
    with companion("today") as server, first_release(folder) as release:
        await standings(server, release)


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, (2 * STREAMS, 2 * STREAMS))
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
