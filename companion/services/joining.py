"""Getting a phone into a seat: by name, with a pass, or with a ticket."""

from typing import NamedTuple

from companion import clock
from companion.engine.fields import read_player
from companion.engine.names import read_name
from companion.services.chance import new_secret, outside
from companion.storage import tickets
from companion.storage.loading import code_of_pass, code_of_phone, read_table
from companion.storage.writing import changing
from companion.table import joining, passes, returning
from companion.table.codes import NoSuchLink, hashed
from companion.table.joining import Ticket
from companion.table.model import Pass, Table, require_host

_SHORTEST_ATTEMPT = 21
_DEAD_TICKET = "This code has been used, or is too old. If they have no seat, ask for a new one."


class Seated(NamedTuple):
    table: Table
    token: str

    @property
    def player(self) -> int:
        player = self.table.sender(self.token).player
        assert player is not None
        return player


def join(code: str, token: str | None, name: object, attempt: str = "") -> Seated:
    """`attempt` is a secret that a new phone repeats, so that it is known if the reply was lost."""
    with changing(code) as change:
        token = _own_or_new(change.table, token, change.table.code, attempt)
        return Seated(
            change.save(joining.join(change.table, token, read_name(name), outside())), token
        )


def ask_for_seat(code: str, token: str | None, player: object, attempt: str = "") -> Seated:
    """The token holds the seat as soon as the host lets it in."""
    with changing(code) as change:
        token = _own_or_new(change.table, token, change.table.code, attempt)
        asked = returning.ask(change.table, token, read_player(player), outside())
        return Seated(change.save(asked), token)


def answer_ask(code: str, token: str | None, key: str, *, let_in: bool) -> Table:
    with changing(code) as change:
        table, sender = change.table, change.table.sender(token)
        return change.save(returning.answer(table, sender, key, outside(), let_in=let_in))


def welcome_everyone(code: str, token: str | None) -> Table:
    with changing(code) as change:
        sender = change.table.sender(token)
        return change.save(returning.welcome_everyone(change.table, sender, outside()))


def give_pass(code: str, token: str | None, player: int) -> str:
    with changing(code) as change:
        sender, secret = change.table.sender(token), new_secret()
        change.save(joining.give_pass(change.table, sender, player, secret, outside()))
        return secret


def look_at_pass(secret: str) -> tuple[Table, Pass]:
    """Looking does not use the pass up."""
    if not (code := code_of_pass(secret)):
        raise NoSuchLink(passes.DEAD_PASS)
    table = read_table(code)
    return table, passes.find_pass(table, secret, clock.now())


def use_pass(code: str, token: str | None, secret: str, attempt: str = "") -> Seated:
    with changing(code) as change:
        token = _own_or_new(change.table, token, secret, attempt)
        return Seated(change.save(joining.use_pass(change.table, secret, token, outside())), token)


def new_ticket(name: object) -> tuple[Ticket, str]:
    """A ticket, and the token that its phone will hold the seat with."""
    token = new_secret()
    tickets.add_ticket(ticket := Ticket(new_secret(), read_name(name), hashed(token)))
    return ticket, token


def ticket_held_by(token: str) -> Ticket | Table | None:
    """The ticket while it waits, and then the table that it was scanned into."""
    if ticket := tickets.ticket_of_phone(token):
        return ticket
    code = code_of_phone(token)
    return read_table(code) if code else None


def look_at_ticket(ticket_code: str) -> Ticket:
    if not (ticket := tickets.ticket_with_code(ticket_code)):
        raise NoSuchLink(_DEAD_TICKET)
    return ticket


def seat_ticket(
    code: str, token: str | None, ticket_code: str, role: object = None, *, move: bool = False
) -> Table:
    with changing(code) as change:
        require_host(sender := change.table.sender(token))  # before any word about the ticket
        if not tickets.use_up(ticket := look_at_ticket(ticket_code)):
            raise NoSuchLink(_DEAD_TICKET)
        seated = joining.seat_ticket(change.table, sender, ticket, role, outside(), move=move)
        return change.save(seated)


def _own_or_new(table: Table, token: str | None, way_in: str, attempt: str) -> str:
    if token and table.phone(token):
        return token
    return hashed(f"{way_in} {attempt}") if len(attempt) >= _SHORTEST_ATTEMPT else new_secret()
