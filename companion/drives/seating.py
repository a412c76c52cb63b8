"""How many tables a round has, and who sits at each."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, pairwise, permutations
from math import ceil
from typing import Any

from companion.engine.state import Seats

Shuffle = Callable[[list[Any]], None]
Met = Mapping[int, Counter[int]]  # how often each has sat with each other

_WORK, _WORK_TO_LOOK = 1_000_000, 30_000  # swaps to weigh, after which the best so far will do
_LOOKS_AHEAD = 25
_PATIENCE = 7  # steps for which someone who was moved stays put


def table_sizes(people: int, size: int, fewest: int) -> list[int]:
    """The fewest tables, as even as can be, with as few sitting out as the game allows.

    >>> table_sizes(23, 4, 2), table_sizes(5, 2, 2), table_sizes(5, 4, 3)
    ([4, 4, 4, 4, 4, 3], [2, 2], [4])
    """
    for seated in range(people, fewest - 1, -1):
        tables = ceil(seated / size)
        smaller, larger = divmod(seated, tables)
        if smaller >= fewest:
            return [smaller + 1] * larger + [smaller] * (tables - larger)
    return []


def sitting_out(players: Seats, count: int, times_out: Counter[int], shuffle: Shuffle) -> Seats:
    """Those who have done so least."""
    return tuple(sorted(_drawn(players, shuffle), key=lambda player: times_out[player])[:count])


def mixed(
    players: Seats, sizes: list[int], earlier: list[Seats], shuffle: Shuffle, *, is_last: bool
) -> list[Seats]:
    """Seat people with those whom they have met least.

    One seating in four leaves 24 people no fifth round of new faces, so it looks a round ahead.
    """
    tables, repeats = _searched(players, sizes, earlier, shuffle, _WORK)
    for _ in range(0 if repeats or is_last else _LOOKS_AHEAD):
        if not _searched(players, sizes, earlier + tables, shuffle, _WORK_TO_LOOK)[1]:
            break
        other, repeats = _searched(players, sizes, earlier, shuffle, _WORK_TO_LOOK)
        if repeats:
            break
        tables = other
    return tables


def _searched(
    players: Seats, sizes: list[int], earlier: Sequence[Seats], shuffle: Shuffle, most_work: int
) -> tuple[list[Seats], int]:
    """The best seating found by swapping two at a time, with how many pairs in it have met.

    Each step makes the best swap that moves someone out of old company, even one for the worse.
    """
    met: Met = defaultdict(Counter)
    for one, other in (pair for table in earlier for pair in permutations(table, 2)):
        met[one][other] += 1
    order = _drawn(players, shuffle)
    room = _Room(_dealt(order, sizes), met)
    best, least, moved_at = room.tables(), room.repeats, dict.fromkeys(players, -_PATIENCE)
    work = step = 0
    while least and work < most_work and len(sizes) > 1:
        step, unhappy = step + 1, [player for player in order if room.clashes(player)]
        settled = [player for player in order if step - moved_at[player] >= _PATIENCE]
        movers = [player for player in unhappy if player in settled][:8] or unhappy[:1]
        swaps = [(a, b) for a in movers for b in settled if room.seat[a] != room.seat[b]]
        if swaps:
            one, other = min(swaps, key=room.change)
            room.swap(one, other)
            moved_at[one] = moved_at[other] = step - order.index(one) % _PATIENCE
        if room.repeats < least:
            best, least = room.tables(), room.repeats
        work += len(swaps) + 4 * len(players)
        shuffle(order)
    return best, least


def ladder(
    players: Seats, sizes: list[int], last: Sequence[Mapping[int, int]], shuffle: Shuffle
) -> list[Seats]:
    """Move each table's winner up and its last player down, given everyone's `last` place.

    Whoever was not at a table takes the seat of someone who has gone, or else joins the bottom.
    """
    heading: dict[int, tuple[int, int]] = {}
    for table, places in enumerate(last):
        ranked = sorted(_drawn(tuple(places), shuffle), key=places.__getitem__)
        for player in ranked:
            move = (player == ranked[-1]) - (player == ranked[0])
            heading[player] = (min(max(table + move, 0), len(last) - 1), -move)
    incoming = [player for player in _drawn(players, shuffle) if player not in heading]
    order = []
    for player in sorted(heading, key=heading.__getitem__):
        if player in players or incoming:
            order.append(player if player in players else incoming.pop())
    return _dealt(order + incoming, sizes)


class _Room:
    """A seating, with how often each person has met those at each table."""

    def __init__(self, tables: list[Seats], met: Met) -> None:
        self._met, self._count = met, len(tables)
        self.seat = {player: at for at, table in enumerate(tables) for player in table}
        self._known: dict[int, list[int]] = defaultdict(lambda: [0] * len(tables))
        for player, at in self.seat.items():
            self._note(player, at, 1)
        self.repeats = sum(map(self.clashes, self.seat)) // 2

    def clashes(self, player: int) -> int:
        return self._known[player][self.seat[player]]

    def change(self, swap: tuple[int, int]) -> int:
        one, other = swap
        here, there, ones, others = (
            self.seat[one],
            self.seat[other],
            self._known[one],
            self._known[other],
        )
        together = 2 * self._met[one].get(other, 0)
        return ones[there] - ones[here] + others[here] - others[there] - together

    def swap(self, one: int, other: int) -> None:
        self.repeats += self.change((one, other))
        for player, to in ((one, self.seat[other]), (other, self.seat[one])):
            self._note(player, self.seat[player], -1)
            self._note(player, to, 1)
            self.seat[player] = to

    def tables(self) -> list[Seats]:
        return [tuple(p for p in self.seat if self.seat[p] == at) for at in range(self._count)]

    def _note(self, player: int, at: int, sign: int) -> None:
        for other, times in self._met[player].items():
            self._known[other][at] += sign * times


def _drawn(players: Seats, shuffle: Shuffle) -> list[int]:
    shuffle(order := list(players))
    return order


def _dealt(order: list[int], sizes: list[int]) -> list[Seats]:
    return [tuple(order[start:end]) for start, end in pairwise(accumulate(sizes, initial=0))]
