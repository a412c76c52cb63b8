"""The rulebook, the hand checker and the odds, which need no table."""

from companion.engine.answers import Checker, Odds, Verdict
from companion.engine.game import AnyGame, Query, View
from companion.engine.options import HouseRules
from companion.views.page import Page


class ContentsPage(Page, frozen=True, kw_only=True):
    template = "reference/contents.html"


class RulebookPage(Page, frozen=True, kw_only=True):
    template = "games/{game.about.slug}/rules.html"
    game: AnyGame
    options: HouseRules
    book: View
    back: str
    players: list[str] = []  # for the blank scoresheet


class CheckerPage(Page, frozen=True, kw_only=True):
    template = "reference/check.html"
    fragment = "reference/hands.html"
    game: AnyGame
    options: HouseRules
    checker: Checker
    typed: Query
    answer: Verdict | None
    fault: str


class OddsPage(Page, frozen=True, kw_only=True):
    template = "reference/odds.html"
    game: AnyGame
    options: HouseRules
    typed: Query
    answer: Odds | None
    fault: str
