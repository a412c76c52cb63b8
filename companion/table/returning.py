"""Coming back to a seat that is still on a phone, as all are once the server's address changes."""

from companion.engine.game import Viewer
from companion.engine.refusals import Conflict, NotFound
from companion.table import phones, secrecy
from companion.table.codes import hashed
from companion.table.limits import ASK_SECONDS
from companion.table.model import Ask, Outside, Table, require_host

OWNERS_LINK = "the owner’s link, which is printed where the app was started"


def ask(table: Table, token: str, player: int, outside: Outside) -> Table:
    """One phone at a time asks for a seat, so that the host knows whom they are letting in."""
    name = table.person(player).name
    if table.phone(token):
        raise Conflict("This phone is at the table already. The host can show it a pass.")
    if player == table.host_seat:
        raise Conflict(f"{name} is the host. To get hosting back, open {OWNERS_LINK}.")
    if outside.now < table.setup.welcome_until and not table.in_play:
        return _seat(table, hashed(token), player, outside)
    others = {
        key: each
        for key, each in table.setup.asks.items()
        if each.player != player and each.expires_at > outside.now
    }
    return table.set_up(asks=others | {hashed(token): Ask(player, outside.now + ASK_SECONDS)})


def answer(table: Table, sender: Viewer, key: str, outside: Outside, *, let_in: bool) -> Table:
    require_host(sender)
    asked = table.asks.get(key)
    if not let_in:
        return _without_ask(table, key)
    if not asked or asked.expires_at <= outside.now:
        raise NotFound("That phone is no longer asking. Have them tap their name again.")
    secrecy.require_vouch(table, asked.player)
    return _seat(table, key, asked.player, outside)


def welcome_everyone(table: Table, sender: Viewer, outside: Outside) -> Table:
    """Those who have asked, and all who do in the next minutes, until a match starts."""
    require_host(sender)
    if table.in_play:
        raise Conflict("During a match, let each one in as they ask.")
    for key, asked in table.asks.items():
        if asked.expires_at > outside.now:
            table = _seat(table, key, asked.player, outside)
    table = table.set_up(asks={}, welcome_until=outside.now + ASK_SECONDS)
    return table.with_notice("The host is letting everyone back into their seats.")


def _seat(table: Table, key: str, player: int, outside: Outside) -> Table:
    return phones.seat_phone(_without_ask(table, key), key, player, outside)


def _without_ask(table: Table, key: str) -> Table:
    return table.set_up(asks={k: each for k, each in table.setup.asks.items() if k != key})
