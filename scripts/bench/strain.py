"""Requests that are slow or huge, and what each does to a table that is only playing."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median
from time import perf_counter, sleep
from typing import Any

from scripts.bench.history import fill_history
from scripts.bench.report import report, report_memory
from tests.support.phone import Phone

_BETWEEN_ENTRIES = 0.05


def timed(work: Callable[[], object]) -> float:
    began = perf_counter()
    work()
    return perf_counter() - began


def _farkle(server: Any, players: int = 3) -> Any:
    host = Phone.host(server.http, [f"P{number}" for number in range(players)])
    host.start("farkle", target=10**9)
    return host


def _opened(host: Any, path: str = "") -> None:
    host.page(path, timeout=120).raise_for_status()


def _meanwhile(measure: str, server: Any, *work: Callable[[], object]) -> float:
    """Do all the work at once, and give its time. Any refusal at the other table is an error."""
    enter = partial(_farkle(server).act, "farkle")

    def entry() -> float:
        sleep(_BETWEEN_ENTRIES)
        return timed(enter)

    usual, times = median(entry() for _ in range(30)), list[float]()
    with ThreadPoolExecutor(len(work)) as pool:
        jobs = [pool.submit(timed, each) for each in work]
        while not times or not all(job.done() for job in jobs):
            times.append(entry())
    report(f"Another table during {measure}, median", median(times), usual)
    report("The same, slowest", max(times), usual)
    return max(job.result() for job in jobs)


def corrections(server: Any) -> None:
    hosts = [_farkle(server, 40) for _ in range(2)]
    for host in hosts * 400:
        host.act("bank", points=500)

    def correct(host: Any) -> None:
        for number in range(190):
            host.act("amend", entry=1, action={"type": "bank", "points": 550 + 50 * number})

    work = (partial(correct, host) for host in hosts)
    _meanwhile("190 corrections in each of two 40-player matches", server, *work)
    report_memory("Memory after those", server)


def export(server: Any) -> None:
    fill_history(server, host := Phone.host(server.http), 5000)
    report_memory("Memory with 5,000 matches stored", server)
    _meanwhile("their `history.json`", server, partial(_opened, host.stranger(), "/history.json"))
    report_memory("Memory after that", server)


def odds(server: Any) -> None:
    def ask(rules: str, straight: int) -> None:
        query = {"of_a_kind": rules, "straight": straight}
        server.http.get("/api/odds/farkle", params=query, timeout=120).raise_for_status()

    work = (
        partial(ask, rules, straight)
        for rules in ("adding", "doubling", "flat")
        for straight in (500, 2000, 2500, 3000)
    )
    _meanwhile("twelve odds requests at once, each with new rules", server, *work)


EACH_ON_A_NEW_SERVER = (corrections, export, odds)
