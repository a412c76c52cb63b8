"""The geometry of the race chart. Its template draws it, and lists the same figures."""

from collections.abc import Sequence
from itertools import count
from math import ceil, floor
from typing import NamedTuple

from companion.engine.words import Words
from companion.match.model import Match
from companion.match.race import Standing, lead_changes, race, turning_point

_SHORTEST_RACE, _MOST_POINTS = 4, 80  # standings, with the start
_LEFT, _RIGHT, _TOP, _LABEL_HEIGHT = 48, 322, 12, 14
_DASHES = ("none", "7 4", "2 4", "11 4 2 4", "14 6", "2 4 2 9")


class Line(NamedTuple):
    player: int
    points: str
    dashes: str
    end_y: float
    label_y: float


class Chart(NamedTuple):
    height: float
    lines: list[Line]
    ticks: dict[int, float]
    turning_x: float | None
    turning_point: Words  # the entry
    lead_changes: int
    lowest_wins: bool
    standings: Sequence[Standing]
    left: int = _LEFT
    right: int = _RIGHT


def round_ticks(low: int, high: int) -> range:
    """About five steps of a round size, from at or below `low` to at or above `high`.

    >>> list(round_ticks(0, 10_150)), list(round_ticks(-3, 5))
    ([0, 2500, 5000, 7500, 10000, 12500], [-4, -2, 0, 2, 4, 6])
    """
    sizes = (tenths * 10**power for power in count() for tenths in (10, 20, 25, 50))
    step = next(size // 10 for size in sizes if not size % 10 and 10 * (high - low) <= 5 * size)
    return range(low // step * step, high + step, step)


def chart_of(match: Match) -> Chart | None:
    """Chart a finished match, as far back as its timeline goes, if there was a race."""
    if not match.result or not match.result.points:
        return None
    lowest_wins = match.game.lowest_wins(match.options)
    run = race(list(match.timeline.backwards())[::-1], lowest_wins=lowest_wins)
    if len(run) < _SHORTEST_RACE:
        return None
    return _chart(run, turning_point(run, match.result.winners), lowest_wins=lowest_wins)


def _chart(race: Sequence[Standing], turning_point: Standing | None, *, lowest_wins: bool) -> Chart:
    """A long match is thinned evenly, keeping its end and its turning point."""
    every = ceil(len(race) / _MOST_POINTS)
    shown = [
        standing
        for number, standing in enumerate(race)
        if number % every == 0 or standing in (race[-1], turning_point)
    ]
    final = race[-1].scores
    scores = [score for standing in shown for score in standing.scores.values()]
    ticks = round_ticks(floor(min(0, *scores)), ceil(max(1, *scores)))
    low, high = ticks[0], ticks[-1]
    depth = max(110, _LABEL_HEIGHT * len(final))

    def x(number: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * number / (len(shown) - 1), 1)

    def y(score: float) -> float:
        return round(_TOP + depth * (high - score) / (high - low), 1)

    lines: list[Line] = []
    for place, player in enumerate(sorted(final, key=final.__getitem__, reverse=True)):
        path = [(n, each.scores[player]) for n, each in enumerate(shown) if player in each.scores]
        # Each player's initial stands at its line's end, moved just enough to clear its neighbours.
        lowest = _TOP + depth - _LABEL_HEIGHT * (len(final) - 1 - place)
        highest = lines[-1].label_y + _LABEL_HEIGHT if lines else _TOP
        label_y = max(highest, min(y(final[player]), lowest))
        points = " ".join(f"{x(number)},{y(score)}" for number, score in path)
        lines.append(Line(player, points, _DASHES[place % len(_DASHES)], y(final[player]), label_y))
    return Chart(
        height=depth + 2 * _TOP,
        lines=lines,
        ticks={score: y(score) for score in ticks},
        turning_x=x(shown.index(turning_point)) if turning_point else None,
        turning_point=turning_point.said if turning_point else "",
        lead_changes=lead_changes(race),
        lowest_wins=lowest_wins,
        standings=shown,
    )
