"""What every action from a phone must pass: who sent it, and whether it is late."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from companion.engine.actions import Action, Amend, Enter, Undo
from companion.engine.fields import read_player
from companion.engine.game import Viewer
from companion.engine.refusals import Forbidden, Illegal, Malformed, Stale
from companion.engine.sheet import latest_line
from companion.engine.words import who
from companion.table import log, rotation, seating, secrecy
from companion.table.limits import LONGEST_TAP_ID
from companion.table.match import Match
from companion.table.model import Outside, Table
from companion.table.standings import is_same_evening


class Sent(NamedTuple):
    action: Mapping[str, Any]
    form: Mapping[str, Any]  # typed fields, of which the action takes those that it knows
    step: object  # that its screen was drawn for
    tap: str | None  # its id, which a retry repeats


def read_sent(payload: Mapping[str, Any], form: Mapping[str, Any] = {}) -> Sent:
    action = dict(payload)
    step, tap = action.pop("step", None), action.pop("id", None)
    if tap in (None, ""):
        return Sent(action, form, step, None)
    if type(tap) not in (str, int) or not str(tap).isprintable() or len(str(tap)) > LONGEST_TAP_ID:
        raise Malformed(f"An action’s id is text of up to {LONGEST_TAP_ID} characters.")
    return Sent(action, form, step, str(tap))


def enter(table: Table, sender: Viewer, sent: Sent, outside: Outside) -> Table:
    match = _require_may_enter(table, sender, sent)
    if sent.step is not None and sent.step != table.step:
        latest = table.spell_out(latest_line(match.timeline))
        raise Stale(
            f"The table had already moved on{latest and f' ({latest})'}, "
            "so this was not entered. Check, and send it again if it still applies."
        )
    action = match.game.read_action(sent.action, sent.form)
    if isinstance(action, Amend) and action.action and action.action.get("type") == "enter":
        table.person(read_player(action.action.get("player")))
    if isinstance(action, Enter):
        table = _arriving(table, action.player)
    if match.finished_at and not is_same_evening(match.finished_at, outside.now, outside.zone):
        table = table.but(match=match.but(keeps_its_date=True))
    table = log.append(table, sender, action, outside, sent.tap)
    return _bring_back_the_removed(_telling_of_a_correction(table, sender, action), sender, match)


def entries_at_stake(table: Table, sent: Sent) -> int:
    """The most that an action could replay."""
    may_replay = sent.action.get("type") in ("amend", "undo", "redo")
    return table.match.timeline.length if table.match and may_replay else 0


def sheet_to_correct(table: Table, sender: Viewer) -> Match:
    match = _require_may_enter(table, sender)
    if not match.game.has_sheet:
        raise Illegal("There is no scoresheet to correct.")
    return match


def require_same_match(table: Table, match_id: str) -> None:
    """A correction holds however far play has gone on, but only in the match that it was for."""
    if not table.match or str(table.match.id) != match_id:
        raise Stale("That was for an earlier match, so it was not entered.")


def may_join(match: Match, player: int) -> bool:
    return Enter in match.game.table_actions and match.game.allows(match.state, Enter(player))


def latecomers(table: Table, match: Match) -> list[int]:
    """Who has sat down since the start, and could be brought in now."""
    waiting = tuple(p for p in rotation.expected_players(table) if p not in match.state.seats)
    if match is table.match and secrecy.is_dealing(table):
        return list(rotation.who_plays(table, match.game, waiting))
    return [player for player in waiting if may_join(match, player)]


def _arriving(table: Table, player: int) -> Table:
    table = table.with_people(table.person(player)._replace(away=False))
    return table.set_up(last_played=table.setup.last_played | {player: table.matches_started})


def _require_may_enter(table: Table, sender: Viewer, sent: Sent | None = None) -> Match:
    """A game without a sheet has a gate of its own."""
    if not (match := table.match):
        raise Illegal("No match has started yet.")
    if not match.game.has_sheet or table.may_enter(sender):
        return match
    if (keeper := table.setup.scorekeeper) is not None:
        raise Forbidden(f"{table.name_of(keeper) if keeper else 'The host'} is keeping the sheet.")
    if sent and sent.action.get("type") == "enter":
        latecomer = match.game.read_action(sent.action, sent.form)
        if sender.player and latecomer == Enter(sender.player):
            return match
    raise Forbidden("Only this match’s players and the host can write on its sheet.")


def _telling_of_a_correction(table: Table, sender: Viewer, action: Action) -> Table:
    """It changes the sheet somewhere above the last entry, where nobody is looking."""
    assert table.match is not None
    timeline, by = table.match.timeline, who(sender.player) if sender.player else "The host"
    change = timeline.undone if isinstance(action, Undo) else timeline.done
    if not change or not isinstance(change.action, Amend):
        return table
    did = "took back" if isinstance(action, Undo) else "made"
    return table.with_notice(f"{by} {did} {change.said[0].lower()}{change.said[1:]}.")


def _bring_back_the_removed(table: Table, sender: Viewer, before: Match) -> Table:
    """Undoing or correcting an entry can put someone in play who has since been removed."""
    assert table.match is not None
    for player in table.match.state.needed:
        if table.everyone[player].removed and player not in before.state.needed:
            if table.everyone[player].merged:
                raise Illegal(
                    f"That would bring back {table.name_of(player)}, who has been merged."
                )
            if not sender.host:
                raise Forbidden(
                    f"That would put {table.name_of(player)} back in play, "
                    "who was removed from the table. Only the host can do that."
                )
            table = seating.bring_back(table, player)
            table = table.with_notice(f"{who(player)} is back in play, and so back at the table.")
    return table
