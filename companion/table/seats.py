"""The ways to a seat. One that has no phone needs only the table's code, and any other a grant."""

from companion.engine.game import Viewer
from companion.engine.names import read_name
from companion.engine.refusals import Conflict, Forbidden, NotFound
from companion.engine.text import quoted
from companion.engine.words import say
from companion.table import people, phones, secrecy
from companion.table.codes import NoSuchLink, hashed
from companion.table.grants import Grant, grant
from companion.table.model import Outside, Table, require_host

OWNERS_LINK = say("the owner’s link, which is printed where the app was started")
DEAD_PASS = say("This pass has been used, or is too old. Ask the host for a new one.")


def join(table: Table, token: str, typed: object, outside: Outside) -> Table:
    """Seat a phone under a name. `token` is its own, or the one that it will be given."""
    phone, known = table.viewer(token), table.called(name := read_name(typed))
    is_listed = known and not known.removed
    if table.preferences.closed and not (phone.host or (phone.at_table and is_listed)):
        raise Forbidden("This table is closed to newcomers. Ask the host to open it.")
    if known and phone.player != known.id:
        if known.id in table.with_phones:
            taken = say(
                "{name} is already here on another phone. Add an initial, or if that is you, "
                "open {link}."
                if known.id == table.host_seat
                else "{name} is already here on another phone. Add an initial, or if that is you, "
                "tap that name to ask."
            )
            raise Conflict(taken, name=quoted(known.name), link=OWNERS_LINK)
        secrecy.require_may_claim(table, known.id)
    table, player = _find_or_add(table, name)
    if not is_listed:
        table = table.remembering(walk_ins=(*table.memory.walk_ins, player))
    return _move_phone(table, token, player, outside)


def may_claim(table: Table, player: int) -> bool:
    return player not in table.with_phones and not secrecy.is_guarded(table, player)


def give_pass(table: Table, sender: Viewer, player: int, secret: str, outside: Outside) -> Table:
    _require_may_give(table, sender, player)
    return _with_pass(table, player, secret, outside)


def give_owners_pass(table: Table, player: int, secret: str, outside: Outside) -> Table:
    """Give a pass with nobody vouching, since with every cookie gone nobody could."""
    return _with_pass(table, player, secret, outside).telling("owner-gave-pass", player)


def use_pass(table: Table, token: str, secret: str, outside: Outside) -> Table:
    """Take a pass. The same phone may do so again, since it may never have heard that it did."""
    found = table.granted("pass", outside.now).get(hashed(secret))
    if found and found.player and not found.phone:
        taken = grant("pass", outside.now, player=found.player, phone=hashed(token))
        table = table.granting(hashed(secret), taken, outside.now)
        return _move_phone(table, token, found.player, outside)
    if not found or (found.phone, found.player) != (hashed(token), table.viewer(token).player):
        raise NoSuchLink(DEAD_PASS)
    return table


def ask(table: Table, token: str, player: int, outside: Outside) -> Table:
    """Ask for a seat back. One phone at a time does, so that the host knows whom they let in."""
    name, key = table.person(player).name, hashed(token)
    if table.viewer(token).at_table:
        raise Conflict("This phone is at the table already. The host can show it a pass.")
    if player == table.host_seat:
        told = say("{name} is the host. To get hosting back, open {link}.")
        raise Conflict(told, name=name, link=OWNERS_LINK)
    if table.granted("welcome", outside.now) and not table.in_play:
        return phones.seat_phone(table.revoking(key), key, player, outside)
    table = table.revoking(*(other for other, seat in table.asks.items() if seat == player))
    return table.granting(key, grant("ask", outside.now, player=player), outside.now)


def answer(table: Table, sender: Viewer, key: str, outside: Outside, *, let_in: bool) -> Table:
    require_host(sender)
    if not let_in:
        return table.revoking(key) if key in table.granted("ask") else table
    if key not in table.granted("ask", outside.now) or not (player := table.asks.get(key)):
        raise NotFound("That phone is no longer asking. Have them tap their name again.")
    _require_may_give(table, sender, player)
    return phones.seat_phone(table.revoking(key), key, player, outside)


def welcome_everyone(table: Table, sender: Viewer, outside: Outside) -> Table:
    """Let in those who have asked, and all who do in the next minutes, until a match starts."""
    require_host(sender)
    if table.in_play:
        raise Conflict("During a match, let each one in as they ask.")
    for key in table.asks.keys() & table.granted("ask", outside.now).keys():
        table = answer(table, sender, key, outside, let_in=True)
    welcome = grant("welcome", outside.now)
    return table.granting(f"welcome {table.code}", welcome, outside.now).telling("welcome")


def seat_ticket(
    table: Table, sender: Viewer, ticket: Grant, role: object, outside: Outside, *, move: bool
) -> Table:
    """Seat a ticket's phone, and if roles are being handed out, give it one."""
    assert ticket.name is not None
    assert ticket.phone is not None
    table, player = _find_or_add(table, ticket.name)
    if player == sender.player or (player in table.with_phones and not move):
        told = say("{name} is already here on another phone. Add an initial.")
        raise Conflict(told, name=table.name_of(player))
    _require_may_give(table, sender, player)
    table = phones.seat_phone(table, ticket.phone, player, outside)
    if role or secrecy.has_a_deal(table):
        return secrecy.deal_in(table, sender, player, role, outside)
    return table


def owner_hosts(table: Table, token: str, outside: Outside) -> Table:
    if not (phone := table.viewer(token)).at_table:
        return phones.replace_hosts_phone(table, hashed(token)).telling("owner-hosts")
    if phone.player and not phone.host:
        return phones.make_host(table, phone.player, outside)
    return table


def _require_may_give(table: Table, sender: Viewer, player: int) -> None:
    """The host gives seats. One who plays a game with secrets needs a witness."""
    require_host(sender)
    if secrecy.needs_vouching(table, player):
        raise Conflict(
            "The host is playing too, so another player must first vouch for {name}. "
            "They can do it under People and settings in their Menu.",
            name=table.name_of(player),
        )


def _with_pass(table: Table, player: int, secret: str, outside: Outside) -> Table:
    new = grant("pass", outside.now, player=table.person(player).id)
    return table.without_passes(player).granting(hashed(secret), new, outside.now)


def _move_phone(table: Table, token: str, player: int, outside: Outside) -> Table:
    earlier = table.viewer(token).player
    table = phones.seat_phone(table, hashed(token), player, outside)
    return people.clear_leftover(table, earlier) if earlier and earlier != player else table


def _find_or_add(table: Table, name: str) -> tuple[Table, int]:
    known = table.called(name)
    if known and not known.removed:
        return table, known.id
    return _find_or_add(people.with_names(table, [name]), name)
