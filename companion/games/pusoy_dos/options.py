"""Pusoy Dos house rules."""

from typing import Annotated

from companion.engine.fields import Either, Number, Switch
from companion.engine.options import HouseRules, Preset, Rounds
from companion.engine.words import say

HAND_SIZE = 13

_ORDERS = {"suit-first": say("Cards go by suit first"), "rank-first": say("Cards go by rank first")}
_SCORING = {
    "wins": say("The most wins takes the match"),
    "cards-left": say("Each card left is a penalty"),
}
_TWO_PAIR = Switch(say("Two pair is a combination"), say("Two pair is no combination"))
_DOUBLE_FROM = Number(
    say("Cards left"), 1, HAND_SIZE, sentence=say("From {value} cards left a penalty doubles")
)
_TRADITIONAL = {
    "card_order": "rank-first",
    "five_card_ladder": True,
    "all_pass": True,
    "two_pair": False,
}


class Options(HouseRules, frozen=True):
    presets = {"traditional": Preset(say("Traditional"), _TRADITIONAL)}

    card_order: Annotated[str, Either(say("The order of cards"), _ORDERS)] = "suit-first"
    five_card_ladder: Annotated[bool, Switch(say("Any higher five cards may be played"))] = False
    all_pass: Annotated[bool, Switch(say("The table clears only when all pass"))] = False
    two_pair: Annotated[bool, _TWO_PAIR] = True
    low_straights: Annotated[bool, Switch(say("A-2-3-4-5 and 2-3-4-5-6 count"))] = False
    scoring: Annotated[str, Either(say("Scoring"), _SCORING)] = "wins"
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
