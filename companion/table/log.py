"""The only writer of a match's log."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.engine.actions import Action, Discard, End, Resume
from companion.engine.game import Circumstances, Viewer
from companion.engine.refusals import Illegal, Refusal
from companion.table.limits import MOST_ENTRIES
from companion.table.match import Entry, Match, result_of
from companion.table.model import Outside, Table

# For asking what would be allowed, which depends on neither the time nor a draw.
TRIAL = Outside(0, list.reverse)


def circumstances(table: Table, sender: Viewer, outside: Outside) -> Circumstances:
    assert table.match is not None
    asked = table.house_rules(table.match.game)
    return Circumstances(sender, outside.now, table.phoneless, outside.shuffle, asked)


def append(
    table: Table, sender: Viewer, action: Action, outside: Outside, tap: str | None = None
) -> Table:
    match = table.match
    assert match is not None
    if broken_at := match.timeline.broken_at:
        if match.result:
            raise Illegal("This match ended under earlier rules, and cannot be reopened.")
        match = _with_entry(match, Resume(broken_at), sender, outside.now, None)
    ends_it = isinstance(action, End | Discard) and not match.result
    if match.timeline.length >= MOST_ENTRIES and not ends_it:
        raise Illegal(f"A match holds {MOST_ENTRIES:,} entries. End this one and start another.")
    with naming_players(table):
        action = match.timeline.admit(action, circumstances(table, sender, outside))
        match = _with_entry(match, action, sender, outside.now, tap)
    result = result_of(match.timeline)
    if result and result.counts and not table.knows(match.game):
        table = table.set_up(known_games=(*table.setup.known_games, match.game.about.slug))
    return table.but(match=match.but(result=result))


def allows(table: Table, sender: Viewer, action: Action) -> bool:
    """Screens ask this, so that they cannot disagree with `append`."""
    match = table.match
    return bool(match and match.timeline.allows(action, circumstances(table, sender, TRIAL)))


@contextmanager
def naming_players(table: Table) -> Iterator[None]:
    """A game's refusals know only seats."""
    try:
        yield
    except Refusal as refusal:
        raise refusal.reworded(table.spell_out(refusal.message)) from refusal


def _with_entry(match: Match, action: Action, sender: Viewer, now: int, tap: str | None) -> Match:
    timeline = match.timeline.add(action)
    entry = Entry(timeline.length, action, sender.player, now, tap)
    return match.but(timeline=timeline, unsaved=(*match.unsaved, entry))
