"""Serving the app with uvicorn, along with its background work."""

import asyncio
import errno
import gc
import logging
import socket
import sys
import threading
from contextlib import suppress

import uvicorn
from flask import Flask
from sqlalchemy.exc import DBAPIError

from companion.engine.refusals import Unavailable
from companion.hosting.gateway import Gateway
from companion.services.seating import expire_idle_tables
from companion.settings import CannotStart, Settings

_USUAL_PORTS = range(8000, 8100)
_EXPIRY_CHECK_SECONDS = 60 * 60
_OPEN_FILES = 10_000


def bind(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    ports = _USUAL_PORTS if settings.port is None else [settings.port]
    for port in ports:
        try:
            listener = socket.create_server((settings.host, port), family=family, backlog=2048)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise CannotStart(f"Cannot listen on {settings.host}:{port}: {error}.") from error
        else:
            # Connections inherit this. Without it a small event can wait 40 ms for an ACK.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise CannotStart(f"Port {ports[0]} is taken. Stop what uses it, or pick another with --port.")


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.config.app.end_streams()  # type: ignore[union-attr]  # or Ctrl-C waits for them
        await super().shutdown(sockets)


def serve(app: Flask, settings: Settings, listener: socket.socket) -> None:
    """Runs until interrupted."""
    stop = threading.Event()
    if settings.database_url.startswith("postgresql"):
        broadcast = app.extensions["broadcast"]
        threading.Thread(target=broadcast.listen, args=(app, stop), daemon=True).start()
    if settings.expire_days:
        threading.Thread(
            target=_expire, args=(app, settings.expire_days, stop), daemon=True
        ).start()
    _allow_many_streams()
    config = uvicorn.Config(
        Gateway(app),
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
    # A request takes Python's lock some twenty times. At the usual 5 ms a turn, each of those
    # would wait that long behind a thread that is solving another table's odds.
    sys.setswitchinterval(0.0001)
    gc.freeze()  # what is loaded by now lives for ever, and need not be scanned again
    # A full collection walks every open stream while all tables wait, so make those rare.
    gc.set_threshold(*gc.get_threshold()[:2], 100)
    try:
        # Windows' default loop stops accepting once a phone drops a connection half made.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(_Server(config).serve([listener]))
    finally:
        stop.set()


def _expire(app: Flask, days: int, stop: threading.Event) -> None:
    while not stop.is_set():
        with app.app_context():
            try:
                expire_idle_tables(days)
            except (DBAPIError, Unavailable):
                logging.getLogger(__name__).exception("Idle tables could not be deleted this time.")
        stop.wait(_EXPIRY_CHECK_SECONDS)


def _allow_many_streams() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _OPEN_FILES)), hard))
