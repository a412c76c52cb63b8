"""What a table remembers, in parts that are each stored as JSON. Fields are only ever added."""

from typing import Any, Literal

import msgspec

from companion.engine.state import Scores, Seats
from companion.engine.words import Words
from companion.match.results import title_in_words

THE_HOST = 0  # whoever that is, where a player could stand
NO_MATCH = 0


class Part(msgspec.Struct, frozen=True, omit_defaults=True):
    pass


class Preferences(Part, frozen=True):
    name: str = ""
    closed: bool = False
    scorekeeper: int | None = None
    hints: bool = False
    coaching: bool = True  # through the first round of a game that is new here


class DrivePlan(Part, frozen=True):
    size: int = 0  # of a table; 0 for what suits the game
    rounds: int = 5
    movement: str = "mix"


class Lobby(Part, frozen=True):
    """A match that someone is setting up."""

    game: str | None = None
    expected: int = 0  # to play it, as was said on the shelf
    players: Seats | None = None  # those picked so far; None unless picking has begun
    starter: int | str = ""  # a player, "draw", or empty for the first seat
    rules: dict[str, Any] | None = None  # a player's own; the host's are the table's
    unanswered: tuple[str, ...] = ()  # options whose defaults will not do
    drive: DrivePlan | None = None


class SetAside(Part, frozen=True):
    number: int
    title: str  # in English
    players: Seats
    scores: Scores = {}
    runner: int = THE_HOST

    @property
    def name(self) -> Words:
        return title_in_words(self.title)


class Showing(Part, frozen=True):
    """A match on the screens. Once over, it stays there until another takes its place."""

    number: int
    runner: int = THE_HOST  # who started it
    sitting_out: Seats = ()  # of it, and so of a rematch
    asked: dict[str, Any] | None = None  # its rules, before the size of the group settled them
    replaced: tuple["Showing", ...] = ()  # which come back if its start is taken back


class Agenda(Part, frozen=True):
    """Which matches are on, by number."""

    started: int = 0
    taken_back: int = 0  # starts, each of which may have given its number to the next
    on: tuple[Showing, ...] = ()  # the latest started or resumed last
    set_aside: tuple[SetAside, ...] = ()
    drive: int = NO_MATCH  # the latest
    shows_drive: bool = False  # until something else is played after it


class Seating(Part, frozen=True):
    """One table in one round of a drive. The last three are filled in once it has reported."""

    match: int
    players: Seats
    places: dict[int, int] | None = None
    points: Scores = {}  # none if the match was thrown away
    left: Seats = ()

    @property
    def is_in(self) -> bool:
        return self.places is not None


class Round(Part, frozen=True):
    tables: tuple[Seating, ...]
    sitting_out: Seats = ()
    stopped: tuple[int, ...] = ()  # the matches that another table's full score ended

    @property
    def waiting_for(self) -> list[int]:
        return [number for number, each in enumerate(self.tables, 1) if not each.is_in]


class Drive(Part, frozen=True):
    """Its ids are those that were stored, which a merge does not change."""

    number: int  # of the match that holds its game, its options and its result
    plan: DrivePlan
    players: Seats  # for the next round
    passed_over: Seats = ()  # who were here at its start, and not in it
    seated: tuple[Round, ...] = ()


class Season(Part, frozen=True):
    """One that has ended. A match's date says which season it is in, and then its number."""

    name: str
    ended_at: int
    last_match: int  # of those that finished in that same second


class Book(Part, frozen=True):
    seasons: tuple[Season, ...] = ()
    edition: int = 0  # goes up whenever what a past season holds may have changed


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
    "merged", "parted", "back-in-play", "corrected", "correction-undone", "two-versions",
]  # fmt: skip


class Notice(Part, frozen=True):
    news: News
    players: Seats = ()


class Watch(Part, frozen=True):
    number: int  # of a match, or of a drive; NO_MATCH for all that is on
    reporting_at: str = ""  # the step for which its scores on paper are being entered


class Screens(Part, frozen=True):
    """What the phones have open. The first two go by player, or THE_HOST."""

    lobbies: dict[int, Lobby] = {}
    watching: dict[int, Watch] = {}
    notices: dict[str, Notice] = {}  # by the step that each is told for
