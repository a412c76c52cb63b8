"""The JSON API. docs/api.md says what is public."""

from typing import Any

import msgspec
from flask import Blueprint, Response, request
from sqlalchemy import select

from companion.engine.fields import Switch
from companion.engine.game import AnyGame, View
from companion.engine.refusals import Malformed
from companion.games import find_game
from companion.services import history, joining, lobby, matches, seats, tables
from companion.services.reading import read_table
from companion.services.snapshot import Table
from companion.services.views import identify, table_view
from companion.storage.models import TableRow, db
from companion.web.forms import checker_asked_for, read_object
from companion.web.identity import bearer, current_token, joining_secret, site, token_for
from companion.web.live.streams import open_stream
from companion.web.rates import count_new_table

routes = Blueprint("api", __name__)
TABLE = "/api/tables/<code>"


def json_reply(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, mimetype="application/json")


def _body() -> dict[str, Any]:
    return read_object(request.get_data())


def _view(table: Table, status: int = 200) -> Response:
    return json_reply(table_view(table, identify(table, token_for(table.code)), site()), status)


def _table_for_caller(code: str) -> Table:
    """Anyone may look, but a wrong token is refused, so that a script notices its mistake."""
    current_token(table := read_table(code))
    return table


def _flag(body: dict[str, Any], name: str) -> bool:
    return Switch(name).read(body.get(name) or False)


@routes.get("/healthz")
def health() -> Response:
    db.session.execute(select(TableRow.id).limit(1))
    return json_reply({"ok": True})


@routes.post("/api/tables")
def create_table() -> Response:
    count_new_table()
    players = _body().get("players")
    table, token = tables.create_table([] if players is None else players)
    return json_reply({"code": table.code, "token": token}, 201)


@routes.get(TABLE)
def show_table(code: str) -> Response:
    return _view(_table_for_caller(code))


@routes.patch(TABLE)
def change_settings(code: str) -> Response:
    return _view(tables.change_settings(code, token_for(code), _body()))


@routes.delete(TABLE)
def delete_table(code: str) -> Response:
    tables.delete_table(code, token_for(code))
    return json_reply({"deleted": code})


@routes.get(f"{TABLE}/events")
def events(code: str) -> Response:
    token, address = current_token(read_table(code)), site()

    def draw(table: Table) -> str:
        return msgspec.json.encode(table_view(table, identify(table, token), address)).decode()

    return open_stream(code, draw, for_page=False)


@routes.post(f"{TABLE}/join")
def join(code: str) -> Response:
    seated = joining.join(code, current_token(read_table(code)), _body().get("name", ""))
    return json_reply({"token": seated.token, "player": seated.player}, 201)


@routes.post(f"{TABLE}/players")
def add_players(code: str) -> Response:
    return _view(seats.add_players(code, token_for(code), _body().get("players", "")), 201)


@routes.patch(f"{TABLE}/players/<id:player>")
def edit_player(code: str, player: int) -> Response:
    body = _body()
    table = seats.edit_player(
        code,
        token_for(code),
        player,
        name=body.get("name"),
        seat=body.get("seat"),
        host=_flag(body, "host"),
        free=_flag(body, "free"),
    )
    return _view(table)


@routes.delete(f"{TABLE}/players/<id:player>")
def remove_player(code: str, player: int) -> Response:
    return _view(seats.remove_player(code, token_for(code), player))


@routes.post(f"{TABLE}/players/<id:player>/pass")
def give_pass(code: str, player: int) -> Response:
    secret = joining.give_pass(code, token_for(code), player)
    return json_reply({"secret": secret, "url": f"{site()}/pass/{secret}"}, 201)


@routes.post("/api/passes/<secret>")
def use_pass(secret: str) -> Response:
    held = token_for(joining.look_at_pass(secret).code)
    table, token, player = joining.use_pass(secret, held, joining_secret())
    return json_reply({"code": table.code, "token": token, "player": player}, 201)


@routes.post("/api/tickets")
def new_ticket() -> Response:
    count_new_table()
    ticket, token = joining.new_ticket(_body().get("name", ""))
    url = f"{site()}/ticket/{ticket.code}"
    return json_reply({"ticket": ticket.code, "url": url, "token": token}, 201)


@routes.get("/api/tickets/mine")
def ticket_status() -> Response:
    if not (held := joining.ticket_held_by(bearer() or "")):
        raise joining.NoSuchLink("That token has no ticket, or its ticket is too old.")
    return json_reply({"code": held.code if isinstance(held, Table) else None})


@routes.post(f"{TABLE}/tickets/<ticket>")
def admit(code: str, ticket: str) -> Response:
    body = _body()
    table = joining.admit(code, token_for(code), ticket, body.get("role"), move=_flag(body, "move"))
    return _view(table, 201)


@routes.post(f"{TABLE}/matches")
def start_match(code: str) -> Response:
    body = _body()
    details = {name: body.get(name) for name in ("options", "players", "first")}
    return _view(lobby.start_match(code, token_for(code), body.get("game"), **details), 201)


@routes.post(f"{TABLE}/rematch")
def rematch(code: str) -> Response:
    return _view(lobby.rematch(code, token_for(code)), 201)


@routes.delete(f"{TABLE}/rematch")
def take_back_rematch(code: str) -> Response:
    return _view(lobby.take_back_rematch(code, token_for(code)))


@routes.delete(f"{TABLE}/matches/<id:number>")
def delete_match(code: str, number: int) -> Response:
    return _view(history.delete_match(code, token_for(code), number))


@routes.post(f"{TABLE}/actions")
def act(code: str) -> Response:
    return _view(matches.act(code, token_for(code), _body()).table)


@routes.get(f"{TABLE}/history")
def show_history(code: str) -> Response:
    return json_reply(history.history_view(_table_for_caller(code)))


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
    answer: View = game.odds(_rules(game, set(game.odds_questions or ())), request.args)
    return json_reply(answer)


def _rules(game: AnyGame, questions: set[str]) -> Any:
    return game.rules.read({k: v for k, v in request.args.items() if k not in questions})
