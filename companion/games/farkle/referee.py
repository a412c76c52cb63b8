"""Farkle: roll six dice, set aside what scores, and bank before a roll scores nothing."""

from collections.abc import Iterator, Sequence
from typing import assert_never, get_args

from companion.engine.actions import Action
from companion.engine.answers import Checker
from companion.engine.dice import (
    FACES,
    Dice,
    count_dice,
    expect_dice,
    read_dice,
    show_dice,
    without,
)
from companion.engine.feats import Feat, FeatKind
from companion.engine.game import About, Query, View
from companion.engine.numbers import count_points
from companion.engine.open_game import OpenGame, best, no_scores
from companion.engine.refusals import Illegal, Refusal
from companion.engine.state import Ending, Moment, Seats
from companion.engine.words import Words, figure, say, who
from companion.games.farkle import advice, check, review
from companion.games.farkle.options import STEP, Options
from companion.games.farkle.scoring import (
    ALL_DICE,
    dice_after,
    every_keep,
    keeps,
    require_score,
    score,
)
from companion.games.farkle.state import Bank, Bust, FarkleState, Roll, SetAside
from companion.games.farkle.views import KeepView, Offer, Shown, Tapped, keep_view

Move = Bank | Bust | SetAside | Roll
TARGET = Ending("target", say("First to {target:,}"))
FINAL_ROUND = Ending("final-round", say("Highest after the final round"))


