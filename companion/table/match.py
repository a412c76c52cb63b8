"""One playing of a game at a table, and what is kept of it."""

from datetime import datetime
from typing import Any, NamedTuple, Self

import msgspec

from companion.engine.actions import Action
from companion.engine.feats import Feat, own_bests
from companion.engine.game import AnyGame
from companion.engine.options import HouseRules
from companion.engine.state import Ending, Seats, State
from companion.engine.text import fold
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
    left: Seats = ()
    sides: dict[int, str] = {}
    counts: bool = True  # in the standings; not if it was discarded, or nobody played it
    is_scored: bool = True
    tie_breaks: dict[int, int] = {}  # between equal scores; higher is better

    @property
    def points(self) -> dict[int, int]:
        """The scores, if they tell the players apart."""
        return self.scores if self.is_scored and any(self.scores.values()) else {}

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
    finished_at: int | None = None  # as it was last saved
    keeps_its_date: bool = False  # from now on, even if a correction reopens it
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
    def title(self) -> str:
        return self.game.title(self.options)


class Kind(NamedTuple):
    """What standings count as one game."""

    slug: str
    folded_title: str  # empty unless the table gave it


def kind_of(game: AnyGame, options: HouseRules) -> Kind:
    title = game.title(options)
    return Kind(game.about.slug, "" if title == game.about.name else fold(title))


class Finished(NamedTuple):
    """A match as history knows it, without its log."""

    number: int
    game: AnyGame
    options: HouseRules
    started_at: datetime
    finished_at: datetime
    result: Result
    kind: Kind

    @property
    def title(self) -> str:
        return self.game.title(self.options)


class LoggedEntry(NamedTuple):
    number: int
    action: msgspec.Raw  # the JSON that was stored, whatever today's rules make of it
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
    return msgspec.structs.replace(
        result,
        feats=own_bests(game.feats(moments)),
        left=tuple(player for player in result.players if player in timeline.state.left),
        is_scored=game.is_scored(moments),
        tie_breaks=game.tie_breaks(moments),
        sides=game.sides(timeline.state),
        counts=game.counts(moments) or bool(timeline.broken_at),
    )
