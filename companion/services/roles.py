"""Where Mafia's roles meet seats and phones."""

from companion.engine.game import Viewer
from companion.engine.refusals import Conflict, Illegal
from companion.engine.words import who
from companion.games.mafia.gate import seat_latecomer
from companion.games.mafia.state import Town
from companion.services.log import append, circumstances
from companion.services.matches import house_rules
from companion.services.phones import void_passes
from companion.services.snapshot import Table
from companion.services.writing import Change, changing
from companion.storage.models import PassRow


def _town(table: Table) -> Town | None:
    match = table.in_play
    return match.state if match and isinstance(match.state, Town) else None


def is_dealing(table: Table) -> bool:
    town = _town(table)
    return bool(town and town.phase == "deal")


def require_vouch(table: Table, player: int) -> None:
    """A host who plays could otherwise move a seat to a spare phone, and read its role."""
    town = _town(table)
    if not town or not town.options.by_app or player not in town.seats:
        return
    if not town.is_vouched_for(player, table.host_seat):
        raise Conflict(
            f"The host is playing too, so another player must first vouch for {who(player)}. "
            "They can do it from the table page on their phone."
        )


def give_role(code: str, token: str | None, player: int, role: object = None) -> Table:
    with changing(code) as change:
        host = change.table.require_host(token)
        deal_in(change, host, change.table.person(player).id, role)
    return change.table


def deal_in(change: Change, host: Viewer, player: int, role: object) -> None:
    """Bring a player into the deal if they are not in it. By hand, also give them a role."""
    town, match = _town(change.table), change.table.match
    if not town or not match or town.phase != "deal":
        raise Illegal("Roles are given out during Mafia’s deal.")
    if player == host.player and not town.options.by_app:
        raise Illegal("The facilitator has no role.")
    if player in town.left:
        raise Illegal(f"{who(player)} has left this match, and can play the next.")
    if player not in town.seats:
        asked, given = house_rules(change.table, match.game), circumstances(change.table, host)
        match.game.settle(asked, len(town.playing) + 1)
        append(change, host, seat_latecomer(town, player, asked, given))
        void_passes(change.table, PassRow.player == player)
    if role or (town.options.deal == "by-hand" and player not in town.roles):
        assign = {"type": "assign", "player": player, "role": role or None}
        append(change, host, match.game.read_action(assign))
