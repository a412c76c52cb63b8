"""Taking a seat: by name, with a pass, or by showing the host a code."""

from flask import Blueprint, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_htmx import make_response as make_htmx_response
from werkzeug import Response

from companion.engine.refusals import Forbidden, Malformed, Refusal
from companion.services import joining, roles
from companion.services.limits import TICKET_SECONDS
from companion.services.reading import read_table
from companion.services.snapshot import Table
from companion.web.errors import status_of
from companion.web.identity import (
    caller,
    current_token,
    give_joining_secret,
    joining_secret,
    remember,
    set_cookie,
    site,
    token_for,
)
from companion.web.jinja import htmx
from companion.web.live.screens import names_at, page_view
from companion.web.pages.home import my_tables
from companion.web.pages.replies import attempt, changed, refused
from companion.web.rates import count_new_table

routes = Blueprint("joining", __name__)


@routes.post("/t/<code>/join")
def join(code: str) -> Response:
    name = request.form.get("claim") or request.form.get("name", "")
    try:
        token = current_token(read_table(code))
        table, token, _ = joining.join(code, token, name, joining_secret())
    except Refusal as refusal:
        return refused(code, "play", refusal)
    return remember(changed(table, "play", token), code, token)


@routes.post("/t/<code>/players/<id:player>/pass")
def give_pass(code: str, player: int) -> ResponseReturnValue:
    try:
        secret = joining.give_pass(code, token_for(code), player)
    except Refusal as refusal:
        return refused(code, "people", refusal)
    return show_pass(code, player, secret, back=f"/t/{code}")


def show_pass(code: str, player: int, secret: str, back: str) -> str:
    name, url = names_at(read_table(code))[player], f"{site()}/pass/{secret}"
    return render_template("joining/pass.html", name=name, url=url, back=back)


@routes.get("/pass/<secret>")
def look_at_pass(secret: str) -> Response:
    code, player, taken_by = joining.look_at_pass(secret)
    if taken_by:  # Back or a reload leads its phone to the seat, and any other to a refusal
        return use_pass(secret)
    name = names_at(read_table(code))[player]
    response = make_response(render_template("joining/take_seat.html", name=name))
    give_joining_secret(response)
    return response


@routes.post("/pass/<secret>")
def use_pass(secret: str) -> Response:
    held = token_for(joining.look_at_pass(secret).code)
    table, token, _ = joining.use_pass(secret, held, joining_secret())
    return remember(redirect(f"/t/{table.code}", 303), table.code, token)


@routes.get("/me")
def my_ticket() -> ResponseReturnValue:
    token = request.cookies.get("ticket", "")
    held = None if "new" in request.args else joining.ticket_held_by(token)
    if isinstance(held, Table):
        path = f"/t/{held.code}"
        onward = make_htmx_response(redirect=path) if htmx() else redirect(path, 303)
        return remember(set_cookie(onward, "ticket", "", 0), held.code, token)
    if htmx():
        return ("", 204) if held else make_htmx_response(redirect="/me")
    url = held and f"{site()}/ticket/{held.code}"
    return render_template("joining/my_code.html", ticket=held, url=url, typed="")


@routes.post("/me")
def new_ticket() -> ResponseReturnValue:
    count_new_table()
    name = request.form.get("name", "")
    try:
        _, token = joining.new_ticket(name)
    except Malformed as refusal:
        page = {"ticket": None, "typed": name, "problem": refusal.message}
        return render_template("joining/my_code.html", **page), 400
    return set_cookie(redirect("/me", 303), "ticket", token, TICKET_SECONDS)


@routes.get("/ticket/<ticket>")
def look_at_ticket(ticket: str, problem: str = "") -> str:
    name = joining.look_at_ticket(ticket).name
    hosted = [table for table in my_tables() if caller(table).host]
    if not hosted:
        raise Forbidden("This code is for the host to scan, with the browser that hosts the table.")
    offers = [_offer(table, name, f"/t/{table.code}/tickets/{ticket}") for table in hosted]
    return render_template("joining/admit.html", name=name, offers=offers, problem=problem)


@routes.post("/t/<code>/tickets/<ticket>")
def admit(code: str, ticket: str) -> Response:
    form = request.form
    try:
        joining.admit(code, token_for(code), ticket, form.get("role"), move="move" in form)
    except Refusal as refusal:
        if status_of(refusal) not in (409, 422):
            raise
        return make_response(look_at_ticket(ticket, refusal.message), status_of(refusal))
    return redirect(f"/t/{code}", 303)


@routes.get("/t/<code>/players/<id:player>/role")
def look_at_player(code: str, player: int) -> str:
    """Where the code on a seated player's phone leads."""
    table = read_table(code)
    table.require_host(token_for(code))
    name = table.person(player).name
    offer = _offer(table, name, request.path) | {"moves_seat": False}
    return render_template("joining/admit.html", name=name, offers=[offer])


@routes.post("/t/<code>/players/<id:player>/role")
def give_role(code: str, player: int) -> Response:
    role = request.form.get("role")
    return attempt(code, lambda token: roles.give_role(code, token, player, role))


def _offer(table: Table, name: str, action: str) -> dict[str, object]:
    known = table.called(name)
    return {
        "view": page_view(table, caller(table), site()),
        "action": action,
        "player": known and known.id,
        "is_dealing": roles.is_dealing(table),
        "roles": roles.roles_to_choose_from(table, known.id if known else None),
        "moves_seat": bool(known and known.id in table.with_phones),
    }
