"""Answers to questions that need no table. A game adds the fields that the API promises."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import msgspec

from companion.engine.cards import Cards, why_not_one_deck
from companion.engine.words import Words, say


class Verdict(msgspec.Struct, frozen=True, kw_only=True):
    good: bool | None  # None while there is no telling
    verdict: Words
    reason: Words
    hand_name: Words = ""
    against_name: Words = ""
    odds: Words = ""


class Odds(msgspec.Struct, frozen=True, kw_only=True):
    summary: Words


class Checker(NamedTuple):
    judge: Callable[[Any, str, str], Verdict]  # given the options, the hand and what it is against
    hand_label: Words
    against_label: Words = ""
    keys: tuple[str, ...] = ()  # ranks, in the game's order; none for dice
    suits: bool = True
    totals: bool = False  # a number may stand for a hand
    question: Words = ""  # names its tab, where there are two
    comparing: "Checker | None" = None  # a second question, which sets a hand against a hand


V = TypeVar("V", bound=Verdict)


def unless_beyond_one_deck(answer: V, cards: Cards) -> V:
    """No verdict is given on two sides that cannot both be on one table."""
    if fault := why_not_one_deck(cards):
        doubt = {"good": None, "verdict": say("Look at the cards again"), "reason": fault}
        return msgspec.structs.replace(answer, **doubt)
    return answer
