"""A match's seats are fixed ids. Where people have been merged, it is read with ids swapped."""

from collections.abc import Collection, Mapping
from typing import Any

from companion.engine.actions import Amend
from companion.engine.fields import PerSeat, Seat, SomeSeats, declared
from companion.engine.game import AnyGame
from companion.engine.options import HouseRules

Aliases = Mapping[int, int]  # from a merged record, to the person whom it stands for
Swap = Mapping[int, int]  # always both ways, so that a log replays just as it did


def swap_for(aliases: Aliases, seats: Collection[int], left: Collection[int]) -> Swap:
    """Give each seat the id of its person. Of two seats of theirs, one that stayed gets it.

    >>> swap_for({5: 2}, (1, 5), ()), swap_for({5: 2}, (2, 5), (5,))
    ({5: 2, 2: 5}, {})
    """
    swap: dict[int, int] = {}
    for person in {aliases[seat] for seat in seats if seat in aliases}:
        theirs = (seat for seat in seats if aliases.get(seat, seat) == person)
        if (seat := min(theirs, key=lambda each: (each in left, each in aliases))) != person:
            swap |= {seat: person, person: seat}
    return swap


def swapped_action(game: AnyGame, stored: Mapping[str, Any], swap: Swap) -> dict[str, Any]:
    kind, action = type(game.load_action(stored)), dict(stored)
    if kind is Amend and action["action"]:
        return action | {"action": swapped_action(game, action["action"], swap)}
    seats = (name for name, each in declared(kind).items() if _holds_seats(each.field))
    for path in (*seats, *kind.also_seats):
        action = _swapped_at(action, path.split("."), swap)
    return action


def swapped_options(options: HouseRules, swap: Swap) -> HouseRules:
    return options.with_ids(lambda player: swap.get(player, player)) if swap else options


def swapped(value: Any, swap: Swap) -> Any:
    """An id, a list of them, or the keys of a mapping, as JSON has them.

    >>> swapped([1, 2], {1: 5, 5: 1}), swapped({"1": 300}, {1: 5, 5: 1})
    ([5, 2], {'5': 300})
    """
    if isinstance(value, dict):
        return {str(swapped(int(player), swap)): each for player, each in value.items()}
    if isinstance(value, list | tuple):
        return [swapped(player, swap) for player in value]
    return swap.get(value, value)


def _holds_seats(field: object) -> bool:
    return isinstance(field, Seat | SomeSeats | PerSeat)


def _swapped_at(fields: dict[str, Any], path: list[str], swap: Swap) -> dict[str, Any]:
    name, *deeper = path
    if not (value := fields.get(name)):
        return fields
    return fields | {name: _swapped_at(value, deeper, swap) if deeper else swapped(value, swap)}
