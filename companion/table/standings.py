"""Who has won what: places, records, evenings and rivalries."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta, tzinfo
from itertools import groupby
from typing import NamedTuple

from companion.engine.feats import Feat
from companion.engine.state import Seats
from companion.match.results import Finished, kind_called

_NIGHT_ENDS = timedelta(hours=6)


@dataclass
class Standing:
    player: int
    played: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    places: list[int] = field(default_factory=list)  # in the matches that somebody won

    @property
    def mean_place(self) -> float | None:
        return sum(self.places) / len(self.places) if self.places else None

    @property
    def merit(self) -> tuple[int, float]:
        """Lower is better: the most wins, and then the better mean place."""
        return -self.wins, self.mean_place or math.inf


class Record(NamedTuple):
    """A player's own best at one feat of one game."""

    match: Finished
    feat: Feat


class Tally(NamedTuple):
    won: int
    lost: int


def evening_of(moment: datetime, zone: tzinfo) -> date:
    """An evening runs past midnight, until six in the morning by the phone's clock."""
    return (moment.astimezone(zone) - _NIGHT_ENDS).date()


def is_same_evening(one: int, other: int, zone: tzinfo) -> bool:
    first, second = (evening_of(datetime.fromtimestamp(time, zone), zone) for time in (one, other))
    return first == second


def counted_matches(matches: Sequence[Finished], game: str = "", title: str = "") -> list[Finished]:
    """Those that somebody played, of one game or title if that is given."""
    wanted = kind_called(title) if title else None
    return [
        match
        for match in matches
        if match.result.counts
        and (match.kind == wanted if wanted else game in ("", match.kind.slug))
    ]


def standings(matches: Sequence[Finished]) -> list[Standing]:
    """Of matches given newest first. Most wins first.

    A match that nobody won has no places, and neither extends a streak nor ends it.
    """
    found: dict[int, Standing] = {}
    for match in reversed(matches):
        winners = match.result.winners
        for player, place in match.places.items():
            standing = found.get(player) or found.setdefault(player, Standing(player))
            standing.played += 1
            if player in winners:
                standing.wins += 1
                standing.streak += 1
                standing.best_streak = max(standing.best_streak, standing.streak)
            elif match.result.is_decided:
                standing.streak = 0
            if winners:
                standing.places.append(place)
    return sorted(found.values(), key=lambda each: (*each.merit, each.played))


def places_by_wins(ranked: Sequence[Standing], *, breaks_ties: bool) -> dict[int, int]:
    """Of `standings`. A season breaks ties by the mean place, and an evening shares them."""
    merits = [each.merit[: 1 + breaks_ties] for each in ranked]
    return {
        each.player: merits.index(merit) + 1 for each, merit in zip(ranked, merits, strict=True)
    }


def own_records(matches: Sequence[Finished]) -> list[Record]:
    """Each player's best under each key, the best of all first. Of equals, the earlier stands."""
    bests: dict[tuple[object, str, int], Record] = {}
    for match in reversed(matches):
        for feat in match.result.feats:
            key = (match.kind, feat.key, feat.player)
            if key not in bests or feat.value > bests[key].feat.value:
                bests[key] = Record(match, feat)
    return sorted(
        bests.values(),
        key=lambda each: (each.match.kind, each.feat.key, -each.feat.value, each.match.finished_at),
    )


def table_records(records: Sequence[Record]) -> list[list[Record]]:
    """Of `own_records`: the best under each key, with any that equal it."""
    by_feat = groupby(records, key=lambda each: (each.match.kind, each.feat.key))
    return [
        [best, *(each for each in others if each.feat.value == best.feat.value)]
        for _, (best, *others) in by_feat
    ]


def champions(matches: Sequence[Finished]) -> Seats:
    """Whoever won the most of them."""
    wins = Counter(player for match in matches for player in match.result.winners)
    most = max(wins.values(), default=0)
    return tuple(sorted(player for player in wins if wins[player] == most))


def season_champions(matches: Sequence[Finished]) -> Seats:
    ranked = standings(matches)
    return tuple(sorted(s.player for s in ranked if s.wins and s.merit == ranked[0].merit))


def by_side(matches: Sequence[Finished]) -> dict[int, dict[str, Tally]]:
    """In games with sides: how each player has done on each."""
    outcomes: defaultdict[int, Counter[tuple[str, bool]]] = defaultdict(Counter)
    for match in matches:
        for player, side in match.result.sides.items() if match.result.winners else ():
            outcomes[player][side, player in match.result.winners] += 1
    return {
        player: {side: Tally(own[side, True], own[side, False]) for side, _ in own}
        for player, own in sorted(outcomes.items())
    }


def head_to_head(matches: Sequence[Finished], player: int) -> dict[int, Tally]:
    """How often a player has finished ahead of each other one, and how often behind."""
    outcomes: defaultdict[int, Counter[bool]] = defaultdict(Counter)
    for match in matches:
        if player in match.result.players and match.result.winners:
            placed = match.places
            for rival, place in placed.items():
                if place != placed[player]:
                    outcomes[rival][placed[player] < place] += 1
    return {rival: Tally(each[True], each[False]) for rival, each in sorted(outcomes.items())}
