"""The shelf of games, and the ways from it to a table."""

import re
from contextlib import suppress

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.engine.game import About, View
from companion.engine.refusals import NotFound
from companion.engine.text import fold
from companion.games import CATALOGUE
from companion.services.reading import read_table
from companion.services.snapshot import Table
from companion.services.tables import create_table
from companion.services.views import You
from companion.web.identity import TABLES_REMEMBERED, remember, remembered_codes, site, token_for
from companion.web.jinja import htmx
from companion.web.live.screens import page_view
from companion.web.rates import count_new_table, count_wrong_code

routes = Blueprint("home", __name__)


@routes.get("/")
def home() -> str:
    # A stranger's view, since the home page needs no secret.
    resumable = [page_view(table, You(), site(), log=1) for table in my_tables()]
    return _shelf("/tables", resumable=resumable, code=None)


@routes.get("/t/<code>/games")
def another_game(code: str) -> str:
    read_table(code).require_host(token_for(code))
    return _shelf(f"/t/{code}/setup", resumable=[], code=code)


@routes.post("/tables")
def new_table() -> ResponseReturnValue:
    count_new_table()
    table, token = create_table(game=request.form.get("game"))
    return remember(redirect(f"/t/{table.code}", 303), table.code, token)


@routes.get("/join")
def find_table() -> ResponseReturnValue:
    if (typed := request.args.get("code")) is None:
        return render_template("tables/find.html", typed="")
    try:
        return redirect(f"/t/{read_table(typed).code}", 303)
    except NotFound as refusal:
        count_wrong_code()
        return render_template("tables/find.html", typed=typed, problem=refusal.message), 404


def my_tables() -> list[Table]:
    """Where this browser has a seat or hosts, newest first."""
    tables = []
    for code in remembered_codes()[:TABLES_REMEMBERED]:
        with suppress(NotFound):
            if (table := read_table(code)).phone(token_for(code)):
                tables.append(table)
    return tables


def _shelf(action: str, *, resumable: list[View], code: str | None) -> str:
    wanted = {name: request.args.get(name, "") for name in ("kit", "players", "q")}
    players = int(wanted["players"]) if re.fullmatch("[0-9]{1,2}", wanted["players"]) else 0
    games = [
        game.about
        for game in CATALOGUE.values()
        if wanted["kit"] in ("", game.about.kit)
        and (not players or game.about.fewest <= players <= (game.about.most or players))
        and _is_called(game.about, wanted["q"])
    ]
    template = "shelf.html" if htmx() else "home.html"
    return render_template(
        template, games=games, wanted=wanted, action=action, resumable=resumable, code=code
    )


def _is_called(about: About, typed: str) -> bool:
    def letters(text: str) -> str:
        return "".join(filter(str.isalnum, fold(text)))

    return any(letters(typed) in letters(name) for name in (about.name, *about.aliases))
