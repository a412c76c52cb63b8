"""Requests that are slow or huge, and what each does to a table that is only playing."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median
from time import perf_counter, sleep
from typing import Any

from scripts.bench.history import fill_history, lengthen_match
from scripts.bench.report import report, report_memory
from tests.support.phone import Phone, refusal

_LONGEST_MATCH = 19_990
_BETWEEN_ENTRIES = 0.05


def _timed(work: Callable[[], object]) -> float:
    began = perf_counter()
    work()
    return perf_counter() - began


def _farkle(server: Any, players: int = 3) -> Any:
    host = Phone.host(server.http, [f"P{number}" for number in range(players)])
    host.start("farkle", target=10**9)
    return host


def _opened(host: Any, path: str = "") -> None:
    host.page(path, timeout=120).raise_for_status()


def _meanwhile(measure: str, server: Any, *work: Callable[[], object], target: str = "") -> float:
    """Does all the work at once, and gives its time. Any refusal at the other table is an error."""
    enter = partial(_farkle(server).act, "farkle")

    def entry() -> float:
        sleep(_BETWEEN_ENTRIES)
        return _timed(enter)

    usual, times = median(entry() for _ in range(30)), list[float]()
    with ThreadPoolExecutor(len(work)) as pool:
        jobs = [pool.submit(_timed, each) for each in work]
        while not times or not all(job.done() for job in jobs):
            times.append(entry())
    report(f"Another table during {measure}, median", median(times), usual, target)
    report("The same, slowest", max(times), usual)
    return max(job.result() for job in jobs)


def long_name(server: Any) -> None:
    host, name = _farkle(server), "\u0301\u0316" * 16_000

    def join() -> None:
        refusal(host.stranger().api("POST", "/join", name=name), 400)

    pairs = [(_timed(join), _timed(partial(host.act, "farkle"))) for _ in range(50)]
    refusing, entering = map(median, zip(*pairs, strict=True))
    report("Refusing a name of 32,000 accents, against an entry", refusing, entering, "about 1×")


def corrections(server: Any) -> None:
    hosts = [_farkle(server, 40) for _ in range(2)]
    for host in hosts * 400:
        host.act("bank", points=500)

    def correct(host: Any) -> None:
        for number in range(190):
            host.act("amend", entry=1, action={"type": "bank", "points": 550 + 50 * number})

    work = (partial(correct, host) for host in hosts)
    _meanwhile("190 corrections in each of two 40-player matches", server, *work, target="3×")
    report_memory("Memory after those", server, "150 MB")


def longest_match(server: Any) -> None:
    lengthen_match(server, host := _farkle(server, 8), _LONGEST_MATCH)

    def after_a_restart(phones: int) -> float:
        server.stop()
        server.start()
        _opened(_farkle(server))  # the templates are compiled once, whoever comes first
        with ThreadPoolExecutor(phones) as pool:
            return _timed(lambda: list(pool.map(_opened, [host] * phones)))

    one, eight = after_a_restart(1), after_a_restart(8)
    report("Eight phones open 20,000 entries after a restart, against one", eight, one, "about 1×")
    report_memory("Memory after those", server)
    server.stop()
    server.start()
    _meanwhile("a first write to that match", server, partial(host.act, "farkle"))
    host.act("end")
    host.start("spoons")
    review = partial(_opened, host.stranger(), "/matches/1")
    first, again = _timed(review), _timed(review)
    report("Its review once it is past, against the first time it is asked for", again, first)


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


EACH_ON_A_NEW_SERVER = (long_name, corrections, longest_match, export, odds)
