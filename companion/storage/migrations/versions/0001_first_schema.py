"""Tables, their people and phones, and matches with their logs."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _table_id(*, primary_key: bool = False) -> sa.Column[int]:
    owner = sa.ForeignKey("tables.id", ondelete="CASCADE")
    return sa.Column("table_id", sa.Integer, owner, nullable=False, primary_key=primary_key)


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("code", sa.String, nullable=False, unique=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("touched_at", sa.BigInteger, nullable=False),
        sa.Column("matches_started", sa.Integer, nullable=False),
        sa.Column("setup", sa.JSON, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "players",
        _table_id(primary_key=True),
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("removed", sa.Boolean, nullable=False),
    )
    op.create_table(
        "phones",
        sa.Column("token_hash", sa.String, primary_key=True),
        _table_id(),
        sa.Column("player", sa.Integer),
        sa.Column("host", sa.Boolean, nullable=False),
    )
    op.create_index("ix_phones_table_id", "phones", ["table_id"])
    op.create_table(
        "matches",
        sa.Column("id", sa.Integer, primary_key=True),
        _table_id(),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("rules_version", sa.Integer, nullable=False),
        sa.Column("options", sa.JSON, nullable=False),
        sa.Column("seats", sa.JSON, nullable=False),
        sa.Column("first", sa.Integer, nullable=False),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("finished_at", sa.BigInteger),
        sa.Column("result", sa.JSON),
        sa.UniqueConstraint("table_id", "number"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "entries",
        sa.Column(
            "match_id",
            sa.Integer,
            sa.ForeignKey("matches.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("action", sa.JSON, nullable=False),
        sa.Column("entered_by", sa.Integer),
        sa.Column("entered_at", sa.BigInteger, nullable=False),
        sa.Column("tap", sa.String, unique=True),
    )
    op.create_table(
        "passes",
        sa.Column("secret_hash", sa.String, primary_key=True),
        _table_id(),
        sa.Column("player", sa.Integer, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )
    op.create_index("ix_passes_table_id", "passes", ["table_id"])
    op.create_table(
        "tickets",
        sa.Column("code", sa.String, primary_key=True),
        sa.Column("token_hash", sa.String, nullable=False, unique=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "owner_keys",
        sa.Column("key_hash", sa.String, primary_key=True),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )
