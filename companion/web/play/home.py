"""The shelf of games, and the ways from it to a table."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from companion.engine.refusals import NotFound
from companion.games import find_game
from companion.storage.deleting import deleted_tables
from companion.storage.loading import read_table
from companion.storage.writing import change
from companion.table import starting
from companion.table.model import Table
from companion.web.identity import (
    caller,
    my_tables,
    phone_zone,
    remember,
    remembered_codes,
    token_for,
)
from companion.web.jinja import render
from companion.web.links import public_url_for, redirect_to, settings
from companion.web.play.home_view import Filters, ShelfPage, label_of, table_card, tiles_for
from companion.web.play.screens import Pane
from companion.web.play.switching import open_picked
from companion.web.rates import count_new_table, count_wrong_code
from companion.web.seats.changes import create_table
from companion.web.seats.views import FindPage

routes = Blueprint("home", __name__)


@routes.get("/")
def home() -> str:
    """Show the shelf, for the table that `table` names or the last used. Any other is a new one."""
    tables, asked = my_tables(), request.args.get("table")
    leading = next((table for table in tables if asked in (None, table.code)), None)
    others = {t.code: label_of(t) for t in tables if t is not leading and not t.is_empty}
    url = public_url_for("home.home")
    offers_pocket = bool(settings().pocket) and (request.is_secure or url.startswith("https:"))
    gone = set(remembered_codes()) - {table.code for table in tables}
    deleted = deleted_tables([token_for(code) or "" for code in gone]) if gone else []
    page = replace(_shelf(leading), others=others, deleted=deleted)
    return render(replace(page, url=url, offers_pocket=offers_pocket))


@routes.get("/t/<code>/games")
def another_game(code: str) -> str:
    starting.require_may_start(table := read_table(code), table.sender(token_for(code)))
    return render(_shelf(table))


@routes.post("/tables")
def new_table() -> ResponseReturnValue:
    """Open a game's lobby at a new table, or at this browser's empty one."""
    slug = request.values.get("game") or request.values.get("drive")
    game = find_game(slug) if slug else None
    if table := next((t for t in my_tables() if t.is_empty and caller(t).host), None):
        token = token_for(table.code) or ""
    else:
        count_new_table()
        table, token = create_table()
    if game:
        change(table.code, lambda now: open_picked(now, now.sender(token), request.values))
    return remember(redirect_to("tables.screen", code=table.code), table.code, token)


@routes.get("/join")
def join_by_code() -> ResponseReturnValue:
    return _find_table("play")


@routes.get("/scoreboard")
def scoreboard() -> ResponseReturnValue:
    return _find_table("screen")


def _find_table(pane: Pane) -> ResponseReturnValue:
    page = FindPage(as_scoreboard=pane == "screen", codes=[table.code for table in my_tables()])
    if (typed := request.args.get("code")) is None:
        return render(page)
    try:
        return redirect_to("tables.screen", code=read_table(typed).code, pane=pane)
    except NotFound as refusal:
        count_wrong_code()
        return render(replace(page, typed=typed, problem=refusal.message)), 404


def _shelf(table: Table | None) -> ShelfPage:
    wanted = Filters(*(request.args.get(name, "") for name in Filters._fields))
    if not table:
        return ShelfPage(tiles=tiles_for(wanted, None), wanted=wanted, table=None)
    card = table_card(table, caller(table), phone_zone())
    tiles = tiles_for(wanted, table if card.may_start else None)
    if card.may_start and not card.hosts:
        tiles = [tile for tile in tiles if find_game(tile.about.slug).has_sheet]
    return ShelfPage(tiles=tiles, wanted=wanted, table=card)
