"""Grants, merges as aliases, checkpoints, a table in parts, and results with no words."""

import re
from typing import Any

import msgspec
import sqlalchemy as sa
from alembic import op

from companion.games import find_game
from companion.match.results import result_of
from companion.match.timeline import Timeline

revision = "0004"
down_revision = "0003"

_PARTS = {
    "preferences": ("name", "closed", "scorekeeper", "hints", "coaching"),
    "lobby": ("next_game", "next_players", "starter", "sitting_out"),
    "agenda": ("current", "previous", "set_aside"),
    "memory": ("house_rules", "own_games", "homemade", "known_games", "last_played", "walk_ins"),
    "notice": (),
}
_NOTICES = {
    "seat moved": "seat-moved",
    "is the host": "new-host",
    "moved hosting": "owner-hosts",
    "made a pass": "owner-gave-pass",
    "letting everyone": "welcome",
    "one person": "merged",
    "back in play": "back-in-play",
}


def upgrade() -> None:
    _change_columns()
    connection, schema = op.get_bind(), sa.MetaData()
    schema.reflect(connection)
    _split_tables(connection, schema.tables["tables"], schema.tables["grants"])
    _convert_results(connection, schema.tables["matches"], schema.tables["entries"])
    for statement in (
        "UPDATE players SET merged_into = 0 WHERE merged",
        "INSERT INTO grants (key, kind, expires_at, table_id, player, phone) "
        "SELECT secret_hash, 'pass', expires_at, table_id, player, taken_by FROM passes",
        "INSERT INTO grants (key, kind, expires_at, phone, name) "
        "SELECT code, 'ticket', expires_at, token_hash, name FROM tickets",
        "INSERT INTO grants (key, kind, expires_at) "
        "SELECT key_hash, 'owner', expires_at FROM owner_keys",
    ):
        op.execute(statement)
    for table in ("passes", "tickets", "owner_keys"):
        op.drop_table(table)
    op.drop_index("ix_matches_result_format", "matches")
    op.drop_column("matches", "result_format")
    op.drop_column("players", "merged")
    op.drop_column("tables", "setup")
    op.drop_column("tables", "matches_started")


def _change_columns() -> None:
    for part in _PARTS:
        op.add_column("tables", sa.Column(part, sa.JSON, nullable=False, server_default="{}"))
    op.add_column("players", sa.Column("merged_into", sa.Integer))
    op.add_column("phones", sa.Column("used_in", sa.Integer, nullable=False, server_default="0"))
    op.add_column("matches", sa.Column("retake", sa.Integer, nullable=False, server_default="0"))
    op.create_table(
        "checkpoints",
        sa.Column(
            "match_id",
            sa.Integer,
            sa.ForeignKey("matches.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("entry", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("made_by", sa.String, nullable=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "grants",
        sa.Column("key", sa.String, primary_key=True),
        sa.Column(
            "table_id", sa.Integer, sa.ForeignKey("tables.id", ondelete="CASCADE"), index=True
        ),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sa.Column("player", sa.Integer),
        sa.Column("phone", sa.String),
        sa.Column("name", sa.String),
    )


def _split_tables(connection: sa.Connection, tables: sa.Table, grants: sa.Table) -> None:
    for row in connection.execute(tables.select()).all():
        setup = {"current": row.matches_started} | {
            k: v for k, v in row.setup.items() if v is not None
        }
        if setup.get("starter") == "random":
            setup["starter"] = "draw"
        parts: dict[str, dict[str, Any]] = {
            part: {name.removeprefix("next_"): setup[name] for name in names if name in setup}
            for part, names in _PARTS.items()
        }
        parts["agenda"]["started"] = row.matches_started
        for words, news in _NOTICES.items():
            if words in (notice := setup.get("notice", "")):
                players = [int(player) for player in re.findall("\x02([0-9]+)", notice)]
                parts["notice"] = {"news": news, "players": players, "step": setup["notice_step"]}
        connection.execute(tables.update().where(tables.c.id == row.id).values(parts))
        waiting = [
            (key, "ask", until, seat) for key, (seat, until) in setup.get("asks", {}).items()
        ]
        if until := setup.get("welcome_until"):
            waiting.append((f"welcome {row.code}", "welcome", until, None))
        for key, kind, until, seat in waiting:
            new = {"key": key, "kind": kind, "expires_at": until, "player": seat}
            connection.execute(grants.insert().values(table_id=row.id, **new))


def _convert_results(connection: sa.Connection, matches: sa.Table, entries: sa.Table) -> None:
    """Scores, winners and dates stay as they were stored, whatever a replay now gives."""
    for row in connection.execute(matches.select().where(matches.c.finished_at.is_not(None))).all():
        result = {
            name: value for name, value in row.result.items() if name not in ("reason", "headline")
        }
        if row.result_format < 2 or not result.get("ending") or row.game == "poker-dice":
            log = sa.select(entries.c.action).where(entries.c.match_id == row.id)
            replayed = _replayed(row, connection.scalars(log.order_by(entries.c.number)).all())
            result = replayed | {name: result[name] for name in ("players", "scores", "winners")}
        result["feats"] = [feat[:3] for feat in result["feats"]]
        connection.execute(matches.update().where(matches.c.id == row.id).values(result=result))


def _replayed(row: sa.Row[Any], log: Any) -> dict[str, Any]:
    game = find_game(row.game)
    options = msgspec.convert(row.options, game.rules)
    timeline = Timeline.begin(game, options, tuple(row.seats), row.first).replay(log)
    if not timeline.state.outcome:  # one of its entries breaks a rule that has been corrected
        timeline = timeline.add(game.load_action({"type": "end"}))
    result: dict[str, Any] = msgspec.to_builtins(result_of(timeline), str_keys=True)
    return result | {"counts": result["counts"] or bool(timeline.broken_at)}
