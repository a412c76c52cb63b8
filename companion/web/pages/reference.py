"""The rulebook, the hand checker and the odds, which need no table."""

from collections.abc import Callable
from typing import TypeVar

from flask import Blueprint, request

from companion.engine.game import AnyGame, Query
from companion.engine.options import HouseRules
from companion.engine.refusals import NotFound, Refusal
from companion.games import find_game
from companion.storage.loading import read_table
from companion.views.names import full_names
from companion.views.reference import CheckerPage, ContentsPage, OddsPage, RulebookPage
from companion.web.forms import checker_asked_for, options_in, with_key_pressed
from companion.web.jinja import render
from companion.web.links import url_for

routes = Blueprint("reference", __name__)

Answer = TypeVar("Answer")


@routes.get("/rules")
def contents() -> str:
    return render(ContentsPage())


@routes.get("/rules/<slug>")
def rulebook(slug: str) -> str:
    game, back = find_game(slug), url_for("reference.contents")
    options = game.rules.read(options_in(request.args, game))
    return render(RulebookPage(game=game, options=options, book=game.rulebook(options), back=back))


@routes.get("/t/<code>/rules/<slug>")
def table_rulebook(code: str, slug: str) -> str:
    table, game = read_table(code), find_game(slug)
    match, names = table.in_play, full_names(table)
    options = match.options if match and match.game is game else table.house_rules(game)
    page = RulebookPage(
        game=game,
        options=options,
        book=game.rulebook(options),
        back=url_for("tables.screen", code=code),
        players=[names[person.id] for person in table.people],
    )
    return render(page)


@routes.get("/check/<slug>")
def checker(slug: str) -> str:
    game, typed = find_game(slug), with_key_pressed(request.args)
    asked = checker_asked_for(game, typed)
    hand, against = typed.get("hand", ""), typed.get("against", "")
    options, answer, fault = _ask(
        game, typed, lambda options: asked.judge(options, hand, against) if hand.strip() else None
    )
    page = CheckerPage(
        game=game, options=options, checker=asked, typed=typed, answer=answer, fault=fault
    )
    return render(page)


@routes.get("/odds/<slug>")
def odds(slug: str) -> str:
    game = find_game(slug)
    if game.odds_questions is None:
        raise NotFound(f"There are no odds for {game.about.name}.")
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
