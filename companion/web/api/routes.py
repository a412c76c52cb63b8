"""The API's routes."""

from typing import Any

import msgspec
from flask import Blueprint, Response, request

from companion.chance import new_secret
from companion.drives import running
from companion.engine.fields import Switch
from companion.engine.game import AnyGame, Viewer
from companion.engine.names import read_name
from companion.engine.options import HouseRules
from companion.engine.refusals import Malformed
from companion.engine.words import say
from companion.games import find_game
from companion.storage import deleting, grants
from companion.storage.loading import check_database, code_of_phone, find_match, read_table
from companion.storage.results import finished_matches
from companion.storage.seasons import read_season
from companion.table import book, merging, people, preferences, seats, shelving, starting
from companion.table.codes import NoSuchLink
from companion.table.model import Table
from companion.table.standings import counted_matches
from companion.web.api import structs
from companion.web.api.replies import history_of, json_reply, standings_of, view_of
from companion.web.deciding import decide, decide_on_match, enter, outside, usual_number
from companion.web.forms import checker_asked_for, read_object
from companion.web.history import changes as history
from companion.web.identity import bearer, caller, hosted_table, table_with_history, token_for
from companion.web.links import public_url_for
from companion.web.play.streams import Feed, event, open_stream
from companion.web.rates import count_look_at_history, count_new_table
from companion.web.seats import changes

routes = Blueprint("api", __name__)
TABLE = "/api/tables/<code>"
MATCH = f"{TABLE}/matches/<id:number>"


class _Views(Feed[object]):
    """The caller's view of a table, with the match of a number or else their usual one."""

    def __init__(self, code: str, number: int | None) -> None:
        self._token, self._number = token_for(code), number
        self._join_url = public_url_for("tables.screen", code=code)

    def view_of(self, table: Table) -> object:
        viewer, number = table.viewer(self._token), self._number
        match = table.usual_match(viewer) if number is None else find_match(table, number)
        return view_of(table, viewer, match, self._join_url)

    def event_for(self, view: object) -> bytes:
        return event(msgspec.json.encode(view).decode())


def _body() -> dict[str, Any]:
    return read_object(request.get_data())


def _view(table: Table, status: int = 200, *, number: int | None = None) -> Response:
    return json_reply(_Views(table.code, number).view_of(table), status)


def _table_to_show(code: str, number: int | None) -> Table:
    """Anyone may look at what is on. Another match is history."""
    caller(table := read_table(code))
    return table if number in (None, *table.showing) else table_with_history(code)


def _flag(body: dict[str, Any], name: str) -> bool:
    return Switch(name).read(body.get(name) or False)


@routes.get("/healthz")
def health() -> Response:
    check_database()
    return json_reply({"ok": True})


@routes.post("/api/tables")
def create_table() -> Response:
    count_new_table()
    players = _body().get("players")
    table, token = changes.create_table([] if players is None else players)
    return json_reply(structs.NewTable(table.code, token), 201)


@routes.get(TABLE)
@routes.get(MATCH)
def show_table(code: str, number: int | None = None) -> Response:
    return _view(_table_to_show(code, number), number=number)


@routes.get(f"{TABLE}/events")
@routes.get(f"{MATCH}/events")
def events(code: str, number: int | None = None) -> Response:
    _table_to_show(code, number)
    return open_stream(code, _Views(code, number))


@routes.patch(TABLE)
def change_settings(code: str) -> Response:
    return _view(decide(code, preferences.prefer, _body()))


@routes.delete(TABLE)
def delete_table(code: str) -> Response:
    deleting.delete_table(hosted_table(code))
    return json_reply({"deleted": code})


@routes.post(f"{TABLE}/restore")
def restore_table(code: str) -> Response:
    return _view(deleting.restore_table(code, token_for(code)))


@routes.post(f"{TABLE}/join")
def join(code: str) -> Response:
    seated = changes.join(code, _body().get("name", ""))
    return json_reply(structs.Seat(seated.token, seated.player), 201)


@routes.post(f"{TABLE}/players")
def add_players(code: str) -> Response:
    return _view(decide(code, people.add_players, _body().get("players", "")), 201)


@routes.patch(f"{TABLE}/players/<id:player>")
def edit_player(code: str, player: int) -> Response:
    body = _body()
    name, seat, away, colour = map(body.get, ("name", "seat", "away", "colour"))
    wanted = people.Edit(name, seat, _flag(body, "host"), _flag(body, "free"), away, colour)
    is_unchanged, into = wanted == people.Edit(), body.get("merge_into")
    if into is not None and not is_unchanged:
        raise Malformed("Send merge_into by itself, and any other change before or after it.")
    if into is not None:
        return _view(changes.merge(code, player, into))
    if "merge_into" in body and is_unchanged:
        return _view(decide(code, merging.part, player))
    return _view(decide(code, people.edit, player, wanted, outside()))


@routes.delete(f"{TABLE}/players/<id:player>")
def remove_player(code: str, player: int) -> Response:
    return _view(decide(code, people.remove, player, outside()))


@routes.post(f"{TABLE}/players/<id:player>/pass")
def give_pass(code: str, player: int) -> Response:
    decide(code, seats.give_pass, player, secret := new_secret(), outside())
    url = public_url_for("seats.look_at_pass", secret=secret)
    return json_reply(structs.Pass(secret, url), 201)


