"""Which phone holds which seat, and which one hosts."""

from companion.engine.game import Viewer
from companion.engine.refusals import Illegal
from companion.engine.words import who
from companion.table import passes, secrecy
from companion.table.model import THE_HOST, Outside, Table


def seat_phone(table: Table, token_hash: str, player: int, outside: Outside) -> Table:
    """Give a seat to a phone. The seat's earlier phone loses it, and hosting goes with the seat."""
    phone = table.phones.get(token_hash, Viewer())
    if phone.player == player:
        return table
    secrecy.require_may_move(table, phone, player)
    has_secret = secrecy.holds_secret(table, player) and not secrecy.awaits_a_phone(table, player)
    is_news = has_secret or player in table.with_phones
    others = {key: other for key, other in table.phones.items() if other.player != player}
    seated = Viewer(player, host=phone.host or table.host_seat == player)
    table = passes.voided(table.but(phones=others | {token_hash: seated}), outside.now, player)
    if phone.player and table.setup.scorekeeper == phone.player:
        table = table.set_up(scorekeeper=player)
    table = secrecy.announce_moved_seat(table, player, outside) if has_secret else table
    return table.with_notice(f"{who(player)}’s seat moved to another phone.") if is_news else table


def make_host(table: Table, player: int, outside: Outside) -> Table:
    if player not in table.with_phones:
        raise Illegal(f"{table.name_of(player)} has no phone to host on.")
    table = secrecy.announce_new_host(table, player, outside)
    phones = {
        key: Viewer(phone.player, host=phone.player == player)
        for key, phone in table.phones.items()
        if phone.player
    }
    table = passes.voided(table.but(phones=phones), outside.now)
    return table.with_notice(f"{who(player)} is the host now.")


def replace_hosts_phone(table: Table, token_hash: str, outside: Outside) -> Table:
    """The new phone takes over the host's seat too."""
    phones = {token_hash if phone.host else key: phone for key, phone in table.phones.items()}
    return passes.voided(table.but(phones=phones), outside.now)


def onto_one_phone(table: Table, token_hash: str, outside: Outside) -> Table:
    """It hosts, in the host's seat, and everyone else shares it."""
    for player in set(table.with_phones) - {table.host_seat}:
        table = unseat(table, player, outside)
    return replace_hosts_phone(table.set_up(asks={}), token_hash, outside)


def unseat(table: Table, player: int, outside: Outside) -> Table:
    """A host's phone goes on hosting."""
    phones = {
        key: Viewer(host=True) if phone.player == player else phone
        for key, phone in table.phones.items()
        if phone.host or phone.player != player
    }
    table = passes.voided(table.but(phones=phones), outside.now, player)
    return table.set_up(scorekeeper=THE_HOST) if table.setup.scorekeeper == player else table
