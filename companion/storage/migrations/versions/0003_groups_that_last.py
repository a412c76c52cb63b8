"""People can be away, coloured or merged, and a table knows what it has played, and who when."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_TABLES = sa.table("tables", sa.column("id"), sa.column("setup", sa.JSON))
_MATCHES = sa.table(
    "matches",
    *map(sa.column, ("table_id", "number", "game")),
    sa.column("seats", sa.JSON),
    sa.column("result", sa.JSON),
)


def upgrade() -> None:
    for name in ("away", "merged"):
        flag = sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
        op.add_column("players", flag)
    op.add_column("players", sa.Column("colour", sa.String))
    op.add_column("matches", sa.Column("dated_at", sa.BigInteger))
    connection = op.get_bind()
    for table_id, setup in connection.execute(sa.select(_TABLES)).all():
        this_table = _TABLES.update().where(_TABLES.c.id == table_id)
        connection.execute(this_table.values(setup=setup | _memories(connection, table_id)))


def _memories(connection: sa.Connection, table_id: int) -> dict[str, Any]:
    known: set[str] = set()
    last_played: dict[str, int] = {}
    matches = sa.select(_MATCHES).where(_MATCHES.c.table_id == table_id).order_by("number")
    for _, number, game, seats, result in connection.execute(matches):
        known |= {game} if result else set()
        last_played |= {str(player): number for player in (result["players"] if result else seats)}
    return {"known_games": sorted(known), "last_played": last_played}
