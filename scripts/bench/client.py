"""Phones, as plain sockets, so that the benchmark's own cost stays small."""

import asyncio
import json
import re
import secrets
from itertools import cycle
from time import perf_counter
from typing import Any, Self
from urllib.parse import urlencode

from tests.support.phone import NAMES, Phone, mafia_table

PHONES = 8
_REGION = re.compile(r'id="([^"]+)" data-drawn="(\w+)"')
_listeners: list[asyncio.Task[None]] = []  # the loop itself holds tasks only weakly


class Connection:
    def __init__(self, port: int) -> None:
        self._port = port
        self.shown: dict[str, str] = {}  # the digest of each region that its page would have
        self._ends: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def send(self, line: str, cookie: str = "", body: str = "") -> asyncio.StreamReader:
        if not self._ends or self._ends[0].at_eof():
            self._ends = await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._ends
        headers = [
            f"{line} HTTP/1.1",
            "Host: table.test",
            "Origin: http://table.test",
            "HX-Request: true",
            f"Cookie: {cookie}",
            f"Shown: {' '.join(self.shown.values())}",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
        ]
        writer.write("\r\n".join([*headers, "", body]).encode())
        return reader

    async def ask(self, line: str, cookie: str = "", body: str = "") -> float:
        """The seconds until the whole reply has come."""
        began = perf_counter()
        reader = await self.send(line, cookie, body)
        head = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", head)
        if not length or not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(head.decode())
        await reader.readexactly(int(length[1]))
        return perf_counter() - began


def seated(server: Any, game: str, size: int = PHONES) -> tuple[list[Any], list[dict[str, Any]]]:
    """Phones at a match, the host's first, and entries that the host can repeat for ever."""
    if game == "mafia":
        host, players = mafia_table(server.http, size - 1)
        victim = next(seat for seat, role in host.state["roles"].items() if role == "townsperson")
        host.act("advance")
        host.act("advance")
        return [host, *players.values()], [
            {"type": "eliminate", "target": int(victim)},
            {"type": "undo"},
        ]
    host = Phone.host(server.http, []).sit(NAMES[0])
    phones = [host, *map(host.joined_by, NAMES[1:size])]
    host.start("farkle", target=10**9)
    return phones, [
        {"type": "keep", "dice": "15"},
        {"type": "bank", "dice": "1"},
        {"type": "farkle"},
    ]


class Table:
    """Seated phones, each with its page's stream open."""

    def __init__(self, server: Any, phones: list[Any], entries: list[dict[str, Any]]) -> None:
        self._code, self._port, self._entries = phones[0].code, server.port, cycle(entries)
        self._cookies = [f"seat_{phone.code}={phone.token}" for phone in phones]
        self._connection = Connection(self._port)
        self._arrivals: asyncio.Queue[tuple[float, int]] = asyncio.Queue()
        self.sizes: list[int] = []  # of the latest event to each phone
        self.events = 0  # to all of them, pings aside

    def reading(self, *languages: str) -> Self:
        """The phones take these in turn."""
        chosen = zip(self._cookies, cycle(languages))
        self._cookies = [f"{seat}; language={language}" for seat, language in chosen]
        return self

    async def listen(self) -> Self:
        _listeners.extend(asyncio.create_task(self._listen(cookie)) for cookie in self._cookies)
        await self._all_there()
        return self

    async def act(self) -> float:
        """The seconds from sending an entry until every phone has its event. Fails on a miss."""
        form = urlencode({"do": json.dumps(next(self._entries)), "id": secrets.token_hex()})
        began = perf_counter()
        await self._connection.ask(f"POST /t/{self._code}/actions", self._cookies[0], form)
        return await self._all_there() - began

    async def _all_there(self) -> float:
        async with asyncio.timeout(20):
            arrivals = [await self._arrivals.get() for _ in self._cookies]
        self.sizes = [size for _, size in arrivals]
        return max(time for time, _ in arrivals)

    async def _listen(self, cookie: str) -> None:
        connection = Connection(self._port)
        reader = await connection.send(f"GET /t/{self._code}/events?shown=", cookie)
        try:
            while True:
                if b"data-step" in (event := await reader.readuntil(b"\n\n")):
                    self._arrivals.put_nowait((perf_counter(), len(event)))
                self.events += b"event: ping" not in event
                if cookie == self._cookies[0]:
                    self._connection.shown |= _REGION.findall(event.decode())
        except (asyncio.IncompleteReadError, ConnectionError):
            return
