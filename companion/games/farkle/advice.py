"""What to do now: the average decides, until the match itself is at stake."""

from typing import NamedTuple

from companion.engine.dice import count_dice, show_dice
from companion.engine.words import Words, percent, say
from companion.games.farkle.odds import FURTHEST_CHASE, TurnOdds, chance_to_gain, turn_odds
from companion.games.farkle.options import STEP
from companion.games.farkle.scoring import Keep, dice_after, keeps
from companion.games.farkle.state import FarkleState


class Advice(NamedTuple):
    bank: bool
    why: Words


def odds_for(state: FarkleState) -> TurnOdds:
    return turn_odds(state.options, state.least_bank, state.farkle_penalty)


def bank_or_roll(state: FarkleState, dice: int, points: int) -> Advice:
    if _bank_wins(state, points):
        return Advice(True, say("Banking wins the match."))
    if (short := _short_of_lead(state, points)) > 0:
        return Advice(False, say("Banking loses: keep rolling for {short:,} more.", short=short))
    if points < state.least_bank:
        return Advice(False, say("A first bank needs {least_bank:,}.", least_bank=state.least_bank))
    bank = odds_for(state).should_bank(dice, points)
    return Advice(bank, say("Banking is better.") if bank else say("Rolling is better."))


def best_keep(state: FarkleState) -> Keep:
    """The advised choice from the roll on the table."""

    def merit(keep: Keep) -> tuple[bool, float, float]:
        dice, points = dice_after(state.dice_left, keep), state.turn_points + keep.points
        if _bank_wins(state, points):
            return True, 1, points
        short = _short_of_lead(state, points)
        chance = chance_to_gain(state.options, dice, short) if short <= FURTHEST_CHASE else 0
        return False, chance, odds_for(state).value(dice, points)

    return max(keeps(state.rolled, state.options), key=merit)


def hint(state: FarkleState) -> Words:
    if state.rolled:
        keep = best_keep(state)
        dice, points = dice_after(state.dice_left, keep), state.turn_points + keep.points
        return say(
            "Keep {dice}. {why}",
            dice=show_dice(keep.dice),
            why=bank_or_roll(state, dice, points).why,
        )
    risk = say(
        "{dice_left}: {chance} risk.",
        dice_left=count_dice(state.dice_left),
        chance=percent(odds_for(state).risk(state.dice_left)),
    )
    if not state.turn_points:
        return risk
    return say(
        "{risk} {why}", risk=risk, why=bank_or_roll(state, state.dice_left, state.turn_points).why
    )


def _bank_wins(state: FarkleState, points: int) -> bool:
    if points < state.least_bank:
        return False
    if state.options.final_round:
        return state.last_turns == (state.player,) and _short_of_lead(state, points) <= 0
    return state.scores[state.player] + points >= state.options.target


def _short_of_lead(state: FarkleState, points: int) -> int:
    """How much more a final-round turn needs. A tie goes to whoever got there first."""
    if state.last_turns is None:
        return 0
    lead = max(state.scores[rival] for rival in state.playing if rival != state.player)
    behind = lead - state.scores[state.player]
    return max((behind // STEP + 1) * STEP, state.least_bank) - points
