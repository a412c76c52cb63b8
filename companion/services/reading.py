"""Loading tables. One query tells whether the cached snapshot is still the truth."""

import threading
from typing import Any

import msgspec
from cachetools import LRUCache
from flask import current_app
from sqlalchemy import bindparam, select

from companion.engine.game import Viewer
from companion.engine.refusals import NotFound
from companion.engine.state import Moment
from companion.engine.timeline import Timeline
from companion.games import find_game
from companion.services.snapshot import Match, Person, Result, Setup, Table
from companion.services.tokens import read_code
from companion.storage.models import EntryRow, MatchRow, PhoneRow, PlayerRow, TableRow, db

# The cache is weighed in log entries, and a table without any weighs as much as this many.
_TABLE_WEIGHT = 40
_CACHE_WEIGHT = 150_000

_VERSION = select(TableRow.id, TableRow.version).where(TableRow.code == bindparam("code"))


class NoSuchTable(NotFound):
    def __init__(self, code: str) -> None:
        super().__init__(f"There is no table {code}. Check the code with the host.")


class Snapshots:
    """The latest committed snapshot of the tables in use."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._tables: LRUCache[str, Table] = LRUCache(_CACHE_WEIGHT, _weight)

    def get(self, code: str) -> Table | None:
        with self._lock:
            return self._tables.get(code)

    def keep(self, table: Table) -> None:
        with self._lock:
            kept = self._tables.get(table.code)
            if not kept or (kept.id, kept.version) < (table.id, table.version):
                self._tables[table.code] = table


def snapshots() -> Snapshots:
    cache: Snapshots = current_app.extensions["snapshots"]
    return cache


def read_table(typed_code: str) -> Table:
    code = read_code(typed_code)
    table = snapshots().get(code)
    # The queries of a load share no transaction, so it counts only if no write came between.
    while row := db.session.connection().execute(_VERSION, {"code": code}).first():
        if table and (table.id, table.version) == tuple(row):
            snapshots().keep(table)
            return table
        table = load_table(row.id, table)
    raise NoSuchTable(code)


def load_table(table_id: int, earlier: Table | None) -> Table | None:
    """Read a table afresh, replaying only the entries that `earlier` lacks."""
    if not (row := _rows(TableRow, TableRow.id == table_id).first()):
        return None
    players = sorted(_rows(PlayerRow, PlayerRow.table_id == table_id), key=lambda each: each.seat)
    phones = _rows(PhoneRow, PhoneRow.table_id == table_id).all()
    return Table(
        id=row.id,
        code=row.code,
        version=row.version,
        matches_started=row.matches_started,
        setup=msgspec.convert(row.setup, Setup),
        everyone={each.id: Person(each.id, each.name, each.removed) for each in players},
        phones={each.token_hash: Viewer(each.player, each.host) for each in phones},
        match=load_match(table_id, row.matches_started, earlier.match if earlier else None),
    )


def load_match(table_id: int, number: int, earlier: Match | None = None) -> Match | None:
    row = _rows(MatchRow, MatchRow.table_id == table_id, MatchRow.number == number).first()
    if not row:
        return None
    game = find_game(row.game)
    options = msgspec.convert(row.options, game.rules)
    if earlier and earlier.id == row.id:
        timeline = earlier.timeline
    else:
        timeline = Timeline(game, Moment(game.start(options, tuple(row.seats), row.first)))
    unread = select(EntryRow.action).where(
        EntryRow.match_id == row.id, EntryRow.number > timeline.length
    )
    timeline = timeline.replay(db.session.scalars(unread.order_by(EntryRow.number)).all())
    return Match(row.id, row.number, options, row.first, timeline, read_result(row.result))


def read_result(stored: dict[str, Any] | None) -> Result | None:
    return msgspec.convert(stored, Result, str_keys=True) if stored else None


def _rows(model: Any, *conditions: Any) -> Any:
    """Plain rows, which unlike the session's objects are never out of date."""
    return db.session.execute(select(model.__table__).where(*conditions))


def _weight(table: Table) -> int:
    return _TABLE_WEIGHT + (table.match.timeline.moments_made if table.match else 0)
