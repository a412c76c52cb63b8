"""Live views, as server-sent events. Flask opens a stream, and the event loop keeps it going."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from flask import Response, request

from companion.storage.broadcast import Schedule, Send, broadcast
from companion.storage.loading import read_table
from companion.table.model import Table
from companion.web.rates import count_stream

PING_SECONDS = 10
SLOT = "companion.streams"  # in the ASGI scope

_BACKLOG = 32  # each event is a whole view, so a phone this far behind can skip some
_HEADERS = {"X-Accel-Buffering": "no"}

View = TypeVar("View", bound=tuple[bytes, ...])  # in parts, which phones may share


def whole(view: tuple[bytes, ...]) -> bytes:
    return b"data: " + b"\n".join(view).replace(b"\n", b"\ndata: ") + b"\n\n"


class Stream(Generic[View]):
    """One phone's feed. It holds no thread and no database connection."""

    def __init__(
        self,
        loop: asyncio.AbstractEventLoop,
        code: str,
        draw: Callable[[Table], View],
        *,
        for_page: bool,
        as_event: Callable[[View], bytes],
    ) -> None:
        self._loop, self._code, self._draw, self._for_page = loop, code, draw, for_page
        self._as_event = as_event
        self._broadcast, self._release = broadcast(), count_stream()
        self._version, self._last = -1, 0
        self._unsent: deque[View] = deque(maxlen=_BACKLOG)
        self._waiting: asyncio.Future[None] | None = None
        self._ended = False
        self._broadcast.watch(code, self.prepare)

    def prepare(self, table: Table | None) -> tuple[Schedule, Send]:
        """Called on whichever thread learned of the change."""
        send = partial(self._offer, table.version, self._draw(table)) if table else self.end
        return self._loop.call_soon_threadsafe, send

    def end(self) -> None:
        self._ended = True
        self._wake()

    def close(self) -> None:
        self._broadcast.forget(self._code, self.prepare)
        self._release()

    async def next_event(self) -> bytes:
        """Empty once the stream has ended."""
        if not self._unsent and not self._ended:
            self._waiting = self._loop.create_future()
            timer = self._loop.call_later(PING_SECONDS, self._wake)
            await self._waiting
            timer.cancel()
        if self._ended:
            return b""
        return self._as_event(self._unsent.popleft()) if self._unsent else self.ping()

    def ping(self) -> bytes:
        # Pages set their timers by the server's clock. A script's reader sees only a comment.
        return b"event: ping\ndata: %d\n\n" % (time.time() * 1000) if self._for_page else b": \n\n"

    def _offer(self, version: int, view: View) -> None:
        # An event for a change that the viewer may not see would tell that there was one.
        if version > self._version and hash(view) != self._last:
            self._last = hash(view)
            self._unsent.append(view)
            self._wake()
        self._version = max(self._version, version)

    def _wake(self) -> None:
        if self._waiting and not self._waiting.done():
            self._waiting.set_result(None)


def open_stream(
    code: str,
    draw: Callable[[Table], View],
    *,
    for_page: bool,
    as_event: Callable[[View], bytes] = whole,
) -> Response:
    """Under a plain WSGI host, the answer is one event, and the reader comes back for more."""
    slot = request.environ.get("asgi.scope", {}).get(SLOT)
    if slot is None or request.method == "HEAD":
        once = b"retry: 2000\n" + whole(draw(read_table(code)))
        return Response(once, mimetype="text/event-stream")
    # Watching starts before the first read, so that no change falls between the two.
    slot.stream = Stream(slot.loop, code, draw, for_page=for_page, as_event=as_event)
    schedule, send = slot.stream.prepare(read_table(code))
    schedule(send)
    return Response(iter(()), mimetype="text/event-stream", headers=_HEADERS)
