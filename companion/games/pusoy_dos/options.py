"""Pusoy Dos house rules."""

from typing import Annotated

from companion.engine.fields import Either, Number, Switch
from companion.engine.options import HouseRules, Preset, Rounds

HAND_SIZE = 13

_ORDERS = {"suit-first": "Cards go by suit first", "rank-first": "Cards go by rank first"}
_SCORING = {"wins": "The most wins takes the match", "cards-left": "Each card left is a penalty"}
_TWO_PAIR = Switch("Two pair is a combination", "Two pair is no combination")
_DOUBLE_FROM = Number(
    "Cards left", 1, HAND_SIZE, sentence="From {value} cards left a penalty doubles"
)
_TRADITIONAL = {
    "card_order": "rank-first",
    "five_card_ladder": True,
    "all_pass": True,
    "two_pair": False,
}


class Options(HouseRules, frozen=True):
    presets = {"traditional": Preset("Traditional", _TRADITIONAL)}

    card_order: Annotated[str, Either("The order of cards", _ORDERS)] = "suit-first"
    five_card_ladder: Annotated[bool, Switch("Any higher five cards may be played")] = False
    all_pass: Annotated[bool, Switch("The table clears only when all pass")] = False
    two_pair: Annotated[bool, _TWO_PAIR] = True
    low_straights: Annotated[bool, Switch("A-2-3-4-5 and 2-3-4-5-6 count")] = False
    scoring: Annotated[str, Either("Scoring", _SCORING)] = "wins"
    double_from: Annotated[int, _DOUBLE_FROM] = 10
    rounds: Rounds = 1

    def applies(self, name: str) -> bool:
        return name != "double_from" or self.scoring == "cards-left"

    def penalty(self, cards_left: int) -> int:
        """
        >>> [Options().penalty(cards) for cards in (9, 10, 13)]
        [9, 20, 39]
        """
        times = 3 if cards_left == HAND_SIZE else 2 if cards_left >= self.double_from else 1
        return cards_left * times
