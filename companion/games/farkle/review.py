"""After a Farkle match: the feats, and how much of each score was luck."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import msgspec

from companion.engine.actions import TurnAction
from companion.engine.dice import Dice, count_dice, show_dice
from companion.engine.feats import Feat
from companion.engine.state import Moment
from companion.engine.words import Words, say
from companion.games.farkle.advice import bank_or_roll, best_keep, odds_for
from companion.games.farkle.scoring import ALL_DICE, dice_after, keeps, require_score
from companion.games.farkle.state import Bank, Bust, FarkleState, SetAside


class Slip(msgspec.Struct, frozen=True):
    cost: float
    entry: int
    text: Words


class AccountView(msgspec.Struct, frozen=True):
    turns: int
    expected: int
    luck: int
    decisions: int
    unjudged: int
    costliest: Slip | None
    has_dice: bool


class Review(msgspec.Struct, frozen=True):
    accounts: dict[int, AccountView]

    @property
    def judged(self) -> dict[int, AccountView]:
        """Those who tapped in dice at all. Of a typed total there is nothing to say."""
        return {seat: each for seat, each in self.accounts.items() if each.has_dice}


@dataclass
class _Account:
    """Expected, luck, decisions and unjudged add up to the player's score."""

    expected: float = 0
    luck: float = 0
    decisions: float = 0
    unjudged: float = 0
    turns: int = 0
    costliest: Slip | None = None
    has_dice: bool = False

    def choose(self, advised: float, chosen: float, best: float, entry: int, text: Words) -> None:
        """Book a choice. What is given up for the sake of the match is not held against it."""
        cost = max(advised - chosen, 0)
        self.decisions -= cost
        self.expected += chosen - best + cost
        if cost > 1e-9 and (not self.costliest or cost > self.costliest.cost):
            self.costliest = Slip(cost, entry, text)


def feats(moments: Sequence[Moment[FarkleState]]) -> Iterator[Feat]:
    running: Counter[int] = Counter()
    for turn in _turns(moments):
        player, last = turn[0].earlier.player, turn[-1]
        if isinstance(last.action, Bank):
            running[player] = 0
            yield Feat("best_turn", player, _gain(last))
        else:
            running[player] += 1
            if running[player] > 1:
                yield Feat("farkle_run", player, running[player])


def luck_and_decisions(moments: Sequence[Moment[FarkleState]]) -> Review | None:
    if not moments:
        return None
    accounts = {player: _Account() for player in moments[-1].state.seats}
    turns = list(_turns(moments))
    # A bare Farkle from someone who types totals may hide any number of rolls.
    typists = {turn[0].earlier.player for turn in turns if _typed(turn[-1])}
    for turn in turns:
        state = turn[0].earlier
        account, par = accounts[state.player], odds_for(state).roll_value(ALL_DICE, 0)
        account.turns += 1
        account.expected += par
        if _typed(turn[-1]) or (isinstance(turn[0].action, Bust) and state.player in typists):
            account.unjudged += _gain(turn[-1]) - par
        else:
            for moment in turn:
                _book(account, moment)
    for moment in moments:
        if not isinstance(moment.action, TurnAction):
            for player, score in moment.state.scores.items():
                accounts[player].unjudged += score - moment.earlier.scores.get(player, 0)
    return Review({player: _account_view(each) for player, each in accounts.items()})


def _turns(moments: Sequence[Moment[FarkleState]]) -> Iterator[list[Moment[FarkleState]]]:
    """The entries of each turn that was played to its end."""
    turn: list[Moment[FarkleState]] = []
    for moment in moments:
        if not isinstance(moment.action, TurnAction):
            continue
        if not moment.earlier.kept and not moment.earlier.rolled:
            turn = []
        turn.append(moment)
        if moment.state.marks:
            yield turn


def _book(account: _Account, moment: Moment[FarkleState]) -> None:
    """Follow the turn's mean worth: dice move it by luck, and choices can only lower it."""
    state = moment.earlier
    odds, action = odds_for(state), moment.action
    dice, points = state.dice_left, state.turn_points
    kept: Dice = action.dice if isinstance(action, SetAside | Bank) else ()
    account.has_dice |= not isinstance(action, Bust)
    if state.rolled:
        kept = kept or keeps(state.rolled, state.options)[0].dice
        advised = best_keep(state).dice
        chosen = _worth(state, kept)
        text = say(
            "kept {kept} from {rolled}, not {advised}",
            kept=show_dice(kept),
            rolled=show_dice(state.rolled),
            advised=show_dice(advised),
        )
        account.choose(_worth(state, advised), chosen, _best_worth(state), moment.entry, text)
    elif kept or not isinstance(action, Bank):
        if points:
            _book_bank_or_roll(account, moment, dice, points, banked=False)
        if kept:
            after = _worth(state, kept)
        else:
            after = _best_worth(moment.state) if moment.state.rolled else _gain(moment)
        account.luck += after - odds.roll_value(dice, points)
    if isinstance(action, Bank):
        left = dice_after(dice, require_score(kept, state.options)) if kept else dice
        _book_bank_or_roll(account, moment, left, _gain(moment), banked=True)


def _book_bank_or_roll(
    account: _Account, moment: Moment[FarkleState], dice: int, points: int, *, banked: bool
) -> None:
    odds = odds_for(moment.earlier)
    worth = {True: points, False: odds.roll_value(dice, points)}
    advised = bank_or_roll(moment.earlier, dice, points).bank
    text = (
        say("banked {points:,} with {dice} to roll", points=points, dice=count_dice(dice))
        if banked
        else say("rolled {dice} with {points:,} at stake", dice=count_dice(dice), points=points)
    )
    account.choose(worth[advised], worth[banked], odds.value(dice, points), moment.entry, text)


def _worth(state: FarkleState, kept: Dice) -> float:
    keep = require_score(kept, state.options)
    return odds_for(state).value(dice_after(state.dice_left, keep), state.turn_points + keep.points)


def _best_worth(state: FarkleState) -> float:
    return max(_worth(state, keep.dice) for keep in keeps(state.rolled, state.options))


def _gain(moment: Moment[FarkleState]) -> int:
    player = moment.earlier.player
    return moment.state.scores[player] - moment.earlier.scores[player]


def _typed(moment: Moment[FarkleState]) -> bool:
    return isinstance(moment.action, Bank) and moment.action.points is not None


def _account_view(account: _Account) -> AccountView:
    luck, decisions, unjudged = map(round, (account.luck, account.decisions, account.unjudged))
    total = round(account.expected + account.luck + account.decisions + account.unjudged)
    slip = account.costliest
    return AccountView(
        turns=account.turns,
        has_dice=account.has_dice,
        # Rounding goes here, so that the figures shown still add up.
        expected=total - luck - decisions - unjudged,
        luck=luck,
        decisions=decisions,
        unjudged=unjudged,
        costliest=slip and Slip(round(slip.cost), slip.entry, slip.text),
    )
