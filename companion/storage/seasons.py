"""A table's seasons, and who won each. Champions follow corrections, so they are never stored."""

import threading

from cachetools import LRUCache, cached

from companion.engine.refusals import NotFound
from companion.engine.state import Seats
from companion.engine.text import quoted
from companion.storage.results import finished_matches
from companion.table.model import Table
from companion.table.standings import counted_matches, season_champions


def read_season(table: Table, typed: str) -> int:
    """`current`, or a number from 1."""
    current = len(table.book.seasons) + 1
    known = {str(number): number for number in range(1, current + 1)} | {"current": current}
    if not (season := known.get(typed.strip().lower())):
        raise NotFound("This table has no season {typed}.", typed=quoted(typed))
    return season


def _what_they_depend_on(table: Table) -> object:
    return table.id, table.code, table.book, *table.aliases.items()


@cached(LRUCache(200), _what_they_depend_on, threading.Lock())
def champions_by_season(table: Table) -> list[Seats]:
    """Of those that have ended. Every view in the API has them."""
    seasons = range(1, len(table.book.seasons) + 1)
    return [season_champions(counted_matches(finished_matches(table, season=s))) for s in seasons]
