"""Going from one match to another: setting aside, resuming, and picking a game meanwhile."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from companion.table import lobby, shelving
from companion.table.lobby import Plan
from companion.table.shelving import UnderWay
from companion.web.deciding import decide, decide_on_match, outside
from companion.web.identity import hosted_table
from companion.web.jinja import render
from companion.web.links import redirect_to
from companion.web.play.home_view import SwitchPage

routes = Blueprint("switching", __name__)


@routes.post("/t/<code>/pick")
def pick(code: str) -> Response:
    """Open a lobby, or resume a match. During another match, offer to set that one aside."""
    wanted = _wanted()
    if number := request.form.get("aside", type=int):
        decide_on_match(code, number, shelving.set_aside)
    try:
        if number := request.form.get("resume", type=int):
            decide_on_match(code, number, shelving.resume)
        elif "game" in wanted:
            plan = Plan(wanted["game"], wanted.get("title"), wanted.get("players", ""))
            decide(code, lobby.plan, plan, outside())
        else:
            hosted_table(code)
    except UnderWay:
        return redirect_to("switching.offer", code=code, **wanted)
    return redirect_to("tables.screen", code=code)


@routes.get("/t/<code>/pick")
def offer(code: str) -> ResponseReturnValue:
    if not (match := hosted_table(code).in_play):
        return redirect_to("tables.screen", code=code)
    page = SwitchPage(
        code=code,
        under_way=match.title,
        number=match.number,
        may_set_aside=match.game.has_sheet,
        wanted=_wanted(),
    )
    return render(page)


def _wanted() -> dict[str, str]:
    return {
        key: request.values[key]
        for key in ("game", "title", "players", "resume")
        if key in request.values
    }
