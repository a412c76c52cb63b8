"""The one clock. Rules and decisions are handed its time, and never read it."""

import time


def now() -> int:
    """Seconds since 1970."""
    return int(time.time())
