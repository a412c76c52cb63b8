"""Farkle questions that need no table."""

from companion.engine.answers import Odds, Verdict
from companion.engine.dice import read_dice, show_dice
from companion.engine.fields import Number
from companion.engine.game import Query
from companion.engine.numbers import count_points
from companion.engine.refusals import Illegal
from companion.engine.words import percent, say, say_as
from companion.games.farkle.odds import turn_odds
from companion.games.farkle.options import STEP, Options
from companion.games.farkle.scoring import ALL_DICE, dice_after, keeps
from companion.games.farkle.views import KeepView, keep_view


class RollVerdict(Verdict, frozen=True):
    points: int
    keeps: list[KeepView]


class TurnAdvice(Odds, frozen=True):
    risk: float
    roll_value: float
    advice: str


def judge(options: Options, hand: str, against: str) -> RollVerdict:
    roll = read_dice(hand)
    if not 1 <= len(roll) <= ALL_DICE:
        raise Illegal("A roll has one to six dice, not {count}.", count=len(roll))
    choices = keeps(roll, options)
    if not choices:
        return RollVerdict(
            0, [], good=False, verdict=say("Farkle"), reason=say("None of these dice scores.")
        )
    odds = turn_odds(options)
    advised = max(choices, key=lambda keep: odds.value(dice_after(len(roll), keep), keep.points))
    left = dice_after(len(roll), advised)
    advice = say("With nothing else this turn, keep {dice} and roll {left} ({risk} risk).")
    if odds.should_bank(left, advised.points):
        advice = say("With nothing else this turn, keep {dice} and bank.")
    return RollVerdict(
        points=choices[0].points,
        keeps=[keep_view(keep) for keep in choices],
        good=True,
        verdict=count_points(choices[0].points),
        reason=say("{explained}.", explained=choices[0].explained),
        odds=say(advice, dice=show_dice(advised.dice), left=left, risk=percent(odds.risk(left))),
    )


def odds(options: Options, query: Query) -> TurnAdvice:
    dice = Number(say("Dice to roll"), 1, ALL_DICE).read(query.get("dice", ALL_DICE))
    points = Number(say("Points this turn"), 0, 1_000_000, STEP).read(query.get("points", 0))
    # A question without a table is about a first bank if the options ask for an opening.
    solved = turn_odds(options, options.opening)
    risk, value = solved.risk(dice), solved.roll_value(dice, points)
    bank = solved.should_bank(dice, points)
    return TurnAdvice(
        risk=risk,
        roll_value=value,
        advice="bank" if bank else "roll",
        summary=say(
            "{advice}. The risk is {chance}, and rolling again banks {value:,.0f} on average.",
            advice=say_as("advice", "Bank") if bank else say_as("advice", "Roll"),
            chance=percent(risk),
            value=value,
        ),
    )
