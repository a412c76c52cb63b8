"""Entering an action in one of a table's matches, with what its game needs to know of the table."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from companion.engine.actions import Action
from companion.engine.game import Circumstances, Viewer
from companion.engine.refusals import Conflict, Illegal, Refusal
from companion.engine.state import Seats
from companion.engine.words import say
from companion.match.model import Match
from companion.table.limits import MOST_PLAYERS
from companion.table.model import Outside, Table
from companion.table.parts import NO_MATCH

# For asking what would be allowed, which depends on neither the time nor a draw.
TRIAL = Outside(0, list.reverse)


class UnderWay(Conflict):
    """Someone who is wanted for one match is in another."""

    def __init__(self, table: Table, player: int) -> None:
        match = table.playing[player]
        told = say(
            "{title} is under way, and {name} is in it. Finish it, end it or set it aside first."
        )
        if not match.game.has_sheet or match.part_of:
            told = say("{title} is under way, and {name} is in it. Finish or end it first.")
        super().__init__(told, title=match.title, name=table.name_of(player))


def require_seats(table: Table, players: Seats, number: int = NO_MATCH) -> None:
    """Refuse too many for one match, or anyone who is in another."""
    for player in players:
        if player in table.playing and table.playing[player].number != number:
            raise UnderWay(table, player)
    require_room(players)


def require_room(players: Seats) -> None:
    if len(players) > MOST_PLAYERS:
        told = say("A match holds {most} players, not {count}. Pick who plays, or make it a drive.")
        raise Illegal(told, most=MOST_PLAYERS, count=len(players))


def circumstances(table: Table, match: Match, sender: Viewer, outside: Outside) -> Circumstances:
    game, showing = match.game, table.showing.get(match.number)
    stored = showing and showing.asked
    asked = msgspec.convert(stored, game.rules) if stored else table.house_rules(game)
    return Circumstances(sender, outside.now, table.phoneless, outside.shuffle, asked)


def append(
    table: Table,
    number: int,
    sender: Viewer,
    action: Action,
    outside: Outside,
    tap: str | None = None,
) -> Table:
    """Enter an action in the match of that number. A past match stays finished."""
    given = circumstances(table, table.matches[number], sender, outside)
    with naming_players(table):
        match = table.matches[number].enter(action, given, tap)
    if number not in table.showing:
        match = match.finished(given)
    if not match.result:
        require_seats(table, match.state.playing, number)
    if match.result and match.result.counts and not table.knows(match.game):
        table = table.remembering(known_games=(*table.memory.known_games, match.game.about.slug))
    return table.with_match(match)


def allows(table: Table, match: Match, sender: Viewer, action: Action) -> bool:
    """Whether `append` would take an action. Screens ask, so that they cannot disagree with it."""
    return match.timeline.allows(action, circumstances(table, match, sender, TRIAL))


@contextmanager
def naming_players(table: Table) -> Iterator[None]:
    """Give names to a game's refusals, which know only seats."""
    try:
        yield
    except Refusal as refusal:
        refusal.name_of = table.name_of
        raise
