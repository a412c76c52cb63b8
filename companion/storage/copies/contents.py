"""All that a database holds of a table, read without replaying it."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple, Self

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, select

from companion.engine.game import AnyGame
from companion.engine.options import HouseRules
from companion.engine.state import Seats, State
from companion.games import find_game
from companion.match.results import Result
from companion.match.swapping import swapped, swapped_action, swapped_options
from companion.match.timeline import Timeline
from companion.storage.loading import without_matches
from companion.storage.models import EntryRow, MatchRow
from companion.table.model import Table
from companion.table.parts import Drive, Round, Seating

Ids = Mapping[int, int]  # from those of a copy, to those here


class Logged(NamedTuple):
    entered_at: int
    action: dict[str, Any]
    entered_by: int | None
    tap: str | None


class Stored(msgspec.Struct, frozen=True, kw_only=True, dict=True):
    """A match's row, with its log."""

    uid: str
    number: int
    retake: int
    part_of: int
    game: AnyGame
    rules_version: int
    options: HouseRules
    seats: list[int]
    first: int
    started_at: int
    finished_at: int | None
    dated_at: int | None
    deleted_at: int | None
    result: Result | None
    drive: Drive | None
    log: list[Logged]

    @cached_property
    def state(self) -> State:
        start = Timeline.begin(self.game, self.options, tuple(self.seats), self.first)
        return start.replay([each.action for each in self.log]).state

    @property
    def playing(self) -> Seats:
        return () if self.result else self.drive.players if self.drive else self.state.playing

    def with_ids(self, ids: Ids) -> Self:
        """The same, with its people under other ids."""
        if not (changed := {old: new for old, new in ids.items() if old != new}):
            return self
        log = [
            each._replace(
                action=swapped_action(self.game, each.action, changed),
                entered_by=swapped(each.entered_by, changed),
            )
            for each in self.log
        ]
        return replace(
            self,
            options=swapped_options(self.options, changed),
            seats=swapped(self.seats, changed),
            first=swapped(self.first, changed),
            result=self.result and self.result.swapped(changed),
            drive=self.drive and _drive_with(self.drive, lambda p: changed.get(p, p), int),
            log=log,
        )

    def renumbered(self, numbers: Ids) -> Self:
        return replace(
            self,
            number=numbers[self.number],
            part_of=self.part_of and numbers[self.part_of],
            drive=self.drive and _drive_with(self.drive, int, numbers.__getitem__),
        )


Played = list[Stored]  # one match, or else a drive and then its tables


class Contents(NamedTuple):
    table: Table  # with no match loaded
    played: list[Played]  # by number
    is_deleted: bool


def read_contents(connection: Connection, row: Any) -> Contents:
    ours = MatchRow.table_id == row.id
    entries = select(EntryRow.match_id, *(getattr(EntryRow, name) for name in Logged._fields))
    logs, played = defaultdict(list), defaultdict(list)
    in_order = entries.join(MatchRow).where(ours).order_by(EntryRow.match_id, EntryRow.number)
    for match_id, *entry in connection.execute(in_order):
        logs[match_id].append(Logged(*entry))
    matches = select(MatchRow.__table__).where(ours).order_by(MatchRow.number)
    for match in connection.execute(matches):
        played[match.part_of or match.number].append(_stored(match, logs[match.id]))
    return Contents(without_matches(connection, row), list(played.values()), bool(row.deleted_at))


def _stored(row: Any, log: list[Logged]) -> Stored:
    game = find_game(row.game)
    columns = {name: value for name, value in row._mapping.items() if hasattr(Stored, name)}
    read: dict[str, Any] = {
        "game": game,
        "options": msgspec.convert(row.options, game.rules),
        "result": msgspec.convert(row.result, Result | None, str_keys=True),
        "drive": msgspec.convert(row.drive, Drive | None, str_keys=True),
    }
    return Stored(**columns | read, log=log)


def _drive_with(drive: Drive, person: Callable[[int], int], match: Callable[[int], int]) -> Drive:
    def people(players: Seats) -> Seats:
        return tuple(map(person, players))

    def seating(each: Seating) -> Seating:
        places = each.places and {person(p): place for p, place in each.places.items()}
        points = {person(p): score for p, score in each.points.items()}
        return Seating(match(each.match), people(each.players), places, points, people(each.left))

    seated = tuple(
        Round(tuple(map(seating, r.tables)), people(r.sitting_out), tuple(map(match, r.stopped)))
        for r in drive.seated
    )
    number, passed_over = match(drive.number), people(drive.passed_over)
    return Drive(number, drive.plan, people(drive.players), passed_over, seated)
