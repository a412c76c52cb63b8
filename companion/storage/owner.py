"""The owner's keys, and the list of tables that they open."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, select

from companion import clock
from companion.storage.models import OwnerKeyRow, PlayerRow, TableRow, db
from companion.storage.writing import transaction
from companion.table.codes import hashed
from companion.table.limits import OWNER_LINK_SECONDS

_TABLES_LISTED = 200


class Listed(NamedTuple):
    code: str
    name: str
    last_used: datetime
    names: dict[int, str]


def add_key(key: str) -> None:
    with transaction():
        db.session.execute(delete(OwnerKeyRow).where(OwnerKeyRow.expires_at < clock.now()))
        expiry = clock.now() + OWNER_LINK_SECONDS
        db.session.add(OwnerKeyRow(key_hash=hashed(key), expires_at=expiry))


def keep_only_key(key: str) -> None:
    with transaction():
        db.session.execute(delete(OwnerKeyRow).where(OwnerKeyRow.key_hash != hashed(key)))


def is_valid(key: str) -> bool:
    row = db.session.get(OwnerKeyRow, hashed(key))
    return bool(row and row.expires_at >= clock.now())


def recent_tables(containing: str) -> list[Listed]:
    """The most recently used first."""
    wanted = TableRow.code.contains(containing, autoescape=True)
    recent = select(TableRow).where(wanted).order_by(TableRow.touched_at.desc(), TableRow.id.desc())
    tables = {
        row.id: Listed(
            row.code, row.setup.get("name", ""), datetime.fromtimestamp(row.touched_at), {}
        )
        for row in db.session.scalars(recent.limit(_TABLES_LISTED))
    }
    here = select(PlayerRow).where(PlayerRow.table_id.in_(tables), ~PlayerRow.removed)
    for person in db.session.scalars(here.order_by(PlayerRow.seat)):
        tables[person.table_id].names[person.id] = person.name
    return list(tables.values())
