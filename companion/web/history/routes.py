"""Past matches: the standings, each sheet with its review, and the ways to take them away."""

from datetime import date, datetime

from flask import Blueprint, abort, request, stream_with_context
from flask.typing import ResponseReturnValue
from werkzeug import Response

from companion import clock
from companion.engine.refusals import NotFound
from companion.storage.loading import find_match, read_table
from companion.storage.results import finished_match, finished_matches
from companion.storage.seasons import read_season
from companion.table.standings import counted_matches
from companion.web.history.exports import download, history_csv, history_json
from companion.web.history.review import review_page
from companion.web.history.sharing import share_evening, share_match, share_season
from companion.web.history.standings import Scope, by_evening, person_page, standings_page
from companion.web.identity import caller, phone_zone, table_with_history
from companion.web.jinja import render
from companion.web.links import redirect_to
from companion.web.rates import count_export, count_look_at_history

routes = Blueprint("history", __name__)
routes.before_request(count_look_at_history)


@routes.before_request
def _keep_strangers_out_if_closed() -> None:
    assert request.view_args is not None
    table_with_history(request.view_args["code"])


@routes.get("/t/<code>/history")
def list_matches(code: str) -> str:
    table, now = read_table(code), datetime.fromtimestamp(clock.now(), phone_zone())
    scope = Scope(*(request.args.get(name, "") for name in Scope._fields))
    you, before = caller(table), request.args.get("before", type=int)
    return render(standings_page(table, you, scope, now, before))


@routes.get("/t/<code>/history/<id:player>")
def show_person(code: str, player: int) -> str:
    if player not in (table := read_table(code)).everyone:
        abort(404)
    return render(person_page(table, finished_matches(table), player))


@routes.get("/t/<code>/matches/<id:number>")
def show_match(code: str, number: int) -> ResponseReturnValue:
    table, until = read_table(code), request.args.get("until", type=int)
    match = find_match(table, number, whole=True)
    if match.is_whole_drive:
        return redirect_to("drives.show_drive", code=code, number=number)
    return render(review_page(table, match, caller(table), phone_zone(), until))


@routes.get("/t/<code>/matches/<id:number>/share")
def share_result(code: str, number: int) -> str:
    finished = finished_match(table := read_table(code), number)
    return render(share_match(table, find_match(table, number), finished, phone_zone()))


@routes.get("/t/<code>/evenings/<day>/share")
def share_an_evening(code: str, day: str) -> str:
    evenings = by_evening(
        counted_matches(finished_matches(table := read_table(code))), phone_zone()
    )
    if day not in map(str, evenings):
        raise NotFound("No match was finished here on that evening.")
    return render(share_evening(table, evenings[date.fromisoformat(day)], date.fromisoformat(day)))


@routes.get("/t/<code>/seasons/<id:number>/share")
def share_a_season(code: str, number: int) -> str:
    table = read_table(code)
    if read_season(table, str(number)) > len(table.book.seasons):
        raise NotFound("That season has not ended.")
    matches = counted_matches(finished_matches(table, season=number))
    return render(share_season(table, matches, number, phone_zone()))


@routes.get("/t/<code>/history.<any(csv, json):kind>")
def export(code: str, kind: str) -> Response:
    table = read_table(code)
    count_export()
    pieces = history_csv(table, phone_zone()) if kind == "csv" else history_json(table)
    return download(stream_with_context(pieces), f"table-{code}.{kind}")
