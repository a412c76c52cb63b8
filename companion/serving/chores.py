"""What a server does in the background: deleting idle tables, and keeping the laptop awake."""

import logging
import threading
from collections.abc import Callable
from contextlib import ExitStack

from flask import Flask
from sqlalchemy.exc import DBAPIError

from companion import clock
from companion.engine.refusals import Unavailable
from companion.storage.loading import is_any_match_in_play

_ABANDONED_SECONDS = 60 * 60


def repeat(chore: Callable[[], None], seconds: float, app: Flask, stop: threading.Event) -> None:
    def run() -> None:
        while not stop.is_set():
            with app.app_context():
                try:
                    chore()
                except (DBAPIError, Unavailable):
                    logging.getLogger(__name__).exception("A chore has to wait for next time.")
            stop.wait(seconds)

    threading.Thread(target=run, daemon=True).start()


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
