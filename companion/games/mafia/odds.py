"""The town's chance when nobody knows anything."""

from fractions import Fraction
from functools import cache

from companion.engine.words import say

ASSUMPTIONS = say("with random votes, and no Detective, Doctor or other role")


@cache
def town_wins(players: int, mafia: int, night: bool = True) -> Fraction:
    """Each night takes a townsperson, and each day anyone at all.

    >>> town_wins(3, 1, night=False)
    Fraction(1, 3)
    """
    if not mafia or 2 * mafia >= players:
        return Fraction(not mafia)
    if night:
        return town_wins(players - 1, mafia, night=False)
    hit = Fraction(mafia, players)
    return hit * town_wins(players - 1, mafia - 1) + (1 - hit) * town_wins(players - 1, mafia)
