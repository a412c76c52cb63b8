"""A table at one instant. It is never changed, so threads and streams share it freely."""

from collections.abc import Callable, Iterable
from datetime import UTC, tzinfo
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self

import msgspec
from msgspec.structs import replace

from companion.engine.game import AnyGame, Viewer
from companion.engine.options import HouseRules
from companion.engine.refusals import Forbidden, NotFound, Unidentified
from companion.engine.state import Seats
from companion.engine.text import fold
from companion.engine.words import Words, fill_in, say
from companion.games import find_game
from companion.match.model import Match
from companion.table.codes import hashed
from companion.table.grants import Grant, Kind
from companion.table.parts import (
    THE_HOST,
    Agenda,
    Book,
    Drive,
    Lobby,
    Memory,
    News,
    Notice,
    Preferences,
    Screens,
    Showing,
    Watch,
)

# In the order of styles/tokens.css, which numbers them from 1.
COLOURS = (
    *("red", "blue", "green", "purple", "brown", "berry", "teal", "grey"),
    *("orange", "lime", "sky", "pink", "yellow", "mint", "sand"),
)

_folded = lru_cache(maxsize=2048)(fold)  # adding 200 names compares each with every other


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


class Table(msgspec.Struct, frozen=True, eq=False, dict=True):
    id: int
    code: str
    version: int = 0
    touched_at: int = 0
    preferences: Preferences = Preferences()
    agenda: Agenda = Agenda()
    memory: Memory = Memory()
    screens: Screens = Screens()
    book: Book = Book()
    everyone: dict[int, Person] = {}  # in seat order, with those who have gone
    phones: dict[str, Viewer] = {}  # by the hash of their token
    grants: dict[str, Grant] = {}
    matches: dict[int, Match] = {}  # by number: those that are `wanted`, and any that was asked for
    drives: dict[int, Drive] = {}  # those of these matches
    taken_back: tuple[int, ...] = ()  # the ids of matches that saving will erase

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def with_preferences(self, **changes: Any) -> Self:
        return self.but(preferences=replace(self.preferences, **changes))

    def with_screens(self, **changes: Any) -> Self:
        return self.but(screens=replace(self.screens, **changes))

    def with_lobby(self, owner: int, **changes: Any) -> Self:
        lobby = replace(self.lobby_of(owner), **changes)
        return self.with_screens(lobbies=self.screens.lobbies | {owner: lobby})

    def looking_at(self, watch: Watch | None, *owners: int) -> Self:
        """Close these people's lobbies, and show them that, or else whatever is their own."""
        lobbies, watching = (
            {owner: each for owner, each in open_ones.items() if owner not in owners}
            for open_ones in (self.screens.lobbies, self.screens.watching)
        )
        watching |= dict.fromkeys(owners, watch) if watch else {}
        return self.with_screens(lobbies=lobbies, watching=watching)

    def with_agenda(self, **changes: Any) -> Self:
        return self.but(agenda=replace(self.agenda, **changes))

    def remembering(self, **changes: Any) -> Self:
        return self.but(memory=replace(self.memory, **changes))

    def telling(self, news: News, *players: int, only: Match | None = None) -> Self:
        """Tell every screen, or those of one match, until play there moves on."""
        steps = [self.step_of(each) for each in (None, *self.on)]
        told = dict.fromkeys([only.step] if only else steps, Notice(news, players))
        standing = {step: each for step, each in self.screens.notices.items() if step in steps}
        return self.with_screens(notices=standing | told)

    def with_match(self, match: Match) -> Self:
        return self.but(matches=self.matches | {match.number: match})

    def with_drive(self, drive: Drive) -> Self:
        return self.but(drives=self.drives | {drive.number: drive})

    def taking_off(self, *numbers: int) -> Self:
        """Take matches off the screens."""
        on = tuple(each for each in self.agenda.on if each.number not in numbers)
        watching = {k: w for k, w in self.screens.watching.items() if w.number not in numbers}
        return self.with_agenda(on=on).with_screens(watching=watching)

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
    def wanted(self) -> set[int]:
        """The numbers of the matches that some screen may show."""
        watched = (watch.number for watch in self.screens.watching.values())
        return {*self.showing, *watched, self.agenda.drive} - {0}

    @cached_property
    def showing(self) -> dict[int, Showing]:
        return {each.number: each for each in self.agenda.on}

    @cached_property
    def on(self) -> list[Match]:
        """The matches on the screens, the latest started or resumed last."""
        return [self.matches[number] for number in self.showing]

    @cached_property
    def in_play(self) -> list[Match]:
        return [match for match in self.on if not match.result]

    @cached_property
    def playing(self) -> dict[int, Match]:
        """The match in play that each person is in, if they are in one."""
        return {player: match for match in self.in_play for player in match.state.playing}

    @property
    def drive(self) -> Drive | None:
        """The latest, while it is under way."""
        number = self.agenda.drive
        return self.drives[number] if number and not self.matches[number].result else None

    @cached_property
    def free(self) -> Seats:
        """Who is here, and in neither a match in play nor the drive."""
        driving = set(map(self.stands_for, self.drive.players if self.drive else ()))
        return tuple(p for p in self.here if p not in self.playing and p not in driving)

    def usual_match(self, viewer: Viewer) -> Match | None:
        """The one that someone is in, or else the latest started or resumed."""
        return self.playing.get(viewer.player or 0) or next(reversed(self.on), None)

    def step_of(self, match: Match | None) -> str:
        return match.step if match else str(self.agenda.started)

    def lobby_of(self, owner: int) -> Lobby:
        return self.screens.lobbies.get(owner) or Lobby()

    @property
    def title(self) -> Words:
        return self.preferences.name or say("Table {code}", code=self.code)

    @cached_property
    def people(self) -> list[Person]:
        return [person for person in self.everyone.values() if not person.is_gone]

    @cached_property
    def here(self) -> tuple[int, ...]:
        return tuple(person.id for person in self.people if not person.away)

    @property
    def is_empty(self) -> bool:
        return not (self.everyone or self.agenda.started or self.preferences.name)

    @cached_property
    def aliases(self) -> dict[int, int]:
        """From each merged record, to the person whom it now stands for."""
        merged = (person.id for person in self.everyone.values() if person.merged_into)
        return {player: self.stands_for(player) for player in merged}

    def stands_for(self, player: int) -> int:
        into = self.everyone[player].merged_into
        return self.stands_for(into) if into else player

    def standing_for(self, players: Iterable[int]) -> Seats:
        return tuple(dict.fromkeys(map(self.stands_for, players)))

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

    @cached_property
    def with_phones(self) -> set[int]:
        return {phone.player for phone in self.phones.values() if phone.player}

    @cached_property
    def phoneless(self) -> frozenset[int]:
        return frozenset(self.everyone) - self.with_phones

    @cached_property
    def host_seat(self) -> int | None:
        return next((phone.player for phone in self.phones.values() if phone.host), None)

    def house_rules(self, game: AnyGame, owner: int = THE_HOST) -> HouseRules:
        """The rules that this table last played a game by, or those in a player's own lobby."""
        slug, lobby = game.about.slug, self.lobby_of(owner)
        own = lobby.rules if lobby.game == slug else None
        return msgspec.convert(own or self.memory.house_rules.get(slug, {}), game.rules)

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
        if match.number not in self.showing:
            return viewer.host and bool(match.result)
        if (keeper := self.preferences.scorekeeper) is None:
            return viewer.host or viewer.player in match.state.seats
        return viewer.host if keeper == THE_HOST else viewer.player == keeper

    def may_start(self, viewer: Viewer) -> bool:
        """A table that keeps its sheet to one scorekeeper leaves starting to the host."""
        return viewer.host or (bool(viewer.player) and self.preferences.scorekeeper is None)

    def runs(self, viewer: Viewer, number: int) -> bool:
        """Whether someone is the host, or started that match, and so stands in for them."""
        places = (self.showing.get(number), *self.agenda.set_aside)
        is_theirs = any(p and (p.number, p.runner) == (number, viewer.player) for p in places)
        return viewer.host or (is_theirs and self.may_start(viewer))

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
        wanted = fold(name)
        return [person for person in records if _folded(person.name) == wanted]

    def name_of(self, player: int) -> str:
        return self.everyone[player].name if player in self.everyone else f"#{player}"

    def spell_out(self, words: Words) -> str:
        return fill_in(words, self.name_of)


def require_host(sender: Viewer) -> None:
    if not sender.host:
        raise Forbidden("Only the host can do that.")


def require_runs(table: Table, sender: Viewer, number: int) -> None:
    if not table.runs(sender, number):
        raise Forbidden("Only the host, or whoever started this match, can do that.")


def owner_of(viewer: Viewer) -> int:
    """What the lobby and the matches of someone at the table are kept under."""
    return THE_HOST if viewer.host else viewer.player or -1
