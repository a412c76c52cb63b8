"""What has been replayed: the latest snapshot of each table in use, and past matches."""

import threading
from collections.abc import Hashable

from cachetools import Cache, LRUCache, RRCache
from flask import current_app

from companion.table.match import Match
from companion.table.model import Table

# Weights are in bytes, roughly. The longest match of the largest table must fit, or each of its
# entries would replay it.
_ROOM_FOR_SHORT, _ROOM_FOR_LONG = 12_000_000, 90_000_000
_LONG = 1000  # states that a replay would make
_TABLE_BYTES, _ENTRY_BYTES, _SEAT_BYTES = 4000, 850, 85


class Snapshots:
    """Long matches have room of their own, so that they and short ones never evict each other."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        # Tables take turns, so the least recently used is the very one that is wanted next.
        self._short: Cache[Hashable, Table | Match] = RRCache(_ROOM_FOR_SHORT, getsizeof=_weight)
        self._long: Cache[Hashable, Table | Match] = LRUCache(_ROOM_FOR_LONG, _weight)

    def get(self, code: str) -> Table | None:
        with self._lock:
            return kept if isinstance(kept := self._find(code), Table) else None

    def keep(self, table: Table) -> None:
        with self._lock:
            kept = self._find(table.code)
            if not isinstance(kept, Table) or (kept.id, kept.version) < (table.id, table.version):
                self._put(table.code, table, table.match)

    def past_match(self, key: Hashable) -> Match | None:
        with self._lock:
            return kept if isinstance(kept := self._find(key), Match) else None

    def keep_past_match(self, key: Hashable, match: Match) -> None:
        with self._lock:
            self._put(key, match, match)

    def _find(self, key: Hashable) -> Table | Match | None:
        return self._short.get(key) or self._long.get(key)

    def _put(self, key: Hashable, value: Table | Match, match: Match | None) -> None:
        is_long = match and match.timeline.moments_made > _LONG
        home, other = (self._long, self._short) if is_long else (self._short, self._long)
        other.pop(key, None)
        home[key] = value


def snapshots() -> Snapshots:
    cache: Snapshots = current_app.extensions["snapshots"]
    return cache


def _weight(kept: Table | Match) -> int:
    match = kept.match if isinstance(kept, Table) else kept
    if not match:
        return _TABLE_BYTES
    entries = match.timeline.length * (_ENTRY_BYTES + _SEAT_BYTES * len(match.state.seats))
    return min(_TABLE_BYTES + entries, _ROOM_FOR_LONG)
