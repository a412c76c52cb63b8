"""A table's live screens: the lobby, the match and the people."""

from typing import Literal

import msgspec

from companion.engine.game import AnyGame, Query, View
from companion.engine.options import HouseRules
from companion.engine.sheet import SheetRow, sheet_rows
from companion.games import CATALOGUE
from companion.table import lobby, secrecy
from companion.table.model import Table
from companion.views.match import MatchView
from companion.views.names import Names, short_names, spelling_with
from companion.views.page import Page
from companion.views.table import LobbyView, PlayerView, TableView, table_view
from companion.views.you import You

Pane = Literal["play", "people", "screen"]

_LOG_LINES = 4
_SHEET_ROWS = 6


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
    sheet: list[SheetRow]


class SeatView(msgspec.Struct, frozen=True):
    player: PlayerView
    may_vouch: bool
    is_vouched_for: bool
    may_free: bool
    may_remove: bool


class PeopleScreen(Screen, frozen=True, kw_only=True):
    template = "tables/people.html"
    in_play: MatchView | None
    seats: list[SeatView]


def audience(table: Table, you: You, pane: Pane) -> You:
    """As little of `you` as a screen depends on, so that phones can share one drawing."""
    if pane == "screen":
        return You()
    if pane == "play" and table.in_play and table.in_play.game.has_sheet:
        host = you.host and lobby.may_take_back(table)
        return You(host=host, at_table=you.at_table, may_enter=you.may_enter)
    return you


def screen_for(table: Table, you: You, pane: Pane, sites: list[str], typed: Query) -> Screen:
    names = short_names(table)
    view = table_view(table, you, spelling_with(names), _LOG_LINES, typed)
    # The table's page would serve whoever has the host's phone.
    pane = "play" if view.host_is_away else pane
    screen = Screen(view=view, you=you, names=names, pane=pane, typed=typed, sites=sites)
    shared, match = msgspec.structs.asdict(screen), view.match
    if pane == "people":
        seats = [_seat(table, you, player) for player in view.players]
        return PeopleScreen(**shared, in_play=match if table.in_play else None, seats=seats)
    if view.lobby or not match or not table.match:
        game = CATALOGUE[view.lobby.game] if view.lobby else None
        return LobbyScreen(**shared, lobby=view.lobby, game=game)
    return MatchScreen(
        **shared,
        game=table.match.game,
        match=match,
        state=match.state,
        options=match.options,
        sheet=sheet_rows(table.match.timeline, _SHEET_ROWS),
    )


def _seat(table: Table, you: You, player: PlayerView) -> SeatView:
    return SeatView(
        player,
        may_vouch=secrecy.may_vouch(table, you.viewer, player.id),
        is_vouched_for=secrecy.is_vouched_for(table, player.id),
        may_free=player.phone and not secrecy.holds_secret(table, player.id),
        may_remove=not secrecy.must_stay(table, player.id),
    )
