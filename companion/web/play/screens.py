"""A table's live screens: the lobby, a match and its sheet, the room, a drive and the people."""

from typing import Literal

import msgspec

from companion.engine.game import AnyGame, Query, Viewer
from companion.engine.options import HouseRules
from companion.engine.state import Seats
from companion.games import CATALOGUE
from companion.match.sheet import SheetRow, sheet_rows
from companion.table import people, rotation, secrecy, starting
from companion.table.looking import Look
from companion.table.model import Table
from companion.table.standings import Standing, standings
from companion.web.drives.live import DriveView, Reporting, drive_view, reporting
from companion.web.history.chart import Chart, chart_of
from companion.web.history.standings import last_evening
from companion.web.identity import server_zone
from companion.web.names import Names, names_at
from companion.web.page import Page
from companion.web.play.lobby_view import LobbyView
from companion.web.play.match_view import MatchView
from companion.web.play.ranking import Ranking, ranking
from companion.web.play.room_view import Glance, glances
from companion.web.play.table_view import PlayerView, TableView, table_view

Pane = Literal["play", "sheet", "people", "screen"]

# Every entry draws the sheet again, so beyond these it sends the reader to the review.
_LOG_LINES, _SHEET_ROWS = 50, 120


class Screen(Page, frozen=True, kw_only=True):
    view: TableView
    you: Viewer
    names: Names
    pane: Pane
    typed: Query
    sites: list[str]  # at which phones can reach the app, the likeliest first


class LobbyScreen(Screen, frozen=True, kw_only=True):
    template = "tables/lobby.html"
    lobby: LobbyView | None
    game: AnyGame | None
    standings: list[Standing]  # of the last evening, for a TV


class MatchScreen(Screen, frozen=True, kw_only=True):
    template = "games/{game.about.slug}/play.html"
    game: AnyGame
    match: MatchView
    state: msgspec.Struct
    options: HouseRules
    ranking: Ranking | None  # once it is over
    race: Chart | None
    standings: list[Standing]
    next_players: Seats  # who would play next, if it is over and others are waiting
    runner: int  # who picks what comes next


class RoomScreen(Screen, frozen=True, kw_only=True):
    template = "tables/room.html"
    glances: list[Glance]
    free: Seats


class DriveScreen(Screen, frozen=True, kw_only=True):
    template = "drives/screen.html"
    drive: DriveView


class ReportScreen(Screen, frozen=True, kw_only=True):
    template = "drives/report.html"
    game: AnyGame
    match: MatchView
    report: Reporting


class SheetScreen(Screen, frozen=True, kw_only=True):
    template = "match/sheet.html"
    game: AnyGame
    match: MatchView
    sheet: list[SheetRow]
    is_whole: bool


class SeatView(msgspec.Struct, frozen=True):
    player: PlayerView
    may_vouch: bool
    is_vouched_for: bool
    may_free: bool
    may_remove: bool
    earlier_record: int | None  # of the same name, to offer a merge with


class PeopleScreen(Screen, frozen=True, kw_only=True):
    template = "tables/people.html"
    seats: list[SeatView]
    records: list[int]  # everyone who is here, or has played here
    merged: dict[int, int]  # each record that is another name for someone, and for whom


def stand_in(table: Table, viewer: Viewer, look: Look, pane: Pane) -> Viewer:
    """Someone who is shown the same as a viewer, so that many phones can share one drawing."""
    match = table.playing.get(viewer.player or 0)
    if (
        pane != "play"
        or not match
        or not match.game.has_sheet
        or look != Look("match", match.number)
    ):
        return viewer
    apart = (match.state.turn, table.showing[match.number].runner)
    waiting = [player for player in match.state.playing if player not in apart]
    has_more_keys = viewer.host and (
        table.free or table.on[1:] or starting.may_take_back(table, match)
    )
    is_alike = viewer.player in waiting and table.preferences.scorekeeper is None
    return Viewer(waiting[0]) if is_alike and not has_more_keys else viewer


def screen_for(
    table: Table, you: Viewer, look: Look, pane: Pane, sites: list[str], typed: Query
) -> Screen:
    view = table_view(table, you, look, _LOG_LINES if pane == "sheet" else 0, typed)
    # The table's page would serve whoever has the host's phone.
    pane = "play" if view.host_is_away or (pane == "sheet" and look.kind != "match") else pane
    screen = Screen(view=view, you=you, names=names_at(table), pane=pane, typed=typed, sites=sites)
    shared, shown = msgspec.structs.asdict(screen), view.match
    if pane == "people":
        seats = [_seat(table, you, player) for player in view.players]
        return PeopleScreen(**shared, seats=seats, records=_records(table), merged=table.aliases)
    if look.kind == "room":
        return RoomScreen(**shared, glances=glances(table), free=table.free)
    if look.kind == "drive":
        return DriveScreen(**shared, drive=drive_view(table, you))
    if look.kind == "lobby" or not shown:
        next_game = CATALOGUE[view.lobby.game] if view.lobby else None
        return LobbyScreen(
            **shared, lobby=view.lobby, game=next_game, standings=_standings(table, pane)
        )
    match = table.matches[look.number]
    if look.kind == "report":
        return ReportScreen(**shared, game=match.game, match=shown, report=reporting(table, match))
    if pane == "sheet":
        sheet = sheet_rows(match.timeline, _SHEET_ROWS)
        is_whole = len(sheet) < _SHEET_ROWS and len(shown.log) < _LOG_LINES
        return SheetScreen(**shared, game=match.game, match=shown, sheet=sheet, is_whole=is_whole)
    is_waited_for = shown.over and you.host and rotation.is_crowded(table, match.game)
    return MatchScreen(
        **shared,
        game=match.game,
        match=shown,
        state=shown.state,
        options=shown.options,
        ranking=ranking(match) if shown.over else None,
        race=chart_of(match),
        standings=_standings(table, pane) if shown.over else [],
        next_players=rotation.next_players(table, match.game) if is_waited_for else (),
        runner=table.showing[match.number].runner,
    )


def _standings(table: Table, pane: Pane) -> list[Standing]:
    """A TV is a stranger's view, so a closed table's are left out."""
    if pane != "screen" or not table.may_see_history(Viewer()):
        return []
    _, matches = last_evening(table, server_zone())
    return standings(matches)


def _records(table: Table) -> list[int]:
    own = (each for each in table.everyone.values() if each.merged_into is None)
    return [each.id for each in own if not each.removed or each.id in table.memory.last_played]


def _seat(table: Table, you: Viewer, player: PlayerView) -> SeatView:
    earlier = people.earlier_record(table, table.everyone[player.id])
    return SeatView(
        player,
        may_vouch=secrecy.may_vouch(table, you, player.id),
        is_vouched_for=secrecy.is_vouched_for(table, player.id),
        may_free=player.phone and not secrecy.holds_secret(table, player.id),
        may_remove=not secrecy.must_stay(table, player.id),
        earlier_record=earlier.id if earlier else None,
    )
