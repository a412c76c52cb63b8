"""The schema. Times are seconds since 1970, and secrets are stored only as hashes."""

from typing import Annotated, Any

from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import JSON, BigInteger, ForeignKey, MetaData, UniqueConstraint, false
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

# SQLite can only alter a constraint that has a name.
_NAMES = {
    "pk": "pk_%(table_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "ix": "ix_%(table_name)s_%(column_0_name)s",
}
# Caches go by id, so SQLite must not hand a deleted row's id to a new one.
_IDS_NEVER_REUSED = {"sqlite_autoincrement": True}


Json = Annotated[dict[str, Any], mapped_column(JSON(none_as_null=True))]


class Model(DeclarativeBase):
    metadata = MetaData(naming_convention=_NAMES)


db = SQLAlchemy(model_class=Model)


def _table_id(**options: Any) -> Mapped[int]:
    return mapped_column(ForeignKey("tables.id", ondelete="CASCADE"), **options)


class TableRow(Model):
    __tablename__ = "tables"
    __table_args__ = _IDS_NEVER_REUSED

    id: Mapped[int] = mapped_column(primary_key=True)
    code: Mapped[str] = mapped_column(unique=True)
    version: Mapped[int] = mapped_column(default=0)
    touched_at: Mapped[int] = mapped_column(BigInteger)
    matches_started: Mapped[int] = mapped_column(default=0)
    setup: Mapped[Json]


class PlayerRow(Model):
    __tablename__ = "players"

    table_id: Mapped[int] = _table_id(primary_key=True)
    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)  # within the table
    name: Mapped[str]
    seat: Mapped[int]
    removed: Mapped[bool] = mapped_column(default=False)  # the history still needs the name
    away: Mapped[bool] = mapped_column(server_default=false())
    colour: Mapped[str | None]
    merged: Mapped[bool] = mapped_column(server_default=false())


class PhoneRow(Model):
    __tablename__ = "phones"

    token_hash: Mapped[str] = mapped_column(primary_key=True)
    table_id: Mapped[int] = _table_id(index=True)
    player: Mapped[int | None]
    host: Mapped[bool] = mapped_column(default=False)


class MatchRow(Model):
    __tablename__ = "matches"
    __table_args__ = (UniqueConstraint("table_id", "number"), _IDS_NEVER_REUSED)

    id: Mapped[int] = mapped_column(primary_key=True)
    table_id: Mapped[int] = _table_id()
    number: Mapped[int]
    game: Mapped[str]
    rules_version: Mapped[int]
    options: Mapped[Json]
    seats: Mapped[list[int]] = mapped_column(JSON)
    first: Mapped[int]
    started_at: Mapped[int] = mapped_column(BigInteger)
    finished_at: Mapped[int | None] = mapped_column(BigInteger)
    dated_at: Mapped[int | None] = mapped_column(BigInteger)  # its date, whatever is corrected
    result: Mapped[Json | None]
    result_format: Mapped[int | None] = mapped_column(index=True)


class EntryRow(Model):
    __tablename__ = "entries"
    __table_args__ = (UniqueConstraint("tap"),)

    match_id: Mapped[int] = mapped_column(
        ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    action: Mapped[Json]
    entered_by: Mapped[int | None]  # a player; null for a host without a seat
    entered_at: Mapped[int] = mapped_column(BigInteger)
    tap: Mapped[str | None]  # a `tap_key`, so that a retry counts once


def tap_key(table_id: int, tap: str) -> str:
    return f"{table_id} {tap}"


class PassRow(Model):
    __tablename__ = "passes"

    secret_hash: Mapped[str] = mapped_column(primary_key=True)
    table_id: Mapped[int] = _table_id(index=True)
    player: Mapped[int]
    expires_at: Mapped[int] = mapped_column(BigInteger)
    taken_by: Mapped[str | None]


class TicketRow(Model):
    __tablename__ = "tickets"

    code: Mapped[str] = mapped_column(primary_key=True)
    token_hash: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str]
    expires_at: Mapped[int] = mapped_column(BigInteger)


class OwnerKeyRow(Model):
    __tablename__ = "owner_keys"

    key_hash: Mapped[str] = mapped_column(primary_key=True)
    expires_at: Mapped[int] = mapped_column(BigInteger)
