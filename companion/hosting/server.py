"""Serving the app with uvicorn, along with its background work."""

import asyncio
import gc
import logging
import os
import socket
import sys
import threading
from functools import partial

import uvicorn
from flask import Flask

from companion.hosting.chores import Vigil, repeat
from companion.hosting.connections import Connection, OnceAMinute, make_room_for_streams
from companion.hosting.gateway import Gateway
from companion.services.seating import expire_idle_tables
from companion.settings import Settings

# A request takes Python's lock some twenty times. At the usual 5 ms a turn, each of those would
# wait that long behind a thread that is solving odds. Windows rounds down to whole milliseconds.
_TURN_SECONDS = 0.001 if sys.platform == "win32" else 0.0001


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.config.app.end_streams()  # type: ignore[union-attr]  # or Ctrl-C waits for them
        await super().shutdown(sockets)


def has_a_desktop() -> bool:
    clues = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform != "linux" or any(map(os.environ.get, clues))


def serve(app: Flask, settings: Settings, listener: socket.socket) -> None:
    """Runs until interrupted."""
    stop = threading.Event()
    if settings.database_url.startswith("postgresql"):
        broadcast = app.extensions["broadcast"]
        threading.Thread(target=broadcast.listen, args=(app, stop), daemon=True).start()
    if settings.expire_days:
        repeat(partial(expire_idle_tables, settings.expire_days), 60 * 60, app, stop)
    if has_a_desktop():
        repeat(Vigil().check, 20, app, stop)
    make_room_for_streams()
    config = uvicorn.Config(
        Gateway(app),
        http=Connection,
        lifespan="off",
        ws="none",
        access_log=False,  # paths hold passes and the owner's key
        log_level="warning",
        server_header=False,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=settings.trusted_proxies,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=1,
    )
    for logger in ("uvicorn.error", "asyncio"):
        logging.getLogger(logger).addFilter(OnceAMinute())
    sys.setswitchinterval(_TURN_SECONDS)
    gc.freeze()  # what is loaded by now lives for ever, and need not be scanned again
    # A full collection walks every open stream while all tables wait, so make those rare.
    gc.set_threshold(*gc.get_threshold()[:2], 100)
    try:
        # Windows' default loop stops accepting once a phone drops a connection half made.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(_Server(config).serve([listener]))
    finally:
        stop.set()
