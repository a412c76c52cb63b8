"""The host's forms for a drive, and its pages."""

from flask import Blueprint, request
from werkzeug import Response

from companion.drives import running
from companion.engine.fields import read_player
from companion.engine.game import Viewer
from companion.storage.loading import with_match
from companion.table import people
from companion.table.model import Table
from companion.web.deciding import decide, outside
from companion.web.drives.record import cards_page, drive_csv, drive_page, seating_page
from companion.web.history.exports import download
from companion.web.identity import caller, phone_zone, table_with_history
from companion.web.jinja import render
from companion.web.play.replies import attempt
from companion.web.rates import count_look_at_history

routes = Blueprint("drives", __name__)


@routes.post("/t/<code>/drive")
def run(code: str) -> Response:
    form = request.form

    def decision(table: Table, sender: Viewer) -> Table:
        if "after" in form:
            return running.next_round(table, sender, outside(), form.get("after", 0, type=int))
        if "end" in form:
            return running.end(table, sender, outside())
        if player := form.get("plays") or form.get("leaves"):
            return running.set_playing(table, sender, read_player(player), plays="plays" in form)
        if "names" in form:
            before, table = table.here, people.add_players(table, sender, form["names"])
            for added in set(table.here) - set(before):
                table = running.set_playing(table, sender, added, plays=True)
            return table
        return running.change(table, sender, {"rounds": form.get("rounds", "")})

    return attempt(code, lambda: decide(code, decision))


@routes.get("/t/<code>/drive/cards")
def cards(code: str) -> str:
    return render(cards_page(table_with_history(code)))


@routes.get("/t/<code>/drives/<id:number>")
def show_drive(code: str, number: int) -> str:
    table = _with_drive(code, number)
    return render(drive_page(table, caller(table), number, phone_zone()))


@routes.get("/t/<code>/drives/<id:number>/rounds/<id:round_number>")
def seating(code: str, number: int, round_number: int) -> str:
    return render(seating_page(_with_drive(code, number), number, round_number))


@routes.get("/t/<code>/drives/<id:number>.csv")
def export(code: str, number: int) -> Response:
    return download([drive_csv(_with_drive(code, number), number)], f"drive-{code}-{number}.csv")


def _with_drive(code: str, number: int) -> Table:
    count_look_at_history()
    return with_match(table_with_history(code), number)
