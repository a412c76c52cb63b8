"""Making one person of two records."""

from collections.abc import Collection

from msgspec.structs import replace

from companion.engine.game import Viewer
from companion.engine.refusals import Conflict, Illegal, NotFound
from companion.engine.words import who
from companion.table import passes, seating, secrecy
from companion.table.model import Outside, Person, Table, require_host


def merge(
    table: Table,
    sender: Viewer,
    player: int,
    into: int,
    line_ups: Collection[Collection[int]],
    outside: Outside,
) -> Table:
    """`line_ups` has who took part in each match. Saving gives `into` all that `player` played."""
    require_host(sender)
    gone, kept = _record(table, player), _record(table, into)
    if player == into:
        raise Illegal(f"{gone.name} is one person already. Choose their other record.")
    if any(player in line_up and into in line_up for line_up in line_ups):
        raise Illegal(
            f"{gone.name} and {kept.name} played in the same match, so they are two people."
        )
    if secrecy.holds_secret(table, player) or secrecy.holds_secret(table, into):
        raise Conflict("One of them is in this match, and has a secret. Merge them afterwards.")
    table = table.with_people(gone._replace(removed=True, merged=True))
    if kept.removed and not gone.removed:
        table = table.with_people(kept._replace(seat=gone.seat, away=gone.away))
        table = seating.bring_back(table, into)
    table = _with_one_phone(passes.voided(table, outside.now, player), player, into)
    return _remembering_one(table, player, into).with_notice(
        f"{who(player)} and {who(into)} are one person now."
    )


def earlier_record(table: Table, person: Person) -> Person | None:
    """Someone of the same name who has played here, and was removed."""
    namesakes = (each for each in table.namesakes(person.name) if each.removed)
    return next((each for each in namesakes if each.id in table.setup.last_played), None)


def _record(table: Table, player: int) -> Person:
    if player not in table.everyone or table.everyone[player].merged:
        raise NotFound(f"Nobody at this table has the id {player}.")
    return table.everyone[player]


def _with_one_phone(table: Table, player: int, into: int) -> Table:
    """The host's if it is either, or else that of the record that goes, which is the newer."""
    theirs = [key for key, phone in table.phones.items() if phone.player in (player, into)]
    theirs.sort(key=lambda key: (not table.phones[key].host, table.phones[key].player != player))
    phones = {key: phone for key, phone in table.phones.items() if key not in theirs}
    return table.but(
        phones=phones | {key: Viewer(into, table.phones[key].host) for key in theirs[:1]}
    )


def _remembering_one(table: Table, player: int, into: int) -> Table:
    def as_one(players: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(into if each == player else each for each in players)

    setup, last_played = table.setup, dict(table.setup.last_played)
    if player in last_played:
        last_played[into] = max(last_played.pop(player), last_played.get(into, 0))
    return table.set_up(
        last_played=last_played,
        scorekeeper=into if setup.scorekeeper == player else setup.scorekeeper,
        next_players=setup.next_players and as_one(setup.next_players),
        set_aside=tuple(replace(each, players=as_one(each.players)) for each in setup.set_aside),
        walk_ins=tuple(each for each in setup.walk_ins if each not in (player, into)),
    )
