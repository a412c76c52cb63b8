"""A name for each match that stays with it from one copy of a table to another."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("matches", sa.Column("uid", sa.String, nullable=False, server_default=""))
    # Copies that have parted already must each arrive at the same name.
    op.execute(
        "UPDATE matches SET uid = (SELECT code FROM tables WHERE tables.id = matches.table_id)"
        " || ' ' || CAST(number AS TEXT) || ' ' || CAST(started_at AS TEXT) || ' ' || game"
    )
