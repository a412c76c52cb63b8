"""The list of a server's tables, for its owner."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select

from companion.storage.models import PlayerRow, TableRow, db

_TABLES_LISTED = 200


class Listed(NamedTuple):
    code: str
    name: str
    last_used: datetime
    names: dict[int, str]


def recent_tables(containing: str) -> list[Listed]:
    """Those whose code has this in it, the most recently used first."""
    wanted = TableRow.code.contains(containing, autoescape=True)
    recent = select(TableRow).where(wanted).order_by(TableRow.touched_at.desc(), TableRow.id.desc())
    tables = {
        row.id: Listed(
            row.code, row.preferences.get("name", ""), datetime.fromtimestamp(row.touched_at), {}
        )
        for row in db.session.scalars(recent.limit(_TABLES_LISTED))
    }
    here = select(PlayerRow).where(
        PlayerRow.table_id.in_(tables), ~PlayerRow.removed, PlayerRow.merged_into.is_(None)
    )
    for person in db.session.scalars(here.order_by(PlayerRow.seat)):
        tables[person.table_id].names[person.id] = person.name
    return list(tables.values())
