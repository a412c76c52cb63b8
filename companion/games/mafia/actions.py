"""What can be entered in a Mafia match."""

from typing import Annotated

from companion.engine.actions import Action, Player
from companion.engine.fields import Choice, Seat
from companion.games.mafia.options import ROLES

Target = Annotated[int | None, Seat("Target", nobody=True)]
OnBehalfOf = Annotated[int | None, Seat("Player", nobody=True)]
RoleName = Annotated[str | None, Choice("Role", {name: role.title for name, role in ROLES.items()})]


class Timed(Action, frozen=True, kw_only=True):
    """May open a day, so the server notes when it arrived, for the discussion timer."""

    at: int = 0


class Deal(Action, frozen=True, tag="deal"):
    roles: dict[int, str]


class Assign(Action, frozen=True, tag="assign"):
    player: Player
    role: RoleName = None


class Ready(Timed, frozen=True, tag="ready"):
    player: OnBehalfOf = None


class Choose(Timed, frozen=True, tag="choose"):
    """A night pick: a player's own, or a role's as the facilitator saw it."""

    target: Target
    role: RoleName = None
    player: OnBehalfOf = None


class AnswerShown(Action, frozen=True, tag="answer-shown"):
    """The Detective has seen the answer, so the script may name the next role again."""


class Vote(Timed, frozen=True, tag="vote"):
    target: Target
    player: OnBehalfOf = None
    by_facilitator: bool = False


class Eliminate(Timed, frozen=True, tag="eliminate"):
    target: Target


class ShowOfHands(Timed, frozen=True, tag="show-of-hands"):
    """The same as `eliminate`, open to a host who plays, and announced as their entry."""

    target: Target


class Advance(Timed, frozen=True, tag="advance"):
    pass


class MoveOn(Timed, frozen=True, tag="move-on"):
    """Most of the living can close a stuck phase, so that nobody waits for the host's phone."""

    player: OnBehalfOf = None


class Lend(Action, frozen=True, tag="lend"):
    """The host's phone goes to a player who has none, or with null, comes back."""

    player: Annotated[int | None, Seat("Player", nobody=True)]


class Cover(Action, frozen=True, tag="cover"):
    """Whoever has the passed phone is done with it for now."""


class Vouch(Action, frozen=True, tag="vouch"):
    player: Player
    witness: int = 0


class SeatMoved(Action, frozen=True, tag="seat-moved"):
    player: int


class HostChanged(Action, frozen=True, tag="host-changed"):
    player: int


class Latecomer(Action, frozen=True, tag="latecomer"):
    """Joins while the roles are being handed out. A drawn deal is drawn again."""

    player: int
    mafia: int
    roles: dict[int, str] = {}


class Depart(Timed, frozen=True, tag="leave"):
    label = "A player leaves"
    player: Player
