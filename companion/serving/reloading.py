"""For development: serving from a child process, which is replaced when the code changes."""

import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import uvicorn
from flask import Flask
from uvicorn.supervisors import ChangeReload

from companion.serving.server import serve
from companion.settings import PACKAGE, Settings


def serve_reloading(
    make_app: Callable[[], Flask], settings: Settings, listener: socket.socket
) -> None:
    """The listener stays open meanwhile, so requests wait for the new process."""
    watching = uvicorn.Config("companion", reload=True, reload_dirs=[str(PACKAGE)])
    ChangeReload(watching, partial(_serve, make_app, settings), [listener]).run()


def _serve(
    make_app: Callable[[], Flask], settings: Settings, sockets: list[socket.socket] | None
) -> None:
    assert sockets is not None
    with suppress(KeyboardInterrupt):
        serve(make_app(), settings, sockets[0])
