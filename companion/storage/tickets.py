"""Tickets, which belong to no table until a host scans them."""

from sqlalchemy import ColumnElement, delete, select

from companion import clock
from companion.storage.models import TicketRow, db
from companion.storage.writing import transaction
from companion.table.codes import hashed
from companion.table.joining import Ticket
from companion.table.limits import TICKET_SECONDS


def add_ticket(ticket: Ticket) -> None:
    with transaction():
        db.session.execute(delete(TicketRow).where(TicketRow.expires_at < clock.now()))
        db.session.add(TicketRow(**ticket._asdict(), expires_at=clock.now() + TICKET_SECONDS))


def ticket_with_code(code: str) -> Ticket | None:
    # PostgreSQL refuses a NUL in a query, and no ticket has one.
    return _waiting(TicketRow.code == code) if code.isprintable() else None


def ticket_of_phone(token: str) -> Ticket | None:
    return _waiting(TicketRow.token_hash == hashed(token))


def use_up(ticket: Ticket) -> bool:
    """Delete it, within the change that seats it. False if another table's has done so first."""
    used = delete(TicketRow).filter_by(code=ticket.code).returning(TicketRow.code)
    return bool(db.session.scalar(used))


def _waiting(condition: ColumnElement[bool]) -> Ticket | None:
    row = db.session.scalar(select(TicketRow).where(condition, TicketRow.expires_at > clock.now()))
    return Ticket(row.code, row.name, row.token_hash) if row else None
