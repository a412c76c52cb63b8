"""The owner's link: every table on this server, and a way back into each."""

from datetime import datetime

from flask import Blueprint, redirect, render_template, request
from werkzeug import Response

from companion.engine.text import tidy
from companion.services import owner
from companion.web.identity import remember, site, token_for
from companion.web.pages.joining import show_pass

routes = Blueprint("owner", __name__)


@routes.get("/owner/<key>")
def list_tables(key: str) -> str:
    wanted = tidy(request.args.get("table", "")).replace(" ", "").upper()
    tables = [
        table | {"last_used": datetime.fromtimestamp(table["touched_at"])}
        for table in owner.list_tables(key, wanted)
    ]
    url = f"{site()}/owner/{key}"
    return render_template("owner.html", tables=tables, key=key, url=url, wanted=wanted)


@routes.post("/owner/<key>/<code>")
def take_hosting(key: str, code: str) -> Response:
    token = owner.take_hosting(key, code, token_for(code))
    return remember(redirect(f"/t/{code}", 303), code, token)


@routes.post("/owner/<key>/<code>/<id:player>")
def give_pass(key: str, code: str, player: int) -> str:
    return show_pass(code, player, owner.owners_pass(key, code, player), back=f"/owner/{key}")
