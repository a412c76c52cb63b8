"""What one phone is shown of a drive. A player's has nothing that another table's entry changes."""

from typing import NamedTuple

import msgspec

from companion.drives import following, running
from companion.drives.leaders import Leader, leaders
from companion.engine.game import Viewer
from companion.engine.state import Scores, Seats
from companion.engine.words import Words
from companion.match.model import Match
from companion.table.model import Table
from companion.table.parts import NO_MATCH, Drive, Round


class TableLine(NamedTuple):
    table: int
    match: int
    players: Seats
    is_in: bool
    is_blank: bool  # it was stopped with nothing entered, and may have been drawing on paper
    may_report: bool


class Place(NamedTuple):
    """Where one person is in this round."""

    line: TableLine | None  # unless they are sitting out, or are not in it
    came_from: int  # the table of the round before, or 0
    scores: Scores  # once their table is in
    must_stop: bool
    sits_out: bool
    is_in_next: bool
    standing: Leader | None


class Hosting(NamedTuple):
    players: Seats  # for the next round
    arrivals: Seats  # who have sat down since it began
    rounds: tuple[int | None, int | None]  # where their stepper goes, down and up


class DriveView(msgspec.Struct, frozen=True, kw_only=True):
    number: int
    game: str
    title: Words
    round: int
    rounds: int
    rounds_in: int
    is_ladder: bool
    over: bool
    count: int  # of those who have been in it
    own: Place | None
    leaders: list[Leader]  # at the end, and for those with no place in it
    seats: dict[int, int]  # each person's table, by name, for the same; 0 to sit out
    tables: list[TableLine]  # for whoever enters for them all
    sitting_out: Seats
    hosting: Hosting | None


class Reporting(NamedTuple):
    back: int  # the drive to go back to, unless another has been played since
    table: int
    round: int
    scores: Scores  # as they were last reported


def drive_view(table: Table, you: Viewer) -> DriveView:
    drive, whole = table.drives[table.agenda.drive], table.matches[table.agenda.drive]
    ranked, is_over = leaders(table, drive.number), bool(whole.result)
    keeps_the_sheet = you.host or bool(you.player and you.player == table.preferences.scorekeeper)
    numbers = range(1, len(drive.seated[-1].tables) + 1) if keeps_the_sheet and not is_over else ()
    return DriveView(
        number=drive.number,
        game=whole.game.about.slug,
        title=whole.title,
        round=len(drive.seated),
        rounds=drive.plan.rounds,
        rounds_in=sum(not each.waiting_for for each in drive.seated),
        is_ladder=drive.plan.movement == "ladder",
        over=is_over,
        count=len(ranked),
        own=_place(table, drive, you, ranked) if you.player and not is_over else None,
        leaders=ranked if is_over or not you.at_table else [],
        seats={} if is_over or you.at_table else seats_by_name(table, drive.seated[-1]),
        tables=[_line(table, drive, you, number) for number in numbers],
        sitting_out=table.standing_for(drive.seated[-1].sitting_out) if numbers else (),
        hosting=_hosting(table, drive, ranked) if you.host and not is_over else None,
    )


def seats_by_name(table: Table, seated: Round) -> dict[int, int]:
    at = dict.fromkeys(table.standing_for(seated.sitting_out), 0)
    for number, each in enumerate(seated.tables, 1):
        at |= dict.fromkeys(table.standing_for(each.players), number)
    return dict(sorted(at.items(), key=lambda seat: table.name_of(seat[0]).casefold()))


def reporting(table: Table, match: Match) -> Reporting:
    """Of a round that was dropped when the drive ended, the table and the round are 0."""
    places = {
        each.match: (at, number)
        for number, seated in enumerate(table.drives[match.part_of].seated, 1)
        for at, each in enumerate(seated.tables, 1)
    }
    scores = match.result.scores if match.result and match.result.counts else {}
    back = match.part_of if match.part_of == table.agenda.drive else NO_MATCH
    return Reporting(back, *places.get(match.number, (0, 0)), scores)


def _line(table: Table, drive: Drive, you: Viewer, number: int) -> TableLine:
    current = drive.seated[-1]
    match = table.matches[current.tables[number - 1].match]
    is_blank = match.number in current.stopped and bool(match.result and not match.result.counts)
    may_report = table.may_enter(you, match)
    return TableLine(
        number, match.number, match.state.seats, bool(match.result), is_blank, may_report
    )


def _place(table: Table, drive: Drive, you: Viewer, ranked: list[Leader]) -> Place:
    *earlier, current = drive.seated
    matches = (table.matches[each.match] for each in current.tables)
    seated = {at: match for at, match in enumerate(matches, 1) if you.player in match.state.seats}
    at = max(seated, key=lambda each: you.player in seated[each].state.playing, default=0)
    line = _line(table, drive, you, at) if at else None
    before = enumerate(earlier[-1].tables if earlier else (), 1)
    return Place(
        line,
        came_from=next(
            (n for n, each in before if you.player in table.standing_for(each.players)), 0
        ),
        scores=seated[at].state.scores if line and line.is_in and not line.is_blank else {},
        must_stop=bool(
            line and (line.is_blank or not line.is_in) and following.is_stopped(table, current)
        ),
        sits_out=you.player in table.standing_for(current.sitting_out),
        is_in_next=you.player in table.standing_for(drive.players),
        standing=next((each for each in ranked if each.player == you.player), None),
    )


def _hosting(table: Table, drive: Drive, ranked: list[Leader]) -> Hosting:
    known = {*drive.passed_over, *(each.player for each in ranked)}
    lower, higher = running.ROUNDS.neighbours(drive.plan.rounds)
    return Hosting(
        running.taking_part(table, drive),
        arrivals=tuple(player for player in table.free if player not in known),
        rounds=(lower if drive.plan.rounds > len(drive.seated) else None, higher),
    )
