"""Who comes aboard with a roll."""

from companion.engine.dice import Dice, without
from companion.engine.words import say

ALL_DICE = 5
CARGO_DICE = 2
BOARDING = {6: say("ship"), 5: say("captain"), 4: say("crew")}  # in the order that they must come
FULL = len(BOARDING)


def board(aboard: int, roll: Dice) -> tuple[int, Dice]:
    """How many are aboard after a roll, and its dice that are left over.

    >>> board(0, (6, 4, 4, 2, 1)), board(1, (5, 4, 6, 3))
    ((1, (1, 2, 4, 4)), (3, (3, 6)))
    """
    for face in list(BOARDING)[aboard:]:
        if face not in roll:
            break
        aboard, roll = aboard + 1, without(roll, (face,))
    return aboard, roll
