"""Correcting an entry of any match, and adjusting the one in play."""

from typing import Any

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from companion.chance import new_secret
from companion.engine.fields import declared, is_blank
from companion.engine.refusals import NotFound, Refusal, Stale, Unavailable
from companion.match.model import Match
from companion.storage.loading import find_match, read_table
from companion.table.entering import require_may_enter, require_sheet
from companion.table.looking import look_of
from companion.table.model import Table
from companion.web.deciding import enter
from companion.web.errors import status_of
from companion.web.forms import nested, read_object, with_key_pressed
from companion.web.identity import caller, token_for
from companion.web.jinja import render
from companion.web.links import url_for
from companion.web.play.correction_view import Asked, correction_page
from companion.web.play.replies import refused

routes = Blueprint("corrections", __name__)


@routes.route("/t/<code>/matches/<id:number>/entries/<id:entry>", methods=["GET", "POST"])
def correct(code: str, number: int, entry: int | None) -> ResponseReturnValue:
    table, query = read_table(code), request.args
    match = _sheet(table, number, entry)
    endpoint = "corrections.correct" if entry else "corrections.adjust"
    url = url_for(endpoint, code=code, number=number, entry=entry, retake=match.retake)
    asked = Asked(entry, f"{url}&id={new_secret()}", home_of(table, number))
    try:
        if query.get("retake", match.retake, type=int) != match.retake:
            raise Stale("That was for a match whose start was taken back, so it was not entered.")
        if request.method == "GET":
            return render(
                correction_page(table, match, caller(table), asked, with_key_pressed(query))
            )
        return _sent(table, match, asked)
    except (NotFound, Stale) as refusal:  # there is nothing left to correct
        if number not in table.showing:
            return redirect(asked.back, 303)
        return refused(code, "play", refusal)


@routes.route("/t/<code>/matches/<id:number>/adjust", methods=["GET", "POST"])
def adjust(code: str, number: int) -> ResponseReturnValue:
    return correct(code, number, None)


@routes.post("/t/<code>/matches/<id:number>/undo")
def undo(code: str, number: int) -> ResponseReturnValue:
    """Take back a correction, where a past match lies."""
    action = {"type": "undo", "step": request.form.get("step", "")}
    return redirect(home_of(enter(code, action, number=number).table, number), 303)


def _sent(table: Table, match: Match, asked: Asked) -> ResponseReturnValue:
    try:
        action = _action(match, asked.entry) | {"id": request.args.get("id")}
        enter(table.code, action, number=match.number)
    except Refusal as refusal:
        if isinstance(refusal, Unavailable):
            raise
        page = correction_page(table, match, caller(table), asked, request.form, refusal)
        return render(page), status_of(refusal)
    return redirect(asked.back, 303)


def _sheet(table: Table, number: int, entry: int | None) -> Match:
    """A match that the caller may correct, replayed from before the entry."""
    sender, match = table.sender(token_for(table.code)), find_match(table, number)
    require_may_enter(table, match, sender)
    require_sheet(match)
    is_too_early = entry is not None and entry <= match.timeline.begins_after
    return find_match(table, number, whole=True) if is_too_early else match


def home_of(table: Table, number: int) -> str:
    if look_of(table, caller(table))[:2] == ("match", number):
        return url_for("tables.screen", code=table.code)
    return url_for("history.show_match", code=table.code, number=number)


def _action(match: Match, entry: int | None) -> dict[str, Any]:
    """Read a pad's form. A correction to no action strikes the entry out."""
    form = request.form
    action: dict[str, Any] | None = None if "strike" in form else {}
    if "do" in form:
        pressed = read_object(form["do"])
        kind = match.game.actions.get(str(pressed.get("type")))
        known = declared(kind) if kind else {}
        action = {k: v for k, v in nested(form).items() if k in known and not is_blank(v)} | pressed
    if entry is None:
        return action or {}
    later = {name: name in form for name in ("rewind", "shift")}
    return {"type": "amend", "entry": entry, "action": action} | later
