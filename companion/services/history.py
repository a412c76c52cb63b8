"""A table's other matches: those set aside, and those that are over."""

from collections.abc import Callable

from companion.engine.game import Viewer
from companion.engine.refusals import NotFound
from companion.storage.loading import load_match
from companion.storage.writing import changing
from companion.table import lobby, shelving
from companion.table.match import Match
from companion.table.model import Table, require_host


def find_match(table: Table, number: int) -> Match:
    if table.match and table.match.number == number:
        return table.match
    if not 0 < number <= table.matches_started or not (match := load_match(table.id, number)):
        raise NotFound(f"This table has no match {number}.")
    return match


def delete_match(code: str, token: str | None, number: int) -> Table:
    return _change_match(code, token, number, lobby.delete_match)


def set_aside(code: str, token: str | None, number: int) -> Table:
    return _change_match(code, token, number, shelving.set_aside)


def resume(code: str, token: str | None, number: int) -> Table:
    return _change_match(code, token, number, shelving.resume)


def _change_match(
    code: str, token: str | None, number: int, decide: Callable[[Table, Viewer, Match], Table]
) -> Table:
    with changing(code) as change:
        require_host(sender := change.table.sender(token))  # before the cost of a replay
        return change.save(decide(change.table, sender, find_match(change.table, number)))
