"""A table remembers the games that it has played, so that it is taught only the others."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_TABLES = sa.table("tables", sa.column("id"), sa.column("setup", sa.JSON))
_MATCHES = sa.table("matches", sa.column("table_id"), sa.column("game"), sa.column("finished_at"))


def upgrade() -> None:
    connection = op.get_bind()
    finished = sa.select(_MATCHES.c.game).where(_MATCHES.c.finished_at.is_not(None)).distinct()
    for table_id, setup in connection.execute(sa.select(_TABLES)).all():
        known = sorted(connection.scalars(finished.where(_MATCHES.c.table_id == table_id)))
        this_table = _TABLES.update().where(_TABLES.c.id == table_id)
        connection.execute(this_table.values(setup=setup | {"known_games": known}))
