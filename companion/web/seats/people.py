"""The forms on a table's own page: its people and its settings."""

from flask import Blueprint, request
from werkzeug import Response

from companion.engine.refusals import Conflict, Illegal, Malformed, NotFound, Refusal
from companion.engine.text import quoted
from companion.storage import deleting
from companion.storage.loading import read_table
from companion.table import merging, people, preferences
from companion.table.people import Edit, NameHasPlayed
from companion.web.deciding import decide, outside
from companion.web.identity import caller, hosted_table, token_for
from companion.web.links import redirect_to
from companion.web.play.replies import (
    ask_which_are_names,
    attempt,
    changed,
    lead_to,
    pane_of_form,
    refused,
)
from companion.web.seats.changes import merge
from companion.web.seats.views import MergeOfferPage

routes = Blueprint("people", __name__)


@routes.post("/t/<code>/players")
def add_players(code: str) -> Response:
    names = request.form.get("names", "")
    return attempt(code, lambda: decide(code, people.add_players, names), "people")


@routes.post("/t/<code>/players/ticked")
def add_ticked(code: str) -> Response:
    hosted_table(code)
    try:
        if not (ticked := request.form.getlist("name")):
            raise Malformed("Tick at least one name.")
        table = decide(code, people.add_players, ticked)
    except (Malformed, Conflict, Illegal) as refusal:
        return ask_which_are_names(code, pane_of_form("people"), refusal)
    return changed(table, pane_of_form("people"), token_for(code))


@routes.post("/t/<code>/players/<id:player>")
def edit_player(code: str, player: int) -> Response:
    form, pane = request.form, pane_of_form("people")
    if "unlist" in form:
        return attempt(code, lambda: decide(code, people.remove, player, outside()), pane)
    if "part" in form:
        return attempt(code, lambda: decide(code, merging.part, player), pane)
    if into := form.get("merge_into"):
        return attempt(code, lambda: merge(code, player, into), pane)
    if called := form.get("merge_with"):
        return attempt(code, lambda: merge(code, player, _id_of(code, called)), pane)
    name, seat, away, colour = map(form.get, (f"name.{player}", "seat", "away", "colour"))
    wanted = Edit(name, seat, "host" in form, "free" in form, away, colour)
    try:
        return changed(decide(code, people.edit, player, wanted, outside()), pane, token_for(code))
    except Refusal as refusal:
        if not (isinstance(refusal, NameHasPlayed) and caller(table := read_table(code)).host):
            return refused(code, pane, refusal)
        now, then = table.everyone[player], table.everyone[refusal.record]
        return lead_to(MergeOfferPage(code=code, person=now, record=then), code, pane, 409)


@routes.post("/t/<code>/settings")
def change_settings(code: str) -> Response:
    given = {name: text for name, text in request.form.items() if name != "pane"}
    return attempt(code, lambda: decide(code, preferences.prefer, given), "people")


@routes.post("/t/<code>/delete")
def delete_table(code: str) -> Response:
    deleting.delete_table(hosted_table(code))
    return redirect_to("home.home")


@routes.post("/t/<code>/restore")
def restore_table(code: str) -> Response:
    deleting.restore_table(code, token_for(code))
    return redirect_to("home.home", table=code)


def _id_of(code: str, name: str) -> int:
    if not (person := hosted_table(code).called(name)):
        raise NotFound("Nobody here is called {name}.", name=quoted(name))
    return person.id
