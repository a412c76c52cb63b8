"""Slow work is done with no lock on the database, and within a bound."""

import gc
import json
import threading
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest
from sqlalchemy import event

from companion.games import CATALOGUE
from companion.storage import cache, grants, results
from companion.storage.loading import read_table
from companion.storage.models import db
from companion.web.history import review
from tests.support.match import Match
from tests.support.pages import parsed
from tests.support.phone import Phone, client_for, ok, refusal
from tests.support.server import eventually

FARKLE = type(CATALOGUE["farkle"])
ACCENTS = "\u0301\u0316" * 600


@pytest.fixture
def long_match(host):
    host.start("farkle", target=1000)
    for _ in range(30):
        host.act("farkle")
    host.act("bank", points=500)
    return host


def restart(app):
    app.extensions["snapshots"] = cache.Snapshots()


def on_its_own_connection(app, phone):
    return Phone(client_for(app), phone.code, phone.token)


@contextmanager
def stuck_in_a_replay(monkeypatch):
    """Farkle's rules stop at their first entry until the block ends. Gives what they were asked."""
    asked, may_go_on, apply = [], threading.Event(), FARKLE.apply

    def slowly(game, state, action):
        asked.append(action)
        assert may_go_on.wait(20)
        return apply(game, state, action)

    monkeypatch.setattr(FARKLE, "apply", slowly)
    try:
        yield asked
    finally:
        may_go_on.set()


def past(host):
    host.act("end")
    host.start("spoons")


def first_bank_was(points):
    return lambda host: host.attempt("amend", entry=1, action={"type": "bank", "points": points})


# What comes before, whether the server restarts then, the slow request, and its answer.
SLOW = {
    "a first write": (None, True, lambda host: host.api("PATCH", hints=False), 200),
    "a correction": (None, False, first_bank_was(50), 200),
    "a refused correction": (None, False, first_bank_was(1000), 422),
    "a review": (past, False, lambda host: host.page("/matches/1"), 200),
    "taking a rematch back": (past, False, lambda host: host.api("DELETE", "/rematch"), 200),
    "deleting a match": (past, False, lambda host: host.api("DELETE", "/matches/1"), 200),
}


@pytest.mark.parametrize("case", SLOW)
def test_another_table_plays_on_during_a_replay(app, http, long_match, monkeypatch, case):
    prepare, restarts, request, status = SLOW[case]
    (other := Phone.host(http)).start("spoons")
    if prepare:
        prepare(long_match)
    if restarts:
        restart(app)
    with ThreadPoolExecutor() as pool, stuck_in_a_replay(monkeypatch) as asked:
        slow = pool.submit(request, on_its_own_connection(app, long_match))
        eventually(lambda: asked)
        assert other.act("miss", player=1)["scores"]["1"] == 1
    assert slow.result().status_code == status


def test_a_correction_frees_the_states_that_it_replaces():
    match = Match("farkle", 5, target=10**6).each("bank", "points", *[50] * 100)

    def states():
        return sum(
            type(each) is type(match.state) and each.options is match.options
            for each in gc.get_objects()
        )

    for points in range(100, 1100, 50):
        match.do("amend", entry=1, action={"type": "bank", "points": points})
    assert 100 < states() < 110
    for _ in range(20):
        match.do("undo")
    assert (match.scores, states() < 110) == ([1000] * 5, True)


def test_the_cache_is_bounded(app, http, monkeypatch):
    monkeypatch.setattr(cache, "_TABLES", 5)
    monkeypatch.setitem(app.extensions, "snapshots", cache.Snapshots())
    codes = [Phone.host(http).view["code"] for _ in range(8)]
    with app.app_context():
        assert [code for code in codes if cache.snapshots().get(code)] == codes[3:]
        assert read_table(codes[1]).code == codes[1]


