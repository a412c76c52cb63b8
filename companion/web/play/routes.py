"""A table's live screens, and the forms that set up and play a match."""

from flask import Blueprint, abort, make_response, request
from werkzeug import Response

from companion.drives import planning
from companion.engine.game import Viewer
from companion.engine.name_lists import Doubtful
from companion.engine.refusals import Refusal
from companion.games import find_game
from companion.storage.loading import read_table
from companion.table import lobby, looking, people, preferences, starting
from companion.table.lobby import Plan
from companion.table.model import Table
from companion.table.parts import NO_MATCH
from companion.web.deciding import decide, decide_on_match, enter, outside
from companion.web.forms import (
    nested,
    new_rows_in,
    options_in,
    read_object,
    teams_in,
    with_key_pressed,
)
from companion.web.identity import bearer, caller, give_joining_secret, remember, token_for
from companion.web.jinja import htmx
from companion.web.play.replies import (
    PANES,
    ScreenFeed,
    attempt,
    changed,
    pane_of_form,
    refused,
    show,
)
from companion.web.play.screens import Pane
from companion.web.play.streams import open_stream

routes = Blueprint("tables", __name__)


@routes.get("/t/<code>", defaults={"pane": "play"})
@routes.get("/t/<code>/<any(sheet, people, screen):pane>")
def screen(code: str, pane: Pane) -> Response:
    table, token = read_table(code), token_for(code)
    is_stranger = caller(table) == Viewer()
    response = make_response(show(table, pane, token, with_key_pressed(request.args)))
    if is_stranger:
        give_joining_secret(response)
    elif token and not htmx() and not bearer():
        remember(response, code, token)  # so that a seat in weekly use never runs out
    return response


@routes.get("/t/<code>/events")
def events(code: str) -> Response:
    caller(read_table(code))
    pane = PANES.get(request.args.get("pane", "play")) or abort(404)
    return open_stream(code, ScreenFeed(token_for(code), pane, request.args.get("shown", "")))


@routes.post("/t/<code>/actions")
def act(code: str) -> Response:
    form, pane = request.form, pane_of_form("play")
    ordering = {name: form[name] for name in ("step", "id") if name in form}
    try:
        entered = enter(code, read_object(form.get("do", "")) | ordering, nested(form))
    except Refusal as refusal:
        return refused(code, pane, refusal)
    response = changed(entered.table, pane, token_for(code))
    if entered.step:  # for the entries that were tapped while this one was on its way
        response.headers["Next-Step"] = entered.step
    return response


@routes.post("/t/<code>/setup")
def set_up(code: str) -> Response:
    if wrong_name := request.form.get("unlist", type=int):
        return attempt(code, lambda: decide(code, people.remove, wrong_name, outside()))
    return attempt(code, lambda: _set_up(code, _plan()))


def _set_up(code: str, wanted: Plan) -> Table:
    if request.form.get("do") == "drive":
        decide(code, lobby.plan, wanted, outside())
        return decide(code, planning.open_lobby, wanted.game)
    try:
        return _save(code, wanted)
    except Doubtful:  # the host is about to leave this form, so the rest of it is saved
        _save(code, wanted._replace(newcomers="", begin=False))
        raise


def _save(code: str, wanted: Plan) -> Table:
    if isinstance(drive := nested(request.form).get("drive"), dict):
        return decide(code, planning.plan, wanted, drive, outside())
    return decide(code, lobby.plan, wanted, outside())


def _plan() -> Plan:
    """Read the lobby's form, or the lesson's, which has only the game. Either may start it."""
    form = request.form
    game, in_lobby = find_game(form.get("game")), "first" in form
    rules, is_preset = options_in(form, game) if in_lobby else {}, "preset" in form
    is_picking = "picking" in form or form.get("do") == "pick"
    return Plan(
        game.about.slug,
        preset=rules if is_preset else None,
        changes={} if is_preset else rules | new_rows_in(form, game) | teams_in(form),
        forget=form.get("forget", ""),
        away=form.getlist("away") if in_lobby else None,
        players=form.getlist("plays") if is_picking else None,
        is_for_all=form.get("do") == "all",
        newcomers=form.get("names", "") if form.get("do") in ("add", "start", "drive") else "",
        teams=form.get("draw"),
        starter=form.get("first"),
        coaching=form.get("coaching"),
        begin=form.get("do") == "start",
    )


@routes.post("/t/<code>/coaching")
def coach(code: str) -> Response:
    game, wanted = request.form.get("game"), request.form.get("coaching")
    return attempt(code, lambda: decide(code, preferences.coach_in, game, wanted))


@routes.post("/t/<code>/watch")
def watch(code: str) -> Response:
    number = request.form.get("match", NO_MATCH, type=int)
    return attempt(code, lambda: decide(code, looking.watch, number))


@routes.post("/t/<code>/matches/<id:number>/report")
def open_report(code: str, number: int) -> Response:
    return attempt(code, lambda: decide_on_match(code, number, looking.open_report))


@routes.post("/t/<code>/matches/<id:number>/rematch")
def rematch(code: str, number: int) -> Response:
    return attempt(
        code, lambda: decide(code, starting.rematch, number, outside(), on_the_phone=True)
    )


@routes.post("/t/<code>/matches/<id:number>/take-back")
def take_back(code: str, number: int) -> Response:
    return attempt(code, lambda: decide(code, starting.take_back, number))
