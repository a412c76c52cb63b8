"""The shelf of games, and the tables that a phone can go back to."""

import re
from typing import NamedTuple

from companion.engine.game import About
from companion.engine.text import fold
from companion.games import CATALOGUE
from companion.table.model import Table
from companion.views.names import Name, short_names
from companion.views.page import Page


class Filters(NamedTuple):
    """As they were typed."""

    players: str
    q: str


class Resumable(NamedTuple):
    code: str
    game: About | None  # in its lobby, or under way
    people: dict[int, Name]
    to_play: str


class ShelfPage(Page, frozen=True, kw_only=True):
    template = "home.html"
    fragment = "shelf.html"
    games: list[About]
    wanted: Filters
    resumable: list[Resumable] = []
    url: str = ""  # of this page, for a phone to scan from a laptop
    code: str | None = None  # of the table that is picking its next game


def resumable(table: Table) -> Resumable:
    match = table.in_play
    game = match.game if match else CATALOGUE.get(table.setup.next_game or "")
    names = short_names(table)
    to_play = names[match.state.turn] if match and match.state.turn else ""
    people = {person.id: names[person.id] for person in table.people}
    return Resumable(table.code, game.about if game else None, people, to_play)


def games_for(wanted: Filters) -> list[About]:
    players = int(wanted.players) if re.fullmatch("[0-9]{1,2}", wanted.players) else 0
    return [
        about
        for about in (game.about for game in CATALOGUE.values())
        if (not players or about.fewest <= players <= (about.most or players))
        and any(_letters(wanted.q) in _letters(name) for name in (about.name, *about.aliases))
    ]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))
