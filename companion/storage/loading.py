"""Loading tables. One query tells whether the cached snapshot is still the truth."""

from functools import cache
from typing import Any

import msgspec
from sqlalchemy import Executable, bindparam, select

from companion.engine.game import Viewer
from companion.engine.timeline import Timeline
from companion.games import find_game
from companion.storage.cache import snapshots
from companion.storage.database import require_file_in_place
from companion.storage.models import (
    EntryRow,
    MatchRow,
    Model,
    PassRow,
    PhoneRow,
    PlayerRow,
    TableRow,
    db,
    tap_key,
)
from companion.storage.turns import replaying, turn_at
from companion.table.codes import NoSuchTable, hashed, read_code
from companion.table.match import Match, Result
from companion.table.model import Pass, Person, Setup, Table

_VERSION = select(TableRow.id, TableRow.version).where(TableRow.code == bindparam("code"))
_FIND_TAP = select(EntryRow.match_id, EntryRow.number).where(EntryRow.tap == bindparam("tap"))
_ENTRIES = (
    select(EntryRow.action)
    .where(EntryRow.match_id == bindparam("match"), EntryRow.number > bindparam("read"))
    .order_by(EntryRow.number)
)


def read_table(typed_code: str) -> Table:
    code = read_code(typed_code)
    if (table := snapshots().get(code)) and (table.id, table.version) == _version(code):
        return table
    with turn_at(code):  # so that however many ask, one replays
        table = snapshots().get(code)
        # The queries of a load share no transaction, so it counts only if no write came between.
        while stored := _version(code):
            if table and (table.id, table.version) == stored:
                snapshots().keep(table)
                return table
            table = load_table(stored[0], table)
    raise NoSuchTable(code)


def _version(code: str) -> tuple[int, int] | None:
    row = db.session.connection().execute(_VERSION, {"code": code}).first()
    return (row.id, row.version) if row else None


def load_table(table_id: int, earlier: Table | None) -> Table | None:
    """Read a table afresh, replaying only the entries that `earlier` lacks."""
    if not (row := _rows(TableRow, id=table_id).first()):
        return None
    people = _rows(PlayerRow, table_id=table_id).all()
    phones = _rows(PhoneRow, table_id=table_id).all()
    passes = _rows(PassRow, table_id=table_id).all()
    table = Table(
        id=row.id,
        code=row.code,
        version=row.version,
        touched_at=row.touched_at,
        matches_started=row.matches_started,
        setup=msgspec.convert(row.setup, Setup, str_keys=True),
        phones={each.token_hash: Viewer(each.player, each.host) for each in phones},
        passes={p.secret_hash: Pass(p.player, p.expires_at, p.taken_by) for p in passes},
    ).with_people(*(Person(*(getattr(each, name) for name in Person._fields)) for each in people))
    replayed = earlier.match if earlier and _merged(earlier) == _merged(table) else None
    return table.but(match=load_match(table_id, table.current_number, replayed))


def _merged(table: Table) -> int:
    """A merge rewrites logs, so what was replayed before it is void."""
    return sum(person.merged for person in table.everyone.values())


def past_match(table: Table, number: int) -> Match | None:
    """One that is not on the screens. It is replayed once, however often it is asked for."""
    with turn_at(key := (table.id, number, _merged(table))):
        if match := load_match(table.id, number, snapshots().past_match(key)):
            snapshots().keep_past_match(key, match)
        return match


def load_match(table_id: int, number: int, earlier: Match | None = None) -> Match | None:
    row = _rows(MatchRow, table_id=table_id, number=number).first()
    if not row:
        return None
    game, seats = find_game(row.game), tuple(row.seats)
    options = msgspec.convert(row.options, game.rules)
    if earlier and earlier.id == row.id:
        timeline = earlier.timeline
    else:
        timeline = Timeline.begin(game, options, seats, row.first)
    unread = {"match": row.id, "read": timeline.length}
    entries = db.session.connection().scalars(_ENTRIES, unread).all()
    with replaying(len(entries)):
        timeline = timeline.replay(entries)
    return Match(
        id=row.id,
        number=row.number,
        options=options,
        seats=seats,
        first=row.first,
        started_at=row.started_at,
        timeline=timeline,
        result=read_result(row.result),
        finished_at=row.finished_at,
    )


def read_result(stored: dict[str, Any] | None) -> Result | None:
    return msgspec.convert(stored, Result, str_keys=True) if stored else None


def place_of_tap(table: Table, tap: str) -> tuple[int, int] | None:
    """The match's id and the entry's number, if the table has accepted this tap before."""
    row = db.session.connection().execute(_FIND_TAP, {"tap": tap_key(table.id, tap)}).first()
    return (row.match_id, row.number) if row else None


def code_of_pass(secret: str) -> str | None:
    holders = select(TableRow.code).join(PassRow)
    return db.session.scalar(holders.where(PassRow.secret_hash == hashed(secret)))


def code_of_phone(token: str) -> str | None:
    holders = select(TableRow.code).join(PhoneRow)
    return db.session.scalar(holders.where(PhoneRow.token_hash == hashed(token)))


def is_any_match_in_play(since: int) -> bool:
    """At a table that has changed since then."""
    recent = select(TableRow.id).where(TableRow.touched_at >= since)
    unfinished = select(MatchRow.id).where(
        MatchRow.table_id.in_(recent), MatchRow.finished_at.is_(None)
    )
    return bool(db.session.scalar(unfinished.limit(1)))


def check_database() -> None:
    require_file_in_place()
    db.session.execute(select(TableRow.id).limit(1))


def _rows(model: type[Model], **wanted: int) -> Any:
    """Plain rows, which unlike the session's objects are never out of date."""
    return db.session.connection().execute(_selecting(model, *wanted), wanted)


@cache  # building a query takes longer than running it
def _selecting(model: type[Model], *columns: str) -> Executable:
    return select(model.__table__).filter_by(**{name: bindparam(name) for name in columns})
