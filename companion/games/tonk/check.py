"""Tonk questions that need no table."""

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from companion.engine.answers import Checker, Verdict
from companion.engine.cards import (
    RANKS,
    Cards,
    plural_rank,
    rank,
    read_cards,
    require_one_deck,
    show_cards,
    suit,
)
from companion.engine.numbers import count_points
from companion.engine.refusals import Illegal
from companion.engine.words import Words, joined, listed, say
from companion.games.tonk.hands import (
    HAND_SIZE,
    SMALLEST_MELD,
    TotalOrCards,
    lay_offs,
    meld,
    melds_in,
    points,
    tonk_strength,
    total_of,
)
from companion.games.tonk.options import Options

_MELDS = {"set": say("a set"), "run": say("a run")}


class HandVerdict(Verdict, frozen=True):
    points: int
    tonk: bool
    meld: str | None
    melds: list[Cards]
    lay_offs: Cards | UnsetType = UNSET
    playable: bool | UnsetType = UNSET
    result: str | UnsetType = UNSET


def judge(options: Options, hand: str, against: str) -> HandVerdict:
    cards, laid = read_cards(hand), read_cards(against)
    answer = _describe(options, cards)
    return _lay_off(answer, cards, laid) if laid else answer


def compare(options: Options, hand: str, against: str) -> HandVerdict:
    """As if `hand` had knocked. Each hand is its cards, or their total."""
    mine, theirs = map(TotalOrCards(say("Hand")).read, (hand, against))
    if 0 in (mine, theirs):
        raise Illegal("A hand counts at least 1. A player with no cards has gone out.")
    answer = _bare_total(mine) if isinstance(mine, int) else _describe(options, mine)
    if not theirs:
        raise Illegal("Enter the other hand too, to compare the two.")
    require_one_deck(sum((each for each in (mine, theirs) if isinstance(each, tuple)), ()))
    own, other = total_of(mine), total_of(theirs)
    result = "equal" if own == other else "higher" if own > other else "lower"
    wins = own < other or (own == other and options.knock_ties == "knocker")
    reasons = {
        "lower": say("{own} is lower than {other}.", own=own, other=other),
        "higher": say(
            "{own} is higher than {other}, and the lowest hand wins.", own=own, other=other
        ),
        "equal": say(
            "Both count {own}, and a tie goes to the knocker."
            if wins
            else "Both count {own}, and a tie goes against the knocker.",
            own=own,
        ),
    }
    return replace(
        answer,
        result=result,
        against_name=count_points(other),
        good=wins,
        verdict=say("The knock wins") if wins else say("The knocker is caught"),
        reason=reasons[result],
    )


CHECKER = Checker(
    judge,
    say("Your cards"),
    say("Set or run on the table"),
    RANKS,
    question=say("Sets and runs"),
    comparing=Checker(
        compare,
        say("The knocker’s hand"),
        say("The other hand"),
        RANKS,
        suits=False,
        totals=True,
        question=say("A knock"),
    ),
)


def _bare_total(total: int) -> HandVerdict:
    name = count_points(total)
    return HandVerdict(total, False, None, [], good=True, verdict=name, reason="", hand_name=name)


def _describe(options: Options, cards: Cards) -> HandVerdict:
    if not cards:
        raise Illegal("Enter the cards in the hand.")
    total, melds = points(cards), melds_in(cards)
    is_tonk = len(cards) == HAND_SIZE and bool(tonk_strength(total, options))
    kinds = listed(dict.fromkeys(_named(each) for each in melds))
    verdict = say("{points}, and {melds}", points=count_points(total), melds=kinds)
    found = joined(say("{cards} is {meld}.", cards=show_cards(m), meld=_named(m)) for m in melds)
    if len(set(sum(melds, ()))) < sum(map(len, melds)):
        found = joined([found, say("A card can go in only one of them.")])
    return HandVerdict(
        points=total,
        tonk=is_tonk,
        meld=meld(cards),
        melds=melds,
        hand_name=count_points(total),
        good=True,
        verdict=say("Tonk!") if is_tonk else verdict if melds else count_points(total),
        reason=say("{total}, if it was the deal.", total=total)
        if is_tonk
        else found or _why_no_meld(cards),
    )


def _lay_off(answer: HandVerdict, cards: Cards, laid: Cards) -> HandVerdict:
    if not (kind := meld(laid)):
        raise Illegal(
            "{laid} is no set or run to lay off on. {why_no_meld}",
            laid=show_cards(laid),
            why_no_meld=_why_no_meld(laid),
        )
    if twice := tuple(card for card in cards if card in laid):
        raise Illegal("{twice} is both in the hand and on the table.", twice=show_cards(twice))
    going = lay_offs(cards, laid)
    named = listed(show_cards((card,)) for card in going)
    goes_on = say(
        "Yes, the {named} go on" if going[1:] else "Yes, the {named} goes on", named=named
    )
    takes = (
        say("A set of {laid} takes only the fourth.", laid=plural_rank(rank(laid[0])))
        if kind == "set"
        else say("A run grows at either end, in its own suit, and the ace is low.")
    )
    return replace(
        answer,
        lay_offs=going,
        playable=len(going) == len(cards),
        good=bool(going),
        verdict=goes_on if going else say("No, nothing goes on"),
        reason=takes,
        against_name=_named(laid),
    )


def _named(cards: Cards) -> Words:
    return _MELDS[meld(cards) or ""]


def _why_no_meld(cards: Cards) -> Words:
    if len(cards) < SMALLEST_MELD:
        return say("A set or a run needs three cards.")
    if {"K", "A"} <= {rank(card) for card in cards} and len({suit(card) for card in cards}) == 1:
        return say("It is no run: the ace is low.")
    if melds_in(cards):
        return say("They are not all of one rank, nor in a row in one suit.")
    return say("No three are of one rank, nor in a row in one suit.")
