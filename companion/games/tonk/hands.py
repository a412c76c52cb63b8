"""What Tonk cards are worth, and what they make."""

from companion.engine.cards import RANKS, Cards, plural_rank, rank, read_cards, show_cards, suit
from companion.engine.game import View
from companion.engine.refusals import Illegal
from companion.engine.words import counted
from companion.games.tonk.options import Options

HAND_SIZE = 5
HIGHEST_HAND = 50
_LOW_TONK = 15
_SMALLEST_MELD = 3


def points(cards: Cards) -> int:
    """
    >>> points(("AS", "7D", "KH"))
    18
    """
    return sum(min(RANKS.index(rank(card)) + 1, 10) for card in cards)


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
    if len(cards) < _SMALLEST_MELD:
        return None
    places = sorted(RANKS.index(rank(card)) for card in cards)
    if places[0] == places[-1]:
        return "set"
    in_a_row = places == list(range(places[0], places[0] + len(cards)))
    return "run" if in_a_row and len({suit(card) for card in cards}) == 1 else None


def judge(options: Options, hand: str, against: str) -> View:
    cards, laid = read_cards(hand), read_cards(against)
    if not cards:
        raise Illegal("Enter the cards in the hand.")
    total, kind = points(cards), meld(cards)
    is_tonk = len(cards) == HAND_SIZE and bool(tonk_strength(total, options))
    answer = {"points": total, "tonk": is_tonk, "meld": kind, "hand_name": counted(total, "point")}
    if laid:
        return answer | _lay_off(cards, laid)
    if is_tonk:
        return answer | {
            "good": True,
            "verdict": "Tonk!",
            "reason": f"{total}, if it was the deal.",
        }
    verdict = counted(total, "point") + (f", and a {kind}" if kind else "")
    return answer | {"good": True, "verdict": verdict, "reason": _explain_meld(cards)}


def _lay_off(cards: Cards, laid: Cards) -> View:
    if not (kind := meld(laid)):
        raise Illegal(f"{show_cards(laid)} is no set or run to lay off on. {_explain_meld(laid)}")
    if twice := tuple(card for card in cards if card in laid):
        raise Illegal(f"{show_cards(twice)} is both in the hand and on the table.")
    playable = meld(laid + cards) == kind
    takes = (
        f"A set of {plural_rank(rank(laid[0]))} takes only the fourth."
        if kind == "set"
        else "A run grows at either end, in its own suit, and the ace is low."
    )
    verdict = "Yes, lay it off" if playable else "No, it does not fit"
    return {
        "playable": playable,
        "good": playable,
        "verdict": verdict,
        "reason": takes,
        "against_name": f"a {kind}",
    }


def _explain_meld(cards: Cards) -> str:
    if kind := meld(cards):
        return "Three or four of a rank make a set." if kind == "set" else "They run in one suit."
    if len(cards) < _SMALLEST_MELD:
        return "A set or a run needs three cards."
    if {"K", "A"} <= {rank(card) for card in cards} and len({suit(card) for card in cards}) == 1:
        return "It is no run: the ace is low."
    return "They are not all of one rank, nor in a row in one suit."
