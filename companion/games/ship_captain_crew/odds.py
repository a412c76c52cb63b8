"""The best play of a turn, for the highest mean or to beat a score."""

from functools import lru_cache
from typing import NamedTuple

from companion.engine.dice import Dice, throws
from companion.games.ship_captain_crew.ship import ALL_DICE, CARGO_DICE, FULL, board


class Goal(NamedTuple):
    keep_one_cargo: bool
    beat: int | None = None  # without it, the goal is the highest mean

    def worth(self, cargo: int) -> float:
        return cargo if self.beat is None else float(cargo > self.beat)


@lru_cache(maxsize=1024)
def before_roll(goal: Goal, aboard: int, rolls: int, held: Dice = ()) -> float:
    """What the turn is worth, with the next roll still to come."""
    if not rolls:
        return goal.worth(0)
    total = 0.0
    for roll, chance in throws(ALL_DICE - aboard - len(held)):
        now_aboard, rest = board(aboard, roll)
        if now_aboard == FULL:
            total += chance * best_hold(goal, held + rest, rolls - 1)[1]
        else:
            total += chance * before_roll(goal, now_aboard, rolls - 1)
    return total


def best_hold(goal: Goal, cargo: Dice, rolls: int) -> tuple[Dice, float]:
    """The cargo dice to hold (both, to stand), and what the turn is then worth."""
    assert len(cargo) == CARGO_DICE
    choices = [(cargo, goal.worth(sum(cargo)))]
    if rolls:
        holds: list[Dice] = [(), (max(cargo),)] if goal.keep_one_cargo else [()]
        choices += [(held, before_roll(goal, FULL, rolls, held)) for held in holds]
    return max(choices, key=lambda choice: round(choice[1], 12))
