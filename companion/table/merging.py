"""Making one person of two records, and parting them again. No match is changed by either."""

from collections.abc import Iterable, Sequence

from companion.engine.actions import TurnAction
from companion.engine.game import Viewer
from companion.engine.refusals import Conflict, Illegal, NotFound
from companion.engine.words import say
from companion.match.model import Match
from companion.table import people, secrecy
from companion.table.model import Person, Table, require_host


def merge(
    table: Table,
    sender: Viewer,
    player: int,
    into: int,
    together: Iterable[Match],
    phones_by_use: Sequence[str],
) -> Table:
    """Make `player` another name for `into`.

    `together` has the matches that count in which both were seated, and `phones_by_use` the
    table's phones, the one that was used last first.
    """
    require_host(sender)
    gone, kept = _record(table, player), _record(table, into)
    if player == into:
        raise Illegal("{name} is one person already. Choose their other record.", name=gone.name)
    if secrecy.holds_secret(table, player) or secrecy.holds_secret(table, into):
        raise Conflict("One of them is in this match, and has a secret. Merge them afterwards.")
    if any(_took_part(match, player) and _took_part(match, into) for match in together):
        told = say("{one} and {other} played in the same match, so they are two people.")
        raise Illegal(told, one=gone.name, other=kept.name)
    if player in table.playing and into in table.playing:
        raise Conflict("Both are playing. Merge them once one of them has finished.")
    is_here = player in table.here or into in table.here
    table = table.with_people(gone._replace(merged_into=into), kept._replace(away=not is_here))
    if kept.removed and not gone.removed:
        table = table.with_people(table.everyone[into]._replace(seat=gone.seat))
        table = people.bring_back(table, into)
    theirs = [key for key in phones_by_use if table.phones[key].player in (player, into)]
    spare = sorted(theirs, key=lambda key: not table.phones[key].host)[1:]
    table = table.but(phones={key: each for key, each in table.phones.items() if key not in spare})
    table = table.looking_at(None, player)
    return _remembering_one(table.without_passes(player), player, into).telling(
        "merged", player, into
    )


def part(table: Table, sender: Viewer, player: int) -> Table:
    """Undo a merge. The record gets back its matches, and its phone if that was the one kept."""
    require_host(sender)
    if not (record := table.everyone.get(player)) or not record.merged_into:
        raise NotFound("No record with the id {player} has been merged.", player=player)
    if secrecy.holds_secret(table, into := table.stands_for(player)):
        raise Conflict("They are in this match, and have a secret. Part them afterwards.")
    if any(each.id != player for each in table.namesakes(record.name)):
        told = say("That would make two people called {name}. Rename the other first.")
        raise Conflict(told, name=record.name)
    table = table.with_people(record._replace(merged_into=None, removed=True))
    is_playing = any(match.swap.get(player) in match.state.needed for match in table.in_play)
    table = people.bring_back(table, player) if is_playing or not record.removed else table
    return table.telling("parted", player, into)


def _record(table: Table, player: int) -> Person:
    if player not in table.everyone or table.everyone[player].merged_into is not None:
        raise NotFound("Nobody at this table has the id {player}.", player=player)
    return table.everyone[player]


def _took_part(match: Match, player: int) -> bool:
    """Whether someone stayed in a match, or had a turn before they left it."""
    plays = (each for each in match.timeline.moments() if isinstance(each.action, match.game.plays))
    return player in match.state.playing or any(
        player == each.earlier.turn
        if isinstance(each.action, TurnAction)
        else player in each.earlier.playing
        for each in plays
    )


def _remembering_one(table: Table, player: int, into: int) -> Table:
    memory = table.memory
    if table.preferences.scorekeeper == player:
        table = table.with_preferences(scorekeeper=into)
    latest = max(memory.last_played.get(player, 0), memory.last_played.get(into, 0))
    return table.remembering(
        last_played=memory.last_played | ({into: latest} if latest else {}),
        walk_ins=tuple(each for each in memory.walk_ins if each not in (player, into)),
    )
