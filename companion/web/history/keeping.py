"""Keeping the book: adding a result, putting a match's details right, seasons, and deleting."""

from datetime import date, datetime

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from companion import clock
from companion.chance import new_secret
from companion.engine.fields import is_blank
from companion.engine.game import AnyGame, Query, Viewer
from companion.engine.options import HouseRules
from companion.engine.refusals import Conflict, Illegal, Malformed
from companion.engine.state import Seats
from companion.engine.text import fold
from companion.engine.words import Words, in_english
from companion.games import ANY_OTHER, CATALOGUE
from companion.match.model import Match
from companion.storage.loading import find_match, place_of_tap, read_table
from companion.table import book, entering, shelving
from companion.table.model import Table, require_runs
from companion.table.standings import evening_of
from companion.web.deciding import decide, decide_on_match, outside
from companion.web.errors import status_of
from companion.web.forms import nested, options_in, teams_in
from companion.web.history import changes
from companion.web.identity import hosted_table, phone_zone, token_for
from companion.web.jinja import render
from companion.web.links import redirect_to
from companion.web.names import Names, names_at
from companion.web.page import Page
from companion.web.play.corrections import home_of

routes = Blueprint("keeping", __name__)


class ResultPage(Page, frozen=True, kw_only=True):
    template = "history/add_result.html"
    code: str
    names: Names
    players: Seats
    titles: list[Words]
    today: date
    typed: Query
    played: list[str]  # those ticked, like the next
    won: list[str]
    tap: str  # so that a form that is sent twice counts once


class DetailsPage(Page, frozen=True, kw_only=True):
    template = "history/details.html"
    back: str
    game: AnyGame
    title: Words
    options: HouseRules | None  # if they can be changed
    day: date | None  # the same
    today: date
    typed: Query


@routes.route("/t/<code>/results", methods=["GET", "POST"])
def add_result(code: str) -> ResponseReturnValue:
    table, problem, status = hosted_table(code), "", 200
    if request.method == "POST":
        try:
            table = decide(code, _with_result)
            return redirect_to("history.show_match", code=code, number=table.agenda.started)
        except (Malformed, Illegal) as refusal:
            problem, status = refusal.message, status_of(refusal)
    titles = [game.title(options) for game, options in reversed(table.own_games())]
    page = ResultPage(
        code=code,
        names=names_at(table),
        players=tuple(person.id for person in table.people),
        titles=titles + [game.about.name for game in CATALOGUE.values() if game is not ANY_OTHER],
        today=_today(),
        typed=request.form,
        played=request.form.getlist("played"),
        won=request.form.getlist("won"),
        tap=new_secret(),
        problem=problem,
    )
    return render(page), status


def _with_result(table: Table, sender: Viewer) -> Table:
    """Anyone with a score, a win or a team has played, ticked or not."""
    form, tap = request.form, entering.read_sent(request.form).tap
    if tap and place_of_tap(table, tap):
        return table
    typed, teams = (nested(form).get(group) for group in ("scores", "team"))
    scores = (
        {p: text for p, text in typed.items() if not is_blank(text)}
        if isinstance(typed, dict)
        else {}
    )
    on_teams = [player for player in teams if teams[player]] if isinstance(teams, dict) else []
    winners = form.getlist("won")
    named = {*form.getlist("played"), *scores, *winners, *on_teams}
    ours = {fold(str(game.about.name)): in_english(game.about.name) for game in CATALOGUE.values()}
    played = book.Played(
        title=ours.get(fold(form.get("title", "")), form.get("title")),
        finished_at=form.get("date"),
        players=[person.id for person in table.people if str(person.id) in named],
        scores=scores,
        winners=winners or None,
        wins=form.get("wins"),
        teams=teams_in(form).get("teams"),
    )
    return book.add_result(table, sender, played, outside(), tap)


@routes.route("/t/<code>/matches/<id:number>/details", methods=["GET", "POST"])
def details(code: str, number: int) -> ResponseReturnValue:
    table, problem, status = read_table(code), "", 200
    require_runs(table, sender := table.sender(token_for(code)), number)
    match = find_match(table, number)
    day = _day_of(match) if sender.host else None
    has_rules = match.game is ANY_OTHER and not match.part_of
    if request.method == "POST":
        wanted: dict[str, object] = (
            {"options": options_in(request.form, match.game)} if has_rules else {}
        )
        if day and request.form.get("date", str(day)) != str(day):
            wanted["finished_at"] = request.form["date"]
        try:
            table = decide_on_match(code, number, book.put_right, wanted, outside())
            return redirect(home_of(table, number), 303)
        except (Malformed, Illegal, Conflict) as refusal:
            problem, status = refusal.message, status_of(refusal)
    page = DetailsPage(
        back=home_of(table, number),
        game=match.game,
        title=match.title,
        options=match.options if has_rules else None,
        day=day,
        today=_today(),
        typed=request.form,
        problem=problem,
    )
    return render(page), status


@routes.post("/t/<code>/matches/<id:number>/delete")
def delete_match(code: str, number: int) -> Response:
    decide_on_match(code, number, shelving.delete_match, outside())
    return redirect_to("history.list_matches", code=code, deleted=number)


@routes.post("/t/<code>/matches/<id:number>/restore")
def restore_match(code: str, number: int) -> Response:
    changes.restore_match(code, number)
    return redirect_to("history.show_match", code=code, number=number)


@routes.post("/t/<code>/seasons")
def end_season(code: str) -> Response:
    table = changes.end_season(code, request.form.get("name"))
    return redirect_to("history.list_matches", code=code, when=len(table.book.seasons))


@routes.post("/t/<code>/seasons/<id:number>/reopen")
def reopen_season(code: str, number: int) -> Response:
    decide(code, book.reopen_season, number)
    return redirect_to("history.list_matches", code=code)


def _today() -> date:
    return datetime.fromtimestamp(clock.now(), phone_zone()).date()


def _day_of(match: Match) -> date | None:
    ended, zone = match.finished_at, phone_zone()
    return evening_of(datetime.fromtimestamp(ended, zone), zone) if ended else None
