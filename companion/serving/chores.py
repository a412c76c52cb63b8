"""What a server does in the background: backups, clearing out, and keeping the laptop awake."""

import logging
import sqlite3
import threading
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from flask import Flask
from sqlalchemy.exc import DBAPIError

from companion import clock
from companion.engine.refusals import Unavailable
from companion.storage.backup import keep_daily_copy
from companion.storage.database import require_file_in_place
from companion.storage.listing import last_change
from companion.storage.loading import is_any_match_in_play

_ABANDONED_SECONDS = 60 * 60

_backing_up = threading.Lock()


def repeat(chore: Callable[[], None], seconds: float, app: Flask, stop: threading.Event) -> None:
    def run() -> None:
        while not stop.is_set():
            attempt(chore, app)
            stop.wait(seconds)

    threading.Thread(target=run, daemon=True).start()


def attempt(chore: Callable[[], None], app: Flask) -> None:
    with app.app_context():
        try:
            chore()
        except (DBAPIError, Unavailable, sqlite3.Error, OSError) as error:
            logging.getLogger(__name__).error("A chore has to wait for next time: %s", error)


def back_up(file: Path, fresh_for: int = 0) -> None:
    with _backing_up:
        require_file_in_place()  # or another file would take the place of the day's copy
        if changed_at := last_change():
            keep_daily_copy(file, min(changed_at, clock.now()), fresh_for=fresh_for)


class KeepAwake:
    """Stops the laptop from sleeping during play, when nobody touches it. It may still dim."""

    def __init__(self) -> None:
        self._awake: ExitStack | None = None

    def check(self) -> None:
        is_needed = is_any_match_in_play(since=clock.now() - _ABANDONED_SECONDS)
        if is_needed and not self._awake:
            from wakepy import keep  # only now, since it is slow to import

            self._awake = ExitStack()
            self._awake.enter_context(keep.running(on_fail="pass"))
        elif self._awake and not is_needed:
            self._awake.close()
            self._awake = None