@routes.post("/api/passes/<secret>")
def use_pass(secret: str) -> Response:
    seated = changes.use_pass(secret)
    return json_reply(structs.SeatByPass(seated.token, seated.player, seated.table.code), 201)


@routes.post("/api/tickets")
def new_ticket() -> Response:
    count_new_table()
    key, token = grants.new_ticket(read_name(_body().get("name", "")))
    url = public_url_for("seats.look_at_ticket", ticket=key)
    return json_reply(structs.Ticket(key, url, token), 201)


@routes.get("/api/tickets/mine")
def ticket_status() -> Response:
    token = bearer() or ""
    if not (grants.ticket_of(token) or code_of_phone(token)):
        raise NoSuchLink(say("That token has no ticket, or its ticket is too old."))
    return json_reply(structs.TicketStatus(code_of_phone(token)))


@routes.post(f"{TABLE}/tickets/<ticket>")
def seat_ticket(code: str, ticket: str) -> Response:
    body = _body()
    return _view(changes.seat_ticket(code, ticket, body.get("role"), move=_flag(body, "move")), 201)


@routes.post(f"{TABLE}/matches")
def start_match(code: str) -> Response:
    wanted = starting.Start(*map(_body().get, starting.Start._fields))
    table = decide(code, starting.start, wanted, outside())
    return _view(table, 201, number=table.on[-1].number)


@routes.post(f"{TABLE}/rematch")
def rematch(code: str) -> Response:
    def again(table: Table, sender: Viewer) -> Table:
        number = usual_number(table, sender)
        return starting.rematch(table, sender, number, outside(), on_the_phone=False)

    return _view(table := decide(code, again), 201, number=table.on[-1].number)


@routes.delete(f"{TABLE}/rematch")
def take_back_rematch(code: str) -> Response:
    return _view(decide(code, lambda now, by: starting.take_back(now, by, usual_number(now, by))))


@routes.patch(MATCH)
def put_match_right(code: str, number: int) -> Response:
    return _view(decide_on_match(code, number, book.put_right, _body(), outside()), number=number)


@routes.delete(MATCH)
def delete_match(code: str, number: int) -> Response:
    return _view(decide_on_match(code, number, shelving.delete_match, outside()))


@routes.post(f"{MATCH}/restore")
def restore_match(code: str, number: int) -> Response:
    return _view(history.restore_match(code, number))


@routes.post(f"{MATCH}/set-aside")
def set_aside(code: str, number: int) -> Response:
    return _view(decide_on_match(code, number, shelving.set_aside))


@routes.post(f"{MATCH}/resume")
def resume(code: str, number: int) -> Response:
    return _view(decide_on_match(code, number, shelving.resume, outside()), number=number)


@routes.post(f"{TABLE}/actions")
@routes.post(f"{MATCH}/actions")
def act(code: str, number: int | None = None) -> Response:
    entered = enter(code, _body(), number=number, otherwise=usual_number)
    return _view(entered.table, number=entered.number or None)


@routes.post(f"{TABLE}/drive")
def start_drive(code: str) -> Response:
    wanted = running.Wanted(*map(_body().get, running.Wanted._fields))
    return _view(decide(code, running.start, wanted, outside()), 201)


@routes.patch(f"{TABLE}/drive")
def change_drive(code: str) -> Response:
    return _view(decide(code, running.change, _body()))


@routes.post(f"{TABLE}/drive/next")
def next_round(code: str) -> Response:
    return _view(decide(code, running.next_round, outside()))


@routes.post(f"{TABLE}/drive/end")
def end_drive(code: str) -> Response:
    return _view(decide(code, running.end, outside()))


@routes.post(f"{TABLE}/results")
def add_result(code: str) -> Response:
    played = book.Played(*map(_body().get, book.Played._fields))
    return _view(decide(code, book.add_result, played, outside()), 201)


@routes.post(f"{TABLE}/seasons")
def end_season(code: str) -> Response:
    return _view(history.end_season(code, _body().get("name")), 201)


@routes.get(f"{TABLE}/history")
def show_history(code: str) -> Response:
    table = table_with_history(code)
    return json_reply(history_of(table, finished_matches(table)))


@routes.get(f"{TABLE}/standings")
def show_standings(code: str) -> Response:
    count_look_at_history()
    table, slug, season = (
        table_with_history(code),
        request.args.get("game"),
        request.args.get("season"),
    )
    game, title = find_game(slug).about.slug if slug else "", request.args.get("title", "")
    matches = finished_matches(table, season=read_season(table, season) if season else None)
    return json_reply(standings_of(counted_matches(matches, game, title)))


@routes.get("/api/check/<slug>")
def check(slug: str) -> Response:
    game = find_game(slug)
    checker = checker_asked_for(game, request.args)
    if "hand" not in request.args:
        raise Malformed("Say which hand to check, as hand=….")
    rules, hand = _rules(game, {"hand", "against", "compare"}), request.args["hand"]
    return json_reply(checker.judge(rules, hand, request.args.get("against", "")))


@routes.get("/api/odds/<slug>")
def odds(slug: str) -> Response:
    game = find_game(slug)
    return json_reply(game.odds(_rules(game, set(game.odds_questions or ())), request.args))


def _rules(game: AnyGame, questions: set[str]) -> HouseRules:
    return game.rules.read({k: v for k, v in request.args.items() if k not in questions})
