"""Tables of a real evening's size, part of the way through each game and at its end."""

from companion.games import CATALOGUE
from tests.support.phone import Phone

CROWD = [
    *("Ana", "Benedict", "Cleo", "Alexander", "Alexandra", "Fay", "Grandma Josephine", "Hana"),
    *("Ivo", "Jun", "Kai", "Lena", "Maximilian", "Nadia", "Oluwaseun"),
]


def table_for(http, slug, players, **options):
    """With as many of `players` as the game can seat."""
    about = CATALOGUE[slug].about
    host = Phone.host(
        http, CROWD[: min(players, about.most or 99) if about.kit == "cards" else players]
    )
    host.start(slug, **{"wins": 3} if slug == "speed" else options)
    return host


def _entries(*entries):
    def play(host):
        for kind, fields in entries:
            host.act(kind, **fields)

    return play


def _a_vote(host):
    """Everyone votes, two are tied, and the votes are on show for the run-off."""
    for _ in ("deal", "night"):
        host.act("advance")
    _tie(host, *host.state["alive"][:2])


def _tie(host, one, other):
    voters = host.state["alive"]
    for voter in voters:
        target = {one: other, other: one}.get(voter)
        host.act("vote", player=voter, target=target)
    host.act("advance")


MIDWAY = {
    "farkle": _entries(("bank", {"points": 9950}), ("farkle", {}), ("keep", {"dice": "11155"})),
    "beetle": _entries(*[("roll", {"die": die}) for die in (1, 1, 4)]),
    "ship-captain-crew": _entries(("score", {"cargo": 0}), ("roll", {"dice": "65423"})),
    "poker-dice": _entries(("hand", {"dice": "44422"}), ("roll", {"dice": "55522"})),
    "tonk": lambda host: host.act(
        "round", ending="knock", player=4, hands={1: 20, 2: 6, 3: 16, 4: 7}
    ),
    "spoons": _entries(("miss", {"player": 4})),
    "speed": _entries(("win", {"player": 2})),
    "pusoy-dos": _entries(("play", {"cards": "3c 3s 3h kd ks"})),
    "i-doubt-it": _entries(("play", {"count": 1})),
    "scoresheet": lambda host: host.act(
        "round", scores={player: 250 * (player - 2) for player in host.playing}
    ),
    "mafia": _a_vote,
}


def finish(host):
    """Everyone has a feat to their name, where a few entries can give them one."""
    slug, players = host.match["game"], host.playing
    turns = {
        "farkle": ("bank", {"points": 1250}),
        "poker-dice": ("hand", {"dice": "33322"}),
        "ship-captain-crew": ("score", {"cargo": 9}),
    }
    for _ in players if slug in turns else ():
        host.attempt(turns[slug][0], **turns[slug][1])
    host.attempt("end")


def long_mafia_match(http, run_offs):
    """Fifteen play, the Doctor never fails, and the town votes badly. Yields as the story grows."""
    host = table_for(http, "mafia", 15)
    roles = {int(seat): role for seat, role in host.state["roles"].items()}
    doctor, *_ = (seat for seat in roles if roles[seat] == "doctor")
    mafia = [seat for seat in roles if roles[seat] == "mafia"]
    town = [seat for seat in roles if roles[seat] == "townsperson"]
    host.act("advance")
    for day, accused in enumerate([*town[:8], *mafia], 1):
        for role, target in {"mafia": doctor, "detective": town[-1], "doctor": doctor}.items():
            host.act("choose", role=role, target=target)
        host.act("advance")
        if run_offs:
            _tie(host, accused, doctor)
        host.act("eliminate", target=accused)
        if day in (1, 11):
            yield host
