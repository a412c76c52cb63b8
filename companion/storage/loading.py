"""Loading tables and matches. One query tells whether the cached snapshot is still the truth."""

from contextlib import suppress
from functools import cache
from typing import Any

import msgspec
from sqlalchemy import Executable, bindparam, select

from companion.engine.game import Viewer
from companion.engine.refusals import NotFound
from companion.games import find_game
from companion.match.model import Match
from companion.match.results import Result
from companion.match.swapping import Aliases, Swap, swap_for, swapped, swapped_action
from companion.match.timeline import NeedsWholeLog, Timeline
from companion.storage import checkpoints
from companion.storage.cache import snapshots
from companion.storage.database import require_file_in_place
from companion.storage.models import (
    EntryRow,
    GrantRow,
    MatchRow,
    Model,
    PhoneRow,
    PlayerRow,
    TableRow,
    db,
    tap_key,
)
from companion.table.codes import NoSuchTable, hashed, read_code
from companion.table.grants import Grant
from companion.table.model import Person, Table
from companion.table.parts import Agenda, Lobby, Memory, Notice, Preferences

PARTS = {
    "preferences": Preferences,
    "lobby": Lobby,
    "agenda": Agenda,
    "memory": Memory,
    "notice": Notice,
}

_VERSION = select(TableRow.id, TableRow.version).where(TableRow.code == bindparam("code"))
_FIND_TAP = select(EntryRow.match_id, EntryRow.number).where(EntryRow.tap == bindparam("tap"))
_ENTRIES = (
    select(EntryRow.action)
    .where(EntryRow.match_id == bindparam("match"), EntryRow.number > bindparam("read"))
    .order_by(EntryRow.number)
)


def read_table(typed_code: str) -> Table:
    """A table as it stands, with its current match."""
    code = read_code(typed_code)
    table = snapshots().get(code)
    # The queries of a load share no transaction, so it counts only if no write came between.
    while stored := db.session.connection().execute(_VERSION, {"code": code}).first():
        if table and (table.id, table.version) == tuple(stored):
            snapshots().keep(table)
            return table
        table = load_table(stored.id, table)
    raise NoSuchTable(code)


def load_table(table_id: int, earlier: Table | None) -> Table | None:
    """Read a table afresh, replaying only the entries that `earlier` lacks."""
    if not (row := _rows(TableRow, id=table_id).first()):
        return None
    parts: Any = {
        name: msgspec.convert(getattr(row, name), part, str_keys=True)
        for name, part in PARTS.items()
    }
    table = Table(row.id, row.code, row.version, row.touched_at, **parts)
    table = table.with_people(
        *(_filled(Person, each) for each in _rows(PlayerRow, table_id=table_id))
    )
    aliases = table.aliases
    table = table.but(
        phones={
            each.token_hash: Viewer(aliases.get(each.player, each.player), each.host)
            for each in _rows(PhoneRow, table_id=table_id)
        },
        grants={each.key: _filled(Grant, each) for each in _rows(GrantRow, table_id=table_id)},
    )
    match = load_match(
        table_id, table.agenda.current, aliases, earlier.current if earlier else None
    )
    return table.with_match(match) if match else table


def find_match(table: Table, number: int, *, whole: bool = False) -> Match:
    """One of a table's matches. Only if it is `whole` can all of its log be read."""
    match = table.matches.get(number)
    if not match or (whole and match.timeline.begins_after):
        match = load_match(table.id, number, table.aliases, whole=whole)
    if not match:
        raise NotFound("This table has no match {number}.", number=number)
    return match


def load_match(
    table_id: int,
    number: int,
    aliases: Aliases,
    earlier: Match | None = None,
    *,
    whole: bool = False,
) -> Match | None:
    """Replay a match from where `earlier` had got to, or else from a checkpoint or the start."""
    if not (row := _rows(MatchRow, table_id=table_id, number=number).first()):
        return None
    game, timeline = find_game(row.game), None
    options = msgspec.convert(row.options, game.rules)

    def from_the_start(swap: Swap) -> Timeline:
        seats, first = tuple(swapped(row.seats, swap)), swapped(row.first, swap)
        return _replayed(Timeline.begin(game, options, seats, first), row.id, swap)

    if earlier and earlier.id == row.id and not earlier.swap:
        with suppress(NeedsWholeLog):
            timeline = _replayed(earlier.timeline, row.id, {})
    if not timeline or not timeline.is_trim:
        checkpoint = None if whole else checkpoints.to_replay_from(row.id)
        with suppress(NeedsWholeLog):  # another process is correcting it just now
            timeline = checkpoint and _replayed(Timeline.resume(game, checkpoint), row.id, {})
    timeline = timeline or from_the_start({})
    if swap := swap_for(aliases, timeline.state.seats, timeline.state.left):
        timeline = from_the_start(swap)
    result = msgspec.convert(row.result, Result, str_keys=True) if row.result else None
    return Match(
        id=row.id,
        number=row.number,
        retake=row.retake,
        options=options,
        seats=tuple(swapped(row.seats, swap)),
        first=swapped(row.first, swap),
        started_at=row.started_at,
        timeline=timeline,
        result=result and result.swapped(swap),
        finished_at=row.finished_at,
        swap=swap,
    )


def _replayed(timeline: Timeline, match_id: int, swap: Swap) -> Timeline:
    unread = {"match": match_id, "read": timeline.length}
    entries = db.session.connection().scalars(_ENTRIES, unread).all()
    if swap:
        entries = [swapped_action(timeline.game, entry, swap) for entry in entries]
    return timeline.replay(entries)


def place_of_tap(table: Table, tap: str) -> tuple[int, int] | None:
    """The match's id and the entry's number, if the table has accepted this tap before."""
    row = db.session.connection().execute(_FIND_TAP, {"tap": tap_key(table.id, tap)}).first()
    return (row.match_id, row.number) if row else None


def code_of_phone(token: str) -> str | None:
    holders = select(TableRow.code).join(PhoneRow)
    return db.session.scalar(holders.where(PhoneRow.token_hash == hashed(token)))


def phones_by_use(table: Table) -> list[str]:
    """A table's phones, the one that last changed it or sat down first."""
    ours = select(PhoneRow.token_hash).filter_by(table_id=table.id)
    in_order = db.session.scalars(ours.order_by(PhoneRow.used_in.desc(), PhoneRow.player.desc()))
    return [key for key in in_order if key in table.phones]


def is_any_match_in_play(since: int) -> bool:
    """Whether one is, at a table that has changed since then."""
    recent = select(TableRow.id).where(TableRow.touched_at >= since)
    unfinished = select(MatchRow.id).where(
        MatchRow.table_id.in_(recent), MatchRow.finished_at.is_(None)
    )
    return bool(db.session.scalar(unfinished.limit(1)))


def check_database() -> None:
    require_file_in_place()
    db.session.execute(select(TableRow.id).limit(1))


def _filled(kind: Any, row: Any) -> Any:
    return kind(*(getattr(row, name) for name in kind._fields))


def _rows(model: type[Model], **wanted: int) -> Any:
    """Plain rows, which unlike the session's objects are never out of date."""
    return db.session.connection().execute(_selecting(model, *wanted), wanted)


@cache  # building a query takes longer than running it
def _selecting(model: type[Model], *columns: str) -> Executable:
    return select(model.__table__).filter_by(**{name: bindparam(name) for name in columns})
