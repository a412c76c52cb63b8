"""A drive on a page of its own, as a spreadsheet, and on paper."""

import csv
import io
from datetime import date, datetime, tzinfo
from typing import NamedTuple

from companion.drives import running
from companion.drives.leaders import Leader, leaders, round_points
from companion.engine.game import Viewer
from companion.engine.refusals import NotFound
from companion.engine.state import Scores, Seats
from companion.engine.words import Words
from companion.table.model import Table
from companion.table.parts import THE_HOST, Drive, Seating
from companion.table.standings import evening_of
from companion.web.drives.live import seats_by_name
from companion.web.history.exports import as_text
from companion.web.names import Names, names_at
from companion.web.page import Page


class Played(NamedTuple):
    match: int
    players: Seats
    points: Scores
    is_in: bool


class DrivePage(Page, frozen=True, kw_only=True):
    template = "drives/record.html"
    code: str
    you: Viewer
    names: Names
    number: int
    game: str
    title: Words
    evening: date | None  # on which it ended
    leaders: list[Leader]
    rounds_in: int
    rounds: list[list[Played]]


class SeatingPage(Page, frozen=True, kw_only=True):
    template = "drives/seating.html"
    code: str
    names: Names
    game: str
    title: Words
    round: int
    tables: list[Played]
    seats: dict[int, int]


class CardsPage(Page, frozen=True, kw_only=True):
    template = "drives/cards.html"
    code: str
    names: Names
    players: Seats
    rounds: int


def drive_page(table: Table, you: Viewer, number: int, zone: tzinfo) -> DrivePage:
    drive, whole = _drive(table, number), table.matches[number]
    ended = whole.finished_at and datetime.fromtimestamp(whole.finished_at, zone)
    return DrivePage(
        code=table.code,
        you=you,
        names=names_at(table),
        number=number,
        game=whole.game.about.slug,
        title=whole.title,
        evening=evening_of(ended, zone) if ended else None,
        leaders=leaders(table, number),
        rounds_in=len(round_points(table, drive)),
        rounds=[[_played(table, each) for each in seated.tables] for seated in drive.seated],
    )


def seating_page(table: Table, number: int, round_number: int) -> SeatingPage:
    drive, whole = _drive(table, number), table.matches[number]
    if not 0 < round_number <= len(drive.seated):
        raise NotFound("Round {round} has not been seated.", round=round_number)
    seated = drive.seated[round_number - 1]
    return SeatingPage(
        code=table.code,
        names=names_at(table),
        game=whole.game.about.slug,
        title=whole.title,
        round=round_number,
        tables=[_played(table, each) for each in seated.tables],
        seats=seats_by_name(table, seated),
    )


def cards_page(table: Table) -> CardsPage:
    """For the drive that is under way, or being set up."""
    drive = table.drive
    if not (plan := drive.plan if drive else table.lobby_of(THE_HOST).drive):
        raise NotFound("No drive is under way, or being set up.")
    players = running.taking_part(table, drive) if drive else table.free
    return CardsPage(code=table.code, names=names_at(table), players=players, rounds=plan.rounds)


def drive_csv(table: Table, number: int) -> bytes:
    rounds = round_points(table, _drive(table, number))
    writer = csv.writer(text := io.StringIO())
    writer.writerow(["place", "player", "points", *(f"round {n + 1}" for n in range(len(rounds)))])
    for player, points, place in leaders(table, number):
        by_round = (each[player] for each in rounds)
        writer.writerow([place, as_text(table.name_of(player)), points, *by_round])
    return text.getvalue().encode("utf-8-sig")


def _drive(table: Table, number: int) -> Drive:
    if number not in table.drives:
        raise NotFound("Match {number} is not a drive.", number=number)
    return table.drives[number]


def _played(table: Table, seating: Seating) -> Played:
    points = {table.stands_for(player): each for player, each in seating.points.items()}
    return Played(seating.match, table.standing_for(seating.players), points, seating.is_in)
