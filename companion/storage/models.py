"""The schema. Times are seconds since 1970, and secrets are stored only as hashes."""

from typing import Annotated, Any

from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import JSON, BigInteger, ForeignKey, Index, MetaData, UniqueConstraint, false
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from companion.chance import new_secret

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
Part = Annotated[dict[str, Any], mapped_column(JSON, server_default="{}")]


class Model(DeclarativeBase):
    metadata = MetaData(naming_convention=_NAMES)


db = SQLAlchemy(model_class=Model)


def _table_id(**options: Any) -> Mapped[Any]:
    return mapped_column(ForeignKey("tables.id", ondelete="CASCADE"), **options)


class TableRow(Model):
    __tablename__ = "tables"
    __table_args__ = _IDS_NEVER_REUSED

    id: Mapped[int] = mapped_column(primary_key=True)
    code: Mapped[str] = mapped_column(unique=True)
    version: Mapped[int] = mapped_column(default=0)
    touched_at: Mapped[int] = mapped_column(BigInteger)
    preferences: Mapped[Part]
    agenda: Mapped[Part]
    memory: Mapped[Part]
    screens: Mapped[Part]
    book: Mapped[Part]
    deleted_at: Mapped[int | None] = mapped_column(BigInteger)


class PlayerRow(Model):
    __tablename__ = "players"

    table_id: Mapped[int] = _table_id(primary_key=True)
    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)  # within the table
    name: Mapped[str]
    seat: Mapped[int]
    removed: Mapped[bool] = mapped_column(default=False)  # the history still needs the name
    away: Mapped[bool] = mapped_column(server_default=false())
    colour: Mapped[str | None]
    merged_into: Mapped[int | None]  # 0 if its matches were rewritten, which cannot be undone


class PhoneRow(Model):
    __tablename__ = "phones"

    token_hash: Mapped[str] = mapped_column(primary_key=True)
    table_id: Mapped[int] = _table_id(index=True)
    player: Mapped[int | None]
    host: Mapped[bool] = mapped_column(default=False)
    used_in: Mapped[int] = mapped_column(server_default="0")  # the last version that it made


class MatchRow(Model):
    __tablename__ = "matches"
    __table_args__ = (
        UniqueConstraint("table_id", "number"),
        Index("ix_matches_by_date", "table_id", "finished_at", "number"),
        _IDS_NEVER_REUSED,
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    table_id: Mapped[int] = _table_id()
    number: Mapped[int]
    # The same in every copy, whatever its number there. Two versions of one match share it.
    uid: Mapped[str] = mapped_column(default=new_secret, server_default="")
    retake: Mapped[int] = mapped_column(server_default="0")
    game: Mapped[str]
    rules_version: Mapped[int]
    options: Mapped[Json]
    seats: Mapped[list[int]] = mapped_column(JSON)
    first: Mapped[int]
    started_at: Mapped[int] = mapped_column(BigInteger)
    finished_at: Mapped[int | None] = mapped_column(BigInteger)
    dated_at: Mapped[int | None] = mapped_column(BigInteger)  # its date, whatever is corrected
    result: Mapped[Json | None]
    part_of: Mapped[int] = mapped_column(server_default="0")  # the number of its drive
    drive: Mapped[Json | None]  # of the row that stands for a whole drive, and has no entries
    deleted_at: Mapped[int | None] = mapped_column(BigInteger)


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


class CheckpointRow(Model):
    """A cache. Any row may be deleted, and one that other code made is passed over."""

    __tablename__ = "checkpoints"

    match_id: Mapped[int] = mapped_column(
        ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True
    )
    entry: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    made_by: Mapped[str]
    content: Mapped[bytes]


class GrantRow(Model):
    __tablename__ = "grants"

    key: Mapped[str] = mapped_column(primary_key=True)
    table_id: Mapped[int | None] = _table_id(index=True)  # a ticket and an owner's have none
    kind: Mapped[str]
    expires_at: Mapped[int] = mapped_column(BigInteger)
    player: Mapped[int | None]
    phone: Mapped[str | None]
    name: Mapped[str | None]
