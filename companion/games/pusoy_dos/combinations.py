"""What Pusoy Dos cards make, and which of two combinations is higher."""

from collections import Counter
from typing import NamedTuple

from companion.engine.cards import SUITS, Card, Cards, plural_rank, rank, show_card, suit
from companion.engine.words import Words, joined, say, say_as, sentence_case
from companion.games.pusoy_dos.options import Options

LONGEST_PLAY = 5
RANK_ORDER = ("3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2")
SUIT_ORDER = ("C", "S", "H", "D")
LOWEST_CARD = "3C"

_RUNS = [frozenset(RANK_ORDER[start : start + 5]) for start in range(len(RANK_ORDER) - 4)]
_LOW_RUNS = [frozenset("A2345"), frozenset("23456")]
_ROYAL = frozenset(("10", "J", "Q", "K", "A"))


class Kind(NamedTuple):
    name: Words
    rule: Words  # how two of them compare
    example: str


KINDS = {  # lowest first
    "high-card": Kind(say("a single"), say("singles go by {order}"), "9D"),
    "pair": Kind(say("a pair"), say("pairs go by rank, then best suit"), "8C 8H"),
    "two-pair": Kind(
        say("two pair"),
        say("two pairs go by higher pair, lower pair, then best suit"),
        "JS JD 4C 4H",
    ),
    "three-of-a-kind": Kind(say("three of a kind"), say("triples go by rank"), "6C 6S 6D"),
    "straight": Kind(
        say("a straight"), say("straights go by their best card, {order}"), "5C 6D 7S 8H 9C"
    ),
    "flush": Kind(say("a flush"), say("flushes go by suit, then top rank"), "3H 7H 9H JH KH"),
    "full-house": Kind(say("a full house"), say("full houses go by the three"), "QC QS QH 5C 5D"),
    "four-of-a-kind": Kind(say("four of a kind"), say("fours go by rank"), "7C 7S 7H 7D 3S"),
    "straight-flush": Kind(
        say("a straight flush"), say("straight flushes go by top rank, then suit"), "4S 5S 6S 7S 8S"
    ),
    "royal-flush": Kind(say("a royal flush"), say("royal flushes go by suit"), "10D JD QD KD AD"),
}
_BY_GROUPS = {
    (1,): "high-card",
    (2,): "pair",
    (2, 2): "two-pair",
    (3,): "three-of-a-kind",
    (3, 2): "full-house",
    (4, 1): "four-of-a-kind",
}


class Point(NamedTuple):
    """One thing that two combinations of a kind are compared on."""

    value: int
    shown: Words


class Combination(NamedTuple):
    kind: str
    points: tuple[Point, ...]
    cards: Cards
    name: Words

    @property
    def strength(self) -> tuple[int, ...]:
        return (list(KINDS).index(self.kind), *(point.value for point in self.points))


class Comparison(NamedTuple):
    result: str
    playable: bool
    reason: Words


def combination(cards: Cards, options: Options) -> Combination | None:
    """
    >>> combination(("2C", "2S"), Options()).name
    'a pair of 2s'
    >>> combination(("AC", "2S", "3S", "4S", "5S"), Options()) is None
    True
    """
    counts = Counter(map(rank, cards))
    ranks = sorted(counts, key=lambda name: (counts[name], _rank(name)), reverse=True)
    groups = tuple(counts[name] for name in ranks)
    if groups == (1,) * 5:
        return _five_different(cards, ranks, options)
    kind = _BY_GROUPS.get(groups)
    if not kind or (kind == "two-pair" and not options.two_pair):
        return None
    if kind == "high-card":
        return Combination(
            kind, _value(cards[0], options), cards, say("the {card}", card=show_card(cards[0]))
        )
    points = [_rank(name) for name in ranks[: 2 if kind == "two-pair" else 1]]
    if kind in ("pair", "two-pair"):
        points.append(max(_suit(card) for card in cards if rank(card) == ranks[0]))
    first, *others = map(plural_rank, ranks)
    name = {
        "pair": say("a pair of {first}", first=first),
        "two-pair": say_as("two pair", "{first} and {second}", first=first, second=joined(others)),
        "three-of-a-kind": say("three {first}", first=first),
        "full-house": say("a full house of {first}", first=first),
        "four-of-a-kind": say("four {first}", first=first),
    }[kind]
    return Combination(kind, tuple(points), cards, name)


