"""Results say which format they are in, and a pass remembers the phone that took it."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("matches", sa.Column("result_format", sa.Integer))
    op.execute("UPDATE matches SET result_format = 1 WHERE result IS NOT NULL")
    op.create_index("ix_matches_result_format", "matches", ["result_format"])
    op.add_column("passes", sa.Column("taken_by", sa.String))
