"""Who may enter what. No refusal here depends on a role, so none can show one."""

from typing import Never

from msgspec.structs import replace

from companion.engine.actions import Action, Undo
from companion.engine.game import Circumstances, Viewer
from companion.engine.refusals import Forbidden, Stale
from companion.engine.words import Words, say
from companion.games.mafia.actions import (
    Advance,
    AnswerShown,
    Assign,
    Choose,
    CloseSeats,
    CodeShown,
    Count,
    Cover,
    Deal,
    Depart,
    Eliminate,
    Finish,
    Latecomer,
    Lend,
    Move,
    MoveOn,
    Ready,
    SetTimer,
    ShowOfHands,
    Spare,
    StepBack,
    Strike,
    TakeBack,
    Tie,
    Timed,
    Vote,
)
from companion.games.mafia.dealing import deal_for_those_here, deal_without, draw_role, find_role
from companion.games.mafia.passing import is_passed, queue, whose_code, why_not_lend
from companion.games.mafia.state import THE_HOST, Town

_NOT_THE_NIGHT = say("Only a facilitator who does not play enters the night.")
_NOT_THE_ROLES = say("Only a facilitator who does not play gives out roles.")
_NOT_THE_WINNERS = say("Only a facilitator who does not play names the winners.")
_NOT_THAT = say("Only a facilitator who does not play can do that.")


def seat_of(town: Town, viewer: Viewer) -> int | None:
    """The player whose eyes are on this phone: its owner, or whoever it was passed to."""
    player = viewer.player
    if viewer.host and town.host_is_away:
        player = None if town.covered else town.lent_to
    return player if player in town.seats else None


def facilitates(town: Town, viewer: Viewer) -> bool:
    has_own_phone = viewer.host and not town.host_is_away
    return has_own_phone and not town.options.by_app and viewer.player not in town.seats


def admit(town: Town, action: Move, given: Circumstances) -> Action:
    """The action as the log will hold it."""
    viewer = given.viewer
    if isinstance(action, Timed):
        action = replace(action, at=given.now)
    if isinstance(action, Choose | Assign):
        action = replace(action, role=find_role(town, action.role))
    match action:
        case Choose() if not town.options.by_app:
            _require_facilitator(town, viewer, _NOT_THE_NIGHT)
            return replace(action, player=None)
        case Vote() if facilitates(town, viewer):
            return replace(action, by_facilitator=True)
        case Ready(player=int()) if facilitates(town, viewer):
            return action
        case Choose():
            player = _own_seat(town, viewer, action.player)
            return replace(action, player=player, is_final=is_passed(town, viewer, given.phoneless))
        case CodeShown():
            _require_host(viewer)
            if action.player != whose_code(town, viewer, given.phoneless):
                raise Stale("That is not whose code is showing.")
            is_last = queue(town, viewer, given.phoneless)[1:] == [THE_HOST]
            return replace(action, uncovers=is_last and not town.options.by_app)
        case Ready() | Vote() | MoveOn():
            return replace(action, player=_own_seat(town, viewer, action.player))
        case Assign():
            _require_facilitator(town, viewer, _NOT_THE_ROLES)
            return replace(action, role=action.role or draw_role(town, action.player, given))
        case CloseSeats():
            _require_facilitator(town, viewer, _NOT_THE_ROLES)
            return CloseSeats(deal_for_those_here(town, given))
        case Finish() if action.winners:
            _require_facilitator(town, viewer, _NOT_THE_WINNERS)
            return action
        case Eliminate() | Count() | AnswerShown() | Strike() | Spare():
            _require_facilitator(town, viewer, _NOT_THAT)
            return action
        case StepBack() | Undo():
            _require_facilitator(town, viewer, _NOT_THAT)
            return TakeBack(keeps_votes=True) if isinstance(action, Undo) else StepBack(True)
        case Depart():
            if action.player != viewer.player:
                _require_host(viewer)
            return _departure(town, action, given)
        case Advance() | ShowOfHands() | Tie() | SetTimer() | Finish():
            _require_host(viewer)
            return action
        case Cover():
            _require_may_hand_to(town, action.player, given)
            return action
        case Lend():
            _require_may_hand_to(town, action.player, given)
            in_turn = queue(town, viewer, given.phoneless)[0]
            return replace(action, out_of_turn=(action.player or THE_HOST) != in_turn)
        case Deal() | Latecomer():
            return action
    raise _unnamed(action)


def _unnamed(action: Never) -> Forbidden:
    """An action that the gate does not name fails mypy here, and failing that, is refused."""
    return Forbidden("That is not something that anyone can enter.")


def _departure(town: Town, entry: Depart, given: Circumstances) -> Depart:
    if town.phase == "deal":
        return replace(entry, fresh_deal=deal_without(town, entry.player, given))
    return replace(entry, ends_run_off=bool(town.run_off) and town.candidates == (entry.player,))


def _own_seat(town: Town, viewer: Viewer, claimed: int | None) -> int:
    seat = seat_of(town, viewer)
    if viewer.host and town.covered:
        raise Forbidden("The phone is being passed on. Say who has it first.")
    if seat is None:
        raise Forbidden("You are not playing in this match.")
    if claimed not in (None, seat):
        raise Forbidden("You can only answer for yourself.")
    return seat


def _require_host(viewer: Viewer) -> None:
    if not viewer.host:
        raise Forbidden("Only the host can do that.")


def _require_may_hand_to(town: Town, player: int | None, given: Circumstances) -> None:
    _require_host(given.viewer)
    if player and (fault := why_not_lend(town, player, given.viewer, given.phoneless)):
        raise Forbidden(fault)


def _require_facilitator(town: Town, viewer: Viewer, fault: Words) -> None:
    if not facilitates(town, viewer):
        raise Forbidden(fault)