class Farkle(OpenGame[Options, FarkleState, Move]):
    about = About(
        "farkle",
        say("Farkle"),
        pitch=say("anyone"),
        kit="dice",
        needs=say("six dice"),
        fewest=2,
        most=8,
        aliases=(figure(10_000), say("Zilch"), say("Six Dice")),
        minutes=30,
        goal=say("Roll for points, and bank them before your luck runs out."),
    )
    rules = Options
    feat_kinds = {
        "best_turn": FeatKind(say("Best turn"), count_points),
        "farkle_run": FeatKind(
            say("Longest run of Farkles"), lambda run: say("{run} in a row", run=run)
        ),
    }
    plays = get_args(Move)
    endings = (*OpenGame.endings, TARGET, FINAL_ROUND)
    checker = Checker(check.judge, say("Your roll"))
    odds_questions = {"dice": say("Dice to roll"), "points": say("Points this turn")}

    def start(self, options: Options, seats: Seats, first: int) -> FarkleState:
        return FarkleState(options=options, seats=seats, turn=first, scores=no_scores(seats))

    def play(self, state: FarkleState, action: Move) -> FarkleState:
        match action:
            case Roll():
                return self._roll(state, action.dice)
            case SetAside():
                return _announce_keep(_keep(state, action.dice))
            case Bank():
                return self._bank(state, _turn_total(state, action))
            case Bust():
                if state.rolled:
                    raise Illegal(
                        "The roll {rolled} scores, so it is no Farkle.",
                        rolled=show_dice(state.rolled),
                    )
                return self._farkle(state, say("{player} farkled", player=who(state.player)))
        assert_never(action)

    def _roll(self, state: FarkleState, dice: Dice) -> FarkleState:
        if state.rolled:
            raise Illegal(
                "Set something aside from {rolled} before rolling again.",
                rolled=show_dice(state.rolled),
            )
        expect_dice(dice, state.dice_left)
        rolled = say("{player} rolled {dice}", player=who(state.player), dice=show_dice(dice))
        if keeps(dice, state.options):
            return state.but(rolled=dice).saying(rolled)
        return self._farkle(state, say("{rolled} and farkled", rolled=rolled))

    def _bank(self, state: FarkleState, points: int) -> FarkleState:
        player = state.player
        if points < state.least_bank:
            raise Illegal(
                "A first bank needs {least_bank:,}, and this is {points:,}.",
                least_bank=state.least_bank,
                points=points,
            )
        state = state.but(
            on_board=state.on_board | {player}, farkles_running={**state.farkles_running, player: 0}
        )
        state = state.scoring(player, points).saying(
            "{player} banked {points:,}", player=who(player), points=points
        )
        return self._end_turn(_score_changed(state, player), figure(points))

    def _farkle(self, state: FarkleState, sentence: Words) -> FarkleState:
        player, penalty = state.player, state.farkle_penalty
        running = (state.farkles_running.get(player, 0) + 1) % 3
        state = state.but(farkles_running={**state.farkles_running, player: running}, cue="loss")
        if state.kept:
            sentence = say(
                "{farkled}, losing {points:,}", farkled=sentence, points=state.turn_points
            )
        state = state.saying(sentence)
        if not penalty:
            return self._end_turn(state, say("Farkle"))
        state = state.scoring(player, -penalty).saying(
            "A third in a row costs {penalty:,}", penalty=penalty
        )
        return self._end_turn(
            _score_changed(state, player), say("Farkle −{penalty:,}", penalty=penalty)
        )

    def _end_turn(self, state: FarkleState, mark: Words) -> FarkleState:
        return self._pass_dice(state.marking_turn(mark), state.player)

    def _pass_dice(self, state: FarkleState, player: int) -> FarkleState:
        state = self._check_for_winner(_owing_no_turn(state, player))
        if state.outcome:
            return _clear_dice(state)
        return self.hand_turn_to(state, state.next_seat(player, state.last_turns))

    def _check_for_winner(self, state: FarkleState) -> FarkleState:
        leader, target = _leader(state), state.options.target
        if state.scores[leader] < target:
            return state.but(last_turns=None)
        if state.last_turns == ():
            return state.won_by((leader,), FINAL_ROUND)
        if state.last_turns:
            return state
        if not state.options.final_round:
            return state.won_by((leader,), TARGET)
        others = tuple(player for player in state.playing if player != leader)
        return state.but(last_turns=others).saying("Everyone else gets one more turn")

    def hand_turn_to(self, state: FarkleState, player: int) -> FarkleState:
        if state.last_turns and player not in state.last_turns:
            raise Illegal("{player} has no turn left in the final round.", player=who(player))
        return _clear_dice(state).but(turn=player)

    def after_leaving(self, state: FarkleState, player: int) -> FarkleState:
        if state.turn == player:
            return self._pass_dice(state, player)
        return self._check_for_winner(_owing_no_turn(state, player))

    def after_adjusting(self, state: FarkleState, player: int) -> FarkleState:
        state = self._check_for_winner(_score_changed(state, player))
        if state.last_turns and state.player not in state.last_turns:
            return self._pass_dice(state, state.player)
        return state

    def leaders(self, state: FarkleState) -> Seats:
        return super().leaders(state) if state.last_turns is None else (_leader(state),)

    def show(self, state: FarkleState) -> Shown:
        return Shown(
            turn_points=state.turn_points,
            dice_left=state.dice_left,
            kept=[keep_view(keep) for keep in state.kept],
            rolled=state.rolled,
            keeps=[self._offer(state, keep.dice) for keep in keeps(state.rolled, state.options)],
            final_round=state.last_turns is not None,
            least_bank=state.least_bank,
            can_bank=bool(state.kept or state.rolled) and self.allows(state, Bank()),
        )

    def preview(self, state: FarkleState, draft: Query) -> Tapped | None:
        try:
            dice = read_dice(draft.get("dice", ""))
        except Refusal as refusal:
            return Tapped(problem=refusal.words)
        if not dice:
            return None
        can_roll = self.allows(state, Roll(dice))
        try:
            return Tapped(can_roll, self._offer(state, dice))
        except Illegal as refusal:
            return Tapped(can_roll, problem=refusal.words)

    def _offer(self, state: FarkleState, dice: Dice) -> Offer:
        after = _keep(state, dice)
        keep, can_bank = after.kept[-1], self.allows(after, Bank())
        return Offer(
            keep.dice, keep.points, keep.explained, after.turn_points, after.dice_left, can_bank
        )

    def hint(self, state: FarkleState, draft: Query) -> Words:
        if (tapped := self.preview(state, draft)) and tapped.offer:
            state = _keep(state, tapped.offer.dice)
        return advice.hint(state)

    def as_corrected(self, moment: Moment[FarkleState]) -> Action | None:
        if isinstance(moment.action, Bank):
            return Bank(_turn_total(moment.earlier, moment.action))
        return Bank() if isinstance(moment.action, Bust) else moment.action

    def odds(self, options: Options, query: Query) -> check.TurnAdvice:
        return check.odds(options, query)

    def rulebook(self, options: Options) -> View:
        basic = [(1,), (5,), *((face,) * 3 for face in FACES), (2, 2, 3, 3, 4, 4), FACES]
        two_triples, alike = [(2, 2, 2, 3, 3, 3)], [(4,) * count for count in (4, 5, 6)]
        special = two_triples * bool(options.two_triples) + alike * (options.of_a_kind != "printed")

        def scored(rolls: list[Dice]) -> list[KeepView]:
            return [keep_view(keep) for dice in rolls if (keep := score(dice, options))]

        return {
            "scores": scored([*basic, *two_triples, (1,) * 4, *alike]),
            "crib": scored(basic + special),
            "worths": {"".join(map(str, keep.dice)): keep.points for keep in every_keep(options)},
            "example": [keep_view(require_score(d, options)) for d in ((1,), (4, 4, 4, 5))],
        }

    def feats(self, moments: Sequence[Moment[FarkleState]]) -> Iterator[Feat]:
        return review.feats(moments)

    def review(self, moments: Sequence[Moment[FarkleState]]) -> review.Review | None:
        return review.luck_and_decisions(moments)


