"""A grant lets a phone into a seat. Each kind says who may give it, and lapses in its own time.

pass     The host, or the server's owner, gives one seat to whoever shows its secret.
ask      A phone names a seat that it wants back, and the host gives it.
ticket   A phone names a person, and whichever host scans it gives a seat at their table.
welcome  The host gives every seat that is asked for, until a match starts.
owner    The server gives whoever shows its secret the hosting of any table, and passes.
"""

from typing import Literal, NamedTuple

Kind = Literal["pass", "ask", "ticket", "welcome", "owner"]

_MINUTE = 60
LASTS: dict[Kind, int] = {
    "pass": 15 * _MINUTE,
    "ask": 15 * _MINUTE,
    "welcome": 15 * _MINUTE,
    "ticket": 60 * _MINUTE,
    "owner": 30 * 24 * 60 * _MINUTE,
}


class Grant(NamedTuple):
    kind: Kind
    expires_at: int
    player: int | None = None
    phone: str | None = None  # the hash of the token that asked for it, or took it
    name: str | None = None


def grant(
    kind: Kind,
    now: int,
    *,
    player: int | None = None,
    phone: str | None = None,
    name: str | None = None,
) -> Grant:
    return Grant(kind, now + LASTS[kind], player, phone, name)
