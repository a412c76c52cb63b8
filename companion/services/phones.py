"""Which phone holds which seat, and which one hosts."""

from sqlalchemy import ColumnElement, delete, update

from companion import clock
from companion.engine.game import Viewer
from companion.engine.refusals import Conflict, Illegal
from companion.engine.words import who
from companion.services.secrecy import admit_new_host, announce_moved_seat, holds_secret
from companion.services.snapshot import THE_HOST, Table
from companion.services.writing import Change
from companion.storage.models import PassRow, PhoneRow, db


def seat_phone(change: Change, token_hash: str, player: int) -> None:
    """Give a seat to a phone. The seat's earlier phone loses it, and hosting goes with the seat."""
    table = change.table
    holder = table.phones.get(token_hash, Viewer())
    if holder.player == player:
        return
    is_secret, had_phone = holds_secret(table, player), player in table.with_phones
    if holds_secret(table, holder.player) or (is_secret and holder.host):
        raise Conflict("In Mafia, a phone that plays or hosts cannot take another seat.")
    host = holder.host or table.host_seat == player
    _delete_phones(table, PhoneRow.player == player)
    _delete_phones(table, PhoneRow.token_hash == token_hash)
    db.session.add(PhoneRow(token_hash=token_hash, table_id=table.id, player=player, host=host))
    void_passes(table, PassRow.player == player)
    if holder.player and table.setup.scorekeeper == holder.player:
        change.set_up(scorekeeper=player)
    change.reload()
    announce_moved_seat(change, player)
    if is_secret or had_phone:
        change.tell_table(f"{who(player)}’s seat moved to another phone.")


def hand_over(change: Change, player: int) -> None:
    table = change.table
    if player not in table.with_phones:
        raise Illegal(f"{who(player)} has no phone to host on.")
    admit_new_host(change, player)
    phones = update(PhoneRow).where(PhoneRow.table_id == table.id)
    _delete_phones(table, PhoneRow.player.is_(None))
    db.session.execute(phones.values(host=PhoneRow.player == player))
    void_passes(table)
    change.tell_table(f"{who(player)} is the host now.")


def forget_phone(change: Change, player: int) -> None:
    """Let a player whose phone has lost its seat pick their name again."""
    if holds_secret(change.table, player):
        raise Conflict("In Mafia a seat only moves with a pass, so that nobody else can take it.")
    unseat(change, player)


def unseat(change: Change, player: int) -> None:
    table = change.table
    _delete_phones(table, (PhoneRow.player == player) & ~PhoneRow.host)
    hosts_seat = update(PhoneRow).where(PhoneRow.table_id == table.id, PhoneRow.player == player)
    db.session.execute(hosts_seat.values(player=None))
    void_passes(table, PassRow.player == player)
    if table.setup.scorekeeper == player:
        change.set_up(scorekeeper=THE_HOST)


def void_passes(table: Table, *conditions: ColumnElement[bool]) -> None:
    """One that was taken stays a while: it only leads its phone to the seat that it has."""
    is_void = PassRow.taken_by.is_(None) | (PassRow.expires_at < clock.now())
    db.session.execute(delete(PassRow).where(PassRow.table_id == table.id, is_void, *conditions))


def _delete_phones(table: Table, condition: ColumnElement[bool]) -> None:
    db.session.execute(delete(PhoneRow).where(PhoneRow.table_id == table.id, condition))
