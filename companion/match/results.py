"""What is kept of a finished match, so that history never depends on a replay."""

from bisect import bisect_left
from datetime import datetime
from typing import Any, NamedTuple, Self

import msgspec
from msgspec.structs import asdict, replace

from companion.engine.feats import Feat, own_bests
from companion.engine.game import AnyGame
from companion.engine.open_game import MANY_TABLES
from companion.engine.options import HouseRules
from companion.engine.state import Scores, Seats
from companion.engine.text import fold
from companion.engine.words import Words, counted, in_english, say
from companion.games import ANY_OTHER, CATALOGUE
from companion.match.swapping import Swap
from companion.match.timeline import Timeline


class Result(msgspec.Struct, frozen=True):
    players: Seats
    scores: Scores
    winners: Seats
    ending: str  # the key of one of the game's endings
    feats: tuple[Feat, ...] = ()  # each player's own bests
    left: Seats = ()
    sides: dict[int, str] = {}
    counts: bool = True  # in the standings; not if it was discarded, or nobody played it
    is_scored: bool = True
    tie_breaks: dict[int, int] = {}  # between equal scores; higher is better
    teams: tuple[Seats, ...] = ()
    changed_rules: dict[str, Any] = {}  # the options that were put right after its start

    @property
    def is_of_a_drive(self) -> bool:
        return self.ending == MANY_TABLES.key

    @property
    def is_decided(self) -> bool:
        """Whether somebody won, or all lost together."""
        return bool(self.winners) or len(self.teams) == 1

    @property
    def points(self) -> Scores:
        """The scores, if they tell the players apart."""
        return self.scores if self.is_scored and any(self.scores.values()) else {}

    def lowest_wins(self, game: AnyGame, options: HouseRules) -> bool:
        return game.lowest_wins(options) and (game.adds_up or not self.is_of_a_drive)

    def places(self, game: AnyGame, options: HouseRules) -> dict[int, int]:
        """Best first: the winners, then the others by score, then those who left.

        A team takes up one place.
        """
        sign, scores = 1 if self.lowest_wins(game, options) else -1, self.points

        def merit(player: int) -> tuple[float, ...]:
            if player in self.winners:
                return (0,)
            score, tie_break = scores.get(player, 0), self.tie_breaks.get(player, 0)
            return (1 + (player in self.left), sign * score, -tie_break)

        merits = {player: merit(player) for player in self.players}
        sides = sorted([min(map(merit, team)) for team in self.teams] or merits.values())
        in_order = sorted(self.players, key=merits.__getitem__)
        return {player: bisect_left(sides, merits[player]) + 1 for player in in_order}

    def reason(self, game: AnyGame, options: HouseRules) -> Words:
        return say(game.ending(self.ending).reason, **options.in_words())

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
        teams = filter(None, (tuple(ids[p] for p in team if p in ids) for team in self.teams))
        return replace(self, feats=tuple(feats), teams=tuple(teams), **seats, **by_seat)


def result_of(timeline: Timeline) -> Result | None:
    """The result of a match that is over. It takes the whole log."""
    game, state = timeline.game, timeline.state
    if not state.outcome:
        return None
    moments = timeline.moments()
    began_with = asdict(moments[0].earlier.options if moments and game.has_sheet else state.options)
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
        teams=state.teams,
        changed_rules={k: v for k, v in asdict(state.options).items() if v != began_with[k]},
    )


class Kind(NamedTuple):
    """What standings count as one game."""

    slug: str
    folded_title: str  # empty unless the table gave it


def count_matches(count: int) -> Words:
    return counted(count, "{count:,} match", "{count:,} matches")


def letters_of(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


_BY_NAME = {letters_of(in_english(game.about.name)): slug for slug, game in CATALOGUE.items()}


_STANDARD_TITLES = {
    in_english(title): title for g in CATALOGUE.values() if (title := g.title(g.rules()))
}


def title_in_words(stored: str) -> Words:
    """A game's own name is translated, and a title that a table gave is not."""
    return _STANDARD_TITLES.get(stored, stored)


def kind_called(called: Words) -> Kind:
    """A sheet whose title is that of one of the games counts with it."""
    slug = _BY_NAME.get(letters_of(title := in_english(called)))
    return Kind(slug, "") if slug else Kind(ANY_OTHER.about.slug, fold(title))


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
    def title(self) -> Words:
        kind = self.kind
        return (
            self.game.title(self.options) if kind.folded_title else CATALOGUE[kind.slug].about.name
        )

    @property
    def name(self) -> Words:
        return say("{title} drive", title=self.title) if self.result.is_of_a_drive else self.title

    @property
    def places(self) -> dict[int, int]:
        return self.result.places(self.game, self.options)

    @property
    def headline(self) -> Words:
        return self.game.ending(self.result.ending).headline
