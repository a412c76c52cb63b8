"""Who is in the next match: those who are here, or as many of them as the game can seat."""

from companion.engine.game import AnyGame
from companion.engine.state import Seats
from companion.table.model import Table


def expected_players(table: Table) -> Seats:
    return tuple(player for player in table.here if player not in table.lobby.sitting_out)


def who_plays(table: Table, game: AnyGame, chosen: Seats) -> Seats:
    """Those chosen, less a host who facilitates."""
    host_plays = game.host_plays(table.house_rules(game))
    return chosen if host_plays else tuple(player for player in chosen if player != table.host_seat)


def is_crowded(table: Table, game: AnyGame) -> bool:
    return len(table.here) > (game.most_seats(table.house_rules(game)) or len(table.here))


def next_players(table: Table, game: AnyGame) -> Seats:
    """The host's choice, or else the winner and those who have waited longest. In seat order."""
    if not is_crowded(table, game):
        return who_plays(table, game, table.here)
    chosen = table.lobby.players
    if chosen is None:
        room = game.most_seats(table.house_rules(game)) or 0
        staying = _winners_here(table, game)[: room - 1]
        waiting = (player for player in table.here if player not in staying)
        queue = sorted(waiting, key=lambda player: table.memory.last_played.get(player, 0))
        chosen = (*staying, *queue)[:room]
    return tuple(player for player in table.here if player in chosen)


def _winners_here(table: Table, game: AnyGame) -> Seats:
    last = table.current
    winners = last.result.winners if last and last.result and last.game is game else ()
    return tuple(player for player in winners if player in table.here)
