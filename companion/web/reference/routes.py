"""Lessons, the rulebook, the hand checker and the odds."""

from collections.abc import Callable
from typing import TypeVar

from flask import Blueprint, request

from companion.engine.game import AnyGame, Query
from companion.engine.options import HouseRules
from companion.engine.refusals import NotFound, Refusal
from companion.games import find_game
from companion.storage.loading import read_table
from companion.web.forms import checker_asked_for, options_in, with_key_pressed
from companion.web.identity import caller, token_for
from companion.web.jinja import render
from companion.web.reference.views import (
    CheckerPage,
    ContentsPage,
    OddsPage,
    lesson_for,
    rulebook_page,
    rules_in_force,
    table_rulebook_page,
)

routes = Blueprint("reference", __name__)

Answer = TypeVar("Answer")


@routes.get("/rules")
def contents() -> str:
    return render(ContentsPage())


@routes.get("/rules/<slug>")
def rulebook(slug: str) -> str:
    game = find_game(slug)
    return render(rulebook_page(game, game.rules.read(options_in(request.args, game))))


@routes.get("/t/<code>/rules/<slug>")
def table_rulebook(code: str, slug: str) -> str:
    table = read_table(code)
    return render(table_rulebook_page(table, find_game(slug), table.viewer(token_for(code))))


@routes.get("/t/<code>/how/<slug>")
def how_to_play(code: str, slug: str) -> str:
    table, game = read_table(code), find_game(slug)
    you = caller(table)
    return render(table_rulebook_page(table, game, you, lesson_for(table, game, you)))


@routes.get("/check/<slug>")
@routes.get("/t/<code>/check/<slug>")
def checker(slug: str, code: str | None = None) -> str:
    """At a table, it goes by that table's house rules, and leads back there."""
    game, typed = find_game(slug), with_key_pressed(request.args)
    if code:
        table = read_table(code)
        typed |= rules_in_force(table, game, table.viewer(token_for(code))).as_typed()
    asked = checker_asked_for(game, typed)
    hand, against = typed.get("hand", ""), typed.get("against", "")
    options, answer, fault = _ask(
        game, typed, lambda options: asked.judge(options, hand, against) if hand.strip() else None
    )
    page = CheckerPage(
        game=game,
        options=options,
        checker=asked,
        typed=typed,
        answer=answer,
        fault=fault,
        code=code,
    )
    return render(page)


@routes.get("/odds/<slug>")
def odds(slug: str) -> str:
    game = find_game(slug)
    if game.odds_questions is None:
        raise NotFound("There are no odds for {game}.", game=game.about.name)
    typed = {name: text for name, text in request.args.items() if text.strip()}
    options, answer, fault = _ask(game, typed, lambda options: game.odds(options, typed))
    return render(OddsPage(game=game, options=options, typed=typed, answer=answer, fault=fault))


def _ask(
    game: AnyGame, typed: Query, question: Callable[[HouseRules], Answer]
) -> tuple[HouseRules, Answer | None, str]:
    """The options that were typed, and the answer under them or why there is none."""
    options = game.rules()
    try:
        options = game.rules.read(options_in(typed, game))
        return options, question(options), ""
    except Refusal as refusal:
        return options, None, refusal.message
