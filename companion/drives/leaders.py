"""What each round of a drive is worth, and who leads."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import floor
from typing import NamedTuple

from companion.engine.numbers import Points, exact
from companion.engine.open_game import DISCARDED, MANY_TABLES, best
from companion.engine.state import Scores, Seats
from companion.match.model import Match
from companion.match.results import Result
from companion.table.model import Table
from companion.table.parts import Drive, Round, Seating

_FOR_WINNING = 12  # a round, in a game whose scores do not add up


class Leader(NamedTuple):
    player: int
    points: Points
    place: int


def reported(seating: Seating, match: Match) -> Seating:
    """A table with what its match came to, or with nothing while that is in play."""
    if not match.result:
        return Seating(seating.match, seating.players)
    result = match.result.swapped(match.swap)
    places = result.places(match.game, match.options)
    points = result.scores if match.game.adds_up else {p: _share(p, places) for p in places}
    is_void = result.ending == DISCARDED.key
    return Seating(seating.match, result.players, places, {} if is_void else points, result.left)


def round_points(table: Table, drive: Drive) -> list[Scores]:
    """For each round that every table has reported: everyone's points, there or not."""
    everyone, rounds = _people(table, _ever_seated(drive)), list[Scores]()
    for each in (each for each in drive.seated if not each.waiting_for):
        scored = {table.stands_for(p): n for t in each.tables for p, n in t.points.items()}
        numbers = list(scored.values()) or [0]
        mean = _half_up(sum(Fraction(str(number)) for number in numbers) / Fraction(len(numbers)))
        worst = max(numbers) if _lowest_wins(table, drive) else min(numbers)
        there = dict.fromkeys(_people(table, _present(each)), mean)
        rounds.append(dict.fromkeys(everyone, worst) | there | scored)
    return rounds


def result_of(table: Table, drive: Drive) -> Result:
    """As it stands after the rounds that are in."""
    rounds, everyone = round_points(table, drive), _people(table, _ever_seated(drive))
    scores = {player: exact(sum(each[player] for each in rounds)) for player in everyone}
    last = drive.seated[-1] if drive.seated else Round(())
    walked_out = _people(table, (player for each in last.tables for player in each.left))
    stayed = tuple(player for player in _people(table, _present(last)) if player not in walked_out)
    winners = best(scores, stayed, lowest=_lowest_wins(table, drive)) if rounds and stayed else ()
    left = tuple(player for player in everyone if player not in stayed)
    return Result(everyone, scores, winners, MANY_TABLES.key, left=left, counts=bool(rounds))


@lru_cache(maxsize=4)  # every phone asks, of the same instant
def leaders(table: Table, number: int) -> list[Leader]:
    match, result = table.matches[number], result_of(table, table.drives[number])
    places = result.places(match.game, match.options)
    return [Leader(player, result.scores[player], place) for player, place in places.items()]


def _share(player: int, places: dict[int, int]) -> int:
    """Of the others at the table, those that a player finished ahead of, and half of the equals.

    >>> [_share(player, {1: 1, 2: 2, 3: 2, 4: 4}) for player in (1, 2, 4)]
    [12, 6, 0]
    """
    others = [place for other, place in places.items() if other != player]
    halves = sum((places[player] < place) + (places[player] <= place) for place in others)
    return _half_up(Fraction(_FOR_WINNING * halves, 2 * len(others)))


def _half_up(number: Fraction) -> int:
    return floor(number + Fraction(1, 2))


def _lowest_wins(table: Table, drive: Drive) -> bool:
    match = table.matches[drive.number]
    return match.game.adds_up and match.game.lowest_wins(match.options)


def _present(each: Round) -> Seats:
    return (*(player for seating in each.tables for player in seating.players), *each.sitting_out)


def _ever_seated(drive: Drive) -> Iterable[int]:
    return (player for each in drive.seated for player in _present(each))


def _people(table: Table, stored: Iterable[int]) -> Seats:
    return tuple(sorted(table.standing_for(stored)))
