"""Starting matches, and entering what happens in them."""

from collections.abc import Mapping
from datetime import tzinfo
from typing import Any, NamedTuple

from companion.engine.fields import Switch
from companion.games import find_game
from companion.services.chance import outside
from companion.storage.loading import past_match, place_of_tap, read_table
from companion.storage.turns import replaying
from companion.storage.writing import changing, deciding
from companion.table import entering, lobby, preferences, secrecy
from companion.table.model import Table


class Entered(NamedTuple):
    table: Table
    step: str | None  # that the entry led to; None for a repeat that the table has moved on from


def plan(code: str, token: str | None, wanted: lobby.Plan) -> Table:
    return deciding(code, lambda table: lobby.plan(table, table.sender(token), wanted, outside()))


def start_match(code: str, token: str | None, wanted: lobby.Start) -> Table:
    with changing(code) as change:
        return change.save(lobby.start(change.table, change.table.sender(token), wanted, outside()))


def rematch(code: str, token: str | None, *, on_the_phone: bool = False) -> Table:
    with changing(code) as change:
        table, sender = change.table, change.table.sender(token)
        return change.save(lobby.rematch(table, sender, outside(), on_the_phone=on_the_phone))


def take_back_rematch(code: str, token: str | None) -> Table:
    if (table := read_table(code)).sender(token).host and table.setup.previous:
        past_match(table, table.setup.previous)  # so that it is not replayed under the lock
    with changing(code) as change:
        return change.save(lobby.take_back(change.table, change.table.sender(token)))


def give_role(code: str, token: str | None, player: int, role: object = None) -> Table:
    with changing(code) as change:
        sender = change.table.sender(token)
        return change.save(secrecy.deal_in(change.table, sender, player, role, outside()))


def coach(code: str, token: str | None, wanted: object) -> Table:
    with changing(code) as change:
        table = change.table
        table.sender(token)
        game = table.in_play.game if table.in_play else find_game(table.setup.next_game)
        return change.save(preferences.coach(table, game, Switch("Coaching").read(wanted)))


def act(
    code: str,
    token: str | None,
    payload: Mapping[str, Any],
    form: Mapping[str, Any] = {},
    *,
    zone: tzinfo,
    in_match: str | None = None,
) -> Entered:
    """An action whose id the table has accepted before changes nothing."""
    is_current = True

    def decide(table: Table) -> Table:
        nonlocal is_current
        sender, sent = table.sender(token), entering.read_sent(payload, form)
        if sent.tap and (place := place_of_tap(table, sent.tap)):
            match = table.match
            is_current = bool(match and place == (match.id, match.timeline.length))
            return table
        if in_match:
            entering.require_same_match(table, in_match)
        with replaying(entering.entries_at_stake(table, sent)):
            return entering.enter(table, sender, sent, outside(zone))

    table = deciding(code, decide)
    return Entered(table, table.step if is_current else None)
