"""The shelf of games, and the ways from it to a table."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from companion.engine.refusals import NotFound
from companion.games import find_game
from companion.storage.loading import read_table
from companion.storage.writing import change
from companion.table import lobby
from companion.table.lobby import Plan
from companion.table.model import Table
from companion.web.deciding import outside
from companion.web.identity import caller, hosted_table, my_tables, phone_zone, remember, token_for
from companion.web.jinja import render
from companion.web.links import public_url_for, redirect_to, settings
from companion.web.play.home_view import Filters, ShelfPage, label_of, table_card, tiles_for
from companion.web.play.screens import Pane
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
    return render(replace(_shelf(leading), others=others, url=url, offers_pocket=offers_pocket))


@routes.get("/t/<code>/games")
def another_game(code: str) -> str:
    return render(_shelf(hosted_table(code)))


@routes.post("/tables")
def new_table() -> ResponseReturnValue:
    """Open a game's lobby at a new table, or at this browser's empty one."""
    game = request.form.get("game")
    slug = find_game(game).about.slug if game else None
    if table := next((t for t in my_tables() if t.is_empty and caller(t).host), None):
        token = token_for(table.code) or ""
    else:
        count_new_table()
        table, token = create_table()
    if slug:
        plan = Plan(slug, expected=request.form.get("players", ""))
        change(table.code, lambda now: lobby.plan(now, now.sender(token), plan, outside()))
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
    hosts = caller(table).host
    card = table_card(table, phone_zone(), hosts=hosts)
    return ShelfPage(tiles=tiles_for(wanted, table if hosts else None), wanted=wanted, table=card)
