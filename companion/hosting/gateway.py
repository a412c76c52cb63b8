"""The ASGI front. It reads whole requests before Flask takes a thread, and carries the streams."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from weakref import WeakValueDictionary

from a2wsgi.wsgi import build_environ
from flask import Flask
from werkzeug.test import run_wsgi_app
from werkzeug.wsgi import ClosingIterator

from companion.hosting.workers import Workers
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
        self._app, self._workers = app, Workers(THREADS)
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
        name, threads = lane_of(scope["method"], scope["path"])
        with SpooledTemporaryFile(_PIECE) as reply:
            # Collected first, so that a phone that has stopped reading holds no thread either.
            async with self._lanes.setdefault(name, asyncio.Semaphore(threads)):
                start = await self._workers.run(partial(self._ask, scope, body, reply))
            is_stream = bool(slot.stream) and start["status"] == 200
            await send(start)
            reply.seek(0)
            while len(piece := reply.read(_PIECE)) == _PIECE:
                async with asyncio.timeout(_BODY_SECONDS):
                    await send(_body(piece, more=True))
            await send(_body(piece, more=is_stream))
        return is_stream

    def _ask(self, scope: Any, body: bytes, reply: IO[bytes]) -> Message:
        """In one turn of a thread. a2wsgi's middleware would go back to the loop four times."""
        environ: Any = build_environ(scope, BytesIO(body))  # type: ignore[arg-type]
        environ["CONTENT_LENGTH"] = str(len(body))
        environ.pop("HTTP_TRANSFER_ENCODING", None)
        pieces, status, headers = run_wsgi_app(self._app, environ)
        with closing(ClosingIterator(pieces)):
            for piece in pieces:  # `writelines` would hold all of them in memory
                reply.write(piece)
        return {
            "type": "http.response.start",
            "status": int(status[:3]),
            "headers": [(name.lower().encode(), text.encode("latin-1")) for name, text in headers],
        }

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
