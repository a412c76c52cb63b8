"""One playing of a game at a table, and what is kept of it."""

from datetime import datetime
from typing import Any, NamedTuple, Self

import msgspec

from companion.engine.actions import Action
from companion.engine.feats import Feat, own_bests
from companion.engine.game import AnyGame
from companion.engine.options import HouseRules
from companion.engine.state import Ending, Seats, State
from companion.engine.timeline import Timeline


class Result(msgspec.Struct, frozen=True):
    """Stored as a match ends, so that history never depends on a replay."""

    players: Seats
    scores: dict[int, int]
    winners: Seats
    ending: str = ""  # the key of one of the game's endings
    # The words of an ending that has no key, as in every result of the first release.
    reason: str = ""
    headline: str = ""
    feats: tuple[Feat, ...] = ()  # each player's own bests
    counts: bool = True  # in the standings; not if it was discarded, or nobody played it

    def in_words(self, game: AnyGame, options: HouseRules) -> Ending:
        if not self.ending:
            return Ending("", self.reason, self.headline)
        key, reason, headline = game.ending(self.ending)
        return Ending(key, reason.format_map(msgspec.structs.asdict(options)), headline)


class Entry(NamedTuple):
    number: int
    action: Action
    entered_by: int | None
    entered_at: int
    tap: str | None


class Match(msgspec.Struct, frozen=True, eq=False, kw_only=True):
    id: int = 0  # until it is saved
    number: int
    options: HouseRules  # as it started, like the next three
    seats: Seats
    first: int
    started_at: int
    timeline: Timeline
    result: Result | None = None
    unsaved: tuple[Entry, ...] = ()

    def but(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, **changes)

    @property
    def game(self) -> AnyGame:
        return self.timeline.game

    @property
    def state(self) -> State:
        return self.timeline.state

    @property
    def step(self) -> str:
        return f"{self.number}.{self.game.position(self.state, self.timeline.length)}"


class Finished(NamedTuple):
    """A match as history knows it, without its log."""

    number: int
    game: AnyGame
    options: HouseRules
    started_at: datetime
    finished_at: datetime
    result: Result


class LoggedEntry(NamedTuple):
    number: int
    action: dict[str, Any]  # as it was stored, whatever today's rules make of it
    entered_by: int | None
    entered_at: datetime


class StoredLog(NamedTuple):
    """All that a replay needs, besides the options."""

    seats: list[int]
    first: int
    rules_version: int
    entries: list[LoggedEntry]


def result_of(timeline: Timeline) -> Result | None:
    state = timeline.state
    if not state.outcome:
        return None
    winners, (key, reason, headline) = state.outcome
    result = with_what_the_log_tells(Result(state.seats, state.scores, winners, key), timeline)
    return result if key else msgspec.structs.replace(result, reason=reason, headline=headline)


def with_what_the_log_tells(result: Result, timeline: Timeline) -> Result:
    game, moments = timeline.game, timeline.moments()
    counts = game.counts(moments) or bool(timeline.broken_at)
    return msgspec.structs.replace(result, feats=own_bests(game.feats(moments)), counts=counts)
