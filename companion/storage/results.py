"""Reading finished matches from their stored results, under the ids that people now have."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Select, Text, bindparam, cast, select, tuple_

from companion.engine.game import AnyGame
from companion.engine.options import HouseRules
from companion.engine.refusals import NotFound
from companion.games import find_game
from companion.match.model import Match
from companion.match.results import Finished, Kind, Result, kind_called
from companion.match.swapping import swap_for, swapped, swapped_action, swapped_options
from companion.storage.loading import find_match, restorable_since
from companion.storage.models import EntryRow, MatchRow, db
from companion.table.model import Table

_EXPORTS_A_BATCH = 200
# JSON as text, since msgspec reads thousands of results much faster than the driver would.
_RESULT = cast(MatchRow.result, Text)
_FINISHED = select(
    MatchRow.number, MatchRow.game, cast(MatchRow.options, Text), MatchRow.finished_at, _RESULT
).where(MatchRow.finished_at.is_not(None))
_STANDS = MatchRow.deleted_at.is_(None)
_IS_LISTED = (MatchRow.part_of == 0) | (MatchRow.part_of == MatchRow.number)  # a drive is one match
_LOG = (
    select(
        *(cast(MatchRow.seats, Text), MatchRow.first, MatchRow.rules_version),
        *(EntryRow.number, EntryRow.action, EntryRow.entered_by, EntryRow.entered_at),
    )
    .outerjoin(EntryRow)
    .where(MatchRow.table_id == bindparam("table"), MatchRow.number == bindparam("match"))
    .where(MatchRow.finished_at.is_not(None))
    .order_by(EntryRow.number)
)
_RESULTS = msgspec.json.Decoder(Result)


class LoggedEntry(NamedTuple):
    number: int
    action: dict[str, Any]  # as it was stored, whatever today's rules make of it
    entered_by: int | None
    entered_at: datetime


class StoredLog(NamedTuple):
    """All that a replay needs, besides the options."""

    seats: list[int]
    first: int
    rules_version: int
    entries: list[LoggedEntry]


class _LineUp(msgspec.Struct):
    players: frozenset[int]
    counts: bool = True


def finished_matches(
    table: Table, latest: int | None = None, *, season: int | None = None
) -> list[Finished]:
    """A table's history, newest first. An unfinished match is in none, so no secret can be.

    Seasons count from 1, and the one after the last that has ended is the current one.
    """
    wanted, place = _newest_first(table), tuple_(MatchRow.finished_at, MatchRow.number)
    ends = [(each.ended_at, each.last_match) for each in table.book.seasons]
    if season and season > 1:
        wanted = wanted.where(place > ends[season - 2])
    if season and season <= len(ends):
        wanted = wanted.where(place <= ends[season - 1])
    return _read(table, wanted.limit(latest))


def deleted_matches(table: Table) -> list[Finished]:
    """Those that can still be brought back, the last deleted first."""
    ours = _FINISHED.where(MatchRow.table_id == table.id, MatchRow.deleted_at > restorable_since())
    return _read(table, ours.order_by(MatchRow.deleted_at.desc()))


def finished_match(table: Table, number: int) -> Finished:
    if not (found := _read(table, _newest_first(table).where(MatchRow.number == number))):
        raise NotFound("This table has no finished match {number}.", number=number)
    return found[0]


def finished_in_batches(table: Table) -> Iterator[list[Finished]]:
    """As `finished_matches`, for an export of any size."""
    numbers = db.session.scalars(_newest_first(table).with_only_columns(MatchRow.number)).all()
    for start in range(0, len(numbers), _EXPORTS_A_BATCH):
        batch = numbers[start : start + _EXPORTS_A_BATCH]
        yield _read(table, _newest_first(table).where(MatchRow.number.in_(batch)))


def finished_log(table: Table, match: Finished) -> StoredLog | None:
    # One statement, so that a match reopened meanwhile cannot slip in.
    rows = db.session.connection().execute(_LOG, {"table": table.id, "match": match.number}).all()
    if not rows:
        return None
    swap, aliases = match.swap, table.aliases
    entries = [
        LoggedEntry(
            row.number,
            swapped_action(match.game, row.action, swap) if swap else row.action,
            aliases.get(row.entered_by, row.entered_by),
            _time(row.entered_at),
        )
        for row in rows
        if row.number
    ]
    seats, first = swapped(json.loads(rows[0].seats), swap), swapped(rows[0].first, swap)
    return StoredLog(seats, first, rows[0].rules_version, entries)


def matches_with_both(table: Table, one: int, other: int) -> Iterator[Match]:
    """Those that count, or are unfinished, and in which two people were both seated. Whole."""
    aliases, line_ups = table.aliases, msgspec.json.Decoder(_LineUp)
    ones, others = ({p, *(each for each in aliases if aliases[each] == p)} for p in (one, other))
    ours = select(MatchRow.number, _RESULT).where(
        MatchRow.table_id == table.id, _STANDS, _IS_LISTED
    )
    for number, result in db.session.connection().execute(ours).all():
        line_up = line_ups.decode(result) if result else None
        if not line_up or (line_up.counts and line_up.players & ones and line_up.players & others):
            match = find_match(table, number, whole=True)
            if one in match.state.seats and other in match.state.seats:
                yield match


def _newest_first(table: Table) -> Select[*tuple[Any, ...]]:
    ours = _FINISHED.where(MatchRow.table_id == table.id, _STANDS, _IS_LISTED)
    return ours.order_by(MatchRow.finished_at.desc(), MatchRow.number.desc())


def _read(table: Table, rows: Select[*tuple[Any, ...]]) -> list[Finished]:
    matches, aliases = [], table.aliases
    for number, slug, stored, finished_at, text in db.session.execute(rows):
        (game, options, kind), result = _rules(slug, stored), _RESULTS.decode(text)
        swap = swap_for(aliases, result.players, result.left) if aliases else {}
        if aliases.keys() & result.players:
            result = result.swapped(swap, without=frozenset(aliases))
            options = swapped_options(options, swap)
        if result.changed_rules:
            options = msgspec.structs.replace(options, **result.changed_rules)
            kind = kind_called(game.title(options))
        matches.append(Finished(number, game, options, _time(finished_at), result, kind, swap))
    return matches


@lru_cache(maxsize=256)
def _rules(slug: str, stored: str) -> tuple[AnyGame, HouseRules, Kind]:
    options = msgspec.json.decode(stored, type=(game := find_game(slug)).rules)
    return game, options, kind_called(game.title(options))


def _time(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
