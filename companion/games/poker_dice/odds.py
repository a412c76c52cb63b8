"""What to hold, for the best chance of beating a hand."""

from functools import lru_cache

from companion.engine.dice import Dice, selections, throws
from companion.games.poker_dice.hands import ALL_DICE, Options, hand_of


class Chase:
    """With no hand to beat, the rival is one plain roll of five dice."""

    def __init__(self, options: Options, against: Dice) -> None:
        self._reroll_held = options.reroll_held
        rivals = [(against, 1.0)] if against else throws(ALL_DICE)
        strengths = [(hand_of(dice, options).strength, chance) for dice, chance in rivals]
        self._chances: dict[tuple[Dice, int], float] = {}
        for dice, _ in throws(ALL_DICE):
            mine = hand_of(dice, options).strength
            self._chances[dice, 0] = sum(chance for theirs, chance in strengths if mine > theirs)

    def best_hold(self, held: Dice, free: Dice, rolls: int) -> tuple[Dice, float]:
        """Which of the free dice to hold (all of them, to stand), and the chance then."""
        if self._reroll_held:
            held, free = (), held + free
        free = tuple(sorted(free))
        # Among equals the first wins, and holding more is less work.
        picks = sorted(selections(free), key=len, reverse=True) if rolls else [free]
        chances = [(pick, self.rolling(tuple(sorted(held + pick)), rolls)) for pick in picks]
        return max(chances, key=lambda choice: round(choice[1], 12))

    def rolling(self, held: Dice, rolls: int) -> float:
        """The chance when everything but these sorted dice is rolled."""
        key = (held, 0 if len(held) == ALL_DICE else rolls)
        if key not in self._chances:
            self._chances[key] = sum(
                chance * self._after(held, roll, rolls - 1)
                for roll, chance in throws(ALL_DICE - len(held))
            )
        return self._chances[key]

    def _after(self, held: Dice, roll: Dice, rolls: int) -> float:
        if not rolls:
            return self._chances[tuple(sorted(held + roll)), 0]
        if self._reroll_held:
            held, roll = (), tuple(sorted(held + roll))
        return max([self.rolling(tuple(sorted(held + pick)), rolls) for pick in selections(roll)])


def chase(options: Options, against: Dice) -> Chase:
    rules = Options(options.straights, options.ones_high, options.reroll_held)
    return _chase(rules, tuple(sorted(against)))


_chase = lru_cache(maxsize=64)(Chase)
