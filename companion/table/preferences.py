"""The host's choices for the whole table."""

from collections.abc import Mapping
from typing import Annotated

import msgspec

from companion.engine.fields import Field, Switch, Text, read_player, read_struct
from companion.engine.game import AnyGame, Viewer
from companion.engine.refusals import Illegal
from companion.engine.words import say
from companion.games import find_game
from companion.table.limits import LONGEST_TABLE_NAME
from companion.table.model import Table, require_host
from companion.table.parts import THE_HOST


class _Scorekeeper(Field):
    def read(self, raw: object) -> int | str:
        return str(raw) if raw in ("everyone", "host") else read_player(raw)


class _Preferences(msgspec.Struct):
    name: Annotated[str | None, Text(say("The table’s name"), LONGEST_TABLE_NAME)] = None
    closed: Annotated[bool | None, Switch(say("Closed to newcomers"))] = None
    hints: Annotated[bool | None, Switch(say("Hints"))] = None
    scorekeeper: Annotated[int | str | None, _Scorekeeper(say("Scorekeeper"))] = None


def prefer(table: Table, sender: Viewer, given: Mapping[str, object]) -> Table:
    require_host(sender)
    wanted = msgspec.structs.asdict(read_struct(_Preferences, given))
    changes = {name: value for name, value in wanted.items() if value is not None}
    if isinstance(keeper := changes.get("scorekeeper"), str):
        changes["scorekeeper"] = THE_HOST if keeper == "host" else None
    elif keeper and table.person(keeper).id not in table.with_phones:
        raise Illegal("{name} has no phone to keep the sheet on.", name=table.name_of(keeper))
    return table.with_preferences(**changes)


def coach(table: Table, game: AnyGame, wanted: bool) -> Table:
    """Turn coaching on for a game, or off, which holds for the next new game too."""
    if wanted == table.is_coached_in(game):
        return table
    if not wanted:
        return table.with_preferences(coaching=False)
    others = tuple(slug for slug in table.memory.known_games if slug != game.about.slug)
    return table.with_preferences(coaching=True).remembering(known_games=others)


def coach_in(table: Table, _sender: Viewer, slug: object, wanted: object) -> Table:
    """The same, which anyone at the table may ask for."""
    return coach(table, find_game(slug), Switch(say("Coaching")).read(wanted))


def scorekeeper(table: Table) -> int | str:
    """In the form that `prefer` takes."""
    keeper = table.preferences.scorekeeper
    return "everyone" if keeper is None else "host" if keeper == THE_HOST else keeper
