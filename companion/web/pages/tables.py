"""A table's live screens, and the forms on them."""

from flask import Blueprint, abort, make_response, request
from werkzeug import Response

from companion.engine.name_lists import Doubtful
from companion.engine.refusals import Conflict, Illegal, Malformed, Refusal
from companion.games import find_game
from companion.services import play, seating
from companion.storage.loading import read_table
from companion.table.lobby import Plan
from companion.table.model import Table, require_host
from companion.table.seating import Edit
from companion.views.screens import Pane
from companion.views.you import identify
from companion.web.forms import nested, new_rows_in, options_in, read_object, with_key_pressed
from companion.web.identity import (
    bearer,
    current_token,
    give_joining_secret,
    phone_zone,
    remember,
    token_for,
)
from companion.web.jinja import htmx
from companion.web.links import redirect_to, sites
from companion.web.live.patches import Patching
from companion.web.live.screens import drawing
from companion.web.live.streams import open_stream, whole
from companion.web.pages.replies import (
    PANES,
    ask_which_are_names,
    attempt,
    changed,
    pane_of_form,
    refused,
    show,
)

routes = Blueprint("tables", __name__)


@routes.get("/t/<code>", defaults={"pane": "play"})
@routes.get("/t/<code>/<any(sheet, people, screen):pane>")
def screen(code: str, pane: Pane) -> Response:
    token = current_token(table := read_table(code))
    response = make_response(show(table, pane, token, with_key_pressed(request.args)))
    if not token:
        give_joining_secret(response)
    elif not htmx() and not bearer():
        remember(response, code, token)  # so that a seat in weekly use never runs out
    return response


@routes.get("/t/<code>/events")
def events(code: str) -> Response:
    token, addresses = current_token(read_table(code)), sites()
    pane = PANES.get(request.args.get("pane", "play")) or abort(404)
    return open_stream(
        code,
        lambda table: drawing(table, identify(table, token), pane, addresses),
        for_page=True,
        as_event=Patching(request.args["shown"]) if "shown" in request.args else whole,
    )


@routes.post("/t/<code>/actions")
def act(code: str) -> Response:
    form = request.form
    ordering = {name: form[name] for name in ("step", "id") if name in form}
    token, pane = token_for(code), pane_of_form("play")
    try:
        action = read_object(form.get("do", "")) | ordering
        entered = play.act(code, token, action, nested(form), zone=phone_zone())
    except Refusal as refusal:
        return refused(code, pane, refusal)
    response = changed(entered.table, pane, token)
    if entered.step:  # for the entries that were tapped while this one was on its way
        response.headers["Next-Step"] = entered.step
    return response


@routes.post("/t/<code>/setup")
def set_up(code: str) -> Response:
    if wrong_name := request.form.get("unlist", type=int):
        return attempt(code, lambda token: seating.remove_player(code, token, wrong_name))
    return attempt(code, lambda token: _set_up(code, token, _plan()))


def _set_up(code: str, token: str | None, wanted: Plan) -> Table:
    try:
        return play.plan(code, token, wanted)
    except Doubtful:  # the host is about to leave this form, so the rest of it is saved
        play.plan(code, token, wanted._replace(newcomers="", begin=False))
        raise


def _plan() -> Plan:
    """The lobby's form has everything, and the lesson's only the game. Either may start it."""
    form = request.form
    game, in_lobby = find_game(form.get("game")), "first" in form
    rules, is_preset = options_in(form, game) if in_lobby else {}, "preset" in form
    return Plan(
        game.about.slug,
        preset=rules if is_preset else None,
        changes={} if is_preset else rules | new_rows_in(form, game),
        forget=form.get("forget", ""),
        away=form.getlist("away") if in_lobby else None,
        players=form.getlist("plays") if "choosing" in form else None,
        newcomers=form.get("names", "") if form.get("do") in ("add", "start") else "",
        starter=form.get("first"),
        coaching=form.get("coaching"),
        begin=form.get("do") == "start",
    )


@routes.post("/t/<code>/coaching")
def coach(code: str) -> Response:
    return attempt(code, lambda token: play.coach(code, token, request.form.get("coaching")))


@routes.post("/t/<code>/rematch")
def rematch(code: str) -> Response:
    return attempt(code, lambda token: play.rematch(code, token, on_the_phone=True))


@routes.post("/t/<code>/rematch/undo")
def take_back_rematch(code: str) -> Response:
    return attempt(code, lambda token: play.take_back_rematch(code, token))


@routes.post("/t/<code>/players")
def add_players(code: str) -> Response:
    names = request.form.get("names", "")
    return attempt(code, lambda token: seating.add_players(code, token, names), "people")


@routes.post("/t/<code>/players/ticked")
def add_ticked(code: str) -> Response:
    try:
        require_host(read_table(code).sender(token_for(code)))
        if not (ticked := request.form.getlist("name")):
            raise Malformed("Tick at least one name.")
        table = seating.add_players(code, token_for(code), ticked)
    except (Malformed, Conflict, Illegal) as refusal:
        return ask_which_are_names(code, pane_of_form("people"), refusal)
    return changed(table, pane_of_form("people"), token_for(code))


@routes.post("/t/<code>/players/<id:player>")
def edit_player(code: str, player: int) -> Response:
    form = request.form
    if "unlist" in form:
        return attempt(code, lambda token: seating.remove_player(code, token, player), "people")
    if into := form.get("merge_into"):
        return attempt(
            code, lambda token: seating.merge_players(code, token, player, into), "people"
        )
    name, seat, away, colour = map(form.get, (f"name.{player}", "seat", "away", "colour"))
    wanted = Edit(name, seat, "host" in form, "free" in form, away, colour)
    return attempt(code, lambda token: seating.edit_player(code, token, player, wanted), "people")


@routes.post("/t/<code>/settings")
def change_settings(code: str) -> Response:
    given = {name: text for name, text in request.form.items() if name != "pane"}
    return attempt(code, lambda token: seating.change_preferences(code, token, given), "people")


@routes.post("/t/<code>/delete")
def delete_table(code: str) -> Response:
    seating.delete_table(code, token_for(code))
    return redirect_to("home.home")
