"""The gate that every action passes: who sent it, whether it is new, and whether it is late."""

from collections.abc import Mapping
from typing import Any

from companion.engine.actions import Amend, Enter
from companion.engine.fields import read_player
from companion.engine.game import Viewer
from companion.engine.refusals import Forbidden, Illegal, Malformed, Stale
from companion.engine.sheet import log_lines
from companion.engine.words import who
from companion.services.limits import LONGEST_TAP_ID
from companion.services.log import append, was_entered
from companion.services.snapshot import Match, Table
from companion.services.writing import changing


def act(
    code: str, token: str | None, payload: Mapping[str, Any], form: Mapping[str, Any] = {}
) -> Table:
    """`form` holds typed fields that the action may take."""
    with changing(code) as change:
        table, fields = change.table, dict(payload)
        sender = table.require_phone(token)
        step, tap = fields.pop("step", None), _read_tap(fields.pop("id", None))
        if tap and was_entered(table, tap):
            return table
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
    return change.table


def sheet_to_correct(table: Table, token: str | None) -> Match:
    match = _require_may_enter(table, table.require_phone(token))
    if match.game.secret:
        raise Illegal("There is no scoresheet to correct.")
    return match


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
