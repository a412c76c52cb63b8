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
from companion.engine.words import Words, fill_in, say
from companion.games import find_game
from companion.match.model import Match
from companion.table.codes import hashed
from companion.table.grants import Grant, Kind
from companion.table.parts import THE_HOST, Agenda, Lobby, Memory, News, Notice, Preferences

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


class Person(NamedTuple):
    id: int
    name: str
    seat: int
    removed: bool = False
    away: bool = False
    colour: str | None = None  # if they have chosen one
    merged_into: int | None = None  # the record that this is another name for

    @property
    def is_gone(self) -> bool:
        return self.removed or self.merged_into is not None


class Table(msgspec.Struct, frozen=True, eq=False):
    id: int
    code: str
    version: int = 0
    touched_at: int = 0
    preferences: Preferences = Preferences()
    lobby: Lobby = Lobby()
    agenda: Agenda = Agenda()
    memory: Memory = Memory()
    notice: Notice = Notice()
    everyone: dict[int, Person] = {}  # in seat order, with those who have gone
    phones: dict[str, Viewer] = {}  # by the hash of their token
    grants: dict[str, Grant] = {}
    matches: dict[int, Match] = {}  # by number: the current one, and any that a request named
    deleted: tuple[int, ...] = ()  # the ids of matches that saving will delete

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def with_preferences(self, **changes: Any) -> Self:
        return self.but(preferences=replace(self.preferences, **changes))

    def with_lobby(self, **changes: Any) -> Self:
        return self.but(lobby=replace(self.lobby, **changes))

    def with_agenda(self, **changes: Any) -> Self:
        return self.but(agenda=replace(self.agenda, **changes))

    def remembering(self, **changes: Any) -> Self:
        return self.but(memory=replace(self.memory, **changes))

    def telling(self, news: News, *players: int) -> Self:
        return self.but(notice=Notice(news, players, self.step))

    def with_match(self, match: Match) -> Self:
        return self.but(matches=self.matches | {match.number: match})

    def granting(self, key: str, new: Grant, now: int) -> Self:
        """Add a grant, and clear out those that have lapsed."""
        kept = {old: each for old, each in self.grants.items() if each.expires_at > now}
        return self.but(grants=kept | {key: new})

    def revoking(self, *keys: str) -> Self:
        return self.but(grants={key: each for key, each in self.grants.items() if key not in keys})

    def without_passes(self, player: int | None = None) -> Self:
        """Revoke one player's, or all. One that was taken only leads its phone to its own seat."""
        unused = {key: each for key, each in self.granted("pass").items() if not each.phone}
        return self.revoking(*(key for key in unused if player in (None, unused[key].player)))

    def with_people(self, *people: Person) -> Self:
        everyone = self.everyone | {person.id: person for person in people}
        in_order = sorted(everyone.values(), key=lambda person: (person.seat, person.id))
        return self.but(everyone={person.id: person for person in in_order})

    @property
    def current(self) -> Match | None:
        """The match that was last started or resumed, unless it has been put away."""
        return self.matches.get(self.agenda.current)

    @property
    def in_play(self) -> Match | None:
        return match if (match := self.current) and not match.result else None

    @property
    def step(self) -> str:
        return match.step if (match := self.current) else str(self.agenda.started)

    @property
    def title(self) -> Words:
        return self.preferences.name or say("Table {code}", code=self.code)

    @property
    def people(self) -> list[Person]:
        return [person for person in self.everyone.values() if not person.is_gone]

    @property
    def here(self) -> tuple[int, ...]:
        return tuple(person.id for person in self.people if not person.away)

    @property
    def is_empty(self) -> bool:
        return not (self.everyone or self.agenda.started or self.preferences.name)

    @property
    def aliases(self) -> dict[int, int]:
        """From each merged record, to the person whom it now stands for."""
        merged = (person.id for person in self.everyone.values() if person.merged_into)
        return {player: self.stands_for(player) for player in merged}

    def stands_for(self, player: int) -> int:
        into = self.everyone[player].merged_into
        return self.stands_for(into) if into else player

    def granted(self, kind: Kind, now: int = 0) -> dict[str, Grant]:
        """Those of one kind that have not lapsed, by key."""
        return {
            k: each
            for k, each in self.grants.items()
            if each.kind == kind and each.expires_at > now
        }

    @property
    def asks(self) -> dict[str, int]:
        """The seats that phones want back, and could still be given, by phone."""
        may_move = {person.id for person in self.people} - {self.host_seat}
        asked = self.granted("ask").items()
        return {
            k: ask.player
            for k, ask in asked
            if ask.player in may_move and ask.player and k not in self.phones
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

    def house_rules(self, game: AnyGame) -> HouseRules:
        """The rules that this table last played a game by."""
        return msgspec.convert(self.memory.house_rules.get(game.about.slug, {}), game.rules)

    def own_games(self) -> list[tuple[AnyGame, HouseRules]]:
        """Those that the table has given a title, with their settings."""
        games = ((find_game(slug), options) for slug, options in self.memory.own_games)
        return [(game, msgspec.convert(options, game.rules)) for game, options in games]

    def knows(self, game: AnyGame) -> bool:
        return game.about.slug in self.memory.known_games

    def is_coached_in(self, game: AnyGame) -> bool:
        return self.preferences.coaching and not self.knows(game)

    def viewer(self, token: str | None) -> Viewer:
        """Who holds a token. It may be a stranger."""
        key = hashed(token or "")
        return self.phones.get(key) or Viewer(asking_for=self.asks.get(key))

    def sender(self, token: str | None) -> Viewer:
        """Who holds a token, or a refusal if they are not at the table."""
        if not (viewer := self.viewer(token)).at_table:
            raise Unidentified("This phone has no seat at the table. Join it first.")
        return viewer

    def may_enter(self, viewer: Viewer, match: Match) -> bool:
        """Whether a phone may write on a sheet: the scorekeeper, or else the host and players.

        Only the host may correct a past match.
        """
        if match.number != self.agenda.current:
            return viewer.host and bool(match.result)
        if (keeper := self.preferences.scorekeeper) is None:
            return viewer.host or viewer.player in match.state.seats
        return viewer.host if keeper == THE_HOST else viewer.player == keeper

    def may_see_history(self, viewer: Viewer) -> bool:
        return viewer.at_table or not self.preferences.closed

    def person(self, player: int) -> Person:
        if player not in self.everyone or self.everyone[player].is_gone:
            raise NotFound("Nobody at this table has the id {player}.", player=player)
        return self.everyone[player]

    def called(self, name: str) -> Person | None:
        """Someone who is here, or failing that someone who was, whatever the letter case."""
        namesakes = self.namesakes(name)
        return min(namesakes, key=lambda each: (each.removed, each.name != name), default=None)

    def namesakes(self, name: str) -> list[Person]:
        records = (person for person in self.everyone.values() if person.merged_into is None)
        return [person for person in records if fold(person.name) == fold(name)]

    def name_of(self, player: int) -> str:
        return self.everyone[player].name if player in self.everyone else f"#{player}"

    def spell_out(self, words: Words) -> str:
        return fill_in(words, self.name_of)


def require_host(sender: Viewer) -> None:
    if not sender.host:
        raise Forbidden("Only the host can do that.")
