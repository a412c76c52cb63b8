"""What can be entered in a Mafia match."""

from typing import Annotated

import msgspec

from companion.engine.actions import Action, End, Player, Undo
from companion.engine.fields import Seat, Seconds, SomeSeats, Switch, Text
from companion.engine.words import say
from companion.games.mafia.options import LONGEST_TIMER

Target = Annotated[int | None, Seat(say("Target"), nobody=True)]
OnBehalfOf = Annotated[int | None, Seat(say("Player"), nobody=True)]
RoleName = Annotated[str | None, Text(say("Role"), 100)]  # the gate finds it among the table's


class _Winners(SomeSeats):
    def read(self, raw: object) -> tuple[int, ...]:
        return () if raw == [] else super().read(raw)


class Timed(Action, frozen=True, kw_only=True):
    """May open a day, so the server notes when it arrived, for the timer."""

    at: int = 0


class Deal(Action, frozen=True, tag="deal"):
    also_seats = ("roles",)
    roles: dict[int, str]


class Assign(Action, frozen=True, tag="assign"):
    player: Player
    role: RoleName = None


class Ready(Timed, frozen=True, tag="ready"):
    player: OnBehalfOf = None


class CodeShown(Timed, frozen=True, tag="code-shown"):
    """A player has scanned their role from the host's phone, which never left the host."""

    player: Player
    uncovers: bool = False  # after the last of them


class Choose(Timed, frozen=True, tag="choose"):
    """A night pick: a player's own, or a role's as the facilitator saw it."""

    target: Target
    role: RoleName = None
    player: OnBehalfOf = None
    is_final: bool = False  # it was made on a passed phone


class AnswerShown(Action, frozen=True, tag="answer-shown"):
    """The Detective has seen the answer, so the script may name the next role again."""


class StepBack(Action, frozen=True, tag="back"):
    """One that was stored without `over_powers` left strikes standing, and replays so."""

    over_powers: bool = False


class TakeBack(Undo, frozen=True, tag="undo"):
    """An undo. One that was stored without `keeps_votes` lost a ballot's, and replays so."""

    keeps_votes: bool = False


class Strike(Action, frozen=True, tag="strike"):
    """The power of one of the table's own roles: out at dawn, unless they are spared."""

    target: Annotated[int, Seat(say("Whom"))]


class Spare(Action, frozen=True, tag="spare"):
    target: Annotated[int, Seat(say("Whom"))]


class SetTimer(Timed, frozen=True, tag="timer"):
    seconds: Annotated[int | None, Seconds(say("Seconds"), 0, LONGEST_TIMER)] = None
    paused: Annotated[bool | None, Switch(say("Paused"))] = None
    more: Annotated[int, Seconds(say("More seconds"), 0, LONGEST_TIMER)] = 0


class Vote(Timed, frozen=True, tag="vote"):
    target: Target
    player: OnBehalfOf = None
    by_facilitator: bool = False


class Eliminate(Timed, frozen=True, tag="eliminate"):
    target: Target


class ShowOfHands(Timed, frozen=True, tag="show-of-hands"):
    """The same as `eliminate`, open to a host who plays, and announced as their entry."""

    target: Target


class Tie(Action, frozen=True, tag="tie"):
    """A show of hands was tied, so there is a run-off."""

    players: Annotated[tuple[int, ...], SomeSeats(say("Who tied"))]


class Count(Action, frozen=True, tag="count"):
    """Closes the ballot as `advance` does, and stops on its verdict."""


class Finish(End, frozen=True, tag="end"):
    winners: Annotated[tuple[int, ...], _Winners(say("Winners"))] = ()


class Advance(Timed, frozen=True, tag="advance"):
    pass


class MoveOn(Timed, frozen=True, tag="move-on"):
    """Most of the living can close a stuck phase, so that nobody waits for the host's phone."""

    player: OnBehalfOf = None


class Lend(Action, frozen=True, tag="lend"):
    """The host's phone opens on a player's seat, or with null, on the host's own."""

    player: Annotated[int | None, Seat(say("Player"), nobody=True)]
    out_of_turn: bool = False


class Cover(Action, frozen=True, tag="cover"):
    """The host's phone is about to change hands: to whoever is next, unless it names someone."""

    player: Annotated[int | None, Seat(say("Player"), nobody=True)] = None
    host: Annotated[bool, Switch(say("For the host"))] = False


class Latecomer(Action, frozen=True, tag="latecomer"):
    """Joins while the roles are being handed out. With `roles`, those are drawn afresh."""

    also_seats = ("player", "roles")
    player: int
    mafia: int
    roles: dict[int, str] = {}


class FreshDeal(msgspec.Struct, frozen=True):
    mafia: int
    roles: dict[int, str]  # empty when they are given by hand, or too few players are left


class CloseSeats(Action, frozen=True, tag="close-seats"):
    """Fewer came than the host said, so the roles are mixed for those who did."""

    also_seats = ("fresh_deal.roles",)
    fresh_deal: FreshDeal | None = None


class Depart(Timed, frozen=True, tag="leave"):
    """What follows from it is written in, so that a match stored without that replays as it did."""

    label = say("A player leaves")
    also_seats = ("fresh_deal.roles",)
    player: Player
    fresh_deal: FreshDeal | None = None
    ends_run_off: bool = False


Sent = (
    Ready | Assign | CloseSeats | Choose | AnswerShown | StepBack | Strike | Spare | SetTimer
    | Vote | Count | Tie | Eliminate | ShowOfHands | Advance | MoveOn | Lend | Cover | Depart
    | CodeShown | Finish | Undo
)  # fmt: skip
Drawn = Deal | Latecomer | TakeBack  # which only the server enters
Move = Sent | Drawn
