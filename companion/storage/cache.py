"""The latest snapshot of each table in use."""

import threading

from cachetools import LRUCache
from flask import current_app

from companion.table.model import Table

_TABLES = 200


class Snapshots:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._tables: LRUCache[str, Table] = LRUCache(_TABLES)

    def get(self, code: str) -> Table | None:
        with self._lock:
            return self._tables.get(code)

    def keep(self, table: Table) -> None:
        with self._lock:
            kept = self._tables.get(table.code)
            if not kept or (kept.id, kept.version) < (table.id, table.version):
                self._tables[table.code] = table


def snapshots() -> Snapshots:
    cache: Snapshots = current_app.extensions["snapshots"]
    return cache
