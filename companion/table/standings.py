"""Who has won what: places, records, evenings and rivalries."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta, tzinfo
from itertools import groupby
from typing import NamedTuple

from companion.engine.feats import Feat
from companion.engine.state import Seats
from companion.engine.text import fold
from companion.match.results import Finished, Result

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
    wanted = fold(title)
    return [
        match
        for match in matches
        if match.result.counts
        and game in ("", match.kind.slug)
        and wanted in ("", match.kind.folded_title)
    ]


def places(result: Result, *, lowest_wins: bool) -> dict[int, int]:
    """Best first: the winners, then the others by score, then those who left."""
    sign, scores = 1 if lowest_wins else -1, result.points

    def merit(player: int) -> tuple[int, ...]:
        if player in result.winners:
            return (0,)
        score, tie_break = scores.get(player, 0), result.tie_breaks.get(player, 0)
        return (1 + (player in result.left), sign * score, -tie_break)

    in_order = sorted(result.players, key=merit)
    merits = [merit(player) for player in in_order]
    return {player: merits.index(merit(player)) + 1 for player in in_order}


def standings(matches: Sequence[Finished]) -> list[Standing]:
    """Of matches given newest first. Most wins first.

    A match that nobody won has no places, and neither extends a streak nor ends it.
    """
    found: dict[int, Standing] = {}
    for match in reversed(matches):
        winners = match.result.winners
        for player, place in match_places(match).items():
            standing = found.get(player) or found.setdefault(player, Standing(player))
            standing.played += 1
            if player in winners:
                standing.wins += 1
                standing.streak += 1
                standing.best_streak = max(standing.best_streak, standing.streak)
            elif winners:
                standing.streak = 0
            if winners:
                standing.places.append(place)
    return sorted(found.values(), key=lambda each: (-each.wins, each.played, each.mean_place or 0))


def match_places(match: Finished) -> dict[int, int]:
    return places(match.result, lowest_wins=match.game.lowest_wins(match.options))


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
            placed = match_places(match)
            for rival, place in placed.items():
                if place != placed[player]:
                    outcomes[rival][placed[player] < place] += 1
    return {rival: Tally(each[True], each[False]) for rival, each in sorted(outcomes.items())}
