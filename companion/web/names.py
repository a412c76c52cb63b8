"""People's names as a screen shows them, so that no two can be mistaken for each other."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from operator import eq

from companion.table.model import COLOURS, Person, Table


class Name(str):
    """A name, with the counter that marks its owner wherever they are drawn."""

    initials: str
    colour: int  # its place in COLOURS, from 1

    def __repr__(self) -> str:
        """Two tables may mark one name differently, and must not share its drawing."""
        return repr((str(self), self.initials, self.colour))


Names = dict[int, Name]


def names_at(table: Table) -> Names:
    """Everyone's. Those who have gone are never cached, since a table may have had a thousand."""
    gone = (person for person in table.everyone.values() if person.is_gone)
    marked = {each.id: _marked(each.name, _capital(each.name), _by_id(each.id)) for each in gone}
    return marked | _present(tuple(sorted(table.people)))


@lru_cache(maxsize=128)
def _present(people: tuple[Person, ...]) -> Names:
    colours, initials = _colours(people), _initials(people)
    return {each.id: _marked(each.name, initials[each.id], colours[each.id]) for each in people}


def _marked(text: str, initials: str, colour: int) -> Name:
    name = Name(_isolated(text))
    name.initials, name.colour = initials, colour
    return name


def _colours(people: Sequence[Person]) -> dict[int, int]:
    """The one that each chose, or else their own by id, or if that is taken, the first one free."""
    colours = {person.id: COLOURS.index(person.colour) + 1 for person in people if person.colour}
    for player in (person.id for person in people if not person.colour):
        choices = (_by_id(player), *range(1, len(COLOURS) + 1))
        colours[player] = next((c for c in choices if c not in colours.values()), choices[0])
    return colours


def _by_id(player: int) -> int:
    return (player - 1) % len(COLOURS) + 1


def _initials(people: Sequence[Person]) -> dict[int, str]:
    """One letter, or where that is shared, a second that tells them apart.

    >>> names = ("Ana", "Anna", "Ana Li", "Ben")
    >>> list(_initials([Person(n, name, n) for n, name in enumerate(names)]).values())
    ['Aa', 'An', 'AL', 'B']
    """
    firsts = Counter(_capital(person.name) for person in people)
    initials: dict[int, str] = {}
    for player, name, *_ in people:
        if firsts[first := _capital(name)] == 1:
            initials[player] = first
            continue
        differing = name[min(_in_common(name, people), len(name) - 1) :]
        seconds = [*(word[0] for word in name.split()[1:]), *differing, *name[1:], *"23456789"]
        unused = (first + each for each in seconds if first + each not in initials.values())
        pairs = (pair for pair in unused if pair[1].isalnum())
        initials[player] = next(pairs, first)
    return initials


def _capital(name: str) -> str:
    return name[0].upper()[0]


def _in_common(name: str, people: Sequence[Person]) -> int:
    """The most letters that it begins with and another name does too."""
    others = (person.name.lower() for person in people if person.name != name)
    others = (other for other in others if other[0] == name.lower()[0])
    return max((sum(takewhile(bool, map(eq, name.lower(), other))) for other in others), default=0)


def _isolated(name: str) -> str:
    """A right-to-left name would otherwise drag the numbers beside it out of order."""
    is_rtl = any(unicodedata.bidirectional(char) in ("R", "AL") for char in name)
    return f"\u2068{name}\u2069" if is_rtl else name
