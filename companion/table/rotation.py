"""Who is in the next match: those who are free, those picked, or as many as the game can seat."""

from companion.engine.game import AnyGame
from companion.engine.options import HouseRules
from companion.engine.state import Seats
from companion.match.model import Match
from companion.table.limits import MOST_PLAYERS
from companion.table.model import Table
from companion.table.parts import THE_HOST


def newcomers(table: Table, match: Match) -> Seats:
    """Who is free, and was not here to be asked when a match began."""
    if match.part_of or not (showing := table.showing.get(match.number)):
        return ()
    known = {*showing.sitting_out, *match.state.seats}
    return tuple(player for player in table.free if player not in known)


def who_plays(table: Table, game: AnyGame, rules: HouseRules, chosen: Seats) -> Seats:
    """Those chosen, less a host who facilitates."""
    return chosen if game.host_plays(rules) else tuple(p for p in chosen if p != table.host_seat)


def room_in(game: AnyGame, rules: HouseRules) -> int:
    return min(game.most_seats(rules) or MOST_PLAYERS, MOST_PLAYERS)


def is_crowded(table: Table, game: AnyGame, owner: int = THE_HOST) -> bool:
    is_for_all = table.lobby_of(owner).drive is not None
    return not is_for_all and len(table.free) > room_in(game, table.house_rules(game, owner))


def is_picking(table: Table, game: AnyGame, owner: int) -> bool:
    """Whether a tap on a name in this lobby picks that person. If not, it marks them away."""
    lobby = table.lobby_of(owner)
    is_for_some = lobby.players is not None or owner != THE_HOST or bool(table.in_play)
    return not lobby.drive and (is_for_some or is_crowded(table, game, owner))


def picked(table: Table, owner: int) -> Seats:
    """A player is always in the match that they start."""
    return tuple(p for p in table.free if p == owner or p in (table.lobby_of(owner).players or ()))


def next_players(table: Table, game: AnyGame, owner: int = THE_HOST) -> Seats:
    """Those picked, or else everyone free, or else the winner and those who have waited longest."""
    rules, chosen = table.house_rules(game, owner), picked(table, owner)
    if not chosen and is_crowded(table, game, owner):
        room = room_in(game, rules)
        staying = _winners_here(table, game)[: room - 1]
        waiting = (player for player in table.free if player not in staying)
        queue = sorted(waiting, key=lambda player: table.memory.last_played.get(player, 0))
        chosen = (*staying, *queue)[:room]
    return who_plays(table, game, rules, tuple(p for p in table.free if p in chosen or not chosen))


def _winners_here(table: Table, game: AnyGame) -> Seats:
    results = [match.result for match in table.on if match.result and match.game is game]
    return (
        tuple(player for player in results[-1].winners if player in table.free) if results else ()
    )
