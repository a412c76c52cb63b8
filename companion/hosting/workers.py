"""The threads that run requests. They share one lock, so a crowd goes faster in single file."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

ABREAST = 3


class Workers:
    def __init__(self, threads: int, patience_seconds: float = 0.03) -> None:
        self._threads, self._patience = ThreadPoolExecutor(threads, "request"), patience_seconds
        self._single_file = asyncio.Lock()
        self._unanswered = 0

    async def run(self, work: Callable[[], T]) -> T:
        """A few start at once. Each further one waits for the last, unless that proves slow."""
        loop = asyncio.get_running_loop()
        self._unanswered += 1
        try:
            if self._unanswered <= ABREAST:
                return await loop.run_in_executor(self._threads, work)
            async with self._single_file:
                answer = loop.run_in_executor(self._threads, work)
                await asyncio.wait([answer], timeout=self._patience)
            return await answer
        finally:
            self._unanswered -= 1
