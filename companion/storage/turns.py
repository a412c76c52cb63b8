"""Taking turns within this process, so that work is done once, and slow work is never piled up."""

import threading
from collections.abc import Hashable
from contextlib import AbstractContextManager, nullcontext
from weakref import WeakValueDictionary

_SLOW_FROM = 200  # entries

_guard = threading.Lock()
_turns: WeakValueDictionary[Hashable, threading.RLock] = WeakValueDictionary()
_slow_work = threading.RLock()


def turn_at(key: Hashable) -> AbstractContextManager[object]:
    """At one table or match. Nothing else waits for it."""
    with _guard:
        return _turns.setdefault(key, threading.RLock())


def replaying(entries: int) -> AbstractContextManager[object]:
    """Threads share Python's lock, so each further long replay would slow every table again."""
    return _slow_work if entries >= _SLOW_FROM else nullcontext()
