"""A table at one instant. It is never changed, so threads and streams share it freely."""

from collections.abc import Callable
from datetime import UTC, tzinfo
from typing import Any, NamedTuple, Self

import msgspec
from msgspec.structs import replace

from companion.engine.game import AnyGame, Viewer
from companion.engine.options import HouseRules
from companion.engine.refusals import Forbidden, NotFound, Unidentified
from companion.engine.text import fold
from companion.engine.words import fill_in
from companion.games import find_game
from companion.table.codes import hashed
from companion.table.match import Match

THE_HOST = 0  # as a scorekeeper, whoever that is
NO_MATCH = 0
# In the order of styles/tokens.css, which numbers them from 1.
COLOURS = (
    *("red", "blue", "green", "purple", "brown", "berry", "teal", "grey"),
    *("orange", "lime", "sky", "pink", "yellow", "mint", "sand"),
)


class Outside(NamedTuple):
    """What a decision may not find out for itself."""

    now: int
    shuffle: Callable[[list[Any]], None]
    zone: tzinfo = UTC  # the sender's, which says when their evening ends


class SetAside(msgspec.Struct, frozen=True):
    number: int
    title: str
    players: tuple[int, ...]


class Ask(NamedTuple):
    """A phone that wants a seat back."""

    player: int
    expires_at: int


class Setup(msgspec.Struct, frozen=True, omit_defaults=True):
    """What the table remembers between matches. Stored as JSON, so fields are only ever added."""

    name: str = ""
    current: int | None = None  # the number of the match on the screens, if not the latest
    previous: int | None = None  # what that was before the latest started
    starts_taken_back: int = 0  # each gives its match's number to the next
    set_aside: tuple[SetAside, ...] = ()
    next_game: str | None = None
    expected: int = 0  # to play it, as the host said on the shelf
    next_players: tuple[int, ...] | None = None  # the host's choice, where not all can be seated
    last_played: dict[int, int] = {}  # the number of the match that each last started
    own_games: tuple[tuple[str, dict[str, Any]], ...] = ()  # a slug and its options, latest last
    house_rules: dict[str, dict[str, Any]] = {}
    homemade: dict[str, dict[str, tuple[dict[str, Any], ...]]] = {}  # by game, then by option
    sitting_out: tuple[int, ...] = ()  # of the latest match, and so of a rematch
    starter: int | str = ""  # of the next match: a player, "draw", or empty for the first seat
    known_games: tuple[str, ...] = ()  # that it has played to the end
    coaching: bool = True  # through the first round of any other
    walk_ins: tuple[int, ...] = ()  # names that a phone added for itself, and have not played
    asks: dict[str, Ask] = {}  # by the hash of the asking phone's token
    welcome_until: int = 0  # while the host is letting everyone back
    closed: bool = False
    scorekeeper: int | None = None
    hints: bool = False
    notice: str = ""
    notice_step: str = ""  # the notice shows until play moves on from here


class Person(NamedTuple):
    id: int
    name: str
    seat: int
    removed: bool = False
    away: bool = False
    colour: str | None = None  # if they have chosen one
    merged: bool = False  # into another record, which now has all their matches


class Pass(NamedTuple):
    """A one-use way into a seat."""

    player: int
    expires_at: int
    taken_by: str | None = None  # the hash of that phone's token, so that it may ask again


