"""Correcting an entry, and adjusting the match."""

from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.engine.fields import is_blank
from companion.engine.refusals import Refusal, Stale, Unavailable
from companion.services import play
from companion.services.chance import new_secret
from companion.storage.loading import read_table
from companion.table.entering import sheet_to_correct
from companion.views.corrections import correction_page
from companion.web.errors import status_of
from companion.web.forms import nested
from companion.web.identity import phone_zone, token_for
from companion.web.jinja import render
from companion.web.links import redirect_to

routes = Blueprint("corrections", __name__)


@routes.route("/t/<code>/fix", methods=["GET", "POST"])
@routes.route("/t/<code>/entries/<id:entry>", methods=["GET", "POST"])
def correct(code: str, entry: int | None = None) -> ResponseReturnValue:
    table, form = read_table(code), request.form
    match = sheet_to_correct(table, table.sender(token_for(code)))
    if request.method == "GET":
        player = request.args.get("player", type=int)
        return render(correction_page(table, match, entry, new_secret(), player=player))
    try:
        play.act(
            code, token_for(code), _action(entry), zone=phone_zone(), in_match=form.get("match")
        )
    except Refusal as refusal:
        # A form from an earlier match must not be offered again, aimed at this one.
        if isinstance(refusal, Unavailable | Stale):
            raise
        page = correction_page(table, match, entry, new_secret(), form, refusal)
        return render(page), status_of(refusal)
    return redirect_to("tables.screen", code=code)


def _action(entry: int | None) -> dict[str, Any]:
    fields = nested(request.form)
    ordering = {"id": fields.pop("id", None)}
    rewind = fields.pop("rewind", False)
    given = {name: value for name, value in fields.items() if not is_blank(value)}
    action = {name: value for name, value in given.items() if name not in ("match", "into")}
    if entry is None:
        return action | ordering
    replacement = action if "type" in action else None
    return {"type": "amend", "entry": entry, "action": replacement, "rewind": rewind} | ordering
