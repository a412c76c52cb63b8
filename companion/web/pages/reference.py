"""The rulebook and the hand checker, which need no table."""

from collections.abc import Callable
from typing import Any

import msgspec
from flask import Blueprint, render_template, request

from companion.engine.game import AnyGame, View
from companion.engine.refusals import NotFound, Refusal
from companion.games import find_game
from companion.services.reading import read_table
from companion.web.forms import checker_asked_for, options_in, with_key_pressed
from companion.web.jinja import htmx
from companion.web.live.screens import names_at

routes = Blueprint("reference", __name__)


@routes.get("/rules")
def contents() -> str:
    return render_template("reference/contents.html")


@routes.get("/rules/<slug>")
def rulebook(slug: str) -> str:
    game = find_game(slug)
    return _rulebook(game, game.rules.read(options_in(request.args, game)), "/rules", [])


@routes.get("/t/<code>/rules/<slug>")
def table_rulebook(code: str, slug: str) -> str:
    table, game = read_table(code), find_game(slug)
    match, names = table.in_play, names_at(table)
    rules = match.options if match and match.game is game else table.house_rules(game)
    return _rulebook(game, rules, f"/t/{code}", [names[person.id] for person in table.people])


@routes.get("/check/<slug>")
def checker(slug: str) -> str:
    game, typed = find_game(slug), with_key_pressed(request.args)
    asked = checker_asked_for(game, typed)
    judge, hand, against = asked.judge, typed.get("hand", ""), typed.get("against", "")
    page = _answer(game, typed, lambda rules: judge(rules, hand, against) if hand.strip() else {})
    page["checker"] = asked
    return render_template("reference/hands.html" if htmx() else "reference/check.html", **page)


@routes.get("/odds/<slug>")
def odds(slug: str) -> str:
    game = find_game(slug)
    if game.odds_questions is None:
        raise NotFound(f"There are no odds for {game.about.name}.")
    typed = {name: text for name, text in request.args.items() if text.strip()}
    page = _answer(game, typed, lambda rules: game.odds(rules, typed))
    return render_template("reference/odds.html", **page)


def _answer(game: AnyGame, typed: dict[str, str], ask: Callable[[Any], View]) -> View:
    rules, answer, fault = game.rules(), {}, ""
    try:
        rules = game.rules.read(options_in(typed, game))
        answer = ask(rules)
    except Refusal as refusal:
        fault = refusal.message
    options = msgspec.structs.asdict(rules)
    shown = {"options": options, "house_rules": rules.changes()}
    return {"game": game, "typed": typed, "answer": answer, "fault": fault} | shown


def _rulebook(game: AnyGame, rules: Any, back: str, players: list[str]) -> str:
    return render_template(
        f"games/{game.about.slug}/rules.html",
        game=game,
        options=msgspec.structs.asdict(rules),
        rules=rules,
        book=game.rulebook(rules),
        back=back,
        players=players,
    )
