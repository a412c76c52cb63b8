"""Taking a seat: by name, with a pass, or by showing the host a code."""

from flask import Blueprint, make_response, redirect, request
from flask.typing import ResponseReturnValue
from flask_htmx import make_response as make_htmx_response
from werkzeug import Response

from companion.engine.refusals import Conflict, Forbidden, Illegal, Malformed, Refusal
from companion.services import joining, play
from companion.storage.loading import read_table
from companion.table.codes import NoSuchLink
from companion.table.limits import TICKET_SECONDS
from companion.table.model import Table, require_host
from companion.table.secrecy import is_dealing
from companion.views.joining import MyCodePage, PassPage, TakeSeatPage, seat_offer, seat_player_page
from companion.views.names import full_names
from companion.web.errors import status_of
from companion.web.identity import (
    caller,
    current_token,
    give_joining_secret,
    joining_secret,
    my_tables,
    remember,
    set_cookie,
    token_for,
)
from companion.web.jinja import htmx, render
from companion.web.links import public_url_for, redirect_to, url_for
from companion.web.pages.replies import attempt, changed, refused
from companion.web.rates import count_new_table

routes = Blueprint("joining", __name__)


@routes.post("/t/<code>/join")
def join(code: str) -> Response:
    name = request.form.get("claim") or request.form.get("name", "")
    try:
        table, token = joining.join(code, current_token(read_table(code)), name, joining_secret())
    except Refusal as refusal:
        return refused(code, "play", refusal)
    return remember(changed(table, "play", token), code, token)


@routes.post("/t/<code>/asks")
def ask_for_seat(code: str) -> Response:
    token, player = current_token(read_table(code)), request.form.get("player")
    try:
        table, token = joining.ask_for_seat(code, token, player, joining_secret())
    except Refusal as refusal:
        return refused(code, "play", refusal)
    return remember(changed(table, "play", token), code, token)


@routes.post("/t/<code>/asks/answer")
def answer_ask(code: str) -> Response:
    form = request.form
    if "everyone" in form:
        return attempt(code, lambda token: joining.welcome_everyone(code, token))
    key, let_in = form.get("yes") or form.get("no", ""), "yes" in form
    return attempt(code, lambda token: joining.answer_ask(code, token, key, let_in=let_in))


@routes.post("/t/<code>/players/<id:player>/pass")
def give_pass(code: str, player: int) -> ResponseReturnValue:
    try:
        secret = joining.give_pass(code, token_for(code), player)
    except Refusal as refusal:
        return refused(code, "people", refusal)
    return show_pass(code, player, secret, back=url_for("tables.screen", code=code))


def show_pass(code: str, player: int, secret: str, back: str) -> str:
    url = public_url_for("joining.look_at_pass", secret=secret)
    return render(PassPage(name=full_names(read_table(code))[player], url=url, back=back))


@routes.get("/pass/<secret>")
def look_at_pass(secret: str) -> Response:
    table, found = joining.look_at_pass(secret)
    if found.taken_by:  # Back or a reload leads its phone to the seat, and any other to a refusal
        return use_pass(secret)
    response = make_response(render(TakeSeatPage(name=full_names(table)[found.player])))
    give_joining_secret(response)
    return response


@routes.post("/pass/<secret>")
def use_pass(secret: str) -> Response:
    code = joining.look_at_pass(secret)[0].code
    seated = joining.use_pass(code, token_for(code), secret, joining_secret())
    return remember(redirect_to("tables.screen", code=code), code, seated.token)


@routes.get("/me")
def my_ticket() -> ResponseReturnValue:
    token = request.cookies.get("ticket", "")
    held = None if "new" in request.args else joining.ticket_held_by(token)
    if isinstance(held, Table):
        path = url_for("tables.screen", code=held.code)
        onward = make_htmx_response(redirect=path) if htmx() else redirect(path, 303)
        return remember(set_cookie(onward, "ticket", "", 0), held.code, token)
    if htmx():
        return ("", 204) if held else make_htmx_response(redirect=url_for("joining.my_ticket"))
    if not held:
        return render(MyCodePage())
    url = public_url_for("joining.look_at_ticket", ticket=held.code)
    return render(MyCodePage(name=held.name, url=url))


@routes.post("/me")
def new_ticket() -> ResponseReturnValue:
    count_new_table()
    name = request.form.get("name", "")
    try:
        _, token = joining.new_ticket(name)
    except Malformed as refusal:
        return render(MyCodePage(name=name, problem=refusal.message)), 400
    return set_cookie(redirect_to("joining.my_ticket"), "ticket", token, TICKET_SECONDS)


@routes.get("/ticket/<ticket>")
def look_at_ticket(ticket: str, problem: str = "") -> ResponseReturnValue:
    try:
        name = joining.look_at_ticket(ticket).name
    except NoSuchLink as refusal:  # a host who scans a code twice stays in the deal
        if not (dealing := [t for t in my_tables() if is_dealing(t) and caller(t).host]):
            raise
        return refused(dealing[0].code, "play", refusal)
    offers = [
        seat_offer(table, you, name, url_for("joining.seat_ticket", code=table.code, ticket=ticket))
        for table in my_tables()
        if (you := caller(table)).host
    ]
    if not offers:
        raise Forbidden("This code is for the host to scan, with the browser that hosts the table.")
    return render(seat_player_page(name, offers, problem))


@routes.post("/t/<code>/tickets/<ticket>")
def seat_ticket(code: str, ticket: str) -> Response:
    form = request.form
    try:
        joining.seat_ticket(code, token_for(code), ticket, form.get("role"), move="move" in form)
    except (Conflict, Illegal) as refusal:
        return make_response(look_at_ticket(ticket, refusal.message), status_of(refusal))
    return redirect_to("tables.screen", code=code)


@routes.get("/t/<code>/players/<id:player>/role")
def look_at_player(code: str, player: int) -> str:
    """Where the code on a seated player's phone leads."""
    table = read_table(code)
    require_host(table.sender(token_for(code)))
    name, action = table.person(player).name, url_for("joining.give_role", code=code, player=player)
    offer = seat_offer(table, caller(table), name, action)._replace(moves_seat=False)
    return render(seat_player_page(name, [offer]))


@routes.post("/t/<code>/players/<id:player>/role")
def give_role(code: str, player: int) -> Response:
    role = request.form.get("role")
    return attempt(code, lambda token: play.give_role(code, token, player, role))
