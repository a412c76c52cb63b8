"""Home: the table that was used last, and the shelf of games to play there."""

import re
from collections.abc import Sequence
from datetime import date, tzinfo
from typing import NamedTuple

from companion.engine.game import About
from companion.engine.state import Seats
from companion.engine.text import fold
from companion.engine.words import Words
from companion.games import CATALOGUE
from companion.table import standings
from companion.table.model import Table
from companion.table.parts import SetAside
from companion.web.history.standings import last_evening
from companion.web.names import Names, names_at
from companion.web.page import Page


class Filters(NamedTuple):
    """As they were typed."""

    players: str
    q: str


class Tile(NamedTuple):
    about: About
    title: str = ""  # of one of the table's own games
    aim: Words = ""


class LastEvening(NamedTuple):
    day: date
    champions: Seats


class TableCard(NamedTuple):
    code: str
    name: Words
    hosts: bool
    names: Names
    people: list[int]
    next_up: str  # the game in its lobby, or under way
    to_play: str
    set_aside: Sequence[SetAside]
    last_evening: LastEvening | None


class ShelfPage(Page, frozen=True, kw_only=True):
    template = "home.html"
    fragment = "shelf.html"
    tiles: list[Tile]
    wanted: Filters
    table: TableCard | None
    others: dict[str, Words] = {}  # the names of this browser's other tables, by code
    url: str = ""  # of this page, for a phone to scan from a laptop
    offers_pocket: bool = False


class SwitchPage(Page, frozen=True, kw_only=True):
    """Another game, or match, was picked while one is under way."""

    template = "tables/switch.html"
    code: str
    under_way: str
    number: int
    may_set_aside: bool
    wanted: dict[str, str]  # the fields that ask for it


def label_of(table: Table) -> Words:
    people = [person.name for person in table.people]
    by_people = ", ".join(people[:2]) + f" +{len(people) - 2}" * (len(people) > 2)
    return table.preferences.name or by_people or table.title


def table_card(table: Table, zone: tzinfo, *, hosts: bool) -> TableCard:
    match, names = table.in_play, names_at(table)
    planned = CATALOGUE.get(table.lobby.game or "")
    day, matches = last_evening(table, zone)
    champions = standings.champions(matches) if matches else ()
    return TableCard(
        code=table.code,
        name=table.title,
        hosts=hosts,
        names=names,
        people=[person.id for person in table.people],
        next_up=match.title
        if match
        else planned.title(table.house_rules(planned))
        if planned
        else "",
        to_play=names[match.state.turn] if match and match.state.turn else "",
        set_aside=table.agenda.set_aside,
        last_evening=LastEvening(day, champions) if day else None,
    )


def tiles_for(wanted: Filters, table: Table | None) -> list[Tile]:
    """The table's own games come first, the latest before the others."""
    own = table.own_games()[::-1] if table else []
    tiles = [Tile(game.about, game.title(options), options.aim) for game, options in own]
    tiles += [Tile(game.about) for game in CATALOGUE.values()]
    return [tile for tile in tiles if _fits(tile, wanted)]


def _fits(tile: Tile, wanted: Filters) -> bool:
    players = int(wanted.players) if re.fullmatch("[0-9]{1,2}", wanted.players) else 0
    about = tile.about
    names = [tile.title] if tile.title else [about.name, *about.aliases]
    seats_them = not players or about.fewest <= players <= (about.most or players)
    return seats_them and any(_letters(wanted.q) in _letters(name) for name in names)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))
