"""Live views, as server-sent events. Flask opens a stream, and the event loop keeps it going."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from flask import Response, request

from companion.engine.language import speaking, spoken
from companion.storage.broadcast import Schedule, Send, broadcast
from companion.storage.loading import read_table
from companion.table.model import Table
from companion.web.rates import count_stream

PING_SECONDS = 10
SLOT = "companion.streams"  # in the ASGI scope

_BACKLOG = 32  # whole views are queued, so a phone this far behind can skip some
_HEADERS = {"X-Accel-Buffering": "no"}

View = TypeVar("View")


def event(data: str, kind: str = "message") -> bytes:
    heading = "" if kind == "message" else f"event: {kind}\n"
    lines = data.replace("\r", "").replace("\n", "\ndata: ")
    return f"{heading}data: {lines}\n\n".encode()


class Feed(ABC, Generic[View]):
    """What one reader is sent: a view of each table, and the event that tells it."""

    @abstractmethod
    def view_of(self, table: Table) -> View: ...

    @abstractmethod
    def event_for(self, view: View) -> bytes: ...

    def ping(self) -> bytes:
        return b": \n\n"


class Stream(Generic[View]):
    """One phone's feed, kept open. It holds no thread and no database connection."""

    def __init__(self, loop: asyncio.AbstractEventLoop, code: str, feed: Feed[View]) -> None:
        self._loop, self._code, self.feed = loop, code, feed
        self._broadcast, self._release = broadcast(), count_stream()
        self._language, self._version = spoken(), -1
        self._latest: View | None = None
        self._unsent: deque[View] = deque(maxlen=_BACKLOG)
        self._waiting: asyncio.Future[None] | None = None
        self._ended = False
        self._broadcast.watch(code, self.prepare)

    def prepare(self, table: Table | None) -> tuple[Schedule, Send]:
        """Draw the view, on whichever thread learned of the change, and say how to send it."""
        with speaking(self._language):
            send = (
                partial(self._offer, table.version, self.feed.view_of(table)) if table else self.end
            )
        return self._loop.call_soon_threadsafe, send

    def end(self) -> None:
        self._ended = True
        self._wake()

    def close(self) -> None:
        self._broadcast.forget(self._code, self.prepare)
        self._release()

    async def next_event(self) -> bytes:
        """Wait for an event, or give a ping after a silence. It is empty once the stream ends."""
        if not self._unsent and not self._ended:
            self._waiting = self._loop.create_future()
            timer = self._loop.call_later(PING_SECONDS, self._wake)
            await self._waiting
            timer.cancel()
        if self._ended:
            return b""
        return self.feed.event_for(self._unsent.popleft()) if self._unsent else self.feed.ping()

    def _offer(self, version: int, view: View) -> None:
        # An event for a change that the viewer may not see would tell that there was one.
        if version > self._version and view != self._latest:
            self._latest = view
            self._unsent.append(view)
            self._wake()
        self._version = max(self._version, version)

    def _wake(self) -> None:
        if self._waiting and not self._waiting.done():
            self._waiting.set_result(None)


@dataclass
class Slot:
    """Where a route leaves the stream that it opened, for the server to carry."""

    loop: asyncio.AbstractEventLoop
    stream: Stream[Any] | None = None


def open_stream(code: str, feed: Feed[View]) -> Response:
    """Answer with a stream. A plain WSGI host sends one event, and the reader comes back."""
    slot: Slot | None = request.environ.get("asgi.scope", {}).get(SLOT)
    if slot is None or request.method == "HEAD":
        once = b"retry: 2000\n" + feed.event_for(feed.view_of(read_table(code)))
        return Response(once, mimetype="text/event-stream")
    # Watching starts before the first read, so that no change falls between the two.
    with ExitStack() as if_refused:
        if_refused.callback((stream := Stream(slot.loop, code, feed)).close)
        schedule, send = stream.prepare(read_table(code))
        if_refused.pop_all()
    slot.stream = stream
    schedule(send)
    return Response(iter(()), mimetype="text/event-stream", headers=_HEADERS)
