"""People's names as a screen shows them."""

import unicodedata
from collections import Counter
from functools import lru_cache, partial

from companion.engine.words import Spell, fill_in
from companion.table.model import Person, Table

Names = dict[int, str]

_SHORT_NAME = 14


def full_names(table: Table) -> Names:
    return {person.id: _isolated(person.name) for person in table.everyone.values()}


def short_names(table: Table) -> Names:
    """They fit a phone's sentences, and still tell people apart."""
    return _shortened(tuple(table.everyone.values()))


def spelling_with(names: Names) -> Spell:
    return partial(fill_in, name_of=names.__getitem__)


@lru_cache(maxsize=512)
def _shortened(people: tuple[Person, ...]) -> Names:
    beginnings = Counter(person.name[:_SHORT_NAME] for person in people)

    def short(name: str) -> str:
        stays_whole = len(name) <= _SHORT_NAME + 2 or beginnings[name[:_SHORT_NAME]] > 1
        return name if stays_whole else f"{name[:_SHORT_NAME].rstrip()}…"

    return {person.id: _isolated(short(person.name)) for person in people}


@lru_cache(maxsize=1024)
def _isolated(name: str) -> str:
    """A right-to-left name would otherwise drag the numbers beside it out of order."""
    is_rtl = any(unicodedata.bidirectional(char) in ("R", "AL") for char in name)
    return f"\u2068{name}\u2069" if is_rtl else name
