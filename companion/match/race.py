"""The shape of a finished match: the scores over time, and where it turned."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from companion.engine.open_game import best
from companion.engine.state import Moment, Scores, Seats, State
from companion.engine.words import Words


class Standing(NamedTuple):
    entry: int
    said: Words
    scores: Scores
    leaders: Seats


def race(moments: Sequence[Moment[State]], *, lowest_wins: bool) -> list[Standing]:
    """The standing at the start, and after each entry that changed a score."""
    if not moments or not moments[0].earlier.scores:
        return []
    start = Moment(moments[0].earlier)
    changes = [moment for moment in moments if moment.state.scores != moment.earlier.scores]
    return [
        Standing(
            moment.entry,
            moment.state.said,
            {player: moment.state.scores[player] for player in moment.state.columns},
            best(moment.state.scores, _columns_in_play(moment.state), lowest=lowest_wins),
        )
        for moment in (start, *changes)
    ]


def _columns_in_play(state: State) -> Seats:
    teams = (team for team in state.teams if not state.left.issuperset(team))
    return tuple(team[0] for team in teams) or state.playing


def turning_point(standings: Sequence[Standing], winners: Seats) -> Standing | None:
    """The entry after which only winners led, unless that is the first or the last."""
    point = None
    for standing in reversed(standings[1:]):
        if not set(standing.leaders) <= set(winners):
            break
        point = standing
    return None if point in (*standings[1:2], standings[-1]) else point


def lead_changes(standings: Sequence[Standing]) -> int:
    sole_leaders = [standing.leaders for standing in standings if len(standing.leaders) == 1]
    return sum(before != after for before, after in pairwise(sole_leaders))
