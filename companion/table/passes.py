"""Passes: one-use ways into a seat."""

from companion.table.codes import NoSuchLink, hashed
from companion.table.limits import PASS_SECONDS
from companion.table.model import Pass, Table

DEAD_PASS = "This pass has been used, or is too old. Ask the host for a new one."


def with_pass(table: Table, player: int, secret: str, now: int) -> Table:
    table = voided(table, now, table.person(player).id)
    return table.but(passes=table.passes | {hashed(secret): Pass(player, now + PASS_SECONDS)})


def find_pass(table: Table, secret: str, now: int) -> Pass:
    found = table.passes.get(hashed(secret))
    if not found or found.expires_at <= now:
        raise NoSuchLink(DEAD_PASS)
    return found


def taken(table: Table, secret: str, token: str, now: int) -> Table:
    kept = Pass(find_pass(table, secret, now).player, now + PASS_SECONDS, hashed(token))
    return table.but(passes=table.passes | {hashed(secret): kept})


def voided(table: Table, now: int, player: int | None = None) -> Table:
    """Without one player's passes, or without any.

    One that was taken stays a while: it only leads its phone to the seat that it has.
    """
    kept = {
        key: each
        for key, each in table.passes.items()
        if player not in (None, each.player) or (each.taken_by and each.expires_at >= now)
    }
    return table.but(passes=kept)
