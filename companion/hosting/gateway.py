"""The ASGI front. It reads whole requests before Flask takes a thread, and carries the streams."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import Any
from weakref import WeakValueDictionary

from a2wsgi import WSGIMiddleware
from flask import Flask

from companion.web.guards import LARGEST_REQUEST
from companion.web.lanes import THREADS, lane_of
from companion.web.live.streams import SLOT, Stream

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

_PIECE = 256 * 1024  # a longer reply waits on disk, and goes out in pieces
_BODY_SECONDS = 30


@dataclass
class _Slot:
    """Where a Flask route leaves the stream that it opened."""

    loop: asyncio.AbstractEventLoop
    stream: Stream[Any] | None = None


class Gateway:
    def __init__(self, app: Flask) -> None:
        self._flask: Any = WSGIMiddleware(app, workers=THREADS)  # type: ignore[arg-type]
        self._streams: set[Stream[Any]] = set()
        self._lanes: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    def end_streams(self) -> None:
        for stream in self._streams:
            stream.end()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if (body := await _read_body(receive)) is None:
            await send({"type": "http.response.start", "status": 408})
            return await send({"type": "http.response.body"})
        slot = scope[SLOT] = _Slot(asyncio.get_running_loop())
        try:
            if await self._answer(scope, body, send, slot) and slot.stream:
                await self._carry(slot.stream, receive, send)
        finally:
            if slot.stream:
                self._streams.discard(slot.stream)
                slot.stream.close()

    async def _answer(self, scope: Message, body: bytes, send: Send, slot: _Slot) -> bool:
        """Send Flask's reply, and say whether a stream is to follow it."""
        framing = (b"content-length", b"transfer-encoding")
        headers = [header for header in scope["headers"] if header[0] not in framing]
        scope["headers"] = [*headers, (b"content-length", b"%d" % len(body))]
        start: Message = {}

        async def whole_body() -> Message:
            return {"type": "http.request", "body": body}

        async def collect(message: Message) -> None:
            if start:
                reply.write(message["body"])
            else:
                start.update(message)

        name, threads = lane_of(scope["method"], scope["path"])
        with SpooledTemporaryFile(_PIECE) as reply:
            # Collected first, so that a phone that has stopped reading holds no thread either.
            async with self._lanes.setdefault(name, asyncio.Semaphore(threads)):
                await self._flask(scope, whole_body, collect)
            is_stream = bool(slot.stream) and start["status"] == 200
            await send(start)
            reply.seek(0)
            while len(piece := reply.read(_PIECE)) == _PIECE:
                async with asyncio.timeout(_BODY_SECONDS):
                    await send(_body(piece, more=True))
            await send(_body(piece, more=is_stream))
        return is_stream

    async def _carry(self, stream: Stream[Any], receive: Receive, send: Send) -> None:
        self._streams.add(stream)
        hang_up = asyncio.ensure_future(receive())
        hang_up.add_done_callback(lambda _: stream.end())
        try:
            await send(_body(await stream.next_event() + stream.ping(), more=True))
            while event := await stream.next_event():
                await send(_body(event, more=True))
                del event  # or every idle stream would hold its last screen
            await send(_body(b"", more=False))
        finally:
            hang_up.cancel()


async def _read_body(receive: Receive) -> bytes | None:
    """None if the sender stalled or left. Too much is cut short, for Flask to refuse."""
    body: bytes = b""
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            while (message := await receive())["type"] == "http.request":
                body += bytes(message.get("body", b""))
                if not message.get("more_body") or len(body) > LARGEST_REQUEST:
                    return body
    except TimeoutError:
        pass
    return None


def _body(content: bytes, *, more: bool) -> Message:
    return {"type": "http.response.body", "body": content, "more_body": more}