class Table(msgspec.Struct, frozen=True, eq=False):
    id: int
    code: str
    version: int = 0
    touched_at: int = 0
    matches_started: int = 0
    setup: Setup = Setup()
    everyone: dict[int, Person] = {}  # in seat order, with those who were removed
    phones: dict[str, Viewer] = {}  # by the hash of their token
    passes: dict[str, Pass] = {}  # by the hash of their secret
    match: Match | None = None  # the one on the screens
    discarded: tuple[int, ...] = ()  # the ids of matches that saving will delete

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def set_up(self, **changes: Any) -> Self:
        return self.but(setup=replace(self.setup, **changes))

    def with_notice(self, notice: str) -> Self:
        return self.set_up(notice=notice, notice_step=self.step)

    def with_people(self, *people: Person) -> Self:
        everyone = self.everyone | {person.id: person for person in people}
        in_order = sorted(everyone.values(), key=lambda person: (person.seat, person.id))
        return self.but(everyone={person.id: person for person in in_order})

    @property
    def people(self) -> list[Person]:
        return [person for person in self.everyone.values() if not person.removed]

    @property
    def here(self) -> tuple[int, ...]:
        return tuple(person.id for person in self.people if not person.away)

    @property
    def is_empty(self) -> bool:
        return not (self.everyone or self.matches_started or self.setup.name)

    @property
    def current_number(self) -> int:
        return self.matches_started if self.setup.current is None else self.setup.current

    @property
    def asks(self) -> dict[str, Ask]:
        """Those that could still be granted."""
        may_move = {person.id for person in self.people} - {self.host_seat}
        return {
            key: ask
            for key, ask in self.setup.asks.items()
            if ask.player in may_move and key not in self.phones
        }

    @property
    def with_phones(self) -> set[int]:
        return {phone.player for phone in self.phones.values() if phone.player}

    @property
    def phoneless(self) -> frozenset[int]:
        return frozenset(self.everyone) - self.with_phones

    @property
    def host_seat(self) -> int | None:
        return next((phone.player for phone in self.phones.values() if phone.host), None)

    @property
    def step(self) -> str:
        """Names the point that play is at. It never comes round again."""
        if not (match := self.match):
            return str(self.matches_started)
        position = match.game.position(match.state, match.timeline.length)
        again = f".{self.setup.starts_taken_back}" if self.setup.starts_taken_back else ""
        return f"{match.number}.{position}{again}"

    @property
    def in_play(self) -> Match | None:
        return self.match if self.match and not self.match.result else None

    def house_rules(self, game: AnyGame) -> HouseRules:
        """The rules that this table last played a game by."""
        return msgspec.convert(self.setup.house_rules.get(game.about.slug, {}), game.rules)

    def own_games(self) -> list[tuple[AnyGame, HouseRules]]:
        """Those that the table has given a title, with their settings."""
        games = ((find_game(slug), options) for slug, options in self.setup.own_games)
        return [(game, msgspec.convert(options, game.rules)) for game, options in games]

    def knows(self, game: AnyGame) -> bool:
        return game.about.slug in self.setup.known_games

    def is_coached_in(self, game: AnyGame) -> bool:
        return self.setup.coaching and not self.knows(game)

    def phone(self, token: str | None) -> Viewer | None:
        return self.phones.get(hashed(token)) if token else None

    def sender(self, token: str | None) -> Viewer:
        if not (phone := self.phone(token)):
            raise Unidentified("This phone has no seat at the table. Join it first.")
        return phone

    def may_enter(self, phone: Viewer) -> bool:
        """Whether a phone may write on the sheet: the scorekeeper, or else the host and players."""
        if (keeper := self.setup.scorekeeper) is None:
            return phone.host or bool(self.match and phone.player in self.match.state.seats)
        return phone.host if keeper == THE_HOST else phone.player == keeper

    def require_may_see_history(self, token: str | None) -> None:
        if self.setup.closed and not self.phone(token):
            raise Forbidden("This table is closed, so only those at it can see its history.")

    def person(self, player: int) -> Person:
        if player not in self.everyone or self.everyone[player].removed:
            raise NotFound(f"Nobody at this table has the id {player}.")
        return self.everyone[player]

    def called(self, name: str) -> Person | None:
        """Someone who is here, or failing that someone who was, whatever the letter case."""
        namesakes = self.namesakes(name)
        return min(namesakes, key=lambda each: (each.removed, each.name != name), default=None)

    def namesakes(self, name: str) -> list[Person]:
        records = (person for person in self.everyone.values() if not person.merged)
        return [person for person in records if fold(person.name) == fold(name)]

    def name_of(self, player: int) -> str:
        return self.everyone[player].name if player in self.everyone else f"Player {player}"

    def spell_out(self, sentence: str) -> str:
        return fill_in(sentence, self.name_of)


def require_host(sender: Viewer) -> None:
    if not sender.host:
        raise Forbidden("Only the host can do that.")
