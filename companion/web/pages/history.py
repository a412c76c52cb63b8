"""Past matches: the list, the standings, each sheet with its review, and the exports."""

from datetime import UTC, datetime, tzinfo
from urllib.parse import unquote
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from flask import Blueprint, redirect, render_template, request
from werkzeug import Response

from companion.services import history
from companion.services.reading import read_table
from companion.services.standings import evening_of, standings
from companion.services.views import match_view, with_names
from companion.web.api import json_reply
from companion.web.charts import race_chart
from companion.web.exports import history_csv
from companion.web.identity import caller, token_for
from companion.web.live.screens import names_at

routes = Blueprint("history", __name__)

_PAGE = 50


@routes.get("/t/<code>/history")
def list_matches(code: str) -> str:
    table, zone = read_table(code), _phone_zone()
    matches, tonight = history.finished_matches(table), evening_of(datetime.now(UTC), zone)
    before = request.args.get("before", type=int)
    listed = [match for match in matches if not before or match.number < before]
    return render_template(
        "history/list.html",
        code=code,
        you=caller(table),
        names=names_at(table),
        matches=[(match, evening_of(match.finished_at, zone)) for match in listed[:_PAGE]],
        has_more=len(listed) > _PAGE,
        zone=zone,
        tonight=standings([m for m in matches if evening_of(m.finished_at, zone) == tonight]),
        all_time=standings(matches),
    )


@routes.get("/t/<code>/matches/<id:number>")
def show_match(code: str, number: int) -> str:
    table = read_table(code)
    match, you, names = history.find_match(table, number), caller(table), names_at(table)
    review = with_names(history.review(match), names.__getitem__)
    race = review.get("race", [])
    return render_template(
        "history/match.html",
        code=code,
        you=you,
        names=names,
        game=match.game,
        match=with_names(match_view(table, match, you, {}, None), names.__getitem__),
        review=review,
        chart=race_chart(race, review["turning_point"]) if len(race) > 1 else None,
        may_correct=you.may_enter and match is table.match and not match.game.secret,
    )


@routes.post("/t/<code>/matches/<id:number>/delete")
def delete_match(code: str, number: int) -> Response:
    history.delete_match(code, token_for(code), number)
    return redirect(f"/t/{code}/history", 303)


@routes.get("/t/<code>/history.<any(csv, json):kind>")
def export(code: str, kind: str) -> Response:
    table = read_table(code)
    if kind == "csv":
        rows = history_csv(table, history.finished_matches(table), _phone_zone())
        response = Response(rows, mimetype="text/csv")
    else:
        response = json_reply(history.history_view(table, with_logs=True))
    response.headers.set("Content-Disposition", "attachment", filename=f"table-{code}.{kind}")
    return response


def _phone_zone() -> tzinfo:
    """A script on each page leaves the zone in a cookie. Without it, the server's will do."""
    try:
        return ZoneInfo(unquote(request.cookies.get("zone", "")))
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return datetime.now().astimezone().tzinfo or UTC
