"""Correcting an entry of any match, and adjusting the one in play."""

from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.engine.fields import is_blank
from companion.engine.refusals import Refusal, Stale, Unavailable
from companion.match.model import Match
from companion.storage.loading import find_match, read_table
from companion.table.entering import require_may_enter, require_sheet
from companion.table.model import Table
from companion.web.deciding import enter
from companion.web.errors import status_of
from companion.web.forms import nested
from companion.web.identity import token_for
from companion.web.jinja import render
from companion.web.links import redirect_to
from companion.web.play.correction_view import correction_page

routes = Blueprint("corrections", __name__)


@routes.route("/t/<code>/matches/<id:number>/entries/<id:entry>", methods=["GET", "POST"])
def correct(code: str, number: int, entry: int | None) -> ResponseReturnValue:
    table, form = read_table(code), request.form
    match = _sheet(table, number, entry)
    if request.method == "GET":
        return render(correction_page(table, match, entry, request.args.get("player", type=int)))
    if form.get("retake", match.retake, type=int) != match.retake:
        raise Stale("That form is from a match whose start was taken back, so it was not entered.")
    try:
        return _back_to(enter(code, _action(entry), number=number).table, number)
    except Refusal as refusal:
        if isinstance(refusal, Unavailable):
            raise
        return render(correction_page(table, match, entry, None, form, refusal)), status_of(refusal)


@routes.route("/t/<code>/matches/<id:number>/adjust", methods=["GET", "POST"])
def adjust(code: str, number: int) -> ResponseReturnValue:
    return correct(code, number, None)


@routes.post("/t/<code>/matches/<id:number>/undo")
def undo(code: str, number: int) -> ResponseReturnValue:
    """Take back a correction, where a past match lies."""
    action = {"type": "undo", "step": request.form.get("step", "")}
    return _back_to(enter(code, action, number=number).table, number)


def _sheet(table: Table, number: int, entry: int | None) -> Match:
    """A match that the caller may correct, replayed from before the entry."""
    sender, match = table.sender(token_for(table.code)), find_match(table, number)
    require_may_enter(table, match, sender)
    require_sheet(match)
    return (
        find_match(table, number, whole=True)
        if 0 < (entry or 0) <= match.timeline.begins_after
        else match
    )


def _back_to(table: Table, number: int) -> ResponseReturnValue:
    if number == table.agenda.current:
        return redirect_to("tables.screen", code=table.code)
    return redirect_to("history.show_match", code=table.code, number=number)


def _action(entry: int | None) -> dict[str, Any]:
    fields = nested(request.form)
    ordering = {"id": fields.pop("id", None)}
    rewind = fields.pop("rewind", False)
    given = {name: value for name, value in fields.items() if not is_blank(value)}
    action = {name: value for name, value in given.items() if name not in ("retake", "into")}
    if entry is None:
        return action | ordering
    replacement = action if "type" in action else None
    return {"type": "amend", "entry": entry, "action": replacement, "rewind": rewind} | ordering
