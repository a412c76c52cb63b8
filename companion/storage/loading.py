"""Loading tables and matches. One query tells whether the cached snapshot is still the truth."""

from collections.abc import Collection
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec
from sqlalchemy import Connection, Executable, bindparam, func, select

from companion import clock
from companion.engine.game import AnyGame, Viewer
from companion.engine.options import HouseRules
from companion.engine.refusals import NotFound
from companion.games import find_game
from companion.match.model import Match
from companion.match.results import Result
from companion.match.swapping import (
    Aliases,
    Swap,
    swap_for,
    swapped,
    swapped_action,
    swapped_options,
)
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
from companion.table.limits import DAYS_TO_RESTORE
from companion.table.model import Person, Table
from companion.table.parts import Agenda, Book, Drive, Memory, Preferences, Screens

PARTS = {
    "preferences": Preferences,
    "agenda": Agenda,
    "memory": Memory,
    "screens": Screens,
    "book": Book,
}

_VERSION = select(TableRow.id, TableRow.version).where(
    TableRow.code == bindparam("code"), TableRow.deleted_at.is_(None)
)
_LENGTH = select(func.max(EntryRow.number)).where(EntryRow.match_id == MatchRow.id)
_MATCHES = select(MatchRow.__table__, _LENGTH.scalar_subquery().label("length")).where(
    MatchRow.table_id == bindparam("table"), MatchRow.number.in_(bindparam("numbers"))
)
_FIND_TAP = select(EntryRow.match_id, EntryRow.number).where(EntryRow.tap == bindparam("tap"))
_ENTRIES = (
    select(EntryRow.action)
    .where(EntryRow.match_id == bindparam("match"), EntryRow.number > bindparam("read"))
    .order_by(EntryRow.number)
)


def read_table(typed_code: str) -> Table:
    """A table as it stands, with the matches that its screens may show."""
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
    connection = db.session.connection()
    if not (row := _rows(connection, TableRow, id=table_id).first()) or row.deleted_at:
        return None
    table = without_matches(connection, row)
    known = earlier.matches if earlier and earlier.aliases == table.aliases else {}
    return _with_matches(table, table.wanted, known)


def without_matches(connection: Connection, row: Any) -> Table:
    """The table of a row, in this database or in a copy."""
    parts: Any = {
        name: msgspec.convert(getattr(row, name), part, str_keys=True)
        for name, part in PARTS.items()
    }
    people, phones, grants = (
        _rows(connection, model, table_id=row.id).all() for model in (PlayerRow, PhoneRow, GrantRow)
    )
    table = Table(row.id, row.code, row.version, row.touched_at, **parts)
    table = table.with_people(*(_filled(Person, each) for each in people))
    return table.but(
        phones={
            each.token_hash: Viewer(table.aliases.get(each.player, each.player), each.host)
            for each in phones
        },
        grants={each.key: _filled(Grant, each) for each in grants},
    )


def with_match(table: Table, number: int, *, whole: bool = False, deleted: bool = False) -> Table:
    """A table with one more of its matches, or a refusal. Only if `whole` has it all of its log."""
    match = table.matches.get(number)
    if not match or (whole and match.timeline.begins_after):
        table = _with_matches(table, [number], {}, whole=whole)
        match = table.matches.get(number)
    if match and match.part_of and match.part_of not in table.matches:
        table = _with_matches(table, [match.part_of], {})
    deleted_at = match and table.matches[match.part_of or number].deleted_at
    if not match or (deleted_at and not (deleted and deleted_at > restorable_since())):
        raise NotFound("This table has no match {number}.", number=number)
    return table


def find_match(table: Table, number: int, *, whole: bool = False) -> Match:
    return with_match(table, number, whole=whole).matches[number]


def restorable_since() -> int:
    return clock.now() - DAYS_TO_RESTORE * 24 * 60 * 60


def _with_matches(
    table: Table, numbers: Collection[int], earlier: dict[int, Match], *, whole: bool = False
) -> Table:
    matches, drives = dict(table.matches), dict(table.drives)
    wanted = {"table": table.id, "numbers": list(numbers)}
    for row in db.session.connection().execute(_MATCHES, wanted).all() if numbers else ():
        known = earlier.get(row.number)
        matches[row.number] = _match(row, table.aliases, known, whole=whole)
        if row.drive:
            drives[row.number] = msgspec.convert(row.drive, Drive, str_keys=True)
    return table.but(matches=matches, drives=drives)


def _match(row: Any, aliases: Aliases, earlier: Match | None, *, whole: bool) -> Match:
    earlier = earlier if earlier and earlier.id == row.id and earlier.timeline.is_trim else None
    as_stored = (row.length, row.finished_at, row.deleted_at)
    if earlier and as_stored == (earlier.timeline.length, earlier.finished_at, earlier.deleted_at):
        return earlier
    game = find_game(row.game)
    options = msgspec.convert(row.options, game.rules)
    result = msgspec.convert(row.result, Result, str_keys=True) if row.result else None
    if row.drive:
        swap = swap_for(aliases, result.players, result.left) if result else {}
        timeline = Timeline.blank(game, options, result.swapped(swap).players if result else ())
    else:
        timeline, swap = _timeline(row, game, options, aliases, earlier, whole=whole)
    return Match(
        id=row.id,
        number=row.number,
        retake=row.retake,
        part_of=row.part_of,
        began_with=swapped_options(options, swap),
        seats=tuple(swapped(row.seats, swap)),
        first=swapped(row.first, swap),
        started_at=row.started_at,
        timeline=timeline,
        result=result and result.swapped(swap),
        finished_at=row.finished_at,
        deleted_at=row.deleted_at,
        swap=swap,
    )


def _timeline(
    row: Any,
    game: AnyGame,
    options: HouseRules,
    aliases: Aliases,
    earlier: Match | None,
    *,
    whole: bool,
) -> tuple[Timeline, Swap]:
    """Replay a match from where `earlier` had got to, or else from a checkpoint or the start."""

    def from_the_start(swap: Swap) -> Timeline:
        seats, first = tuple(swapped(row.seats, swap)), swapped(row.first, swap)
        start = Timeline.begin(game, swapped_options(options, swap), seats, first)
        return _replayed(start, row.id, swap)

    timeline = None
    if earlier and not earlier.swap:
        with suppress(NeedsWholeLog):
            timeline = _replayed(earlier.timeline, row.id, {})
    if not timeline or not timeline.is_trim:
        checkpoint = None if whole else checkpoints.to_replay_from(row.id)
        with suppress(NeedsWholeLog):  # another process is correcting it just now
            timeline = checkpoint and _replayed(Timeline.resume(game, checkpoint), row.id, {})
    timeline = timeline or from_the_start({})
    swap = swap_for(aliases, timeline.state.seats, timeline.state.left)
    return from_the_start(swap) if swap else timeline, swap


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
    holders = select(TableRow.code).join(PhoneRow).where(TableRow.deleted_at.is_(None))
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


def _rows(connection: Connection, model: type[Model], **wanted: int) -> Any:
    """Plain rows, which unlike the session's objects are never out of date."""
    return connection.execute(_selecting(model, *wanted), wanted)


@cache  # building a query takes longer than running it
def _selecting(model: type[Model], *columns: str) -> Executable:
    return select(model.__table__).filter_by(**{name: bindparam(name) for name in columns})
