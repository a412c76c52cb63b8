"""Playing cards. A card is its rank and suit letter, such as "10H". Games supply the order."""

import re
from collections import Counter
from typing import NamedTuple

from companion.engine.refusals import Illegal, Malformed
from companion.engine.text import fold, quoted
from companion.engine.words import Words, counted, say, several_of

Card = str
Cards = tuple[Card, ...]

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = {"C": "♣", "S": "♠", "H": "♥", "D": "♦"}
DECK = tuple(rank + suit for suit in SUITS for rank in RANKS)
JOKER = "JK"


class _Named(NamedTuple):
    bare: Words
    one: Words
    several: Words


_COURT = {
    "A": _Named(say("ace"), say("an ace"), say("aces")),
    "J": _Named(say("jack"), say("a jack"), say("jacks")),
    "Q": _Named(say("queen"), say("a queen"), say("queens")),
    "K": _Named(say("king"), say("a king"), say("kings")),
}
_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
_RANK_NAMES = dict(zip(RANKS, _RANK_WORDS.split(), strict=True))
_SUIT_NAMES = {"C": "club", "S": "spade", "H": "heart", "D": "diamond"}
_RANK_SPELLINGS = {
    **{spelling: rank for rank in RANKS for spelling in (rank.lower(), _RANK_NAMES[rank])},
    **{"t": "10", "deuce": "2", "jk": JOKER, "joker": JOKER, "🃏": JOKER},
}
_SUIT_SPELLINGS = {
    spelling: suit
    for suit, symbols in {"C": "♣♧", "S": "♠♤", "H": "♥♡❤", "D": "♦♢"}.items()
    for spelling in (suit.lower(), _SUIT_NAMES[suit], _SUIT_NAMES[suit] + "s", *symbols)
}
_FILLERS = ("of", "and")
_TOKEN = re.compile(
    "|".join(sorted([*_RANK_SPELLINGS, *_SUIT_SPELLINGS, *_FILLERS], key=len, reverse=True))
)
# "kings" and "2 10s" are more likely several of a rank than spades.
_PLURAL = re.compile(
    rf"\b(?:(?:[234]|two|three|four) (?:[2-9ajqkt]|10)|{'|'.join(_RANK_NAMES.values())}|deuce)e?s\b"
)
_GAPS = re.compile(r"[\s,;.+/|&()\[\]\-–、،]+")


def rank(card: Card) -> str:
    return card.rstrip("CSHD")


def suit(card: Card) -> str:
    """The suit letter; empty for a joker, or a card given by rank alone."""
    return card[len(rank(card)) :]


def show_card(card: Card) -> str:
    return "joker" if card == JOKER else rank(card) + SUITS.get(suit(card), "")


def show_cards(cards: Cards) -> str:
    return " ".join(map(show_card, cards))


def count_cards(count: int) -> Words:
    return counted(count, "{count:,} card", "{count:,} cards")


def rank_in_words(name: str) -> Words:
    return _COURT[name].bare if name in _COURT else name


def plural_rank(name: str) -> Words:
    """
    >>> plural_rank("A"), plural_rank("7")
    ('aces', '7s')
    """
    return _COURT[name].several if name in _COURT else several_of(int(name))


def one_of_rank(name: str) -> Words:
    """
    >>> [one_of_rank(name) for name in ("A", "7", "8", "K")]
    ['an ace', 'a 7', 'an 8', 'a king']
    """
    if name in _COURT:
        return _COURT[name].one
    return say("an 8") if name == "8" else say("a {rank}", rank=name)


def read_rank(raw: object) -> str:
    spelling = fold(str(raw))
    name = _RANK_SPELLINGS.get(spelling) or _RANK_SPELLINGS.get(re.sub("e?s$", "", spelling))
    name = name or _RANK_SPELLINGS.get(spelling.removesuffix("s"))
    if name is None or name == JOKER:
        raise Malformed("{typed} is not a rank: use A, 2 to 10, J, Q or K.", typed=quoted(raw))
    return name


def read_cards(raw: object, *, jokers: bool = False, need_suits: bool = True) -> Cards:
    """
    >>> read_cards("10h, TS ten of clubs 10♦️")
    ('10H', '10S', '10C', '10D')
    """
    if isinstance(raw, list | tuple) and all(isinstance(card, str) for card in raw):
        raw = " ".join(raw)
    if not isinstance(raw, str):
        raise Malformed("Give the cards as text, such as 10H or Q♠.")
    if plural := _PLURAL.search(fold(raw)):
        raise Malformed(
            "{plural} may be several cards. Write each one, as in K K or K♥ K♠.",
            plural=quoted(plural[0]),
        )
    cards = _pair_up(_tokens(raw))
    for card in cards:
        if card == JOKER and not jokers:
            raise Illegal("There is no joker in this game.")
        if need_suits and card != JOKER and not suit(card):
            raise Malformed("The {card} needs its suit, as in {card}♥ or {card}H.", card=card)
    require_one_deck(cards)
    return cards


def require_one_deck(cards: Cards) -> None:
    if fault := why_not_one_deck(cards):
        raise Illegal(fault)


def why_not_one_deck(cards: Cards) -> Words:
    """Empty if one deck holds all of these cards.

    >>> why_not_one_deck(("7",) * 5)
    'The deck has only four 7s.'
    """
    for card, times in Counter(cards).items():
        if times > 1 and suit(card):
            return say("{card} is there twice, and the deck has only one.", card=show_card(card))
    for name, times in Counter(map(rank, cards)).items():
        if name == JOKER and times > 2:
            return say("The deck has only two jokers.")
        if times > len(SUITS):
            return say("The deck has only four {name}.", name=plural_rank(name))
    return ""


def _tokens(text: str) -> list[str]:
    tokens = []
    for word in _GAPS.split(text):
        found = _TOKEN.findall(fold(word))
        if "".join(found) != "".join(_GAPS.split(fold(word))):
            raise Malformed("{word} is not a card. Write cards like 10H or Q♠.", word=quoted(word))
        tokens += found
    return [token for token in tokens if token not in _FILLERS]


def _pair_up(tokens: list[str]) -> Cards:
    # Some countries put the suit first (♥10), which reads the usual way from the far end.
    step = -1 if tokens and tokens[0] in _SUIT_SPELLINGS else 1
    cards: list[Card] = []
    for token in tokens[::step]:
        if token in _RANK_SPELLINGS:
            cards.append(_RANK_SPELLINGS[token])
        elif cards and cards[-1] in RANKS:
            cards[-1] += _SUIT_SPELLINGS[token]
        else:
            raise Malformed(
                "The suit {token} has no rank. Write cards like 10H or Q♠.", token=quoted(token)
            )
    return tuple(cards[::step])
