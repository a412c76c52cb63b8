"""Two matches that differ only in secrets look the same to those who may not know them."""

import operator
import random
import re
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import product

import httpx
import pytest
import uvicorn

from companion import languages
from companion.app import create_app
from companion.serving.gateway import Gateway
from companion.settings import Settings
from companion.storage.broadcast import Broadcast
from companion.storage.deleting import clear_out
from companion.web.history import keeping
from tests.support.every_get import answers, noting_fields
from tests.support.phone import client_for, mafia_table
from tests.support.server import eventually, read_events
from tests.support.twins import twins

pytestmark = pytest.mark.thorough  # it runs a server


@pytest.fixture(autouse=True)
def same_code_and_clock(monkeypatch):
    monkeypatch.setattr("companion.chance.new_code", lambda: "KWQ7TB")
    monkeypatch.setattr("companion.clock.now", lambda: 1_800_000_000)
    monkeypatch.setattr(keeping, "new_secret", lambda: "the same")
    monkeypatch.setattr("companion.storage.loading.DAYS_TO_RESTORE", 0)  # to free the code


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    """The real server, in this process so that the code, the clock and the deal can be fixed."""
    data = tmp_path_factory.mktemp("data")
    app = create_app(Settings(data=data, public_url="http://table.test", rate_limits=False))
    server = uvicorn.Server(uvicorn.Config(Gateway(app), lifespan="off", log_level="error"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        with httpx.Client(base_url=url, trust_env=False, timeout=30) as client:
            client.app = app
            yield client
        server.should_exit = True
        thread.join(10)


SEEDS = (0, 1, 2, 13)
REFUSED = [
    ("ready", {"step": "stale"}),
    ("choose", {"role": "escort", "target": 99}),
    ("strike", {"target": 2}),
    ("assign", {"player": 2, "role": "jester"}),
    ("end", {"winners": [2]}),
]


def everything_seen(http, plan, which):
    host, phones = mafia_table(http, len(plan.deals[which]), **plan.options)
    assert {seat: phones[seat].state["role"] for seat in phones} == plan.deals[which]
    viewers = [host.stranger(), *(phones[seat] for seat in plan.watched)]
    feeds = [(phone, f"/api/tables/{phone.code}/events") for phone in viewers]
    feeds += [(phone, f"/t/{phone.code}/events?shown=") for phone in viewers]  # as patches
    feeds += [(host, f"/t/{host.code}/events?pane=screen")]
    events, pages = [[] for _ in feeds], []

    def listen(phone, path, heard):
        headers = {"Authorization": f"Bearer {phone.token}"} if phone.token else {}
        with http.stream("GET", path, headers=headers) as response:
            for event in read_events(response.iter_lines()):
                heard.append(event)

    def look():
        for phone in viewers:
            replies = [phone.page(path) for path in ("", "/people", "/sheet", "/matches/1")]
            replies += [phone.api("GET")]
            pages.extend((reply.status_code, reply.text) for reply in replies)
            for kind, fields in REFUSED:
                reply = phone.attempt(kind, **fields)
                pages.append((reply.status_code, reply.text))
                assert reply.is_client_error

    with ThreadPoolExecutor(len(feeds)) as pool:
        for (phone, path), heard in zip(feeds, events, strict=True):
            pool.submit(listen, phone, path, heard)
        try:
            eventually(lambda: all(events))
            host.act("advance")
            for entries in plan.phases:
                step = host.match["step"]
                *early, last = entries[which]
                for sender, kind, fields in early:
                    phones.get(sender, host).act(kind, **fields)
                look()
                # Whatever the roles, a night lasts until its last entry.
                assert host.state["phase"] == "day" or host.match["step"] == step
                assert phones.get(last[0], host).act(last[1], **last[2])["step"] != step
            host.act("timer", seconds=1234, paused=True)  # which every screen shows, as 20:34
            eventually(lambda: all(re.search(":1234|>20:34", heard[-1]) for heard in events))
            return pages, [list(heard) for heard in events]
        finally:
            host.api("DELETE")
            with http.app.app_context():
                clear_out()


@pytest.mark.parametrize("facilitator", ["app", "person"])
@pytest.mark.parametrize(
    ("seed", "language"), [*product(SEEDS, ["en"]), *product(SEEDS[:2], languages.FILES)]
)
def test_secrets_change_nothing_that_others_see(http, monkeypatch, facilitator, seed, language):
    monkeypatch.setitem(http.headers, "Accept-Language", language)
    plan, seen = twins(random.Random(seed), facilitator), []
    for which, deal in enumerate(plan.deals):
        dealing(monkeypatch, deal)
        seen.append(everything_seen(http, plan, which))
    assert min(map(len, seen[0][1])) > 3
    assert f'<html lang="{language}"' in seen[0][0][0][1]
    assert seen[0] == seen[1]


@pytest.mark.parametrize("facilitator", ["app", "person"])
def test_no_get_route_answers_otherwise_whatever_it_is_asked(tmp_path, monkeypatch, facilitator):
    """Halfway through the second night, by when one match's log is longer than the other's."""
    plan, seen = twins(random.Random(SEEDS[0]), facilitator), []
    logs = [[entry for phase in plan.phases[:3] for entry in phase[which]][:-1] for which in (0, 1)]
    assert len(logs[0]) != len(logs[1])
    numbers = range(max(map(len, logs)) + 4)
    for which, deal in enumerate(plan.deals):
        dealing(monkeypatch, deal)
        app = create_app(Settings(data=tmp_path / str(which), rate_limits=False))
        asked_for = noting_fields(app)
        host, phones = mafia_table(client_for(app), len(deal), **plan.options)
        host.act("advance")
        for sender, kind, fields in logs[which]:
            phones.get(sender, host).act(kind, **fields)
        seen.append(
            [answers(app, asked_for, phone, numbers) for phone in (host.stranger(), phones[1])]
        )
    assert f"/t/{host.code}/matches/1?until=5" in seen[0][0]
    for one, other in zip(*seen, strict=True):
        assert [address for address in one | other if one.get(address) != other.get(address)] == []


def dealing(monkeypatch, deal):
    class Dealer:
        def shuffle(self, roles):
            roles[:] = deal.values()

    monkeypatch.setattr("companion.chance.SystemRandom", Dealer)


@pytest.mark.parametrize("facilitator", ["app", "person"])
def test_those_seeds_deal_every_role_and_watch_masons_mafia_and_the_detective(facilitator):
    plans = [twins(random.Random(seed), facilitator) for seed in SEEDS]
    assert len({role for plan in plans for role in plan.deals[0].values()}) == 13
    watched = {plan.deals[0][seat] for plan in plans for seat in plan.watched}
    assert watched >= {"mason", "mafia", "detective"}


def test_no_phone_is_sent_its_view_until_all_are_drawn():
    broadcast, happened = Broadcast(), []

    def draw(_table):
        happened.append("drawn")
        return operator.call, partial(happened.append, "sent")

    for _ in range(3):
        broadcast.watch("KWQ7TB", partial(draw))
    broadcast.to_watchers("KWQ7TB", None)
    assert happened == ["drawn"] * 3 + ["sent"] * 3
