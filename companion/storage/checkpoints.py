"""Storing the states that a long match is replayed from. They are a cache, never a format."""

import hashlib
import io
import pickle
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec
from sqlalchemy import delete, insert, select

from companion.engine.words import Sentence
from companion.match.timeline import CHECKPOINTS_HELD, Checkpoint, Timeline
from companion.settings import PACKAGE
from companion.storage.models import CheckpointRow, db

_RULES = ("engine", "games", "match")


def to_replay_from(match_id: int) -> Checkpoint | None:
    """The latest that leaves enough entries after it to show and to undo."""
    ours = select(CheckpointRow.content).filter_by(match_id=match_id, made_by=_this_code())
    wanted = ours.order_by(CheckpointRow.entry.desc()).offset(CHECKPOINTS_HELD - 1).limit(1)
    with suppress(pickle.UnpicklingError, EOFError):  # there is none, or it cannot be trusted
        found: Checkpoint = _StatesOnly(io.BytesIO(db.session.scalar(wanted) or b"")).load()
        return found
    return None


def save(match_id: int, timeline: Timeline, *, keep: bool = True) -> None:
    """Replace those that are stored from where a timeline begins, or without `keep`, drop all."""
    after = timeline.begins_after if keep else 0
    later = (CheckpointRow.match_id == match_id, CheckpointRow.entry > after)
    db.session.execute(delete(CheckpointRow).where(*later))
    for each in timeline.checkpoints if keep else ():
        if each.entry > after:
            row = {"entry": each.entry, "made_by": _this_code(), "content": _pickled(each)}
            db.session.execute(insert(CheckpointRow).values(match_id=match_id, **row))


@cache
def _this_code() -> str:
    files = (file for part in _RULES for file in (PACKAGE / part).rglob("*.py*"))
    sources = (file.read_bytes() for file in sorted(files) if file.parent.name != "__pycache__")
    return hashlib.sha256(b"".join(sources)).hexdigest()[:16]


def _pickled(checkpoint: Checkpoint) -> bytes:
    _StructsByField(file := io.BytesIO()).dump(checkpoint)
    return file.getvalue()


class _StructsByField(pickle.Pickler):
    """Left to itself, a struct would name a function that is private to msgspec."""

    def reducer_override(self, obj: object) -> Any:
        if isinstance(obj, msgspec.Struct):
            return _struct, (type(obj), msgspec.structs.asdict(obj))
        return NotImplemented


def _struct(kind: type[msgspec.Struct], fields: dict[str, object]) -> msgspec.Struct:
    return kind(**fields)


class _StatesOnly(pickle.Unpickler):
    """A database may have come from anywhere, so a checkpoint can name only plain data."""

    def find_class(self, module: str, name: str) -> object:
        if (module, name) == (__name__, _struct.__name__):
            return _struct
        if module.startswith(tuple(f"companion.{part}." for part in _RULES)):
            found = super().find_class(module, name)
            if isinstance(found, type) and issubclass(found, msgspec.Struct | tuple | Sentence):
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is no part of a state.")
