"""Farkle's odds, solved exactly from the scoring that referees."""

import threading
from collections import defaultdict
from functools import lru_cache
from math import ceil

from companion.engine.dice import throws
from companion.games.farkle.options import STEP, Options
from companion.games.farkle.scoring import ALL_DICE, dice_after, keeps

_HANDS = range(1, ALL_DICE + 1)
# A choice is (points in steps, dice left to roll). A menu is the choices that one roll gives.
Menu = tuple[tuple[int, int], ...]

# Further behind than this, nothing but a miracle helps, and play for points is as good as any.
FURTHEST_CHASE = 30_000

# Rules are solved one set at a time, since each thread at it slows every table's entries again.
_solving = threading.Lock()


class TurnOdds:
    """A turn played for the most points on average."""

    def __init__(self, options: Options, least_bank: int, penalty: int) -> None:
        self._menus = _menus(options)
        self._least_bank = least_bank
        self._penalty = penalty
        # Once one more roll loses on average with any dice, it does at every higher total too.
        # So banking is right from there up, and the values below follow by working down.
        ceiling = max(least_bank, *(self._mean_gain(dice) / self.risk(dice) for dice in _HANDS))
        self._values: dict[tuple[int, int], float] = {}
        self._roll_values: dict[tuple[int, int], float] = {}
        for steps in range(ceil(ceiling / STEP), -1, -1):
            for dice in _HANDS:
                rolling = self._roll_values[dice, steps] = self.roll_value(dice, steps * STEP)
                may_bank = steps * STEP >= least_bank
                self._values[dice, steps] = max(rolling, steps * STEP) if may_bank else rolling

    def risk(self, dice: int) -> float:
        return self._menus[dice][()]

    def roll_value(self, dice: int, points: int) -> float:
        """Mean points banked after rolling now and playing best."""
        values, steps = self._values, points // STEP
        if (dice, steps) in self._roll_values:
            return self._roll_values[dice, steps]
        total = -self._penalty * self.risk(dice)
        for menu, chance in self._menus[dice].items():
            if menu:
                total += chance * max(
                    [values.get((left, steps + gain), (steps + gain) * STEP) for gain, left in menu]
                )
        return total

    def value(self, dice: int, points: int) -> float:
        """The better of banking and rolling on."""
        return self._values.get((dice, points // STEP), points)

    def should_bank(self, dice: int, points: int) -> bool:
        return points >= max(self._least_bank, STEP) and points >= self.value(dice, points)

    def _mean_gain(self, dice: int) -> float:
        menus = self._menus[dice].items()
        return STEP * sum(chance * max(menu)[0] for menu, chance in menus if menu)


def turn_odds(options: Options, least_bank: int = 0, penalty: int = 0) -> TurnOdds:
    return _turn_odds(options.for_scoring, least_bank, penalty)


@lru_cache(maxsize=16)
def _turn_odds(options: Options, least_bank: int, penalty: int) -> TurnOdds:
    with _solving:
        return TurnOdds(options, least_bank, penalty)


def chance_to_gain(options: Options, dice: int, points: int) -> float:
    """The chance of adding at least `points` to the turn, when playing for nothing else."""
    return _chase(options.for_scoring)[dice][ceil(points / STEP)] if points > 0 else 1.0


@lru_cache(maxsize=16)
def _chase(options: Options) -> dict[int, list[float]]:
    menus = _menus(options)
    chances = {dice: [1.0] for dice in _HANDS}
    for need in range(1, FURTHEST_CHASE // STEP + 1):
        for dice in _HANDS:
            chances[dice].append(
                sum(
                    chance * max([chances[left][max(need - gain, 0)] for gain, left in menu])
                    for menu, chance in menus[dice].items()
                    if menu
                )
            )
    return chances


@lru_cache(maxsize=16)
def _menus(options: Options) -> dict[int, dict[Menu, float]]:
    """The chance of each menu. Rolls that give the same choices are solved once."""
    menus: dict[int, dict[Menu, float]] = {dice: defaultdict(float) for dice in _HANDS}
    for dice in _HANDS:
        for roll, chance in throws(dice):
            most: dict[int, int] = {}
            for keep in keeps(roll, options):
                most.setdefault(dice_after(dice, keep), keep.points // STEP)
            menus[dice][tuple(sorted((gain, left) for left, gain in most.items()))] += chance
    return menus
