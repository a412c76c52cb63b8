"""A Farkle match in progress, and what can be entered in it."""

from typing import Annotated

from companion.engine.actions import TurnAction
from companion.engine.dice import Dice
from companion.engine.fields import SomeDice, WholeSum
from companion.engine.state import Seats, State
from companion.engine.words import say
from companion.games.farkle.options import Options
from companion.games.farkle.scoring import ALL_DICE, Keep


class Roll(TurnAction, frozen=True, tag="roll"):
    label = say("A whole roll")
    dice: Annotated[Dice, SomeDice(say("Dice thrown"))]


class SetAside(TurnAction, frozen=True, tag="keep"):
    label = say("Dice kept")
    dice: Annotated[Dice, SomeDice(say("Dice kept"))]


class Bank(TurnAction, frozen=True, tag="bank"):
    label = say("Bank")
    points: Annotated[int | None, WholeSum(say("Total for the turn"), 0, 1_000_000)] = None
    dice: Annotated[Dice, SomeDice(say("The last dice kept"))] = ()

    @property
    def sums_up_the_turn(self) -> bool:
        return self.points is not None


class Bust(TurnAction, frozen=True, tag="farkle"):
    label = say("Farkle")


class FarkleState(State, frozen=True, kw_only=True):
    options: Options
    scores: dict[int, int] = {}
    turn_points: int = 0
    dice_left: int = ALL_DICE
    rolled: Dice = ()  # a whole roll from which nothing is kept yet
    kept: tuple[Keep, ...] = ()  # since the dice were last hot
    on_board: frozenset[int] = frozenset()
    farkles_running: dict[int, int] = {}
    scored_order: Seats = ()  # by when each reached their total, which breaks ties
    last_turns: Seats | None = None  # who is still owed one, once the final round is on

    @property
    def least_bank(self) -> int:
        return 0 if self.turn in self.on_board else self.options.opening

    @property
    def farkle_penalty(self) -> int:
        """What a Farkle would cost the player now, beyond the turn's points."""
        return self.options.three_farkles if self.farkles_running.get(self.player) == 2 else 0
