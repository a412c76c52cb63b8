"""The shelf of games, and the ways from it to a table."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from companion.engine.refusals import NotFound
from companion.services.seating import create_table
from companion.storage.loading import read_table
from companion.table.model import require_host
from companion.views.home import Filters, ShelfPage, games_for, resumable
from companion.views.joining import FindPage
from companion.views.screens import Pane
from companion.web.identity import my_tables, remember, token_for
from companion.web.jinja import render
from companion.web.links import public_url_for, redirect_to
from companion.web.rates import count_new_table, count_wrong_code

routes = Blueprint("home", __name__)


@routes.get("/")
def home() -> str:
    wanted, tables = _filters(), [resumable(table) for table in my_tables()]
    url = public_url_for("home.home")
    return render(ShelfPage(games=games_for(wanted), wanted=wanted, resumable=tables, url=url))


@routes.get("/t/<code>/games")
def another_game(code: str) -> str:
    require_host(read_table(code).sender(token_for(code)))
    wanted = _filters()
    return render(ShelfPage(games=games_for(wanted), wanted=wanted, code=code))


@routes.post("/tables")
def new_table() -> ResponseReturnValue:
    count_new_table()
    table, token = create_table(game=request.form.get("game"))
    return remember(redirect_to("tables.screen", code=table.code), table.code, token)


@routes.get("/join", defaults={"pane": "play"})
@routes.get("/scoreboard", defaults={"pane": "screen"})
def find_table(pane: Pane) -> ResponseReturnValue:
    page = FindPage(as_scoreboard=pane == "screen", codes=[table.code for table in my_tables()])
    if (typed := request.args.get("code")) is None:
        return render(page)
    try:
        return redirect_to("tables.screen", code=read_table(typed).code, pane=pane)
    except NotFound as refusal:
        count_wrong_code()
        return render(replace(page, typed=typed, problem=refusal.message)), 404


def _filters() -> Filters:
    return Filters(*(request.args.get(name, "") for name in Filters._fields))