def _keep(state: FarkleState, dice: Dice) -> FarkleState:
    if state.rolled:
        without(state.rolled, dice)
    if len(dice) > state.dice_left:
        raise Illegal(
            "That is {count} dice, with only {dice_left} to roll.",
            count=len(dice),
            dice_left=count_dice(state.dice_left),
        )
    keep = require_score(dice, state.options)
    return state.but(
        turn_points=state.turn_points + keep.points,
        dice_left=dice_after(state.dice_left, keep),
        kept=(keep,) if state.dice_left == ALL_DICE else (*state.kept, keep),
        rolled=(),
    )


def _announce_keep(state: FarkleState) -> FarkleState:
    keep = state.kept[-1]
    state = state.saying(
        "{player} kept {dice} for {points:,}",
        player=who(state.player),
        dice=show_dice(keep.dice),
        points=keep.points,
    )
    return state.but(cue="good").saying("Hot dice") if state.dice_left == ALL_DICE else state


def _turn_total(state: FarkleState, bank: Bank) -> int:
    if bank.points is not None:
        if not bank.points:
            raise Illegal("There is no banking 0: a turn without points is a Farkle.")
        if bank.points % STEP:
            raise Illegal(
                "{points:,} cannot be right: scores are multiples of {step}.",
                points=bank.points,
                step=STEP,
            )
        return bank.points
    if bank.dice or state.rolled:
        state = _keep(state, bank.dice or keeps(state.rolled, state.options)[0].dice)
    if not state.turn_points:
        raise Illegal("There is nothing to bank yet. Tap the dice you kept, or type a total.")
    return state.turn_points


def _clear_dice(state: FarkleState) -> FarkleState:
    return state.but(turn_points=0, dice_left=ALL_DICE, rolled=(), kept=())


def _owing_no_turn(state: FarkleState, player: int) -> FarkleState:
    owed = state.last_turns
    return state.but(last_turns=owed and tuple(other for other in owed if other != player))


def _score_changed(state: FarkleState, player: int) -> FarkleState:
    return state.but(scored_order=(*(p for p in state.scored_order if p != player), player))


def _leader(state: FarkleState) -> int:
    tied = best(state.scores, state.playing)
    return next((player for player in state.scored_order if player in tied), tied[0])
