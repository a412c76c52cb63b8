"""What a Mafia match in progress asks of seats and hosting, so that no role changes hands."""

from companion.engine.game import Viewer
from companion.engine.refusals import Conflict
from companion.engine.words import who
from companion.games.mafia.actions import HostChanged, SeatMoved
from companion.games.mafia.state import Town
from companion.services.log import append
from companion.services.snapshot import Table
from companion.services.writing import Change


def town_at(table: Table) -> Town | None:
    match = table.in_play
    return match.state if match and isinstance(match.state, Town) else None


def holds_secret(table: Table, player: int | None) -> bool:
    """Someone who was dealt out counts too: they saw a deal, and may be dealt in again."""
    town = town_at(table)
    return bool(town and (player in town.seats or player in town.left))


def require_vouch(table: Table, player: int) -> None:
    """A host who plays could otherwise move a seat to a spare phone, and read its role."""
    town = town_at(table)
    if not town or not town.options.by_app or player not in town.seats:
        return
    if not town.is_vouched_for(player, table.host_seat):
        raise Conflict(
            f"The host is playing too, so another player must first vouch for {who(player)}. "
            "They can do it from the table page on their phone."
        )


def require_out_of_play(table: Table, player: int) -> None:
    if (town := town_at(table)) and player in town.alive:
        raise Conflict(f"{who(player)} is playing. Enter that they leave the match first.")


def announce_moved_seat(change: Change, player: int) -> None:
    if holds_secret(change.table, player):
        append(change, Viewer(player), SeatMoved(player))


def admit_new_host(change: Change, player: int) -> None:
    if not (town := town_at(change.table)):
        return
    if town.host_is_away:
        raise Conflict("Take the passed phone back before you hand over hosting.")
    if town.options.by_app:
        # Hosting from a spare phone, a player could vouch for any seat by themselves.
        if player not in town.seats:
            raise Conflict("During this match, only one of its players can become the host.")
    elif player in town.seats:
        raise Conflict(f"The host sees every role, and {who(player)} is playing.")
    elif town.phase == "deal":  # or the old facilitator could be dealt in, knowing the roles
        raise Conflict("Hand over hosting once the deal is over.")
    append(change, Viewer(player), HostChanged(player))
