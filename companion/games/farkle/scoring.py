"""What dice from one roll are worth."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from companion.engine.dice import FACES, Dice, selections, show_dice, throws, without
from companion.engine.refusals import Illegal
from companion.engine.words import Words, joined, say, several_of
from companion.games.farkle.options import Options

ALL_DICE = 6
_SINGLES = {1: 100, 5: 50}
_ALIKE = {
    3: say("three {faces}"),
    4: say("four {faces}"),
    5: say("five {faces}"),
    6: say("six {faces}"),
}


class Part(NamedTuple):
    name: Words
    points: int


class Keep(NamedTuple):
    dice: Dice
    points: int
    parts: tuple[Part, ...]

    @property
    def explained(self) -> Words:
        parts = (say("{points:,} for {dice}", points=p.points, dice=p.name) for p in self.parts)
        return joined(parts, " + ")


def score(dice: Dice, options: Options) -> Keep | None:
    """The best reading in which every die scores.

    >>> score((1, 1, 1, 1), Options()).explained
    '1,000 for three 1s + 100 for a 1'
    >>> score((2, 2, 2, 2), Options()) is None
    True
    """
    return _score(tuple(sorted(dice)), options.for_scoring)


def keeps(roll: Dice, options: Options) -> list[Keep]:
    """Every legal choice from a roll: most points first, and then fewest dice."""
    rules = options.for_scoring
    scored = (_score(picked, rules) for picked in selections(tuple(sorted(roll))) if picked)
    return sorted(filter(None, scored), key=lambda keep: (-keep.points, len(keep.dice)))


def every_keep(options: Options) -> list[Keep]:
    """All the dice that can ever be set aside together."""
    every_throw = (dice for count in range(1, ALL_DICE + 1) for dice, _ in throws(count))
    return list(filter(None, (score(dice, options) for dice in every_throw)))


def require_score(dice: Dice, options: Options) -> Keep:
    if not dice:
        raise Illegal("Set aside at least one die that scores.")
    if keep := score(dice, options):
        return keep
    most = max((keep.dice for keep in keeps(dice, options)), key=len, default=())
    idle = without(dice, most)
    raise Illegal(
        "The dice {idle} do not score, and only scoring dice can be set aside."
        if idle[1:]
        else "The {idle} does not score, and only scoring dice can be set aside.",
        idle=show_dice(idle),
    )


@lru_cache(maxsize=8192)
def _score(dice: Dice, options: Options) -> Keep | None:
    if not dice:
        return Keep((), 0, ())
    readings = [
        Keep(dice, part.points + rest.points, (part, *rest.parts))
        for used, part in _opening_parts(dice, options)
        if part.points and (rest := _score(dice[used:], options))
    ]
    return max(readings, key=lambda keep: keep.points, default=None)


def _opening_parts(dice: Dice, options: Options) -> Iterator[tuple[int, Part]]:
    """Each combination that sorted dice can begin with, and how many dice it uses."""
    if len(dice) == ALL_DICE:
        counts = Counter(dice).values()
        if len(counts) == len(FACES):
            yield ALL_DICE, Part(say("a straight"), options.straight)
        if all(count % 2 == 0 for count in counts):
            yield ALL_DICE, Part(say("three pairs"), options.three_pairs)
        if all(count % 3 == 0 for count in counts):
            yield ALL_DICE, Part(say("two triples"), options.two_triples)
    face = dice[0]
    for count in range(dice.count(face), 2, -1):
        yield (
            count,
            Part(say(_ALIKE[count], faces=several_of(face)), _alike(face, count, options)),
        )
    yield 1, Part(say("a {rank}", rank=face), _SINGLES.get(face, 0))


def _alike(face: int, count: int, options: Options) -> int:
    triple = options.three_ones if face == 1 else face * 100
    extra = count - 3
    if not extra:
        return triple
    by_rule = {"adding": triple * (1 + extra), "doubling": triple << extra, "flat": 1000 * extra}
    return by_rule.get(options.of_a_kind, 0)


def dice_after(dice_left: int, keep: Keep) -> int:
    """With all six set aside the dice are hot, and all six may be rolled again."""
    return dice_left - len(keep.dice) or ALL_DICE
