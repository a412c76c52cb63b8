"""Limits on connections that have not yet sent a request, which uvicorn would keep for ever."""

import asyncio
import logging
import sys
from contextlib import suppress
from typing import Any, ClassVar

from cachetools import TTLCache
from uvicorn.protocols.http.h11_impl import H11Protocol

HEAD_SECONDS = 10
_OPEN_FILES = 10_000
_SPARE_FILES = 150  # for the database, templates and long replies
_ON_WINDOWS = 480  # its select() takes 512 sockets, and fails beyond that


class Connection(H11Protocol):
    most: ClassVar[int] = _ON_WINDOWS
    # Those that owe us a request's head, longest overdue first.
    _owing: ClassVar[dict["Connection", asyncio.TimerHandle]] = {}

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._await_head()
        if len(self.connections) > self.most:
            next(iter(self._owing))._drop()

    def data_received(self, data: bytes) -> None:
        answered = self.cycle
        super().data_received(data)
        if self.cycle is not answered:
            self._stop_waiting()
        elif not self.cycle or self.cycle.response_complete:
            self._await_head()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def _await_head(self) -> None:
        if self not in self._owing:
            self._owing[self] = self.loop.call_later(HEAD_SECONDS, self._drop)

    def _stop_waiting(self) -> None:
        if timer := self._owing.pop(self, None):
            timer.cancel()

    def _drop(self) -> None:
        self._stop_waiting()
        self.transport.abort()


def make_room_for_streams() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
        files = min(resource.getrlimit(resource.RLIMIT_NOFILE)[0], _OPEN_FILES)
        Connection.most = files - min(_SPARE_FILES, files // 2)


class OnceAMinute(logging.Filter):
    """For messages that a stranger can cause as often as they like."""

    def __init__(self) -> None:
        super().__init__()
        self._told: TTLCache[str, bool] = TTLCache(maxsize=100, ttl=60)

    def filter(self, record: logging.LogRecord) -> bool:
        if (kind := str(record.msg).partition("\n")[0]) in self._told:
            return False
        self._told[kind] = True
        return True
