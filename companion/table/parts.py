"""What a table remembers, in parts that are each stored as JSON. Fields are only ever added."""

from typing import Any, Literal

import msgspec

THE_HOST = 0  # as a scorekeeper, whoever that is
NO_MATCH = 0


class Part(msgspec.Struct, frozen=True, omit_defaults=True):
    pass


class Preferences(Part, frozen=True):
    name: str = ""
    closed: bool = False
    scorekeeper: int | None = None
    hints: bool = False
    coaching: bool = True  # through the first round of a game that is new here


class Lobby(Part, frozen=True):
    """The next match, as far as it has been set up."""

    game: str | None = None
    expected: int = 0  # to play it, as the host said on the shelf
    players: tuple[int, ...] | None = None  # the host's choice, where not all can be seated
    starter: int | str = ""  # a player, "draw", or empty for the first seat
    sitting_out: tuple[int, ...] = ()  # of the latest match, and so of a rematch


class SetAside(Part, frozen=True):
    number: int
    title: str
    players: tuple[int, ...]
    scores: dict[int, int] = {}


class Agenda(Part, frozen=True):
    """Which matches are on, by number."""

    started: int = 0
    taken_back: int = 0  # starts, each of which gave its number to the next
    current: int = NO_MATCH  # on the screens
    previous: int = NO_MATCH  # what that was before the latest started
    set_aside: tuple[SetAside, ...] = ()


class Memory(Part, frozen=True):
    """What earlier evenings have left behind."""

    house_rules: dict[str, dict[str, Any]] = {}
    own_games: tuple[tuple[str, dict[str, Any]], ...] = ()  # a slug and its options, latest last
    homemade: dict[str, dict[str, tuple[dict[str, Any], ...]]] = {}  # by game, then by option
    known_games: tuple[str, ...] = ()  # that it has played to the end
    last_played: dict[int, int] = {}  # the number of the match that each last started
    walk_ins: tuple[int, ...] = ()  # names that a phone added for itself, and have not played


News = Literal[
    "seat-moved", "new-host", "owner-hosts", "owner-gave-pass", "welcome",
    "merged", "parted", "back-in-play", "corrected", "correction-undone",
]  # fmt: skip


class Notice(Part, frozen=True):
    """Something that every phone is told, until play moves on from `step`."""

    news: News | None = None
    players: tuple[int, ...] = ()
    step: str = ""
