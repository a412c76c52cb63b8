"""The list of a server's tables, for its owner."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import func, select

from companion.storage.loading import restorable_since
from companion.storage.models import MatchRow, PlayerRow, TableRow, db

_TABLES_LISTED = 200


class Listed(NamedTuple):
    code: str
    name: str
    last_used: datetime
    names: dict[int, str]
    is_deleted: bool


def last_change() -> int | None:
    return db.session.scalar(select(func.max(TableRow.touched_at)))


def has_finished_since(time: int) -> bool:
    """Whether a table that has a finished match has changed since then."""
    changed = select(MatchRow.id).join(TableRow).where(TableRow.touched_at > time)
    return bool(db.session.scalar(changed.where(MatchRow.finished_at.is_not(None)).limit(1)))


def recent_tables(containing: str = "", *, deleted_too: bool = False) -> list[Listed]:
    """Those whose code has this in it, the most recently used first."""
    is_there = TableRow.deleted_at.is_(None)
    wanted = select(TableRow).where(
        TableRow.code.contains(containing, autoescape=True),
        is_there | (TableRow.deleted_at > restorable_since()) if deleted_too else is_there,
    )
    recent = wanted.order_by(TableRow.touched_at.desc(), TableRow.id.desc())
    tables = {
        row.id: Listed(
            row.code,
            row.preferences.get("name", ""),
            datetime.fromtimestamp(row.touched_at),
            names={},
            is_deleted=bool(row.deleted_at),
        )
        for row in db.session.scalars(recent.limit(_TABLES_LISTED))
    }
    here = select(PlayerRow).where(
        PlayerRow.table_id.in_(tables), ~PlayerRow.removed, PlayerRow.merged_into.is_(None)
    )
    for person in db.session.scalars(here.order_by(PlayerRow.seat)):
        tables[person.table_id].names[person.id] = person.name
    return list(tables.values())
