"""The ways to a seat: the table's code, a pass, a ticket that the host scans, the owner's link."""

from typing import NamedTuple

from companion.engine.game import Viewer
from companion.engine.refusals import Conflict, Forbidden
from companion.engine.text import quoted
from companion.engine.words import who
from companion.table import passes, phones, seating, secrecy
from companion.table.codes import NoSuchLink, hashed
from companion.table.model import Outside, Table, require_host
from companion.table.returning import OWNERS_LINK


class Ticket(NamedTuple):
    """A phone that is showing its own code, and waiting for a host to scan it."""

    code: str  # shown as a QR code; it gives no access to the seat
    name: str
    token_hash: str


def join(table: Table, token: str, name: str, outside: Outside) -> Table:
    """`token` is the phone's own, or the one that it will be given."""
    phone, known = table.phone(token), table.called(name)
    is_listed = known and not known.removed
    if table.setup.closed and not (phone and (phone.host or is_listed)):
        raise Forbidden("This table is closed to newcomers. Ask the host to open it.")
    if known and not (phone and phone.player == known.id):
        if known.id in table.with_phones:
            way = f"open {OWNERS_LINK}" if known.id == table.host_seat else "tap that name to ask"
            raise Conflict(
                f"{quoted(known.name)} is already here on another phone. "
                f"Add an initial, or if that is you, {way}."
            )
        secrecy.require_may_claim(table, known.id)
    table, player = _find_or_add(table, name)
    if not is_listed:
        table = table.set_up(walk_ins=(*table.setup.walk_ins, player))
    return _move_phone(table, token, player, outside)


def may_claim(table: Table, player: int) -> bool:
    is_guarded = secrecy.holds_secret(table, player) and not secrecy.awaits_a_phone(table, player)
    return player not in table.with_phones and not is_guarded


def give_pass(table: Table, sender: Viewer, player: int, secret: str, outside: Outside) -> Table:
    require_host(sender)
    secrecy.require_vouch(table, player)
    return passes.with_pass(table, player, secret, outside.now)


def use_pass(table: Table, secret: str, token: str, outside: Outside) -> Table:
    """The phone that took a pass may take it again, since it may never have heard that it did."""
    player, _, taken_by = passes.find_pass(table, secret, outside.now)
    if not taken_by:
        return _move_phone(passes.taken(table, secret, token, outside.now), token, player, outside)
    phone = table.phone(token)
    if taken_by != hashed(token) or not phone or phone.player != player:
        raise NoSuchLink(passes.DEAD_PASS)
    return table


def seat_ticket(
    table: Table, sender: Viewer, ticket: Ticket, role: object, outside: Outside, *, move: bool
) -> Table:
    """Seat a ticket's phone, and if roles are being handed out, give it one."""
    require_host(sender)
    table, player = _find_or_add(table, ticket.name)
    if player == sender.player or (player in table.with_phones and not move):
        raise Conflict(f"{table.name_of(player)} is already here on another phone. Add an initial.")
    secrecy.require_vouch(table, player)
    table = phones.seat_phone(table, ticket.token_hash, player, outside)
    if role or secrecy.is_dealing(table):
        return secrecy.deal_in(table, sender, player, role, outside)
    return table


def owner_hosts(table: Table, token: str, outside: Outside) -> Table:
    if not (phone := table.phone(token)):
        table = phones.replace_hosts_phone(table, hashed(token), outside)
        return table.with_notice("The server’s owner moved hosting to another phone.")
    if phone.player and not phone.host:
        return phones.make_host(table, phone.player, outside)
    return table


def owners_pass(table: Table, player: int, secret: str, outside: Outside) -> Table:
    """Needs nobody to vouch, since with every cookie gone nobody could. The table is told."""
    table = passes.with_pass(table, player, secret, outside.now)
    return table.with_notice(f"The server’s owner made a pass to {who(player)}’s seat.")


def _move_phone(table: Table, token: str, player: int, outside: Outside) -> Table:
    earlier = (table.phone(token) or Viewer()).player
    table = phones.seat_phone(table, hashed(token), player, outside)
    return seating.clear_leftover(table, earlier) if earlier and earlier != player else table


def _find_or_add(table: Table, name: str) -> tuple[Table, int]:
    known = table.called(name)
    if known and not known.removed:
        return table, known.id
    return _find_or_add(seating.with_names(table, [name]), name)
