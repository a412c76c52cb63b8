"""A table's earlier matches."""

from companion.engine.refusals import NotFound
from companion.storage.loading import load_match
from companion.storage.writing import changing
from companion.table import lobby
from companion.table.match import Match
from companion.table.model import Table, require_host


def find_match(table: Table, number: int) -> Match:
    if table.match and table.match.number == number:
        return table.match
    if not 0 < number < table.matches_started or not (match := load_match(table.id, number)):
        raise NotFound(f"This table has no match {number}.")
    return match


def delete_match(code: str, token: str | None, number: int) -> Table:
    with changing(code) as change:
        require_host(sender := change.table.sender(token))  # before the cost of a replay
        match = find_match(change.table, number)
        return change.save(lobby.delete_match(change.table, sender, match))
