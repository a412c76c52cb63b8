"""The API's routes."""

from typing import Any

import msgspec
from flask import Blueprint, Response, request

from companion.engine.fields import Switch
from companion.engine.game import AnyGame
from companion.engine.options import HouseRules
from companion.engine.refusals import Malformed
from companion.games import find_game
from companion.services import history, joining, play, seating
from companion.storage.loading import check_database, read_table
from companion.storage.results import finished_matches
from companion.table.codes import NoSuchLink
from companion.table.lobby import Start
from companion.table.model import Table
from companion.table.seating import Edit
from companion.table.standings import counted_matches
from companion.web.api import structs
from companion.web.api.replies import history_of, json_reply, standings_of, table_for
from companion.web.forms import checker_asked_for, read_object
from companion.web.identity import bearer, current_token, joining_secret, phone_zone, token_for
from companion.web.links import public_url_for
from companion.web.live.streams import open_stream
from companion.web.rates import count_new_table

routes = Blueprint("api", __name__)
TABLE = "/api/tables/<code>"


def _body() -> dict[str, Any]:
    return read_object(request.get_data())


def _view(table: Table, status: int = 200) -> Response:
    join_url = public_url_for("tables.screen", code=table.code)
    return json_reply(table_for(table, token_for(table.code), join_url), status)


def _table_for_caller(code: str) -> Table:
    """Anyone may look, but a wrong token is refused, so that a script notices its mistake."""
    current_token(table := read_table(code))
    return table


def _table_for_history(code: str) -> Table:
    (table := _table_for_caller(code)).require_may_see_history(token_for(code))
    return table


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
    table, token = seating.create_table([] if players is None else players)
    return json_reply(structs.NewTable(table.code, token), 201)


@routes.get(TABLE)
def show_table(code: str) -> Response:
    return _view(_table_for_caller(code))


@routes.patch(TABLE)
def change_settings(code: str) -> Response:
    return _view(seating.change_preferences(code, token_for(code), _body()))


@routes.delete(TABLE)
def delete_table(code: str) -> Response:
    seating.delete_table(code, token_for(code))
    return json_reply({"deleted": code})


@routes.get(f"{TABLE}/events")
def events(code: str) -> Response:
    token, join_url = current_token(read_table(code)), public_url_for("tables.screen", code=code)

    def draw(table: Table) -> tuple[bytes]:
        return (msgspec.json.encode(table_for(table, token, join_url)),)

    return open_stream(code, draw, for_page=False)


@routes.post(f"{TABLE}/join")
def join(code: str) -> Response:
    seated = joining.join(code, current_token(read_table(code)), _body().get("name", ""))
    return json_reply(structs.Seat(seated.token, seated.player), 201)


@routes.post(f"{TABLE}/players")
def add_players(code: str) -> Response:
    return _view(seating.add_players(code, token_for(code), _body().get("players", "")), 201)


@routes.patch(f"{TABLE}/players/<id:player>")
def edit_player(code: str, player: int) -> Response:
    body = _body()
    name, seat, away, colour = map(body.get, ("name", "seat", "away", "colour"))
    wanted = Edit(name, seat, _flag(body, "host"), _flag(body, "free"), away, colour)
    if (into := body.get("merge_into")) is not None:
        if wanted != Edit():
            raise Malformed("Send merge_into by itself, and any other change before or after it.")
        return _view(seating.merge_players(code, token_for(code), player, into))
    return _view(seating.edit_player(code, token_for(code), player, wanted))


@routes.delete(f"{TABLE}/players/<id:player>")
def remove_player(code: str, player: int) -> Response:
    return _view(seating.remove_player(code, token_for(code), player))


@routes.post(f"{TABLE}/players/<id:player>/pass")
def give_pass(code: str, player: int) -> Response:
    secret = joining.give_pass(code, token_for(code), player)
    url = public_url_for("joining.look_at_pass", secret=secret)
    return json_reply(structs.Pass(secret, url), 201)


@routes.post("/api/passes/<secret>")
def use_pass(secret: str) -> Response:
    code = joining.look_at_pass(secret)[0].code
    seated = joining.use_pass(code, token_for(code), secret, joining_secret())
    return json_reply(structs.SeatByPass(seated.token, seated.player, code), 201)


@routes.post("/api/tickets")
def new_ticket() -> Response:
    count_new_table()
    ticket, token = joining.new_ticket(_body().get("name", ""))
    url = public_url_for("joining.look_at_ticket", ticket=ticket.code)
    return json_reply(structs.Ticket(ticket.code, url, token), 201)


@routes.get("/api/tickets/mine")
def ticket_status() -> Response:
    if not (held := joining.ticket_held_by(bearer() or "")):
        raise NoSuchLink("That token has no ticket, or its ticket is too old.")
    return json_reply(structs.TicketStatus(held.code if isinstance(held, Table) else None))


@routes.post(f"{TABLE}/tickets/<ticket>")
def seat_ticket(code: str, ticket: str) -> Response:
    body = _body()
    role, move = body.get("role"), _flag(body, "move")
    return _view(joining.seat_ticket(code, token_for(code), ticket, role, move=move), 201)


@routes.post(f"{TABLE}/matches")
def start_match(code: str) -> Response:
    body = _body()
    wanted = Start(body.get("game"), body.get("options"), body.get("players"), body.get("first"))
    return _view(play.start_match(code, token_for(code), wanted), 201)


@routes.post(f"{TABLE}/rematch")
def rematch(code: str) -> Response:
    return _view(play.rematch(code, token_for(code)), 201)


@routes.delete(f"{TABLE}/rematch")
def take_back_rematch(code: str) -> Response:
    return _view(play.take_back_rematch(code, token_for(code)))


@routes.delete(f"{TABLE}/matches/<id:number>")
def delete_match(code: str, number: int) -> Response:
    return _view(history.delete_match(code, token_for(code), number))


@routes.post(f"{TABLE}/matches/<id:number>/set-aside")
def set_aside(code: str, number: int) -> Response:
    return _view(history.set_aside(code, token_for(code), number))


@routes.post(f"{TABLE}/matches/<id:number>/resume")
def resume(code: str, number: int) -> Response:
    return _view(history.resume(code, token_for(code), number))


@routes.post(f"{TABLE}/actions")
def act(code: str) -> Response:
    return _view(play.act(code, token_for(code), _body(), zone=phone_zone()).table)


@routes.get(f"{TABLE}/history")
def show_history(code: str) -> Response:
    table = _table_for_history(code)
    return json_reply(history_of(table, finished_matches(table)))


@routes.get(f"{TABLE}/standings")
def show_standings(code: str) -> Response:
    table, slug = _table_for_history(code), request.args.get("game")
    game, title = find_game(slug).about.slug if slug else "", request.args.get("title", "")
    return json_reply(standings_of(counted_matches(finished_matches(table), game, title)))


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
