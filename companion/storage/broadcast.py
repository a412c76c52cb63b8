"""Telling watchers that a table changed: directly, and through PostgreSQL for other processes."""

import logging
import secrets
import threading
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from flask import Flask, current_app
from sqlalchemy import func, select

from companion.storage.database import PATIENCE_SECONDS
from companion.storage.loading import read_table
from companion.storage.models import db
from companion.table.codes import NoSuchTable
from companion.table.model import Table

Send = Callable[[], object]
Schedule = Callable[[Send], object]  # has it run on the thread that owns the connection
# Draws a view, and says how to send it. None: the table is gone or unreadable, so hang up.
Watcher = Callable[[Table | None], tuple[Schedule, Send]]

_CHANNEL = "table_changed"
_QUIET_SECONDS = 10
_log = logging.getLogger(__name__)


class Broadcast:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._watchers: dict[str, set[Watcher]] = {}
        self._process = secrets.token_hex(8)

    def watch(self, code: str, watcher: Watcher) -> None:
        with self._lock:
            self._watchers.setdefault(code, set()).add(watcher)

    def forget(self, code: str, watcher: Watcher) -> None:
        with self._lock:
            self._watchers[code].remove(watcher)
            if not self._watchers[code]:
                del self._watchers[code]

    def to_watchers(self, code: str, table: Table | None) -> None:
        """All views are drawn before any is sent, or their spacing could tell whose took longer."""
        with self._lock:
            watchers = list(self._watchers.get(code, ()))
        drawn: defaultdict[Schedule, list[Send]] = defaultdict(list)
        for watcher in watchers:
            try:
                schedule, send = watcher(table)
                drawn[schedule].append(send)
            except Exception:  # the change is committed, and its sender must hear so
                _log.exception("A phone could not be sent its view.")
        for schedule, sends in drawn.items():
            with suppress(RuntimeError):  # the server's loop has closed
                schedule(partial(_send_all, sends))

    def to_other_processes(self, code: str) -> None:
        """Call within the transaction: PostgreSQL delivers on commit."""
        if db.engine.dialect.name == "postgresql":
            db.session.execute(select(func.pg_notify(_CHANNEL, f"{self._process} {code}")))

    def listen(self, app: Flask, stop: threading.Event) -> None:
        """Pass on other processes' changes until told to stop, reconnecting as needed."""
        import psycopg

        with app.app_context():
            url = db.engine.url.set(drivername="postgresql").render_as_string(hide_password=False)
        # One table's slow view must not hold up the changes of the others.
        relays = ThreadPoolExecutor(4, "broadcast")
        while not stop.is_set():
            try:
                with psycopg.connect(
                    url, autocommit=True, connect_timeout=PATIENCE_SECONDS, tcp_user_timeout=10_000
                ) as connection:
                    connection.execute(f"LISTEN {_CHANNEL}")
                    for code in list(self._watchers):  # what changed while nobody listened
                        relays.submit(self._relay, app, code)
                    while not stop.is_set():
                        for message in connection.notifies(timeout=_QUIET_SECONDS):
                            sender, _, code = message.payload.partition(" ")
                            if sender != self._process and code in self._watchers:
                                relays.submit(self._relay, app, code)
                        connection.execute("SELECT 1")  # finds a connection that died silently
            except psycopg.Error:
                stop.wait(0.5)

    def _relay(self, app: Flask, code: str) -> None:
        with app.app_context():
            try:
                self.to_watchers(code, read_table(code))
            except NoSuchTable:
                self.to_watchers(code, None)
            except Exception:
                _log.exception("A change could not be read.")
                self.to_watchers(code, None)


def _send_all(sends: list[Send]) -> None:
    for send in sends:
        send()


def broadcast() -> Broadcast:
    found: Broadcast = current_app.extensions["broadcast"]
    return found
