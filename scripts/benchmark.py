"""Drive the real server on loopback, and print each measure beside its floor, as a table.

python run.py benchmark [speed] [glass] [strain] [pocket] [soak]    without a name, all but soak
"""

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

from scripts.bench import strain
from scripts.bench.client import PHONES, Connection, Table
from scripts.bench.glass import tap_to_glass
from scripts.bench.history import fill_history
from scripts.bench.pocket import measure_pocket
from scripts.bench.release import first_release
from scripts.bench.report import HEADING, megabytes, report, report_alone, report_memory
from tests.support.server import Server

Timed = Callable[[], Awaitable[float]]

STREAMS, ACTIONS_A_SECOND, LOAD_SECONDS = 2000, 50, 30
STORED_MATCHES = 10_000
FLOOR = (sys.executable, str(Path(__file__).parent / "bench/floor.py"))


def companion(folder: Path) -> Any:
    return Server(folder, "--rate-limits", "off")


async def side_by_side(one: Timed, other: Timed, times: int = 300) -> tuple[float, float]:
    """Medians, taken in turns so that both meet the same noise."""
    pairs = [(await one(), await other()) for _ in range(times)]
    return median(pair[0] for pair in pairs), median(pair[1] for pair in pairs)


async def crowd(server: Any) -> Iterator[Table]:
    tables = [await Table(server).begin() for _ in range(STREAMS // PHONES - 1)]
    gc.freeze()  # so that this process's pauses are not counted as the server's
    return cycle(tables)


async def load(tables: Iterator[Table], seconds: int) -> list[float]:
    """A table waits for its last action, so a machine that cannot keep up is given fewer."""
    began = perf_counter()
    pending: list[Awaitable[float]] = []
    latest: dict[Table, Awaitable[float]] = {}
    while perf_counter() < began + seconds:
        await asyncio.sleep(began + len(pending) / ACTIONS_A_SECOND - perf_counter())
        if (table := next(tables)) in latest:
            await latest[table]
        latest[table] = asyncio.create_task(table.act())
        pending.append(latest[table])
    return await asyncio.gather(*pending)


async def under_load(server: Any, floor: float) -> None:
    slowest = quantiles(await load(await crowd(server), LOAD_SECONDS), n=100)[-1]
    report(
        "The same with 2,000 streams and 50 actions a second, 99th percentile",
        slowest,
        floor,
        "25×",
    )
    report_memory("Memory with 2,000 streams", server, "150 MB")
    began = perf_counter()
    server.stop()
    report_alone("Ctrl-C with 2,000 streams", f"{perf_counter() - began:.2f} s", "2 s")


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
    slowest = f"{max(solves) * 1000:.0f} ms"
    report_alone("First odds for new house rules, slowest of 12", slowest, "1 s")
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


async def speed(folder: Path) -> None:
    with Server(folder / "floor", command=FLOOR) as bare, companion(folder / "load") as server:
        start_up(server, bare, first_run=False)
        start_up(server, bare, first_run=True)
        report_memory("Memory, idle, after making the database", server, "80 MB")
        table, to_floor = await Table(server).begin(), Connection(bare.port)
        action, floor = await side_by_side(table.act, lambda: to_floor.ask("POST /row"), 500)
        report("Action to all eight phones, median, against the floor", action, floor, "3×")
        await under_load(server, floor)
    with companion(folder / "short") as server, companion(folder / "long") as other_server:
        await with_a_long_history(server, other_server)
        await late_in_a_match(server)
        await odds(server)
    with companion(folder / "today") as server, first_release(folder) as release:
        await standings(server, release)


def glass(folder: Path) -> None:
    with companion(folder / "today") as server, first_release(folder) as release:
        for game in ("Mafia", "Farkle"):
            today, then = tap_to_glass(game.lower(), [server, release])
            report(f"{game}: a tap until eight pages have changed", today[0], then[0], "0.5×")
            report("The same, until they have been painted", today[1], then[1])


def under_strain(folder: Path) -> None:
    for measure in strain.EACH_ON_A_NEW_SERVER:
        with companion(folder / measure.__name__) as server:
            measure(server)


def pocket(folder: Path) -> None:
    with companion(folder / "server") as server:
        measure_pocket(folder, server)


async def soak(folder: Path) -> None:
    with companion(folder) as server:
        tables = await crowd(server)
        for minute in range(1, 16):
            actions = len(await load(tables, 60))
            report_alone(
                f"Memory after minute {minute}, of {actions} actions", f"{megabytes(server):.0f} MB"
            )


PARTS: dict[str, Callable[[Path], None]] = {
    "speed": lambda folder: asyncio.run(speed(folder)),
    "glass": glass,
    "strain": under_strain,
    "pocket": pocket,
    "soak": lambda folder: asyncio.run(soak(folder)),
}

if __name__ == "__main__":
    if not set(wanted := sys.argv[1:] or ["speed", "glass", "strain", "pocket"]) <= set(PARTS):
        sys.exit(__doc__)
    resource.setrlimit(resource.RLIMIT_NOFILE, (2 * STREAMS, 2 * STREAMS))
    print(HEADING)
    for name in wanted:
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[name](Path(scratch))
