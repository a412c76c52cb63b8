"""Giving a Mafia role to someone whom the host has scanned or picked."""

from companion.engine.fields import read_struct
from companion.engine.game import Viewer
from companion.engine.refusals import Illegal
from companion.engine.words import who
from companion.games.mafia.actions import Assign
from companion.games.mafia.dealing import deal_with, roles_for_a_latecomer
from companion.games.mafia.options import role_mix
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
    if player in town.left and player in town.seats:
        raise Illegal(f"{who(player)} has left this match, and can play the next.")
    assign = read_struct(Assign, {"player": player, "role": role or None})
    if player not in town.seats:
        given = circumstances(change.table, host)
        match.game.settle(given.asked, len(town.playing) + 1)
        append(change, host, deal_with(town, player, assign.role, given))
        void_passes(change.table, PassRow.player == player)
    town = town_at(change.table)
    assert town is not None
    if assign.role or player not in town.roles:
        append(change, host, assign)


def roles_to_choose_from(table: Table, player: int | None) -> list[str]:
    """What the facilitator of a deal by hand can give someone, who may be new to it."""
    town, match = town_at(table), table.match
    if not town or not match or town.phase != "deal" or town.options.deal != "by-hand":
        return []
    if table.host_is_away:
        return []
    if player not in town.seats:
        return roles_for_a_latecomer(town, table.house_rules(match.game))
    mix = role_mix(town.options, len(town.seats))
    return [*dict.fromkeys(mix if player in town.roles else town.roles_left)]
