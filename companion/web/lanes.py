"""Which queue a request waits in, so that none can take the threads that others need."""

import re
from typing import NamedTuple


class Lane(NamedTuple):
    name: str
    threads: int


_SLOW_TO_READ = {
    re.compile(r"/odds/"): Lane("odds", 1),
    re.compile(r"/check/"): Lane("checks", 2),  # whose advice may need odds solved
    re.compile(r"/(history|standings|matches/|evenings/)"): Lane("history", 2),
}
_AT_A_TABLE = re.compile(r"/(?:t|api/tables)/([^/]+)")
_OTHERS = Lane("others", 6)
THREADS = 32


def lane_of(method: str, path: str) -> Lane:
    """
    >>> lane_of("POST", "/t/kwq7tc/actions"), lane_of("GET", "/api/odds/farkle")
    (Lane(name='KWQ7TC', threads=2), Lane(name='odds', threads=1))
    """
    for pattern, lane in _SLOW_TO_READ.items() if method in ("GET", "HEAD") else ():
        if pattern.search(path):
            return lane
    return Lane(code, 2) if (code := code_in(path)) else _OTHERS


def code_in(path: str) -> str:
    """Of the table that an address is at, however that was typed. Empty if it is at none."""
    table = _AT_A_TABLE.search(path)
    return "".join(filter(str.isalnum, table[1])).upper() if table else ""
