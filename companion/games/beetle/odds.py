"""How long a beetle takes, and who will finish first."""

from collections.abc import Sequence
from functools import cache

from companion.engine.dice import FACES
from companion.games.beetle.parts import WHOLE, Drawing, why_not, with_part

# The chance that a beetle takes longer than this is below what a float can tell from 1.
_TURNS = 360


def _next_drawings(drawing: Drawing, legs_need_head: bool) -> list[Drawing]:
    return [with_part(drawing, die) for die in FACES if not why_not(drawing, die, legs_need_head)]


@cache
def mean_rolls(drawing: Drawing, legs_need_head: bool) -> float:
    if drawing == WHOLE:
        return 0
    onward = _next_drawings(drawing, legs_need_head)
    return (len(FACES) + sum(mean_rolls(each, legs_need_head) for each in onward)) / len(onward)


@cache
def _unfinished(drawing: Drawing, legs_need_head: bool, roll_again: bool) -> list[float]:
    """The chance of still being short of a whole beetle after 0, 1, 2 … turns."""
    if drawing == WHOLE:
        return [0] * (_TURNS + 1)
    onward = [
        _unfinished(each, legs_need_head, roll_again)
        for each in _next_drawings(drawing, legs_need_head)
    ]
    drawn = [sum(chances) for chances in zip(*onward, strict=True)]
    chances = [1.0]
    for turns in range(1, _TURNS + 1):
        missed = (len(FACES) - len(onward)) * chances[-1]
        chances.append((missed + drawn[turns if roll_again else turns - 1]) / len(FACES))
    return chances


def win_chances(drawings: Sequence[Drawing], legs_need_head: bool, roll_again: bool) -> list[float]:
    """Each beetle's chance of being whole first, given in the order that they roll."""
    curves = [_unfinished(drawing, legs_need_head, roll_again) for drawing in drawings]
    wins, nobody_yet = [0.0] * len(curves), 1.0
    for turn in range(_TURNS):
        for seat, curve in enumerate(curves):
            still_nobody = nobody_yet * curve[turn + 1] / curve[turn]
            wins[seat] += nobody_yet - still_nobody
            nobody_yet = still_nobody
        if nobody_yet < 1e-15:
            break
    return wins
