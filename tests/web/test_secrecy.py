"""Two matches that differ only in secrets look the same to those who may not know them."""

import random
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
import uvicorn

from companion.app import create_app
from companion.games.mafia.options import Options
from companion.games.mafia.roles import role_mix
from companion.hosting.gateway import Gateway
from companion.settings import Settings
from tests.support.phone import mafia_table, ok
from tests.support.server import eventually, read_events

# Townspeople in both matches. With the app facilitating, the first is the host.
HOST_SEAT, TOWNSPERSON, FIRST_VICTIM = 1, 2, 3
WATCHED = (HOST_SEAT, TOWNSPERSON, FIRST_VICTIM)

pytestmark = pytest.mark.thorough  # it runs a server


@pytest.fixture(autouse=True)
def same_code_and_clock(monkeypatch):
    monkeypatch.setattr("companion.services.seating.new_code", lambda: "KWQ7TB")
    monkeypatch.setattr("companion.clock.now", lambda: 1_800_000_000)


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    """The real server, in this process so that the code, the clock and the deal can be fixed."""
    app = create_app(Settings(data=tmp_path_factory.mktemp("data"), public_url="http://table.test"))
    server = uvicorn.Server(uvicorn.Config(Gateway(app), lifespan="off", log_level="error"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        with httpx.Client(base_url=url, trust_env=False, timeout=30) as client:
            yield client
        server.should_exit = True
        thread.join(10)


def two_deals(rng, players):
    """The deals differ, but have some seats in common, which are the ones to be voted out."""
    others = role_mix(Options(), players)[: -len(WATCHED)]
    while True:
        deals = [["townsperson"] * len(WATCHED) + rng.sample(others, len(others)) for _ in "ab"]
        mafia = [{seat for seat, role in enumerate(deal) if role == "mafia"} for deal in deals]
        if mafia[0] != mafia[1]:
            return [dict(enumerate(deal, 1)) for deal in deals]


def winners(deal, alive):
    mafia = [seat for seat in deal if deal[seat] == "mafia"]
    living = len(set(mafia) & set(alive))
    if not living:
        return [seat for seat in deal if seat not in mafia]
    return mafia if 2 * living >= len(alive) else None


def public_story(rng, deals):
    """Who dies each night and day, up to just before either match would end."""
    alive, story = list(deals[0]), []
    for phase in range(8):
        if phase % 2:
            alike = [seat for seat in alive if deals[0][seat] == deals[1][seat] and seat > 2]
            victim = rng.choice([*alike, None])
        else:
            harmless = [s for s in alive if s > 2 and all(deal[s] != "mafia" for deal in deals)]
            victim = rng.choice([*harmless, None]) if phase else FIRST_VICTIM
        alive = [seat for seat in alive if seat != victim]
        if any(winners(deal, alive) for deal in deals):
            break
        story.append(victim)
    return story


class Play:
    def __init__(self, http, deal, options, secret_rng):
        self.host, self.phones = mafia_table(http, len(deal), **options)
        self.deal, self.rng, self.alive = deal, secret_rng, list(deal)
        self.by_app = options["facilitator"] == "app"

    def night(self, victim):
        """All but the victim is left to chance: the picks, their order, and second thoughts."""
        rng, deal = self.rng, self.deal
        town = [seat for seat in self.alive if deal[seat] != "mafia"]
        has_doctor = any(deal[seat] == "doctor" for seat in self.alive)
        attacked = victim or (rng.choice(town) if has_doctor and rng.random() < 0.7 else None)
        saved = rng.choice([s for s in self.alive if s != victim]) if victim else attacked
        picks = {"mafia": attacked, "doctor": saved}
        if self.by_app:
            for seat in (seat for seat in WATCHED if seat in self.alive):
                self.phones[seat].act("choose", target=self.alive[0])
            others = [seat for seat in self.alive if seat not in WATCHED]  # always has a Mafia
            rng.shuffle(others)
            for seat in others[1:]:
                if rng.random() < 0.3 and seat != others[-1]:
                    self.phones[seat].act("choose", target=rng.choice(self.alive))
                self._pick(seat, picks)
            yield
            self._pick(others[0], picks)
        else:
            suspects = [seat for seat in self.alive if deal[seat] != "detective"]
            for role, target in (picks | {"detective": rng.choice(suspects)}).items():
                self.host.act("choose", role=role, target=target)
            yield
            self.host.act("advance")
        self.alive = [seat for seat in self.alive if seat != victim]

    def _pick(self, seat, picks):
        # A Mafia who picks themselves makes a void pick, and so a quiet night.
        target = picks.get(self.deal[seat], self.rng.choice(self.alive)) or seat
        self.phones[seat].act("choose", target=target)

    def day(self, victim):
        for seat in self.alive:
            self.phones[seat].act("vote", target=victim if seat != victim else None)
        yield
        if not self.by_app:
            self.host.act("advance")
        self.alive = [seat for seat in self.alive if seat != victim]


def everything_seen(http, deal, options, story, secret_rng):
    play = Play(http, deal, options, secret_rng)
    viewers = [play.host.stranger(), *(play.phones[seat] for seat in WATCHED)]
    feeds = [(phone, f"/api/tables/{phone.code}/events") for phone in viewers]
    feeds += [(phone, f"/t/{phone.code}/events") for phone in viewers]
    feeds += [(play.host, f"/t/{play.host.code}/events?pane=screen")]
    events, pages = [[] for _ in feeds], []

    def listen(phone, path, heard):
        headers = {"Authorization": f"Bearer {phone.token}"} if phone.token else {}
        with http.stream("GET", path, headers=headers) as response:
            for event in read_events(response.iter_lines()):
                heard.append(event)

    def look():
        for phone in viewers:
            pages.extend(phone.page(path).text for path in ("", "/people", "/sheet", "/matches/1"))
            pages.extend([phone.api("GET").text, phone.attempt("ready", step="stale").text])

    with ThreadPoolExecutor(len(feeds)) as pool:
        for (phone, path), heard in zip(feeds, events, strict=True):
            pool.submit(listen, phone, path, heard)
        try:
            eventually(lambda: all(events))
            play.host.act("advance")
            for phase, victim in enumerate(story):
                for _ in (play.day if phase % 2 else play.night)(victim):
                    look()
                assert play.host.state["alive"] == play.alive
            ok(play.host.api("PATCH", "/players/1", name="Marker"))
            eventually(lambda: all("Marker" in heard[-1] for heard in events))
            seen = pages, [list(heard) for heard in events]
            play_to_the_end(play, len(story))
        finally:
            play.host.api("DELETE")
    return seen


def play_to_the_end(play, phase):
    while not winners(play.deal, play.alive):
        assert not play.host.match["over"]
        town = [seat for seat in play.alive if play.deal[seat] != "mafia"]
        list(
            play.day(play.rng.choice(play.alive))
            if phase % 2
            else play.night(play.rng.choice(town))
        )
        phase += 1
    assert play.host.match["winners"] == winners(play.deal, play.alive)


@pytest.mark.parametrize("facilitator", ["app", "person"])
@pytest.mark.parametrize("seed", range(4))
def test_secrets_change_nothing_that_others_see(http, monkeypatch, facilitator, seed):
    rng = random.Random(seed)
    deals = two_deals(rng, rng.randint(7, 12))
    story, seen = public_story(rng, deals), []
    options = {"facilitator": facilitator, "discussion_seconds": rng.choice([0, 60])}
    for deal in deals:

        class Dealer:
            def shuffle(self, roles, deal=deal):
                roles[:] = deal.values()

        monkeypatch.setattr("companion.services.chance.SystemRandom", Dealer)
        seen.append(everything_seen(http, deal, options, story, random.Random(rng.random())))
    assert min(map(len, seen[0][1])) > 3
    assert seen[0] == seen[1]
