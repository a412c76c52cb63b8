"""Setting up a drive, in the host's lobby."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from companion.drives import running
from companion.engine.game import AnyGame, Viewer
from companion.engine.refusals import Conflict
from companion.games import find_game
from companion.table import lobby
from companion.table.model import Outside, Table, require_host
from companion.table.parts import THE_HOST, DrivePlan

_FIELDS = {"size": running.SIZE, "rounds": running.ROUNDS, "movement": running.MOVEMENT}


def open_lobby(table: Table, sender: Viewer, slug: object) -> Table:
    """For a drive of that game. What else was chosen for the drive stays."""
    require_host(sender)
    running.require_possible(table, game := find_game(slug))
    earlier = table.lobby_of(THE_HOST)
    if earlier.game != game.about.slug:
        table = lobby.open_lobby(table, sender, slug)
    return table.with_lobby(
        THE_HOST, players=None, drive=replace(earlier.drive or DrivePlan(), size=0)
    )


def plan(
    table: Table, sender: Viewer, wanted: lobby.Plan, chosen: Mapping[str, object], outside: Outside
) -> Table:
    """Take the lobby's form, with what is `chosen` for the drive itself."""
    require_host(sender)
    if not table.lobby_of(THE_HOST).drive:
        raise Conflict("That drive has been started, or put away.")
    if table.lobby_of(THE_HOST).game != wanted.game:  # the rest of the form was for the last game
        return open_lobby(table, sender, wanted.game)
    table = lobby.plan(table, sender, wanted._replace(begin=False), outside)
    changes = {name: field.read(chosen[name]) for name, field in _FIELDS.items() if name in chosen}
    drive = replace(table.lobby_of(THE_HOST).drive or DrivePlan(), **changes)
    table, game = table.with_lobby(THE_HOST, drive=drive), find_game(wanted.game)
    if not wanted.begin:
        return table
    lobby.require_ready(table, game, THE_HOST)
    options, size = msgspec.to_builtins(table.house_rules(game)), size_of(drive, game)
    whole = running.Wanted(wanted.game, drive.rounds, options, [*table.free], size, drive.movement)
    return running.start(table, sender, whole, outside)


def size_of(drive: DrivePlan, game: AnyGame) -> int:
    return drive.size or running.usual_size(game)
