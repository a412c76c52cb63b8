"""Phones, as plain sockets, so that the benchmark's own cost stays small."""

import asyncio
import re
import secrets
from time import perf_counter
from typing import Any, Self
from urllib.parse import urlencode

from tests.support.phone import NAMES, Phone

PHONES = 8
_STEP = re.compile(rb'data-step=\\"([\d.]+)')
_listeners: list[asyncio.Task[None]] = []  # the loop itself holds tasks only weakly


class Connection:
    def __init__(self, port: int) -> None:
        self._port = port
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


class Table:
    """Eight seated phones playing Farkle, each with the HTML stream open."""

    def __init__(self, server: Any, *, hints: bool = False) -> None:
        self.host, self._port = Phone.host(server.http, []), server.port
        phones = [self.host.sit(NAMES[0]), *map(self.host.joined_by, NAMES[1:PHONES])]
        self._cookies = [f"seat_{phone.code}={phone.token}" for phone in phones]
        self._connection = Connection(self._port)
        self._arrivals: dict[str, list[float]] = {}
        self._all_there = asyncio.Event()
        self._awaited = ""
        if hints:
            self.host.api("PATCH", hints=True)

    async def begin(self, entries: int = 0) -> Self:
        self._match = self.host.start("farkle", target=10**9)["number"]
        self._entries = 0
        for _ in range(entries):
            await self._enter()
        self._expect(self._entries)
        _listeners.extend(asyncio.create_task(self._listen(cookie)) for cookie in self._cookies)
        await self._all_there.wait()
        return self

    async def act(self) -> float:
        """The seconds from sending an entry until every phone has its screen. Fails on a miss."""
        self._expect(self._entries + 1)
        began = perf_counter()
        await self._enter()
        await asyncio.wait_for(self._all_there.wait(), 10)
        return max(self._arrivals.pop(self._awaited)) - began

    def _expect(self, entries: int) -> None:
        self._awaited = f"{self._match}.{entries}"
        self._all_there.clear()

    async def _enter(self) -> None:
        kind, dice = (("keep", "1 5"), ("bank", "1"), ("farkle", ""))[self._entries % 3]
        step, cookie = f"{self._match}.{self._entries}", self._cookies[self._entries % PHONES]
        form = {"do": f'{{"type":"{kind}"}}', "dice": dice, "step": step, "id": secrets.token_hex()}
        self._entries += 1
        await self._connection.ask(f"POST /t/{self.host.code}/actions", cookie, urlencode(form))

    async def _listen(self, cookie: str) -> None:
        connection = Connection(self._port)
        reader = await connection.send(f"GET /t/{self.host.code}/events?shown=", cookie)
        try:
            while True:
                if step := _STEP.search(await reader.readuntil(b"\n\n")):
                    arrivals = self._arrivals.setdefault(step[1].decode(), [])
                    arrivals.append(perf_counter())
                    if len(arrivals) == PHONES and step[1].decode() == self._awaited:
                        self._all_there.set()
        except (asyncio.IncompleteReadError, ConnectionError):
            return
