"""Dice games in which everyone has one turn a round, and those tied for best roll off."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from companion.engine.actions import TurnAction
from companion.engine.dice import Dice
from companion.engine.fields import Either, SomeDice
from companion.engine.game import R
from companion.engine.open_game import A, OpenGame, best
from companion.engine.refusals import Illegal
from companion.engine.state import Ending, Row, Seats, State
from companion.engine.words import all_of, say, who

ROLLS_A_TURN = 3
WON_ROLL_OFF = Ending("roll-off", say("Won the roll-off"))
ROLL_OFF_UNFINISHED = Ending(
    "roll-off-unfinished", say("Tied for best, with the roll-off unfinished")
)
_TIES = {
    "roll-off": say("Those tied for best roll again"),
    "share": say("Those tied for best share the win"),
}
Ties = Annotated[str, Either(say("A tie for best"), _TIES)]


class Roll(TurnAction, frozen=True, tag="roll"):
    label = say("A roll")
    dice: Annotated[Dice, SomeDice(say("Dice thrown"))]


class Hold(TurnAction, frozen=True, tag="hold"):
    label = say("Dice held")
    dice: Annotated[Dice, SomeDice(say("Dice held"))]


class Stand(TurnAction, frozen=True, tag="stand"):
    label = say("Stand")


class Contest(State, frozen=True, kw_only=True):
    contenders: Seats
    results: Mapping[int, Any] = {}  # of those who have had their turn
    withdrawn: dict[int, Any] = {}  # results of those who left since, should they come back
    roll_offs: int = 0  # within this round
    rolls_left: int = ROLLS_A_TURN

    @property
    def waiting(self) -> Seats:
        return tuple(player for player in self.contenders if player not in self.results)

    @property
    def row(self) -> Row:
        return Row(self.round, self.roll_offs)


C = TypeVar("C", bound=Contest)


class ContestGame(OpenGame[R, C, A]):
    endings = (*OpenGame.endings, WON_ROLL_OFF, ROLL_OFF_UNFINISHED)

    @abstractmethod
    def clear_dice(self, state: C) -> C: ...

    @abstractmethod
    def close_round(self, state: C) -> C:
        """Every contender has had a turn: end the match, or start a roll-off or a round."""

    def finish_turn(self, state: C, result: object, mark: str, points: int | None = None) -> C:
        state = state.marking(state.player, mark, points)
        return self._move_on(state.but(results={**state.results, state.player: result}))

    def roll_off(self, state: C, tied: Seats) -> C:
        state = state.but(contenders=tied, results={}, roll_offs=state.roll_offs + 1)
        return self._move_on(state.saying("{tied} are tied, and roll off", tied=all_of(tied)))

    def next_round(self, state: C) -> C:
        fresh = state.but(contenders=state.playing, results={}, withdrawn={}, roll_offs=0)
        return self._move_on(fresh.but(round=state.round + 1))

    def end_early(self, state: C) -> C:
        if state.roll_offs and self.leaders(state) == state.contenders:
            return state.won_by(state.contenders, ROLL_OFF_UNFINISHED)
        return super().end_early(state)

    def hand_turn_to(self, state: C, player: int) -> C:
        if player not in state.waiting:
            raise Illegal("{player} has no turn left in this round.", player=who(player))
        return self.clear_dice(state.but(turn=player, rolls_left=ROLLS_A_TURN))

    def after_leaving(self, state: C, player: int) -> C:
        contenders = tuple(seat for seat in state.contenders if seat != player)
        results = {seat: result for seat, result in state.results.items() if seat != player}
        state = state.but(
            contenders=contenders, results=results, withdrawn={**state.withdrawn, **state.results}
        )
        if len(contenders) == 1:
            return self.close_round(state)
        return self._move_on(state) if state.turn == player else state

    def after_entering(self, state: C, player: int) -> C:
        if state.roll_offs:
            return state
        earlier = {player: state.withdrawn[player]} if player in state.withdrawn else {}
        return state.but(contenders=state.playing, results={**state.results, **earlier})

    def _move_on(self, state: C) -> C:
        if not state.waiting:
            return self.close_round(state)
        return self.hand_turn_to(state, state.next_seat(state.player, state.waiting))


def best_contenders(state: Contest, strengths: Mapping[int, Any]) -> Seats:
    """A contender whose rivals have all left needs no result."""
    return state.contenders if len(state.contenders) == 1 else best(strengths, state.contenders)
