"""Which phone holds which seat, and which one hosts."""

from companion.engine.game import Viewer
from companion.engine.refusals import Illegal
from companion.table import secrecy
from companion.table.model import Outside, Table
from companion.table.parts import THE_HOST


def seat_phone(table: Table, key: str, player: int, outside: Outside) -> Table:
    """Give a seat to a phone. The seat's earlier phone loses it, and hosting goes with the seat."""
    phone = table.phones.get(key, Viewer())
    if phone.player == player:
        return table
    secrecy.require_may_move(table, phone, player)
    has_secret = secrecy.is_guarded(table, player)
    is_news = has_secret or player in table.with_phones
    others = {each: other for each, other in table.phones.items() if other.player != player}
    seated = Viewer(player, host=phone.host or table.host_seat == player)
    table = table.but(phones=others | {key: seated}).without_passes(player)
    if phone.player and table.preferences.scorekeeper == phone.player:
        table = table.with_preferences(scorekeeper=player)
    table = secrecy.announce_moved_seat(table, player, outside) if has_secret else table
    return table.telling("seat-moved", player) if is_news else table


def make_host(table: Table, player: int, outside: Outside) -> Table:
    if player not in table.with_phones:
        raise Illegal("{name} has no phone to host on.", name=table.name_of(player))
    table = secrecy.announce_new_host(table, player, outside)
    phones = {
        key: Viewer(phone.player, host=phone.player == player)
        for key, phone in table.phones.items()
        if phone.player
    }
    return table.but(phones=phones).without_passes().telling("new-host", player)


def replace_hosts_phone(table: Table, key: str) -> Table:
    """Let a new phone host, in the host's seat."""
    phones = {key if phone.host else old: phone for old, phone in table.phones.items()}
    return table.but(phones=phones).without_passes()


def onto_one_phone(table: Table, key: str) -> Table:
    """Let one phone host, and have everyone else share it."""
    for player in table.with_phones - {table.host_seat}:
        table = unseat(table, player)
    return replace_hosts_phone(table.but(grants={}), key)


def unseat(table: Table, player: int) -> Table:
    """Take a seat from its phone. A host's phone goes on hosting."""
    phones = {
        key: Viewer(host=True) if phone.player == player else phone
        for key, phone in table.phones.items()
        if phone.host or phone.player != player
    }
    table = table.but(phones=phones).without_passes(player)
    keeps_the_sheet = table.preferences.scorekeeper == player
    return table.with_preferences(scorekeeper=THE_HOST) if keeps_the_sheet else table
