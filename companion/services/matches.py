"""The gate that every action passes: who sent it, whether it is new, and whether it is late."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from companion.engine.actions import Amend, Enter
from companion.engine.fields import read_player
from companion.engine.game import Viewer
from companion.engine.refusals import Forbidden, Illegal, Malformed, Stale
from companion.engine.sheet import log_lines
from companion.engine.words import who
from companion.services.limits import LONGEST_TAP_ID
from companion.services.log import append, place_of_tap
from companion.services.seats import bring_back
from companion.services.snapshot import Match, Table
from companion.services.writing import Change, changing


class Entered(NamedTuple):
    table: Table
    step: str | None  # that the entry led to; None for a repeat that the table has moved on from


def act(
    code: str, token: str | None, payload: Mapping[str, Any], form: Mapping[str, Any] = {}
) -> Entered:
    """`form` holds typed fields that the action may take."""
    with changing(code) as change:
        table, fields = change.table, dict(payload)
        sender = table.require_phone(token)
        step, tap = fields.pop("step", None), _read_tap(fields.pop("id", None))
        if tap and (place := place_of_tap(table, tap)):
            is_latest = table.match and place == (table.match.id, table.match.timeline.length)
            return Entered(table, table.step if is_latest else None)
        match = _require_may_enter(table, sender)
        if step is not None and step != match.step:
            latest = "".join(line.text for line in log_lines(match.timeline, 1))
            raise Stale(
                f"The table had already moved on{latest and f' ({latest})'}, "
                "so this was not entered. Check, and send it again if it still applies."
            )
        action = match.game.read_action(fields, form)
        if isinstance(action, Amend) and (action.action or {}).get("type") == "enter":
            table.person(read_player((action.action or {}).get("player")))
        if isinstance(action, Enter):
            table.person(action.player)
        append(change, sender, action, tap)
        _bring_back_the_removed(change, sender, match)
    return Entered(change.table, change.table.step)


def sheet_to_correct(table: Table, token: str | None) -> Match:
    match = _require_may_enter(table, table.require_phone(token))
    if match.game.secret:
        raise Illegal("There is no scoresheet to correct.")
    return match


def _bring_back_the_removed(change: Change, sender: Viewer, before: Match) -> None:
    """Undoing or correcting an entry can put someone in play who has since been removed."""
    table = change.table
    assert table.match is not None
    for player in table.match.state.needed:
        if table.everyone[player].removed and player not in before.state.needed:
            if not sender.host:
                raise Forbidden(
                    f"That would put {who(player)} back in play, who was removed from the table. "
                    "Only the host can do that."
                )
            bring_back(change, player)
            change.tell_table(f"{who(player)} is back in play, and so back at the table.")


def _require_may_enter(table: Table, sender: Viewer) -> Match:
    """A game with secrets has a gate of its own."""
    if not table.match:
        raise Illegal("No match has started yet.")
    if not table.match.game.secret and not table.may_enter(sender):
        keeper = table.setup.scorekeeper
        raise Forbidden(f"{who(keeper) if keeper else 'The host'} is keeping the sheet.")
    return table.match


def _read_tap(raw: object) -> str | None:
    if raw in (None, ""):
        return None
    if type(raw) not in (str, int) or not str(raw).isprintable() or len(str(raw)) > LONGEST_TAP_ID:
        raise Malformed(f"An action’s id is text of up to {LONGEST_TAP_ID} characters.")
    return str(raw)
