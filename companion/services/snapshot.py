"""A table at one instant. It is never changed, so threads and streams share it freely."""

from typing import Any, NamedTuple

import msgspec

from companion.engine.feats import Feat
from companion.engine.game import AnyGame, Viewer
from companion.engine.refusals import Forbidden, NotFound, Unidentified
from companion.engine.text import fold
from companion.engine.timeline import Timeline
from companion.engine.words import fill_in
from companion.services.tokens import hashed

THE_HOST = 0  # as a scorekeeper, whoever that is


class Setup(msgspec.Struct, frozen=True, omit_defaults=True):
    """What the table remembers between matches. Stored as JSON, so fields are only ever added."""

    next_game: str | None = None
    house_rules: dict[str, dict[str, Any]] = {}
    sitting_out: tuple[int, ...] = ()
    walk_ins: tuple[int, ...] = ()  # names that a phone added for itself, and have not played
    closed: bool = False
    scorekeeper: int | None = None
    hints: bool = False
    notice: str = ""
    notice_step: str = ""  # the notice shows until play moves on from here


class Result(msgspec.Struct, frozen=True):
    """Stored as a match ends, so that history never depends on a replay."""

    players: tuple[int, ...]
    scores: dict[int, int]
    winners: tuple[int, ...]
    reason: str
    headline: str = ""
    feats: tuple[Feat, ...] = ()  # each player's own bests


class Person(NamedTuple):
    id: int
    name: str
    removed: bool


class Match(msgspec.Struct, frozen=True, eq=False):
    id: int
    number: int
    options: Any
    first: int
    timeline: Timeline
    result: Result | None

    @property
    def game(self) -> AnyGame:
        return self.timeline.game

    @property
    def state(self) -> Any:
        return self.timeline.state

    @property
    def step(self) -> str:
        return f"{self.number}.{self.game.position(self.state, self.timeline.length)}"


class Table(msgspec.Struct, frozen=True, eq=False):
    id: int
    code: str
    version: int
    matches_started: int
    setup: Setup
    everyone: dict[int, Person]  # in seat order, with those who were removed
    phones: dict[str, Viewer]  # by the hash of their token
    match: Match | None

    @property
    def people(self) -> list[Person]:
        return [person for person in self.everyone.values() if not person.removed]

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
        return self.match.step if self.match else str(self.matches_started)

    @property
    def in_play(self) -> Match | None:
        return self.match if self.match and not self.match.result else None

    @property
    def host_is_away(self) -> bool:
        return bool(self.match and self.match.game.host_is_away(self.match.state))

    @property
    def may_take_back_match(self) -> bool:
        match = self.in_play
        return bool(match and match.number > 1 and match.game.is_unplayed(match.timeline.now))

    def house_rules(self, game: AnyGame) -> Any:
        """The rules that this table last played a game by."""
        return msgspec.convert(self.setup.house_rules.get(game.about.slug, {}), game.rules)

    def phone(self, token: str | None) -> Viewer | None:
        return self.phones.get(hashed(token)) if token else None

    def require_phone(self, token: str | None) -> Viewer:
        if not (phone := self.phone(token)):
            raise Unidentified("This phone has no seat at the table. Join it first.")
        return phone

    def require_host(self, token: str | None) -> Viewer:
        if not (phone := self.require_phone(token)).host:
            raise Forbidden("Only the host can do that.")
        return phone

    def may_enter(self, phone: Viewer) -> bool:
        """Whether a phone may write on the sheet of a game without secrets."""
        keeper = self.setup.scorekeeper
        return keeper is None or (phone.host if keeper == THE_HOST else phone.player == keeper)

    def person(self, player: int) -> Person:
        if player not in self.everyone or self.everyone[player].removed:
            raise NotFound(f"Nobody at this table has the id {player}.")
        return self.everyone[player]

    def called(self, name: str) -> Person | None:
        """Someone who is here, or failing that someone who was, whatever the letter case."""
        namesakes = [each for each in self.everyone.values() if fold(each.name) == fold(name)]
        return min(namesakes, key=lambda person: person.removed, default=None)

    def name_of(self, player: int) -> str:
        return self.everyone[player].name if player in self.everyone else f"Player {player}"

    def spell_out(self, sentence: str) -> str:
        return fill_in(sentence, self.name_of)
