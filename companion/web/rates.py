"""Limits for each address. Two hundred phones on one Wi-Fi network stay far below them."""

import ipaddress
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from flask import Flask, current_app, request

from companion.engine.refusals import NotFound, TooFast
from companion.storage.loading import read_table
from companion.web.identity import token_for
from companion.web.links import settings

# In a minute
WRONG_CODES, NEW_TABLES, LOOKS_AT_HISTORY, EXPORTS = 200, 120, 240, 12
MOST_STREAMS = 250


class _Rates:
    def __init__(self) -> None:
        import limits  # only now: where there is one phone, it is not installed

        self._limiter = limits.strategies.FixedWindowRateLimiter(limits.storage.MemoryStorage())
        self._a_minute = limits.RateLimitItemPerMinute
        self.streams: Counter[str] = Counter()
        self.lock = threading.Lock()

    def count(self, most: int) -> bool:
        """Whether this one was within the limit."""
        return self._limiter.hit(self._a_minute(most), _address())

    def has_room(self, most: int) -> bool:
        return self._limiter.test(self._a_minute(most), _address())


def install(app: Flask) -> None:
    if app.extensions["settings"].rate_limits:
        app.extensions["rates"] = _Rates()
        app.before_request(_stop_guessers)


def count_wrong_code() -> None:
    if settings().rate_limits:
        _rates().count(WRONG_CODES)


def count_new_table() -> None:
    if settings().rate_limits and not _rates().count(NEW_TABLES):
        raise TooFast("Too many new tables from this address. Try again in a minute.")


def count_look_at_history() -> None:
    if settings().rate_limits and not _rates().count(LOOKS_AT_HISTORY):
        raise TooFast("Too many pages of history from this address. Try again in a minute.")


def count_export() -> None:
    if settings().rate_limits and not _rates().count(EXPORTS):
        raise TooFast("Too many exports from this address. Try again in a minute.")


def count_stream() -> Callable[[], None]:
    """Count a stream as open, and give what to call when it ends."""
    if not settings().rate_limits:
        return lambda: None
    rates, address = _rates(), _address()
    with rates.lock:
        if rates.streams[address] >= MOST_STREAMS:
            raise TooFast("This address has {most} live views open. Close some.", most=MOST_STREAMS)
        rates.streams[address] += 1

    def release() -> None:
        with rates.lock:
            rates.streams -= Counter([address])

    return release


def _stop_guessers() -> None:
    """A guesser is refused right codes too, or the refusals would sort them out for it."""
    names = (request.view_args or {}).keys()
    is_lookup = names & {"code", "secret", "key", "ticket"} or "code" in request.args
    if not is_lookup or _rates().has_room(WRONG_CODES):
        return
    if code := (request.view_args or {}).get("code"):
        with suppress(NotFound):
            if read_table(code).viewer(token_for(code)).at_table:
                return
    raise TooFast("Too many wrong codes from this address. Try again in a minute.")


def _rates() -> _Rates:
    rates: _Rates = current_app.extensions["rates"]
    return rates


def _address() -> str:
    address = request.remote_addr or ""
    with suppress(ValueError):
        if ":" in address and "." not in address:  # one IPv6 customer holds a whole /64
            return str(ipaddress.ip_network(f"{address}/64", strict=False))
    return address