def test_a_long_review_comes_in_parts_that_hold_every_entry(long_match, monkeypatch):
    monkeypatch.setattr(review, "_ENTRIES_A_PAGE", 12)
    link, parts = f"/t/{long_match.code}/matches/1", []
    while link:
        page = parsed(long_match.request("GET", link))
        parts.append([each["href"].rpartition("/")[2] for each in page.select("#log a")])
        link = (earlier := page.select_one("a[href*=until]")) and earlier["href"]
    assert [len(part) for part in parts] == [12, 12, 7]
    assert [int(entry) for part in parts for entry in part] == list(range(31, 0, -1))


def test_an_export_comes_a_match_at_a_time(app, host, monkeypatch):
    monkeypatch.setattr(results, "_EXPORTS_A_BATCH", 2)
    for _ in range(5):
        host.start("farkle")
        host.act("bank", points=10_000)
    pieces = list(app.test_client().get(f"/t/{host.code}/history.json").response)
    assert len(pieces) == 5 + 2
    exported = json.loads(b"".join(pieces))["matches"]
    assert [match["number"] for match in exported] == [5, 4, 3, 2, 1]
    assert exported[0]["log"][0]["action"] == {"type": "bank", "points": 10_000, "player": 1}
    assert host.page("/history.csv").text.count("\n") == 1 + 5 * 3


@pytest.mark.parametrize(
    "send",
    [
        lambda host: host.api("POST", "/join", name=ACCENTS),
        lambda host: host.api("POST", "/players", players=f"Zoe\n{ACCENTS}"),
        lambda host: host.api("POST", "/players", players=f"Name\tAge\nZoe\t{ACCENTS}"),
        lambda host: host.api("POST", "/players", players=f"a{ACCENTS[:900]}\n" * 30),
        lambda host: host.api("PATCH", name=ACCENTS),
        lambda host: host.api("POST", "/matches", game="farkle", options={"target": ACCENTS}),
        lambda host: host.request("GET", "/", params={"q": ACCENTS}),
        lambda host: host.request("GET", "/", params={"q": ACCENTS * 9}),
        lambda host: host.request("GET", "/api/check/tonk", params={"hand": ACCENTS}),
    ],
)
def test_long_text_is_refused_before_it_is_normalised(host, monkeypatch, send):
    lengths, normalize = [0], unicodedata.normalize

    def measured(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", measured)
    reply = send(host)
    assert (reply.is_client_error, "too long" in reply.text, max(lengths) < 100) == (True,) * 3


def test_adding_names_reads_the_table_no_more_for_many_than_for_one(app, host):
    def reads(names):
        statements = []

        def note(_connection, _cursor, statement, *_):
            statements.append(statement)

        with app.app_context():
            event.listen(engine := db.engine, "before_cursor_execute", note)
        ok(host.api("POST", "/players", players=names))
        event.remove(engine, "before_cursor_execute", note)
        return sum(statement.startswith("SELECT") for statement in statements)

    reads(["First"])
    assert reads([f"P{number}" for number in range(30)]) == reads(["One"])


def test_redoing_a_correction_counts_towards_the_limit(long_match, monkeypatch):
    monkeypatch.setattr("companion.match.timeline.MOST_MOMENTS", 100)
    long_match.act("amend", entry=1, action={"type": "bank", "points": 50})
    long_match.act("undo")
    assert "too many corrections" in refusal(long_match.attempt("redo"), 422)


def test_two_hosts_who_post_one_ticket_at_once_seat_it_once(app, http, monkeypatch):
    ticket = ok(http.post("/api/tickets", json={"name": "Zoe"}))["ticket"]
    hosts, use_up = [Phone.host(client_for(app)) for _ in "ab"], grants.use_up_ticket
    both_have_read_it = threading.Barrier(2)

    def use_up_together(found):
        with suppress(threading.BrokenBarrierError):  # SQLite lets in one writer at a time
            both_have_read_it.wait(1)
        return use_up(found)

    monkeypatch.setattr(grants, "use_up_ticket", use_up_together)
    with ThreadPoolExecutor(2) as pool:
        replies = pool.map(lambda host: host.api("POST", f"/tickets/{ticket}"), hosts)
    assert sorted(reply.status_code for reply in replies) == [201, 404]
    assert sorted(len(host.view["players"]) for host in hosts) == [3, 4]
