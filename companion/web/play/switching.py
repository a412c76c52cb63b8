"""Going from one match to another: setting aside, resuming, and picking a game meanwhile."""

from collections.abc import Mapping

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from companion.drives import planning
from companion.engine.game import Viewer
from companion.games import find_game
from companion.match.model import Match
from companion.storage.loading import read_table
from companion.table import lobby, shelving, starting
from companion.table.log import UnderWay
from companion.table.model import Table
from companion.web.deciding import decide, decide_on_match, outside
from companion.web.identity import token_for
from companion.web.jinja import render
from companion.web.links import redirect_to
from companion.web.play.home_view import SwitchPage

routes = Blueprint("switching", __name__)


@routes.post("/t/<code>/pick")
def pick(code: str) -> Response:
    """Open a lobby, or resume a match. If another has the players, offer to set that one aside."""
    wanted, table = _wanted(), read_table(code)
    starting.require_may_start(table, sender := table.sender(token_for(code)))
    if number := request.form.get("aside", type=int):
        table = decide_on_match(code, number, shelving.set_aside)
    is_short = "game" in wanted and len(table.free) < find_game(wanted["game"]).about.fewest
    try:
        if number := request.form.get("resume", type=int):
            decide_on_match(code, number, shelving.resume, outside())
        elif is_short and _in_the_way(table, sender) and "beside" not in request.form:
            return redirect_to("switching.offer", code=code, **wanted)
        elif wanted.keys() & {"game", "drive"}:
            decide(code, open_picked, wanted)
    except UnderWay:
        if not _in_the_way(table, sender):
            raise
        return redirect_to("switching.offer", code=code, **wanted)
    return redirect_to("tables.screen", code=code)


def open_picked(table: Table, sender: Viewer, wanted: Mapping[str, str]) -> Table:
    """Open the lobby that a key on the shelf asks for."""
    if "drive" in wanted:
        return planning.open_lobby(table, sender, wanted["drive"])
    game, title, expected = map(wanted.get, ("game", "title", "players"))
    return lobby.open_lobby(table, sender, game, title, expected)


@routes.get("/t/<code>/pick")
def offer(code: str) -> ResponseReturnValue:
    table = read_table(code)
    if not (match := _in_the_way(table, sender := table.sender(token_for(code)))):
        return redirect_to("tables.screen", code=code)
    page = SwitchPage(
        code=code,
        under_way=match.title,
        number=match.number,
        may_set_aside=match.game.has_sheet,
        may_play_beside=sender.host and "game" in _wanted(),
        wanted=_wanted(),
    )
    return render(page)


def _in_the_way(table: Table, sender: Viewer) -> Match | None:
    """The sender's own match, or the only one, if it is theirs to put away."""
    only = table.in_play[0] if len(table.in_play) == 1 else None
    match = only if sender.host else table.playing.get(sender.player or 0)
    return match if match and table.runs(sender, match.number) and not match.part_of else None


def _wanted() -> dict[str, str]:
    keys = ("game", "title", "players", "resume", "drive")
    return {key: request.values[key] for key in keys if key in request.values}
