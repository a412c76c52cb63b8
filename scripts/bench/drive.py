"""A drive: how well and how quickly it seats people, and a hundred phones reporting."""

import asyncio
from collections import Counter
from itertools import combinations
from time import perf_counter
from typing import Any

from scripts.bench.client import Table
from scripts.bench.report import report_alone
from tests.support.phone import Phone, ok

_DRIVES = 10
_REPORTING_SECONDS = 5


def _crowd(server: Any, people: int) -> Any:
    return Phone.host(server.http, [f"Guest {number}" for number in range(1, people + 1)])


def _parts(table: dict[str, Any]) -> dict[int, int]:
    return {player: player % 13 for player in table["players"]}


def seating(server: Any, people: int, rounds: int) -> None:
    host, repeats, times = _crowd(server, people), 0, []
    for _ in range(_DRIVES):
        drive, met = host.start_drive("beetle", rounds), Counter[tuple[int, int]]()
        while not drive["over"]:
            for table in drive["tables"]:
                met.update(combinations(sorted(table["players"]), 2))
                host.act_in(table["match"], "round", parts=_parts(table))
            began = perf_counter()
            drive = ok(host.api("POST", "/drive/next"))["drive"]
            times.append(perf_counter() - began)
        repeats += sum(count > 1 for count in met.values())
    measure = f"{_DRIVES} drives of {people} people and {rounds} rounds"
    report_alone(f"{measure}: pairs that met twice", str(repeats), "0")
    report_alone("The slowest round to seat", f"{max(times):.2f} s", "1 s")


async def reporting(server: Any) -> None:
    host = _crowd(server, 100)
    phones = {each["id"]: host.joined_by(each["name"]) for each in host.view["players"]}
    first, *others = [
        await Table(
            server,
            [phones[player] for player in table["players"]],
            [{"type": "round", "parts": _parts(table)}],
        ).listen()
        for table in host.start_drive("beetle", 2)["tables"]
    ]
    before = sum(table.events for table in others)
    await first.act()
    await asyncio.sleep(1)
    stray = sum(table.events for table in others) - before
    report_alone("Events to 96 other phones when one table reports", str(stray), "0")

    pending = []
    for table in others:
        pending.append(asyncio.create_task(table.act()))
        await asyncio.sleep(_REPORTING_SECONDS / len(others))
    slowest = max(await asyncio.gather(*pending))
    lost = sum(each["points"] != each["player"] % 13 for each in host.drive["leaders"])
    report_alone("The other 24 report in five seconds: scores lost", str(lost), "0")
    report_alone("The slowest report to reach its table's phones", f"{slowest:.2f} s")
