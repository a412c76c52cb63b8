"""Taking a seat: by name, by asking for it, with a pass, or by showing the host a ticket."""

from flask import Blueprint, make_response, redirect, request
from flask.typing import ResponseReturnValue
from flask_htmx import make_response as make_htmx_response
from werkzeug import Response

from companion.chance import new_secret
from companion.engine.fields import read_player
from companion.engine.names import read_name
from companion.engine.refusals import Conflict, Forbidden, Illegal, Malformed, Refusal
from companion.storage import grants
from companion.storage.loading import code_of_phone, read_table
from companion.storage.writing import change
from companion.table import seats, secrecy
from companion.table.codes import NoSuchLink, hashed
from companion.table.grants import LASTS
from companion.web.deciding import decide, outside
from companion.web.errors import status_of
from companion.web.identity import (
    caller,
    give_joining_secret,
    hosted_table,
    my_tables,
    remember,
    set_cookie,
    token_to_seat,
)
from companion.web.jinja import htmx, render
from companion.web.links import public_url_for, redirect_to, url_for
from companion.web.names import names_at
from companion.web.play.replies import attempt, changed, refused
from companion.web.rates import count_new_table
from companion.web.seats import changes
from companion.web.seats.views import (
    MyCodePage,
    PassPage,
    TakeSeatPage,
    seat_offer,
    seat_player_page,
)

routes = Blueprint("seats", __name__)


@routes.post("/t/<code>/join")
def join(code: str) -> Response:
    try:
        table, token = changes.join(code, request.form.get("claim") or request.form.get("name", ""))
    except Refusal as refusal:
        return refused(code, "play", refusal)
    return remember(changed(table, "play", token), code, token)


@routes.post("/t/<code>/asks")
def ask_for_seat(code: str) -> Response:
    """The token that this gives holds the seat as soon as the host lets it in."""
    caller(table := read_table(code))
    token, player = token_to_seat(table, code), request.form.get("player")
    try:
        table = change(code, lambda now: seats.ask(now, token, read_player(player), outside()))
    except Refusal as refusal:
        return refused(code, "play", refusal)
    return remember(changed(table, "play", token), code, token)


@routes.post("/t/<code>/asks/answer")
def answer_ask(code: str) -> Response:
    form = request.form
    if "everyone" in form:
        return attempt(code, lambda: decide(code, seats.welcome_everyone, outside()))
    key, let_in = form.get("yes") or form.get("no", ""), "yes" in form
    return attempt(code, lambda: decide(code, seats.answer, key, outside(), let_in=let_in))


@routes.post("/t/<code>/players/<id:player>/pass")
def give_pass(code: str, player: int) -> ResponseReturnValue:
    try:
        decide(code, seats.give_pass, player, secret := new_secret(), outside())
    except Refusal as refusal:
        return refused(code, "people", refusal)
    return show_pass(code, player, secret, back=url_for("tables.screen", code=code))


def show_pass(code: str, player: int, secret: str, back: str) -> str:
    url = public_url_for("seats.look_at_pass", secret=secret)
    return render(PassPage(name=names_at(read_table(code))[player], url=url, back=back))


@routes.get("/pass/<secret>")
def look_at_pass(secret: str) -> Response:
    found, code = grants.find("pass", hashed(secret))
    if found.phone:  # Back or a reload leads its phone to the seat, and any other to a refusal
        return use_pass(secret)
    name = names_at(read_table(code))[found.player or 0]
    give_joining_secret(response := make_response(render(TakeSeatPage(name=name))))
    return response


@routes.post("/pass/<secret>")
def use_pass(secret: str) -> Response:
    table, token = changes.use_pass(secret)
    return remember(redirect_to("tables.screen", code=table.code), table.code, token)


@routes.get("/me")
def my_ticket() -> ResponseReturnValue:
    token = "" if "new" in request.args else request.cookies.get("ticket", "")
    key = grants.ticket_of(token)
    if not key and (code := code_of_phone(token)):
        path = url_for("tables.screen", code=code)
        onward = make_htmx_response(redirect=path) if htmx() else redirect(path, 303)
        return remember(set_cookie(onward, "ticket", "", 0), code, token)
    if htmx():
        return ("", 204) if key else make_htmx_response(redirect=url_for("seats.my_ticket"))
    if not key:
        return render(MyCodePage())
    url = public_url_for("seats.look_at_ticket", ticket=key)
    return render(MyCodePage(name=grants.find("ticket", key)[0].name or "", url=url))


@routes.post("/me")
def new_ticket() -> ResponseReturnValue:
    count_new_table()
    name = request.form.get("name", "")
    try:
        _, token = grants.new_ticket(read_name(name))
    except Malformed as refusal:
        return render(MyCodePage(name=name, problem=refusal.message)), 400
    return set_cookie(redirect_to("seats.my_ticket"), "ticket", token, LASTS["ticket"])


@routes.get("/ticket/<ticket>")
def look_at_ticket(ticket: str, problem: str = "") -> ResponseReturnValue:
    hosted = [table for table in my_tables() if caller(table).host]
    try:
        name = grants.find("ticket", ticket)[0].name or ""
    except NoSuchLink as refusal:  # a host who scans a code twice stays in the deal
        if not (dealing := next(filter(secrecy.has_a_deal, hosted), None)):
            raise
        return refused(dealing.code, "play", refusal)
    if not hosted:
        raise Forbidden("This code is for the host to scan, with the browser that hosts the table.")
    offers = [
        seat_offer(
            each, caller(each), name, url_for("seats.seat_ticket", code=each.code, ticket=ticket)
        )
        for each in hosted
    ]
    return render(seat_player_page(name, offers, problem))


@routes.post("/t/<code>/tickets/<ticket>")
def seat_ticket(code: str, ticket: str) -> Response:
    try:
        changes.seat_ticket(code, ticket, request.form.get("role"), move="move" in request.form)
    except (Conflict, Illegal) as refusal:
        return make_response(look_at_ticket(ticket, refusal.message), status_of(refusal))
    return redirect_to("tables.screen", code=code)


@routes.get("/t/<code>/players/<id:player>/role")
def look_at_player(code: str, player: int) -> str:
    """Where the code on a seated player's phone leads."""
    table = hosted_table(code)
    name, action = table.person(player).name, url_for("seats.give_role", code=code, player=player)
    offer = seat_offer(table, caller(table), name, action)._replace(moves_seat=False)
    return render(seat_player_page(name, [offer]))


@routes.post("/t/<code>/players/<id:player>/role")
def give_role(code: str, player: int) -> Response:
    role = request.form.get("role")
    return attempt(code, lambda: decide(code, secrecy.deal_in, player, role, outside()))
