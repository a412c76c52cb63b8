"""Lessons, the rulebook, the hand checker and the odds."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from companion.drives.planning import size_of
from companion.engine.answers import Checker, Odds, Verdict
from companion.engine.game import AnyGame, Query, View, Viewer
from companion.engine.options import HouseRules
from companion.match.model import Match
from companion.table import rotation
from companion.table.looking import look_of
from companion.table.model import Table, owner_of
from companion.web.names import Names, names_at
from companion.web.page import Page

_USUAL_PLAYERS = 4


class Lesson(NamedTuple):
    """What the one-screen lesson can do at its table."""

    is_coached: bool
    may_coach: bool
    may_start: bool


class ContentsPage(Page, frozen=True, kw_only=True):
    template = "reference/contents.html"


class RulebookPage(Page, frozen=True, kw_only=True):
    template = "games/{game.about.slug}/rules.html"
    game: AnyGame
    options: HouseRules
    book: View
    count: int  # of the players that the set-up is told for
    hands: list[int]
    code: str | None = None  # of the table that it leads back to
    players: Names = {}
    lesson: Lesson | None = None  # with one, only enough to begin is shown


class CheckerPage(Page, frozen=True, kw_only=True):
    template = "reference/check.html"
    fragment = "reference/hands.html"
    game: AnyGame
    options: HouseRules
    checker: Checker
    typed: Query
    answer: Verdict | None
    fault: str
    code: str | None


class OddsPage(Page, frozen=True, kw_only=True):
    template = "reference/odds.html"
    game: AnyGame
    options: HouseRules
    typed: Query
    answer: Odds | None
    fault: str


@lru_cache(maxsize=64)
def book_for(game: AnyGame, options: HouseRules) -> View:
    return game.rulebook(options)


def rules_in_force(table: Table, game: AnyGame, you: Viewer) -> HouseRules:
    match = _in_play(table, game, you)
    return match.options if match else table.house_rules(game, owner_of(you))


def _in_play(table: Table, game: AnyGame, you: Viewer) -> Match | None:
    """The match on someone's screen, if it is of that game."""
    match = table.matches.get(look_of(table, you).number)
    return match if match and match.game is game and not match.result else None


def rulebook_page(game: AnyGame, options: HouseRules, players: int = 0) -> RulebookPage:
    """For a group that the game cannot seat, the set-up is told for the nearest that it can."""
    count = players or _USUAL_PLAYERS
    count = max(game.about.fewest, min(count, game.most_seats(options) or count))
    hands, book = game.hands_dealt(options, count), book_for(game, options)
    return RulebookPage(game=game, options=options, book=book, count=count, hands=hands)


def table_rulebook_page(
    table: Table, game: AnyGame, you: Viewer, lesson: Lesson | None = None
) -> RulebookPage:
    match, names, owner = _in_play(table, game, you), names_at(table), look_of(table, you).owner
    seats = match.state.playing if match else rotation.next_players(table, game, owner)
    lobby, rules = table.lobby_of(owner), rules_in_force(table, game, you)
    if lobby.drive and not match:
        seats = seats[: size_of(lobby.drive, game)]
    page = rulebook_page(game, rules, max(len(seats), 0 if match else lobby.expected))
    players = {player: names[player] for player in seats}
    return replace(page, code=table.code, players=players, lesson=lesson)


def lesson_for(table: Table, game: AnyGame, you: Viewer) -> Lesson:
    match, look = _in_play(table, game, you), look_of(table, you)
    lobby = table.lobby_of(look.owner)
    is_next = look.kind == "lobby" and lobby.game == game.about.slug
    may_coach = you.at_table and (
        is_next or bool(match and game.is_first_round(match.timeline.now))
    )
    may_start = is_next and look.owner == owner_of(you) and not lobby.drive
    return Lesson(table.is_coached_in(game), may_coach, may_start)
