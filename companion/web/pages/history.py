"""Past matches: the list, the standings, each sheet with its review, and the exports."""

from datetime import UTC, datetime, tzinfo
from urllib.parse import unquote
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from flask import Blueprint, request
from werkzeug import Response

from companion import clock
from companion.services import history
from companion.storage.loading import read_table
from companion.storage.results import finished_logs, finished_matches
from companion.views.history import history_page, review_page
from companion.web.api.replies import history_of, json_reply
from companion.web.exports import history_csv
from companion.web.identity import caller, current_token, token_for
from companion.web.jinja import render
from companion.web.links import redirect_to

routes = Blueprint("history", __name__)


@routes.get("/t/<code>/history")
def list_matches(code: str) -> str:
    current_token(table := read_table(code))
    now, before = datetime.fromtimestamp(clock.now(), UTC), request.args.get("before", type=int)
    return render(history_page(table, finished_matches(table), now, _phone_zone(), before))


@routes.get("/t/<code>/matches/<id:number>")
def show_match(code: str, number: int) -> str:
    table = read_table(code)
    return render(review_page(table, history.find_match(table, number), caller(table)))


@routes.post("/t/<code>/matches/<id:number>/delete")
def delete_match(code: str, number: int) -> Response:
    history.delete_match(code, token_for(code), number)
    return redirect_to("history.list_matches", code=code)


@routes.get("/t/<code>/history.<any(csv, json):kind>")
def export(code: str, kind: str) -> Response:
    matches = finished_matches(table := read_table(code))
    if kind == "csv":
        response = Response(history_csv(table, matches, _phone_zone()), mimetype="text/csv")
    else:
        response = json_reply(history_of(table, matches, finished_logs(table)))
    response.headers.set("Content-Disposition", "attachment", filename=f"table-{code}.{kind}")
    return response


def _phone_zone() -> tzinfo:
    """A script on each page leaves the zone in a cookie. Without it, the server's will do."""
    try:
        return ZoneInfo(unquote(request.cookies.get("zone", "")))
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return datetime.now().astimezone().tzinfo or UTC
