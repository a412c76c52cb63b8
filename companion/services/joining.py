"""The ways to a seat: the table's code, a pass from the host, or a ticket that the host scans."""

from typing import NamedTuple

from sqlalchemy import delete, select, update

from companion import clock
from companion.engine.names import read_name
from companion.engine.refusals import Conflict, Forbidden, NotFound
from companion.engine.text import quoted
from companion.engine.words import who
from companion.services.limits import PASS_SECONDS, TICKET_SECONDS
from companion.services.phones import seat_phone, void_passes
from companion.services.reading import read_table
from companion.services.roles import deal_in, is_dealing
from companion.services.seats import add_people, clear_leftover
from companion.services.secrecy import holds_secret, require_vouch
from companion.services.snapshot import Table
from companion.services.tokens import hashed, new_secret
from companion.services.writing import Change, changing, transaction
from companion.storage.models import PassRow, PhoneRow, TableRow, TicketRow, db

_DEAD_PASS = "This pass has been used, or is too old. Ask the host for a new one."
_SHORTEST_ATTEMPT = 21


class Seated(NamedTuple):
    table: Table
    token: str
    player: int


class Pass(NamedTuple):
    code: str
    player: int
    taken_by: str | None


class Ticket(NamedTuple):
    code: str  # shown as a QR code; it gives no access to the seat
    name: str


class NoSuchLink(NotFound):
    pass


def join(code: str, token: str | None, typed_name: object, attempt: str = "") -> Seated:
    """`attempt` is a secret that a new phone repeats, so that it is known if the reply was lost."""
    with changing(code) as change:
        table, name = change.table, read_name(typed_name)
        new_token = _repeatable_token(table.code, attempt)
        if not token and table.phone(new_token):
            token = new_token
        phone, known = table.require_phone(token) if token else None, table.called(name)
        is_listed = known and not known.removed
        if table.setup.closed and not (phone and (phone.host or is_listed)):
            raise Forbidden("This table is closed to newcomers. Ask the host to open it.")
        if known and not (phone and phone.player == known.id):
            if known.id in table.with_phones:
                raise Conflict(
                    f"{quoted(known.name)} is already here on another phone. "
                    "Add an initial, or if that is you, ask the host for a pass."
                )
            if holds_secret(table, known.id):
                raise Conflict(f"{who(known.id)} is playing Mafia. Ask the host for a pass.")
        token, player = token or new_token, _find_or_add(change, name)
        if not is_listed:
            change.set_up(walk_ins=(*change.table.setup.walk_ins, player))
        _move_phone(change, token, player)
    return Seated(change.table, token, player)


def give_pass(code: str, token: str | None, player: int) -> str:
    with changing(code) as change:
        change.table.require_host(token)
        require_vouch(change.table, player)
        return new_pass(change.table, player)


def new_pass(table: Table, player: int) -> str:
    secret = new_secret()
    void_passes(table, PassRow.player == table.person(player).id)
    expiry = clock.now() + PASS_SECONDS
    db.session.add(
        PassRow(secret_hash=hashed(secret), table_id=table.id, player=player, expires_at=expiry)
    )
    return secret


def look_at_pass(secret: str) -> Pass:
    """Looking does not use the pass up."""
    row = db.session.execute(
        select(TableRow.code, PassRow.player, PassRow.taken_by)
        .join(PassRow)
        .where(PassRow.secret_hash == hashed(secret), PassRow.expires_at > clock.now())
    ).first()
    if not row:
        raise NoSuchLink(_DEAD_PASS)
    return Pass(*row)


def use_pass(secret: str, token: str | None, attempt: str = "") -> Seated:
    """The phone that took a pass may take it again, since it may never have heard that it did."""
    with changing(look_at_pass(secret).code) as change:
        _, player, taken_by = look_at_pass(secret)  # again, now that nobody else can be using it
        if not token or not change.table.phone(token):
            token = _repeatable_token(secret, attempt)
        if taken_by:
            phone = change.table.phone(token)
            if taken_by != hashed(token) or not phone or phone.player != player:
                raise NoSuchLink(_DEAD_PASS)
        else:
            taking = update(PassRow).filter_by(secret_hash=hashed(secret))
            db.session.execute(
                taking.values(taken_by=hashed(token), expires_at=clock.now() + PASS_SECONDS)
            )
            _move_phone(change, token, player)
    return Seated(change.table, token, player)


def new_ticket(typed_name: object) -> tuple[Ticket, str]:
    """A ticket, and the token that its phone will hold the seat with."""
    ticket, token = Ticket(new_secret(), read_name(typed_name)), new_secret()
    with transaction():
        db.session.execute(delete(TicketRow).where(TicketRow.expires_at < clock.now()))
        expiry = clock.now() + TICKET_SECONDS
        db.session.add(TicketRow(**ticket._asdict(), token_hash=hashed(token), expires_at=expiry))
    return ticket, token


def ticket_held_by(token: str) -> Ticket | Table | None:
    """The ticket while it waits, and then the table that it was scanned into."""
    if row := db.session.scalar(select(TicketRow).where(TicketRow.token_hash == hashed(token))):
        return Ticket(row.code, row.name) if row.expires_at > clock.now() else None
    seated_at = select(TableRow.code).join(PhoneRow).where(PhoneRow.token_hash == hashed(token))
    code = db.session.scalar(seated_at)
    return read_table(code) if code else None


def look_at_ticket(ticket_code: str) -> TicketRow:
    unused = select(TicketRow).where(
        TicketRow.code == ticket_code, TicketRow.expires_at > clock.now()
    )
    # PostgreSQL refuses a NUL in a query, and no ticket has one.
    if not ticket_code.isprintable() or not (row := db.session.scalar(unused)):
        raise NoSuchLink("This code has been used, or is too old. Ask them to show a new one.")
    return row


def admit(
    code: str, token: str | None, ticket_code: str, role: object = None, *, move: bool = False
) -> Table:
    """Seat a ticket's phone, and if roles are being handed out, give it one."""
    with changing(code) as change:
        host, ticket = change.table.require_host(token), look_at_ticket(ticket_code)
        player = _find_or_add(change, ticket.name)
        if player == host.player or (player in change.table.with_phones and not move):
            raise Conflict(f"{who(player)} is already here on another phone. Add an initial.")
        require_vouch(change.table, player)
        seat_phone(change, ticket.token_hash, player)
        db.session.delete(ticket)
        if role or is_dealing(change.table):
            deal_in(change, host, player, role)
    return change.table


def _repeatable_token(way_in: str, attempt: str) -> str:
    return hashed(f"{way_in} {attempt}") if len(attempt) >= _SHORTEST_ATTEMPT else new_secret()


def _move_phone(change: Change, token: str, player: int) -> None:
    earlier = change.table.phone(token)
    seat_phone(change, hashed(token), player)
    if earlier and earlier.player != player:
        clear_leftover(change, earlier.player)


def _find_or_add(change: Change, name: str) -> int:
    known = change.table.called(name)
    if not known or known.removed:
        add_people(change, [name])
        return _find_or_add(change, name)
    return known.id
