"""What the API promises. A field here is never removed or renamed.

A game promises the fields of its own `Promised` struct in `state`.
"""

from typing import Any

from msgspec import Struct

from companion.engine.numbers import Points
from companion.engine.options import HouseRules
from companion.engine.state import Scores, Seats
from companion.engine.words import Words


class You(Struct, frozen=True):
    player: int | None
    host: bool


class Player(Struct, frozen=True):
    id: int
    name: str
    away: bool
    colour: str


class LogLine(Struct, frozen=True):
    entry: int
    text: Words


class Match(Struct, frozen=True):
    game: str
    number: int
    options: HouseRules
    step: str
    turn: int | None
    scores: Scores
    over: bool
    winners: Seats
    log: list[LogLine]
    state: object


class MatchInPlay(Struct, frozen=True):
    number: int
    game: str
    players: Seats


class DriveTable(Struct, frozen=True):
    table: int
    match: int
    players: Seats
    over: bool


class Leader(Struct, frozen=True):
    player: int
    points: Points
    place: int


class Drive(Struct, frozen=True):
    game: str
    round: int
    rounds: int
    over: bool
    sitting_out: Seats
    tables: list[DriveTable]
    leaders: list[Leader]


class Season(Struct, frozen=True):
    number: int
    name: str
    champions: Seats


class Table(Struct, frozen=True):
    code: str
    name: str
    join_url: str
    you: You
    players: list[Player]
    closed: bool
    hints: bool
    scorekeeper: int | str
    match: Match | None
    matches: list[MatchInPlay]
    set_aside: list[int]
    drive: Drive | None
    seasons: list[Season]


class FinishedMatch(Struct, frozen=True):
    number: int
    game: str
    options: HouseRules
    players: Seats
    scores: Scores
    winners: Seats
    finished_at: str


class History(Struct, frozen=True):
    names: dict[int, str]
    matches: list[FinishedMatch]


class Standing(Struct, frozen=True):
    player: int
    played: int
    won: int
    mean_place: float | None


class Record(Struct, frozen=True):
    game: str
    title: str
    key: str
    player: int
    value: Points


class Standings(Struct, frozen=True):
    players: list[Standing]
    records: list[Record]


class LoggedEntry(Struct, frozen=True):
    entry: int
    action: dict[str, Any]
    entered_by: int | None
    entered_at: str


class ExportedMatch(FinishedMatch, frozen=True):
    log: list[LoggedEntry]
    seats: list[int]
    first: int
    rules_version: int


class NewTable(Struct, frozen=True):
    code: str
    token: str


class Seat(Struct, frozen=True):
    token: str
    player: int


class SeatByPass(Seat, frozen=True):
    code: str


class Pass(Struct, frozen=True):
    secret: str
    url: str


class Ticket(Struct, frozen=True):
    ticket: str
    url: str
    token: str


class TicketStatus(Struct, frozen=True):
    code: str | None


class Error(Struct, frozen=True, omit_defaults=True):
    code: str
    message: str
    entry: int | None = None


class Refused(Struct, frozen=True):
    error: Error
