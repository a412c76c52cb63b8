"""Giving a Mafia role to someone whom the host has scanned or picked."""

from companion.engine.game import Viewer
from companion.engine.refusals import Illegal
from companion.engine.words import who
from companion.games.mafia.gate import seat_latecomer
from companion.services.lobby import house_rules
from companion.services.log import append, circumstances
from companion.services.phones import void_passes
from companion.services.secrecy import town_at
from companion.services.snapshot import Table
from companion.services.writing import Change, changing
from companion.storage.models import PassRow


def is_dealing(table: Table) -> bool:
    town = town_at(table)
    return bool(town and town.phase == "deal")


def give_role(code: str, token: str | None, player: int, role: object = None) -> Table:
    with changing(code) as change:
        host = change.table.require_host(token)
        deal_in(change, host, change.table.person(player).id, role)
    return change.table


def deal_in(change: Change, host: Viewer, player: int, role: object) -> None:
    """Bring a player into the deal if they are not in it. By hand, also give them a role."""
    town, match = town_at(change.table), change.table.match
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
