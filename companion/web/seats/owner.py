"""The owner's link: every table on this server, and a way back into each."""

from flask import Blueprint, request
from werkzeug import Response

from companion.chance import new_secret
from companion.engine.text import tidy
from companion.storage import grants
from companion.storage.deleting import restore_for_owner
from companion.storage.listing import Listed, recent_tables
from companion.storage.loading import read_table
from companion.storage.writing import change
from companion.table import seats
from companion.table.codes import hashed
from companion.web.copies import look_or_add
from companion.web.deciding import outside
from companion.web.identity import remember, token_to_seat
from companion.web.jinja import render
from companion.web.links import public_url_for, redirect_to, url_for
from companion.web.page import Page
from companion.web.seats.routes import show_pass

routes = Blueprint("owner", __name__)


class OwnerPage(Page, frozen=True, kw_only=True):
    template = "owner.html"
    tables: list[Listed]
    key: str
    url: str
    wanted: str


@routes.before_request
def _require_owner() -> None:
    assert request.view_args is not None
    grants.find("owner", hashed(request.view_args["key"]))


@routes.get("/owner/<key>")
def list_tables(key: str) -> str:
    wanted = tidy(request.args.get("table", "")).replace(" ", "").upper()
    url = public_url_for("owner.list_tables", key=key)
    tables = recent_tables(wanted, deleted_too=True)
    return render(OwnerPage(tables=tables, key=key, url=url, wanted=wanted))


@routes.post("/owner/<key>")
def revoke(key: str) -> Response:
    return redirect_to("owner.list_tables", key=grants.new_owner_key(revoking_others=True))


@routes.post("/owner/<key>/copy")
def open_copy(key: str) -> str:
    return look_or_add()[0]


@routes.post("/owner/<key>/<code>")
def take_hosting(key: str, code: str) -> Response:
    restore_for_owner(code)
    token = token_to_seat(read_table(code), new_secret())
    change(code, lambda table: seats.owner_hosts(table, token, outside()))
    return remember(redirect_to("tables.screen", code=code), code, token)


@routes.post("/owner/<key>/<code>/<id:player>")
def give_pass(key: str, code: str, player: int) -> str:
    secret = new_secret()
    change(code, lambda table: seats.give_owners_pass(table, player, secret, outside()))
    return show_pass(code, player, secret, back=url_for("owner.list_tables", key=key))
