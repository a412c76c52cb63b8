"""A table's live screens: the lobby, the match, its sheet and the people."""

from typing import Literal

import msgspec

from companion.engine.game import AnyGame, Query, View
from companion.engine.options import HouseRules
from companion.engine.sheet import SheetRow, sheet_rows
from companion.engine.state import Seats
from companion.games import CATALOGUE
from companion.table import lobby, merging, rotation, secrecy
from companion.table.model import Table
from companion.views.match import MatchView
from companion.views.names import Names, full_names, short_names, spelling_with
from companion.views.page import Page
from companion.views.ranking import Ranking, ranking
from companion.views.table import LobbyView, PlayerView, TableView, table_view
from companion.views.you import You

Pane = Literal["play", "sheet", "people", "screen"]

# Every entry draws the sheet again, so beyond these it sends the reader to the review.
_LOG_LINES, _SHEET_ROWS = 50, 120


class Screen(Page, frozen=True, kw_only=True):
    view: TableView
    you: You
    names: Names
    pane: Pane
    typed: Query
    sites: list[str]  # at which phones can reach the app, the likeliest first


class LobbyScreen(Screen, frozen=True, kw_only=True):
    template = "tables/lobby.html"
    lobby: LobbyView | None
    game: AnyGame | None


class MatchScreen(Screen, frozen=True, kw_only=True):
    template = "games/{game.about.slug}/play.html"
    game: AnyGame
    match: MatchView
    state: msgspec.Struct | View
    options: HouseRules
    ranking: Ranking | None  # once it is over
    next_players: Seats  # who would play next, if it is over and others are waiting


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
    in_play: bool
    seats: list[SeatView]
    records: list[int]  # everyone who is here, or has played here


def audience(table: Table, you: You, pane: Pane) -> You:
    """As little of `you` as a screen depends on, so that phones can share one drawing."""
    if pane == "screen":
        return You()
    if pane == "play" and table.in_play and table.in_play.game.has_sheet:
        host = you.host and lobby.may_take_back(table)
        state = table.in_play.state
        is_singled_out = you.player == state.turn or you.player not in state.playing
        player = you.player if is_singled_out else None
        return You(
            player,
            host=host,
            at_table=you.at_table,
            may_enter=you.may_enter,
            asking_for=you.asking_for,
        )
    return you


def screen_for(table: Table, you: You, pane: Pane, sites: list[str], typed: Query) -> Screen:
    names = full_names(table) if pane == "people" else short_names(table)
    view = table_view(table, you, spelling_with(names), _LOG_LINES if pane == "sheet" else 1, typed)
    # The table's page would serve whoever has the host's phone.
    pane = "play" if view.host_is_away else pane
    if pane == "sheet" and (view.lobby or not view.match):
        pane = "play"
    screen = Screen(view=view, you=you, names=names, pane=pane, typed=typed, sites=sites)
    shared, match = msgspec.structs.asdict(screen), view.match
    if pane == "people":
        seats = [_seat(table, you, player) for player in view.players]
        records = [
            p.id
            for p in table.everyone.values()
            if not p.removed or p.id in table.setup.last_played
        ]
        return PeopleScreen(**shared, in_play=bool(table.in_play), seats=seats, records=records)
    if view.lobby or not match or not table.match:
        next_game = CATALOGUE[view.lobby.game] if view.lobby else None
        return LobbyScreen(**shared, lobby=view.lobby, game=next_game)
    game = table.match.game
    if pane == "sheet":
        sheet = sheet_rows(table.match.timeline, _SHEET_ROWS)
        is_whole = len(sheet) < _SHEET_ROWS and len(match.log) < _LOG_LINES
        return SheetScreen(**shared, game=game, match=match, sheet=sheet, is_whole=is_whole)
    is_waited_for = match.over and rotation.is_crowded(table, game)
    return MatchScreen(
        **shared,
        game=game,
        match=match,
        state=match.state,
        options=match.options,
        ranking=ranking(table.match) if match.over else None,
        next_players=rotation.next_players(table, game) if is_waited_for else (),
    )


def _seat(table: Table, you: You, player: PlayerView) -> SeatView:
    earlier = merging.earlier_record(table, table.everyone[player.id])
    return SeatView(
        player,
        may_vouch=secrecy.may_vouch(table, you.viewer, player.id),
        is_vouched_for=secrecy.is_vouched_for(table, player.id),
        may_free=player.phone and not secrecy.holds_secret(table, player.id),
        may_remove=not secrecy.must_stay(table, player.id),
        earlier_record=earlier.id if earlier else None,
    )
