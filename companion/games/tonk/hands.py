"""What Tonk cards are worth, and what they make."""

import re
from itertools import groupby

from companion.engine.cards import RANKS, SUITS, Card, Cards, rank, read_cards, show_cards, suit
from companion.engine.fields import Field
from companion.engine.numbers import read_number
from companion.engine.refusals import Illegal, Malformed
from companion.engine.text import fold, quoted
from companion.games.tonk.options import Options

HAND_SIZE = 5
HIGHEST_HAND = 50
_LOW_TONK = 15
SMALLEST_MELD = 3


class TotalOrCards(Field):
    """A lone number is a total. Suits may be left off cards, since they count for nothing."""

    def read(self, raw: object) -> int | Cards:
        try:
            total = read_number(raw)
        except Malformed:
            if not isinstance(raw, str | list):
                raise
            if isinstance(raw, str) and set(re.findall("[0-9]{2,}", fold(raw))) - {"10"}:
                raise Malformed(
                    "{typed} is neither one total nor cards. Write 23, or K 10 3.",
                    typed=quoted(raw),
                ) from None
            return read_cards(raw, need_suits=False)
        if not 0 <= total <= HIGHEST_HAND:
            raise Illegal(
                "No hand counts {total}: five cards make at most 50.", total=quoted(total)
            )
        return total

    def show(self, value: int | Cards) -> str:
        return str(value) if isinstance(value, int) else show_cards(value)


def total_of(hand: int | Cards) -> int:
    return hand if isinstance(hand, int) else points(hand)


def points(cards: Cards) -> int:
    """
    >>> points(("AS", "7D", "KH"))
    18
    """
    return sum(min(_place(card) + 1, 10) for card in cards)


def tonk_strength(total: int, options: Options) -> int:
    """0 for a deal that is no Tonk. 50 beats 49, which beats a low Tonk, where lower is better."""
    if total >= HIGHEST_HAND - 1:
        return total
    return _LOW_TONK + 1 - total if options.low_tonk and HAND_SIZE < total <= _LOW_TONK else 0


def meld(cards: Cards) -> str | None:
    """
    >>> meld(("AH", "2H", "3H")), meld(("QH", "KH", "AH"))
    ('run', None)
    """
    if len(cards) < SMALLEST_MELD:
        return None
    places = sorted(map(_place, cards))
    if places[0] == places[-1]:
        return "set"
    in_a_row = places == list(range(places[0], places[0] + len(cards)))
    suits = {suit(card) for card in cards}
    return "run" if in_a_row and len(suits) == 1 and all(suits) else None


def melds_in(hand: Cards) -> list[Cards]:
    """Every set and run within a hand, each as long as it goes. Two may share a card.

    >>> melds_in(("8C", "8H", "8D", "9C", "7C"))
    [('8C', '8H', '8D'), ('7C', '8C', '9C')]
    """
    groups = [tuple(card for card in hand if rank(card) == name) for name in RANKS]
    for letter in SUITS:
        whole_suit = (name + letter for name in RANKS)
        groups += [tuple(run) for held, run in groupby(whole_suit, hand.__contains__) if held]
    return [group for group in groups if meld(group)]


def lay_offs(hand: Cards, laid: Cards) -> Cards:
    """The cards that can go on a set or run, in an order in which they can.

    >>> lay_offs(("8H", "KS", "7H"), ("4H", "5H", "6H"))
    ('7H', '8H')
    """
    for card in hand:
        if card not in laid and meld((*laid, card)):
            return (card, *lay_offs(hand, (*laid, card)))
    return ()


def _place(card: Card) -> int:
    return RANKS.index(rank(card))
