"""A table's other matches: those set aside, and those that are over."""

from collections.abc import Callable

from companion.engine.game import Viewer
from companion.engine.refusals import NotFound
from companion.storage.loading import past_match
from companion.storage.writing import deciding
from companion.table import lobby, shelving
from companion.table.match import Match
from companion.table.model import Table, require_host


def find_match(table: Table, number: int) -> Match:
    if table.match and table.match.number == number:
        return table.match
    if not 0 < number <= table.matches_started or not (match := past_match(table, number)):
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
    def with_match(table: Table) -> Table:
        require_host(sender := table.sender(token))  # before the cost of a replay
        return decide(table, sender, find_match(table, number))

    return deciding(code, with_match)
