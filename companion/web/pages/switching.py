"""Going from one match to another: setting aside, resuming, and picking a game meanwhile."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from companion.services import history, play
from companion.storage.loading import read_table
from companion.table.lobby import Plan
from companion.table.model import require_host
from companion.table.shelving import UnderWay
from companion.views.home import SwitchPage
from companion.web.identity import token_for
from companion.web.jinja import render
from companion.web.links import redirect_to

routes = Blueprint("switching", __name__)


@routes.post("/t/<code>/pick")
def pick(code: str) -> Response:
    """From the shelf, or a list of matches. During another match, it offers to set that aside."""
    wanted, token = _wanted(), token_for(code)
    if number := request.form.get("aside", type=int):
        history.set_aside(code, token, number)
    try:
        if number := request.form.get("resume", type=int):
            history.resume(code, token, number)
        elif "game" in wanted:
            play.plan(
                code, token, Plan(wanted["game"], wanted.get("title"), wanted.get("players", ""))
            )
        else:
            require_host(read_table(code).sender(token))
    except UnderWay:
        return redirect_to("switching.offer", code=code, **wanted)
    return redirect_to("tables.screen", code=code)


@routes.get("/t/<code>/pick")
def offer(code: str) -> ResponseReturnValue:
    require_host((table := read_table(code)).sender(token_for(code)))
    if not (match := table.in_play):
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
