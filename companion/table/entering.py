"""What every action from a phone must pass: who sent it, and whether it is late."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from companion.engine.actions import Action, Amend, Enter, Redo, Report, Undo
from companion.engine.fields import read_player
from companion.engine.game import Viewer
from companion.engine.refusals import Conflict, Forbidden, Illegal, Malformed, Stale
from companion.engine.words import say
from companion.match.model import Match
from companion.match.sheet import latest_line
from companion.table import log, people, rotation, secrecy
from companion.table.limits import LONGEST_TAP_ID, MOST_PLAYERS
from companion.table.model import Outside, Table, require_host
from companion.table.parts import THE_HOST, News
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
        raise Malformed(
            "An action’s id is text of up to {longest_tap_id} characters.",
            longest_tap_id=LONGEST_TAP_ID,
        )
    return Sent(action, form, step, str(tap))


def enter(table: Table, sender: Viewer, number: int, sent: Sent, outside: Outside) -> Table:
    """Enter what a phone sent in the match of that number, or refuse it."""
    if not (match := table.matches.get(number)):
        raise Illegal("No match has started yet.")
    if not _is_coming_in(table, match, sender, sent):
        require_may_enter(table, match, sender)
    if sent.step is not None and sent.step != match.step:
        raise _stale(table, match)
    action = match.game.read_action(sent.action, sent.form)
    is_on, follows = number in table.showing, match.game.follows_the_end(match.state, action)
    if not (is_on or follows or isinstance(action, Amend | Undo | Redo)):
        raise Illegal("That match is over, and takes only corrections.")
    corrected = action.action if isinstance(action, Amend) else None
    if isinstance(action, Report) or _is_of_type(corrected, "report"):
        require_may_report(match)
    if corrected and _is_of_type(corrected, "enter"):
        table.person(read_player(corrected.get("player")))
    if isinstance(action, Enter):
        table = _arriving(table, action.player)
    table = keeping_an_old_date(table, match, outside)
    table = log.append(table, number, sender, action, outside, sent.tap)
    _require_no_double(table, table.matches[number])
    if not is_on:
        return table
    table = _telling_of_a_correction(table, table.matches[number], sender, action)
    return _bring_back_the_removed(table, sender, match, table.matches[number])


def keeping_an_old_date(table: Table, match: Match, outside: Outside) -> Table:
    """Only an ending that is undone the same evening gives a match no date."""
    if match.finished_at and not is_same_evening(match.finished_at, outside.now, outside.zone):
        return table.with_match(match.but(dated=match.finished_at))
    return table


def require_may_enter(table: Table, match: Match, sender: Viewer) -> None:
    """Refuse anyone who may not write on a match. One in play with no sheet has its own gate."""
    if match.number not in table.showing:
        require_host(sender)
        require_sheet(match)
        if not match.result:
            raise Conflict("That match is set aside. Resume it first.")
    if not match.game.has_sheet or table.may_enter(sender, match):
        return
    if (keeper := table.preferences.scorekeeper) is None:
        raise Forbidden("Only this match’s players and the host can write on its sheet.")
    told = (
        say("{keeper} is keeping the sheet.") if keeper else say("The host is keeping the sheet.")
    )
    raise Forbidden(told, keeper=table.name_of(keeper))


def require_sheet(match: Match) -> None:
    if match.is_whole_drive:
        raise Illegal("That is a whole drive. Correct one of its tables.")
    if not match.game.has_sheet:
        raise Illegal("There is no scoresheet to correct.")


def require_may_report(match: Match) -> None:
    if not match.part_of:
        raise Illegal("Only a table of a drive reports its scores.")


def may_join(table: Table, match: Match, player: int) -> bool:
    if player not in table.free or Enter not in match.game.table_actions:
        return False
    return len(match.state.playing) < MOST_PLAYERS and match.game.allows(match.state, Enter(player))


def latecomers(table: Table, match: Match) -> list[int]:
    """Who has sat down since the start, and could be brought in now."""
    waiting = rotation.newcomers(table, match)
    if secrecy.is_dealing(match):
        return list(rotation.who_plays(table, match.game, match.options, waiting))
    return [p for p in waiting if len(table.in_play) == 1 and may_join(table, match, p)]


def _is_of_type(action: Mapping[str, Any] | None, tag: str) -> bool:
    return bool(action and action.get("type") == tag)


def _is_coming_in(table: Table, match: Match, sender: Viewer, sent: Sent) -> bool:
    """Whether a latecomer is entering themselves, which they may unless someone keeps the sheet."""
    is_open = match.number in table.showing and table.preferences.scorekeeper is None
    if not (is_open and sender.player and _is_of_type(sent.action, "enter")):
        return False
    return match.game.read_action(sent.action, sent.form) == Enter(sender.player)


def _stale(table: Table, match: Match) -> Stale:
    latest = latest_line(match.timeline)
    moved_on = (
        say("The table had already moved on ({latest})")
        if latest
        else say("The table had already moved on")
    )
    return Stale(
        "{moved_on}, so this was not entered. Check, and send it again if it still applies.",
        moved_on=say(moved_on, latest=latest),
    )


def _arriving(table: Table, player: int) -> Table:
    table = people.with_here(table, [player])
    return table.remembering(last_played=table.memory.last_played | {player: table.agenda.started})


def _require_no_double(table: Table, match: Match) -> None:
    """Undoing an entry could put two records of one person in play against each other."""
    playing = [table.stands_for(seat) for seat in match.state.playing]
    for person in playing if not match.result or match.result.counts else ():
        if playing.count(person) > 1:
            raise Illegal(
                "That would have {name} in the match twice, once under a name that was merged.",
                name=table.name_of(person),
            )


def _telling_of_a_correction(table: Table, match: Match, sender: Viewer, action: Action) -> Table:
    """Tell every phone, since it changes the sheet above the last entry, where nobody looks."""
    is_undo = isinstance(action, Undo)
    change = match.timeline.undone if is_undo else match.timeline.done
    if not change or not change.is_correction:
        return table
    news: News = "correction-undone" if is_undo else "corrected"
    return table.telling(news, sender.player or THE_HOST, only=match)


def _bring_back_the_removed(table: Table, sender: Viewer, before: Match, after: Match) -> Table:
    """Undoing or correcting an entry can put someone in play who has since been removed."""
    for seat in set(after.state.needed) - set(before.state.needed):
        if table.everyone[player := table.stands_for(seat)].removed:
            if not sender.host:
                raise Forbidden(
                    "That would put {name} back in play, who was removed from the table. "
                    "Only the host can do that.",
                    name=table.name_of(player),
                )
            table = people.bring_back(table, player).telling("back-in-play", player)
    return table
