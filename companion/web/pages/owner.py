"""The owner's link: every table on this server, and a way back into each."""

from flask import Blueprint, request
from werkzeug import Response

from companion.engine.text import tidy
from companion.services import owner
from companion.storage.owner import Listed
from companion.views.page import Page
from companion.web.identity import remember, token_for
from companion.web.jinja import render
from companion.web.links import public_url_for, redirect_to, url_for
from companion.web.pages.joining import show_pass

routes = Blueprint("owner", __name__)


class OwnerPage(Page, frozen=True, kw_only=True):
    template = "owner.html"
    tables: list[Listed]
    key: str
    url: str
    wanted: str


@routes.get("/owner/<key>")
def list_tables(key: str) -> str:
    wanted = tidy(request.args.get("table", "")).replace(" ", "").upper()
    tables, url = owner.list_tables(key, wanted), public_url_for("owner.list_tables", key=key)
    return render(OwnerPage(tables=tables, key=key, url=url, wanted=wanted))


@routes.post("/owner/<key>")
def revoke(key: str) -> Response:
    return redirect_to("owner.list_tables", key=owner.revoke_keys(key))


@routes.post("/owner/<key>/<code>")
def take_hosting(key: str, code: str) -> Response:
    token = owner.take_hosting(key, code, token_for(code))
    return remember(redirect_to("tables.screen", code=code), code, token)


@routes.post("/owner/<key>/<code>/<id:player>")
def give_pass(key: str, code: str, player: int) -> str:
    back = url_for("owner.list_tables", key=key)
    return show_pass(code, player, owner.owners_pass(key, code, player), back)
