"""What a table has made up, such as roles of its own. It is kept while it is out of the rules."""

from collections.abc import Iterator
from typing import Any

import msgspec

from companion.engine.fields import Rows, declared, key_of_row, with_rows
from companion.engine.game import AnyGame
from companion.engine.options import HouseRules
from companion.engine.text import fold
from companion.table.limits import MOST_HOMEMADE
from companion.table.model import Table


def kept(table: Table, game: AnyGame) -> dict[str, tuple[Any, ...]]:
    """By the option that takes them, oldest first."""
    stored = table.memory.homemade.get(game.about.slug, {})
    return {
        name: tuple(msgspec.convert(row, field.row) for row in stored.get(name, ()))
        for name, field in _lists(game)
    }


def keeping(table: Table, game: AnyGame, rules: HouseRules) -> Table:
    """Keep what is in the rules. When there are too many, the oldest that are not in use go."""
    lists = {}
    for name, earlier in kept(table, game).items():
        in_use = getattr(rules, name)
        rows = with_rows(earlier, in_use)
        surplus = [row for row in rows if row not in in_use][: max(len(rows) - MOST_HOMEMADE, 0)]
        lists[name] = tuple(row for row in rows if row not in surplus)
    return _storing(table, game, lists)


def forgetting(table: Table, game: AnyGame, called: str) -> Table:
    lists = {
        name: tuple(row for row in rows if key_of_row(row) != fold(called))
        for name, rows in kept(table, game).items()
    }
    return keeping(_storing(table, game, lists), game, table.house_rules(game))


def _storing(table: Table, game: AnyGame, lists: dict[str, tuple[Any, ...]]) -> Table:
    if lists == kept(table, game):
        return table
    latest = {game.about.slug: msgspec.to_builtins(lists)}
    return table.remembering(homemade=table.memory.homemade | latest)


def _lists(game: AnyGame) -> Iterator[tuple[str, Rows]]:
    for name, (field, _, _) in declared(game.rules).items():
        if isinstance(field, Rows):
            yield name, field
