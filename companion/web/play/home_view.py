"""Home: the table that was used last, and the shelf of games to play there."""

import re
from collections.abc import Sequence
from datetime import date, tzinfo
from typing import NamedTuple

from companion.engine.game import About, Viewer
from companion.engine.state import Seats
from companion.engine.text import tidy
from companion.engine.words import Words, in_english, say
from companion.games import ANY_OTHER, CATALOGUE
from companion.match.results import letters_of
from companion.storage.deleting import Deleted
from companion.table import standings
from companion.table.looking import Look, look_of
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
    title: Words = ""  # of one of the table's own games
    aim: Words = ""


class LastEvening(NamedTuple):
    day: date
    champions: Seats


class TableCard(NamedTuple):
    code: str
    name: Words
    hosts: bool
    may_start: bool
    names: Names
    people: list[int]
    next_up: Words  # the game in its lobby, or under way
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
    deleted: list[Deleted] = []  # that it hosted, and can bring back
    url: str = ""  # of this page, for a phone to scan from a laptop
    offers_pocket: bool = False


class SwitchPage(Page, frozen=True, kw_only=True):
    """Another game, or match, was picked while one is under way."""

    template = "tables/switch.html"
    code: str
    under_way: Words
    number: int
    may_set_aside: bool
    may_play_beside: bool
    wanted: dict[str, str]  # the fields that ask for it


def label_of(table: Table) -> Words:
    people = [person.name for person in table.people]
    by_people = ", ".join(people[:2]) + f" +{len(people) - 2}" * (len(people) > 2)
    return table.preferences.name or by_people or table.title


def table_card(table: Table, you: Viewer, zone: tzinfo) -> TableCard:
    look, names = look_of(table, you), names_at(table)
    turn = table.matches[look.number].state.turn if look.kind == "match" else None
    day, matches = last_evening(table, zone)
    champions = standings.champions(matches) if matches else ()
    return TableCard(
        code=table.code,
        name=table.title,
        hosts=you.host,
        may_start=table.may_start(you),
        names=names,
        people=[person.id for person in table.people],
        next_up=_next_up(table, look),
        to_play=names[turn] if turn else "",
        set_aside=[each for each in table.agenda.set_aside if table.runs(you, each.number)],
        last_evening=LastEvening(day, champions) if day else None,
    )


def _next_up(table: Table, look: Look) -> Words:
    if look.kind == "lobby":
        game = CATALOGUE.get(table.lobby_of(look.owner).game or "")
        return game.title(table.house_rules(game, look.owner)) if game else ""
    if look.kind == "match":
        return "" if (match := table.matches[look.number]).result else match.title
    if look.kind == "room":
        return say("{count} matches", count=len(table.in_play))
    return say("the drive") if table.drive else ""


def tiles_for(wanted: Filters, table: Table | None) -> list[Tile]:
    """The table's own games come first, the latest before the others.

    A search for a game that is not on the shelf finds a sheet of that name.
    """
    own = table.own_games()[::-1] if table else []
    tiles = [Tile(game.about, game.title(options), options.aim) for game, options in own]
    tiles += [Tile(game.about) for game in CATALOGUE.values()]
    if letters_of(wanted.q):
        known = [letters_of(str(tile.title)) for tile in tiles]
        titles = (
            title for title in map(str, ANY_OTHER.about.aliases) if letters_of(title) not in known
        )
        tiles += [Tile(ANY_OTHER.about, title) for title in titles]
        tiles = [tile for tile in tiles if _is_called(tile, wanted.q)]
        tiles = tiles or [Tile(ANY_OTHER.about, tidy(wanted.q))]
    return [tile for tile in tiles if _seats(tile.about, wanted.players)]


def _is_called(tile: Tile, typed: str) -> bool:
    about = tile.about
    names = [tile.title or about.name, *(() if about is ANY_OTHER.about else about.aliases)]
    spellings = (*map(str, names), *map(in_english, names))
    return any(letters_of(typed) in letters_of(each) for each in spellings)


def _seats(about: About, typed: str) -> bool:
    players = int(typed) if re.fullmatch("[0-9]{1,2}", typed) else 0
    return not players or about.fewest <= players <= (about.most or players)