def why_no_combination(cards: Cards) -> Words:
    groups = sorted(Counter(map(rank, cards)).values())
    if groups == [4]:
        return say("Four of a rank need a fifth card.")
    if groups == [2, 2]:
        return say("Two pair is not played under these house rules.")
    if len(cards) == 5 and frozenset(map(rank, cards)) in _LOW_RUNS:
        return say("Straights run from 3-4-5-6-7 to J-Q-K-A-2, and do not wrap.")
    if len(cards) > LONGEST_PLAY:
        return say("No combination has more than five cards.")
    return say("These cards make no pair, triple, two pair or five-card hand.")


def compare(play: Combination, table: Combination, options: Options) -> Comparison:
    """Which ranks higher, and the separate question of whether one may be played on the other."""
    higher = play.strength > table.strength
    result = "higher" if higher else "equal" if play.strength == table.strength else "lower"
    if play.kind == table.kind:
        return Comparison(result, higher, _why_within_kind(play, table, options))
    kinds = {"mine": sentence_case(KINDS[play.kind].name), "theirs": KINDS[table.kind].name}
    if options.five_card_ladder and len(play.cards) == len(table.cards) == 5:
        ranks = (
            say("{mine} ranks above {theirs}.") if higher else say("{mine} ranks below {theirs}.")
        )
        return Comparison(result, higher, say(ranks, **kinds))
    ranks = (
        say("{mine} ranks above {theirs}, but only {theirs} may be played on it.")
        if higher
        else say("{mine} ranks below {theirs}, and only {theirs} may be played on it.")
    )
    return Comparison(result, False, say(ranks, **kinds))


def name_of_kind(place: int) -> Words:
    """By its place from the lowest, which is 1."""
    return list(KINDS.values())[place - 1].name


def rule_for(kind: str, options: Options) -> Words:
    order = say("suit first" if options.card_order == "suit-first" else "rank first")
    return sentence_case(say(KINDS[kind].rule, order=order))


def _why_within_kind(one: Combination, other: Combination, options: Options) -> Words:
    for pair in zip(one.points, other.points, strict=True):
        worse, better = sorted(pair, key=lambda point: point.value)
        if better.value != worse.value:
            return say(
                "{rule}, and {better} beats {worse}.",
                rule=rule_for(one.kind, options),
                better=better.shown,
                worse=worse.shown,
            )
    return say("They rank the same, and a play must be higher.")


def _five_different(cards: Cards, ranks: list[str], options: Options) -> Combination | None:
    runs = [*_LOW_RUNS, *_RUNS] if options.low_straights else _RUNS
    held, one_suit = frozenset(ranks), len(set(map(suit, cards))) == 1
    if held not in runs:
        kind, points = "flush", (_suit(cards[0]), _rank(ranks[0]))
        return Combination(kind, points, cards, KINDS[kind].name) if one_suit else None
    # The two low straights rank below every other, whatever their cards.
    tier = Point(2, say("any other straight"))
    if held in _LOW_RUNS:
        tier = Point(_LOW_RUNS.index(held), "A-2-3-4-5" if "A" in held else "2-3-4-5-6")
    decides: tuple[Point, ...]
    if not one_suit:
        kind, decides = "straight", (tier, *max(_value(card, options) for card in cards))
    elif held == _ROYAL:
        kind, decides = "royal-flush", (_suit(cards[0]),)
    else:
        kind, decides = "straight-flush", (tier, _rank(ranks[0]), _suit(cards[0]))
    return Combination(kind, decides, cards, KINDS[kind].name)


def _value(card: Card, options: Options) -> tuple[Point, Point]:
    by_suit, by_rank = _suit(card), _rank(rank(card))
    return (by_suit, by_rank) if options.card_order == "suit-first" else (by_rank, by_suit)


def _rank(name: str) -> Point:
    return Point(RANK_ORDER.index(name), name)


def _suit(card: Card) -> Point:
    return Point(SUIT_ORDER.index(suit(card)), SUITS[suit(card)])
