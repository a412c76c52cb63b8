"""Making a table, changing who is at it, and taking it away."""

from collections.abc import Mapping

from companion import clock
from companion.engine.fields import read_player
from companion.engine.game import Viewer
from companion.engine.name_lists import read_names
from companion.services.chance import new_code, new_secret, outside
from companion.storage import merging as stored
from companion.storage import writing
from companion.storage.loading import load_match, read_table
from companion.storage.writing import changing, creating, deciding
from companion.table import merging, preferences, seating
from companion.table.codes import hashed
from companion.table.model import Table, require_host


def create_table(players: object = "") -> tuple[Table, str]:
    """The new table, and its host's token."""
    names, token = read_names(players), new_secret()
    with creating(new_code) as change:
        table = change.table.but(phones={hashed(token): Viewer(host=True)})
        return change.save(seating.with_names(table, names)), token


def change_preferences(code: str, token: str | None, given: Mapping[str, object]) -> Table:
    with changing(code) as change:
        return change.save(preferences.prefer(change.table, change.table.sender(token), given))


def add_players(code: str, token: str | None, names: object) -> Table:
    return deciding(code, lambda table: seating.add_players(table, table.sender(token), names))


def edit_player(code: str, token: str | None, player: int, wanted: seating.Edit) -> Table:
    with changing(code) as change:
        sender = change.table.sender(token)
        return change.save(seating.edit(change.table, sender, player, wanted, outside()))


def merge_players(code: str, token: str | None, player: int, into: object) -> Table:
    with changing(code) as change:
        require_host(sender := change.table.sender(token))  # before the cost of reading history
        into, line_ups = read_player(into), stored.line_ups(change.table.id)
        merged = merging.merge(change.table, sender, player, into, line_ups.values(), outside())
        theirs = [number for number, line_up in line_ups.items() if player in line_up]
        stored.hand_over_matches(merged.id, theirs, player, into)
        return change.save(merged.but(match=load_match(merged.id, merged.current_number)))


def remove_player(code: str, token: str | None, player: int) -> Table:
    return deciding(
        code, lambda table: seating.remove(table, table.sender(token), player, outside())
    )


def delete_table(code: str, token: str | None) -> None:
    table = read_table(code)
    require_host(table.sender(token))
    writing.delete_table(table)


def expire_idle_tables(days: int) -> None:
    writing.delete_tables_idle_since(clock.now() - days * 24 * 60 * 60)
