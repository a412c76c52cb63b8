"""Poker Dice questions that need no table."""

from functools import partial

from msgspec import UNSET, UnsetType

from companion.engine.answers import Odds, Verdict
from companion.engine.contest import ROLLS_A_TURN
from companion.engine.dice import Dice, read_dice, show_dice
from companion.engine.fields import Number
from companion.engine.game import Query
from companion.engine.refusals import Illegal
from companion.engine.words import percent, say, sentence_case
from companion.games.poker_dice.hands import ALL_DICE, Options, hand_of, why_higher
from companion.games.poker_dice.odds import chase


class HandVerdict(Verdict, frozen=True):
    kind: str
    result: str | UnsetType = UNSET


class HoldAdvice(Odds, frozen=True):
    hold: Dice
    win_chance: float


def require_five(dice: Dice) -> Dice:
    if len(dice) != ALL_DICE:
        raise Illegal("A hand is five dice, and this has {count}.", count=len(dice))
    return dice


def judge(options: Options, hand: str, against: str) -> HandVerdict:
    mine = hand_of(require_five(read_dice(hand)), options)
    rival = require_five(read_dice(against)) if against.strip() else ()
    one, two = (advise(options, (), mine.dice, rolls, rival).summary for rolls in (1, 2))
    answer = partial(
        HandVerdict,
        mine.kind.slug,
        hand_name=mine.name,
        odds=say("With two rolls left: {two} With one: {one}", two=two, one=one),
    )
    if not rival:
        plain = mine.kind.slug == "high-card" and not options.straights
        reason = (
            say("There are no straights in this game.")
            if plain
            else say("It ranks as {label}.", label=mine.kind.label)
        )
        return answer(good=True, verdict=sentence_case(mine.name), reason=reason)
    theirs = hand_of(rival, options)
    result = "equal" if mine == theirs else "higher" if mine > theirs else "lower"
    verdicts = {"higher": say("Yes, it wins"), "lower": say("No, it loses"), "equal": say("A tie")}
    return answer(
        against_name=theirs.name,
        result=result,
        good=result == "higher",
        verdict=verdicts[result],
        reason=why_higher(mine, theirs),
    )


def odds(options: Options, query: Query) -> HoldAdvice:
    dice = require_five(read_dice(query.get("hand", "")))
    rolls = Number(say("Rolls left"), 0, ROLLS_A_TURN - 1).read(
        query.get("rolls", ROLLS_A_TURN - 1)
    )
    against = require_five(read_dice(query["against"])) if query.get("against") else ()
    return advise(options, (), dice, rolls, against)


def advise(options: Options, held: Dice, free: Dice, rolls: int, against: Dice) -> HoldAdvice:
    hold, chance = chase(options, against).best_hold(held, free, rolls)
    loose = len(free) + len(held) * options.reroll_held
    move = (
        say("Stand.")
        if len(hold) == loose
        else say("Hold {hold}.", hold=show_dice(hold))
        if hold
        else say("Roll again.")
    )
    rival = hand_of(against, options).name if against else say("a plain roll")
    summary = say(
        "{move} {chance} to beat {rival}.",
        move=move,
        chance=sentence_case(percent(chance)),
        rival=rival,
    )
    return HoldAdvice(hold, chance, summary=summary)
