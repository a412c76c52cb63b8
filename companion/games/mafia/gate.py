"""Who may enter what. No refusal here depends on a role, so none can show one."""

from msgspec.structs import replace

from companion.engine.actions import Action, End, Undo
from companion.engine.game import Circumstances, Viewer
from companion.engine.refusals import Forbidden, Illegal
from companion.engine.words import who
from companion.games.mafia.actions import (
    Advance,
    AnswerShown,
    Assign,
    Choose,
    Cover,
    Deal,
    Depart,
    Eliminate,
    Latecomer,
    Lend,
    MoveOn,
    Ready,
    ShowOfHands,
    Timed,
    Vote,
    Vouch,
)
from companion.games.mafia.options import MAFIA, Options, mafia_among, role_mix
from companion.games.mafia.state import Town


def seat_of(town: Town, viewer: Viewer) -> int | None:
    """The player whose eyes are on this phone: its owner, or whoever it was passed to."""
    player = viewer.player
    if viewer.host and town.lent_to:
        player = None if town.covered else town.lent_to
    return player if player in town.seats else None


def facilitates(town: Town, viewer: Viewer) -> bool:
    has_own_phone = viewer.host and not town.lent_to
    return has_own_phone and not town.options.by_app and viewer.player not in town.seats


def admit(town: Town, action: Action, given: Circumstances) -> Action:
    viewer = given.viewer
    if isinstance(action, Timed):
        action = replace(action, at=given.now)
    match action:
        case Choose() if not town.options.by_app:
            _require_facilitator(town, viewer, "enters the night")
            return replace(action, player=None)
        case Vote() if facilitates(town, viewer):
            return replace(action, by_facilitator=True)
        case Ready(player=int()) if facilitates(town, viewer):
            return action
        case Ready() | Choose() | Vote() | MoveOn():
            return replace(action, player=_own_seat(town, viewer, action.player))
        case Assign():
            _require_facilitator(town, viewer, "gives out roles")
            return replace(action, role=action.role or _draw_role(town, action.player, given))
        case Eliminate() | AnswerShown() | Undo():
            _require_facilitator(town, viewer, "can do that")
        case Vouch():
            if viewer.host or viewer.player not in town.seats or viewer.player == action.player:
                raise Forbidden("Another player must vouch: not the host, nor the seat itself.")
            return replace(action, witness=viewer.player)
        case Depart() if action.player == viewer.player:
            pass
        case Advance() | ShowOfHands() | Lend() | Cover() | Depart() | End() if not viewer.host:
            raise Forbidden("Only the host can do that.")
        case Lend(player=int(player)) if town.options.by_app and player not in given.phoneless:
            if not town.is_vouched_for(player, viewer.player):
                raise Forbidden(f"{who(player)} has a phone. If it died, a player must vouch.")
    return action


def draw_deal(options: Options, seats: tuple[int, ...], given: Circumstances) -> Deal:
    roles = role_mix(options, len(seats))
    given.shuffle(roles)
    return Deal(dict(zip(seats, roles, strict=True)))


def seat_latecomer(town: Town, player: int, asked: Options, given: Circumstances) -> Latecomer:
    """`asked` are the options as the host gave them, before the size of the group settled them."""
    seats = (*town.playing, player)
    mafia = mafia_among(asked, len(seats))
    if town.options.deal == "by-hand":
        return Latecomer(player, max(mafia, len(town.mafia)))
    return Latecomer(player, mafia, draw_deal(asked, seats, given).roles)


def _draw_role(town: Town, player: int, given: Circumstances) -> str:
    if player in town.roles:
        raise Illegal(f"{who(player)} already has a role. Name another to change it.")
    roles = town.roles_left or [MAFIA]  # none are left only for someone who is not playing
    given.shuffle(roles)
    return roles[0]


def _own_seat(town: Town, viewer: Viewer, claimed: int | None) -> int:
    seat = seat_of(town, viewer)
    if viewer.host and town.covered:
        raise Forbidden("The phone is being passed on. Say who has it first.")
    if seat is None:
        raise Forbidden("You are not playing in this match.")
    if claimed not in (None, seat):
        raise Forbidden("You can only answer for yourself.")
    return seat


def _require_facilitator(town: Town, viewer: Viewer, what: str) -> None:
    if not facilitates(town, viewer):
        raise Forbidden(f"Only a facilitator who does not play {what}.")
