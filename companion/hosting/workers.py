"""The threads that run requests. They share one lock, so a crowd goes faster in single file."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

ABREAST = 3


class Workers:
    def __init__(self, threads: int, patience_seconds: float = 0.05) -> None:
        self._threads, self._patience = ThreadPoolExecutor(threads, "request"), patience_seconds
        self._single_file = asyncio.Lock()
        self._unanswered = self._running = 0

    async def run(self, work: Callable[[], T]) -> T:
        """A few start at once. Each further one waits for the last, unless that proves slow."""
        self._unanswered += 1
        try:
            if self._unanswered <= ABREAST:
                return await self._start(work)
            async with self._single_file:
                answer = self._start(work)
                # Each is slowed by the others, which must not be taken as cause to start more.
                await asyncio.wait([answer], timeout=self._patience * self._running)
            return await answer
        finally:
            self._unanswered -= 1

    def _start(self, work: Callable[[], T]) -> asyncio.Future[T]:
        self._running += 1
        answer = asyncio.get_running_loop().run_in_executor(self._threads, work)
        answer.add_done_callback(self._count_out)
        return answer

    def _count_out(self, _answer: object) -> None:
        self._running -= 1
