"""What is kept of a finished match, so that history never depends on a replay."""

from datetime import datetime
from typing import NamedTuple, Self

import msgspec
from msgspec.structs import asdict, replace

from companion.engine.feats import Feat, own_bests
from companion.engine.game import AnyGame
from companion.engine.options import HouseRules
from companion.engine.state import Seats
from companion.engine.text import fold
from companion.engine.words import Words, say
from companion.match.swapping import Swap
from companion.match.timeline import Timeline


class Result(msgspec.Struct, frozen=True):
    players: Seats
    scores: dict[int, int]
    winners: Seats
    ending: str  # the key of one of the game's endings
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

    def reason(self, game: AnyGame, options: HouseRules) -> Words:
        return say(game.ending(self.ending).reason, **asdict(options))

    def swapped(self, swap: Swap, without: frozenset[int] = frozenset()) -> Self:
        """The same under other ids, leaving out some of those."""
        ids = {old: new for old in self.players if (new := swap.get(old, old)) not in without}
        seats = {
            name: tuple(ids[each] for each in getattr(self, name) if each in ids)
            for name in ("players", "winners", "left")
        }
        by_seat = {
            name: {ids[each]: value for each, value in getattr(self, name).items() if each in ids}
            for name in ("scores", "sides", "tie_breaks")
        }
        feats = (
            each._replace(player=ids[each.player]) for each in self.feats if each.player in ids
        )
        return replace(self, feats=tuple(feats), **seats, **by_seat)


def result_of(timeline: Timeline) -> Result | None:
    """The result of a match that is over. It takes the whole log."""
    game, state = timeline.game, timeline.state
    if not state.outcome:
        return None
    moments = timeline.moments()
    return Result(
        players=state.seats,
        scores=state.scores,
        winners=state.outcome.winners,
        ending=state.outcome.ending.key,
        feats=own_bests(game.feats(moments)),
        left=tuple(player for player in state.seats if player in state.left),
        sides=game.sides(state),
        counts=game.counts(moments),
        is_scored=game.is_scored(moments),
        tie_breaks=game.tie_breaks(moments),
    )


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
    finished_at: datetime
    result: Result
    kind: Kind
    swap: Swap  # between its log's ids and the result's

    @property
    def title(self) -> str:
        return self.game.title(self.options)

    @property
    def headline(self) -> str:
        return self.game.ending(self.result.ending).headline
