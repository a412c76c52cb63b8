"""Several matches at once, drives, seasons, and deleting that can be undone."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for part in ("screens", "book"):
        op.add_column("tables", sa.Column(part, sa.JSON, nullable=False, server_default="{}"))
    for table in ("tables", "matches"):
        op.add_column(table, sa.Column("deleted_at", sa.BigInteger))
    op.add_column("matches", sa.Column("part_of", sa.Integer, nullable=False, server_default="0"))
    op.add_column("matches", sa.Column("drive", sa.JSON(none_as_null=True)))
    op.create_index("ix_matches_by_date", "matches", ["table_id", "finished_at", "number"])
    connection, schema = op.get_bind(), sa.MetaData()
    schema.reflect(connection)
    tables, matches = schema.tables["tables"], schema.tables["matches"]
    for row in connection.execute(tables.select()).all():
        dates = sa.select(matches.c.number, matches.c.finished_at).where(
            matches.c.table_id == row.id
        )
        parts = _parts(row, dict(connection.execute(dates).all()))
        connection.execute(tables.update().where(tables.c.id == row.id).values(parts))
    op.drop_column("tables", "lobby")
    op.drop_column("tables", "notice")


def _parts(row: sa.Row[Any], finished_at: dict[int, int | None]) -> dict[str, Any]:
    """The one match is the only one on, and the one lobby is the host's."""
    agenda, lobby, notice = dict(row.agenda), dict(row.lobby), dict(row.notice)
    current, previous = agenda.pop("current", 0), agenda.pop("previous", 0)
    showing = {"number": current, "sitting_out": lobby.pop("sitting_out", [])}
    if finished_at.get(previous) and previous != current:
        showing["replaced"] = [{"number": previous}]
    agenda["on"] = [showing] if current in finished_at else []
    is_open = lobby.get("game") and finished_at.get(current, True)
    screens = {"lobbies": {"0": lobby} if is_open else {}}
    screens["notices"] = {notice.pop("step", ""): notice} if notice.get("news") else {}
    return {"agenda": agenda, "screens": screens}
