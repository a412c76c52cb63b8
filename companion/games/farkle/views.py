"""What a Farkle screen, and the API, are told."""

import msgspec

from companion.engine.dice import Dice
from companion.engine.game import Preview
from companion.engine.words import Words
from companion.games.farkle.scoring import Keep


class KeepView(msgspec.Struct, frozen=True):
    dice: Dice
    points: int
    explained: Words


class Offer(KeepView, frozen=True):
    """Dice that could be kept, and where that would leave the turn."""

    total: int
    dice_left: int
    can_bank: bool


class Promised(msgspec.Struct, frozen=True):
    turn_points: int
    dice_left: int


class Shown(Promised, frozen=True):
    kept: list[KeepView]
    rolled: Dice
    keeps: list[Offer]
    final_round: bool
    least_bank: int
    can_bank: bool


class Tapped(Preview, frozen=True):
    can_roll: bool = False
    offer: Offer | None = None


def keep_view(keep: Keep) -> KeepView:
    return KeepView(keep.dice, keep.points, keep.explained)
