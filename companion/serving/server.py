"""Serving the app with uvicorn, along with its background work."""

import asyncio
import os
import socket
import sys
import threading
from contextlib import suppress
from functools import partial

import uvicorn
from flask import Flask

from companion.serving.chores import KeepAwake, attempt, back_up, repeat
from companion.serving.gateway import Gateway
from companion.settings import Settings
from companion.storage.backup import sqlite_file
from companion.storage.deleting import clear_out, delete_idle_tables

_OPEN_FILES = 4096  # macOS allows 256, and each phone holds two connections


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.config.app.end_streams()  # type: ignore[union-attr]  # or Ctrl-C waits for them
        await super().shutdown(sockets)


def has_a_desktop() -> bool:
    clues = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform != "linux" or any(map(os.environ.get, clues))


def serve(app: Flask, settings: Settings, listener: socket.socket) -> None:
    """Serve until interrupted."""
    stop = threading.Event()
    if settings.database_url.startswith("postgresql"):
        broadcast = app.extensions["broadcast"]
        threading.Thread(target=broadcast.listen, args=(app, stop), daemon=True).start()
    repeat(clear_out, 60 * 60, app, stop)
    if settings.expire_days:
        repeat(partial(delete_idle_tables, settings.expire_days), 60 * 60, app, stop)
    if file := sqlite_file(settings.database_url):
        repeat(partial(back_up, file, fresh_for=10 * 60), 30, app, stop)
    if has_a_desktop():
        repeat(KeepAwake().check, 20, app, stop)
    _make_room_for_streams()
    config = uvicorn.Config(
        Gateway(app),
        lifespan="off",
        ws="none",
        access_log=False,  # paths hold passes and the owner's key
        log_level="error",  # a stranger can cause warnings as often as they like
        server_header=False,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=settings.trusted_proxies,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=1,
    )
    try:
        # Windows' default loop stops accepting once a phone drops a connection half made.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(_Server(config).serve([listener]))
    finally:
        stop.set()
        if file:
            attempt(partial(back_up, file), app)


def _make_room_for_streams() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):  # the system allows no more
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, _OPEN_FILES), hard))
