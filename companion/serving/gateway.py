"""The ASGI front. Flask answers each request on a thread, and the event loop carries streams."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from typing import Any

from a2wsgi import WSGIMiddleware
from flask import Flask

from companion.web.guards import LARGEST_REQUEST
from companion.web.play.streams import SLOT, Slot, Stream

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

_THREADS = 64  # started only as needed, so that a few slow requests leave plenty for play
_BODY_SECONDS = 30
_FRAMING = (b"content-length", b"transfer-encoding")


class Gateway:
    def __init__(self, app: Flask) -> None:
        # With no bound on the queue, a phone that stops reading holds no thread.
        self._flask: Any = WSGIMiddleware(app, _THREADS, send_queue_size=0)  # type: ignore[arg-type]
        prefix = re.escape(app.extensions["settings"].prefix)
        self._upload = re.compile(f"({prefix})?/owner/[^/]+/copy")
        self._streams: set[Stream[Any]] = set()

    def end_streams(self) -> None:
        for stream in self._streams:
            stream.end()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if self._upload.fullmatch(scope["path"]):  # Flask checks the owner's key before it reads
            return await self._flask(scope, receive, send)  # type: ignore[no-any-return]
        if (body := await _read_body(receive)) is None:
            await send({"type": "http.response.start", "status": 408})
            return await send(_body(b"", more=False))
        slot = Slot(asyncio.get_running_loop())
        headers = [each for each in scope["headers"] if each[0] not in _FRAMING]
        headers.append((b"content-length", b"%d" % len(body)))

        async def hand_over_body() -> Message:
            return {"type": "http.request", "body": body}

        async def send_unless_streaming(message: Message) -> None:
            if not slot.stream or message["type"] == "http.response.start":
                await send(message)

        try:
            await self._flask(
                scope | {SLOT: slot, "headers": headers}, hand_over_body, send_unless_streaming
            )
            if slot.stream:
                await self._carry(slot.stream, receive, send)
        finally:
            if slot.stream:
                self._streams.discard(slot.stream)
                slot.stream.close()

    async def _carry(self, stream: Stream[Any], receive: Receive, send: Send) -> None:
        self._streams.add(stream)
        hang_up = asyncio.ensure_future(receive())
        hang_up.add_done_callback(lambda _: stream.end())
        try:
            await send(_body(await stream.next_event() + stream.feed.ping(), more=True))
            while event := await stream.next_event():
                await send(_body(event, more=True))
            await send(_body(b"", more=False))
        finally:
            hang_up.cancel()


async def _read_body(receive: Receive) -> bytes | None:
    """Read a whole request before it takes a thread. None if the sender stalled or left.

    Too much is cut short, for Flask to refuse.
    """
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
