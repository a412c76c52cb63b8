"""What a table has made its own: house rules, titled games, and roles that it has made up."""

from collections.abc import Iterator
from typing import Any

import msgspec

from companion.engine.fields import Rows, declared, key_of_row, with_rows
from companion.engine.game import AnyGame
from companion.engine.options import HouseRules
from companion.engine.text import fold
from companion.engine.words import in_english
from companion.games import find_game
from companion.match.model import Match
from companion.match.swapping import Swap, swapped_options
from companion.table.limits import MOST_HOMEMADE, MOST_OWN_GAMES
from companion.table.model import Table


def as_house_rules(table: Table, game: AnyGame, rules: HouseRules) -> Table:
    latest = {game.about.slug: msgspec.to_builtins(rules)}
    return _keeping(table.remembering(house_rules=table.memory.house_rules | latest), game, rules)


def key_of(game: AnyGame, rules: HouseRules) -> str:
    return fold(in_english(game.title(rules)))


def as_own_game(table: Table, match: Match) -> Table:
    """A title that the table gave comes back on the shelf, with its settings."""
    game = match.game
    if match.title == game.title(game.rules()):
        return table
    own = [each for each in table.own_games() if key_of(*each) != key_of(game, match.options)]
    own = [*own, (game, match.options)][-MOST_OWN_GAMES:]
    return table.remembering(
        own_games=tuple((each.about.slug, msgspec.to_builtins(rules)) for each, rules in own)
    )


def kept(table: Table, game: AnyGame) -> dict[str, tuple[Any, ...]]:
    """What was made up, also while it is out of the rules: by its option, oldest first."""
    stored = table.memory.homemade.get(game.about.slug, {})
    return {
        name: tuple(msgspec.convert(row, field.row) for row in stored.get(name, ()))
        for name, field in _lists(game)
    }


def with_those_of(table: Table, other: Table, ids: Swap) -> Table:
    """Take in what another table has made its own, as far as there is room. `ids` are ours."""
    titles = {key_of(game, rules) for game, rules in table.own_games()}
    theirs = [
        (game.about.slug, msgspec.to_builtins(swapped_options(rules, ids)))
        for game, rules in other.own_games()
        if key_of(game, rules) not in titles
    ]
    table = table.remembering(
        own_games=(*theirs, *table.memory.own_games)[-MOST_OWN_GAMES:],
        known_games=tuple(dict.fromkeys(table.memory.known_games + other.memory.known_games)),
    )
    for game in map(find_game, other.memory.homemade):
        lists = kept(table, game)
        for name, rows in kept(other, game).items():
            new = [row for row in rows if key_of_row(row) not in map(key_of_row, lists[name])]
            lists[name] = (*new, *lists[name])[-max(MOST_HOMEMADE, len(lists[name])) :]
        table = _storing(table, game, lists)
    return table


def _keeping(table: Table, game: AnyGame, rules: HouseRules) -> Table:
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
    return _keeping(_storing(table, game, lists), game, table.house_rules(game))


def _storing(table: Table, game: AnyGame, lists: dict[str, tuple[Any, ...]]) -> Table:
    if lists == kept(table, game):
        return table
    latest = {game.about.slug: msgspec.to_builtins(lists)}
    return table.remembering(homemade=table.memory.homemade | latest)


def _lists(game: AnyGame) -> Iterator[tuple[str, Rows]]:
    for name, (field, _, _) in declared(game.rules).items():
        if isinstance(field, Rows):
            yield name, field
