"""Six-sided dice: reading them, and listing the ways they can fall."""

import re
from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product
from math import factorial, prod

from companion.engine.refusals import Illegal, Malformed
from companion.engine.text import fold, quoted
from companion.engine.words import Words, counted, say

Dice = tuple[int, ...]
FACES = (1, 2, 3, 4, 5, 6)

_MOST_DICE = 12
_WORDS = ("one", "two", "three", "four", "five", "six")
_SPELLINGS = {
    spelling: face
    for face in FACES
    for spelling in (str(face), _WORDS[face - 1], "⚀⚁⚂⚃⚄⚅"[face - 1])
}
_TOKEN = re.compile(r"[a-z]+|[^\s,;.+/|()\[\]\-–、،\u20e3]")


def read_dice(raw: object) -> Dice:
    """
    >>> read_dice("1 1 5") == read_dice("1,1,5") == read_dice("115") == read_dice([1, 1, 5])
    True
    """
    if isinstance(raw, str):
        tokens = _TOKEN.findall(fold(raw))
    elif isinstance(raw, list | tuple):
        tokens = [str(die) for die in raw]
    else:
        raise Malformed("Give the dice as a list of numbers, such as 1 1 5.")
    if len(tokens) > _MOST_DICE:
        raise Malformed("That is {count:,} dice, more than any game uses.", count=len(tokens))
    for token in tokens:
        if token not in _SPELLINGS:
            raise Malformed("{token} is not on a die: the faces are 1 to 6.", token=quoted(token))
    return tuple(_SPELLINGS[token] for token in tokens)


def show_dice(dice: Dice) -> str:
    return " ".join(map(str, dice))


def count_dice(number: int) -> Words:
    return counted(number, "{count:,} die", "{count:,} dice")


def expect_dice(dice: Dice, number: int) -> None:
    if len(dice) != number:
        raise Illegal(
            "This roll has {number}, and you entered {count}.",
            number=count_dice(number),
            count=len(dice),
        )


def without(dice: Dice, taken: Dice) -> Dice:
    """The dice that remain, or a refusal naming one that was not there to take."""
    if missing := Counter(taken) - Counter(dice):
        face = min(missing)
        if face not in dice:
            raise Illegal("The roll {dice} has no {face}.", dice=show_dice(dice), face=face)
        told = say("The roll {dice} has only {count} showing {face}.")
        raise Illegal(told, dice=show_dice(dice), count=dice.count(face), face=face)
    return tuple(sorted((Counter(dice) - Counter(taken)).elements()))


@cache
def throws(number: int) -> tuple[tuple[Dice, float], ...]:
    """Every sorted throw of some dice, with its chance.

    >>> len(throws(2)), dict(throws(2))[1, 2] * 36
    (21, 2.0)
    """
    return tuple(
        (dice, factorial(number) / prod(map(factorial, Counter(dice).values())) / 6**number)
        for dice in combinations_with_replacement(FACES, number)
    )


@cache
def selections(dice: Dice) -> tuple[Dice, ...]:
    """Every different way to pick from sorted dice, from none of them to all."""
    runs = ([(face,) * n for n in range(most + 1)] for face, most in Counter(dice).items())
    return tuple(sum(picked, ()) for picked in product(*runs))
