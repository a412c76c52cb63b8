"""Entering an action in one of a table's matches, with what its game needs to know of the table."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.engine.actions import Action
from companion.engine.game import Circumstances, Viewer
from companion.engine.refusals import Refusal
from companion.match.model import Match
from companion.table.model import Outside, Table

# For asking what would be allowed, which depends on neither the time nor a draw.
TRIAL = Outside(0, list.reverse)


def circumstances(table: Table, match: Match, sender: Viewer, outside: Outside) -> Circumstances:
    asked = table.house_rules(match.game)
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
    if number != table.agenda.current:
        match = match.finished(given)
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
