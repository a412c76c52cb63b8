"""Which match a phone shows. It is that phone's question, and any number may be on."""

from typing import Literal, NamedTuple

from companion.engine.game import Viewer
from companion.engine.refusals import Conflict
from companion.match.model import Match
from companion.table import entering, secrecy
from companion.table.model import Table, owner_of
from companion.table.parts import NO_MATCH, THE_HOST, Watch


class Look(NamedTuple):
    kind: Literal["match", "lobby", "room", "drive", "report"]
    number: int = (
        NO_MATCH  # of the match; under a lobby or a drive, of the one that Undo would reach
    )
    owner: int = THE_HOST  # of the lobby


def look_of(table: Table, viewer: Viewer) -> Look:
    """What someone has opened, or else their own match, or else whatever is on."""
    owner = owner_of(viewer)
    if viewer.host and (passed := secrecy.passed_round(table)):
        return Look("match", passed.number)
    own = _own_match(table, viewer)
    if owner in table.screens.lobbies and (viewer.host or not own or own.result):
        return _at_lobby(table, owner)
    if watched := _watched(table, table.screens.watching.get(owner), own):
        return watched
    if own and not own.result and not own.part_of:
        return Look("match", own.number)
    if THE_HOST in table.screens.lobbies and not table.in_play and not table.drive:
        return _at_lobby(table, THE_HOST)
    if own and not own.part_of:
        return Look("match", own.number)
    if table.agenda.shows_drive:
        is_refereed = own and not own.result and own.timeline.done and not viewer.host
        return Look("match" if is_refereed else "drive", own.number if own else NO_MATCH)
    if len(shown := table.in_play or table.on[-1:]) > 1:
        return Look("room")
    return Look("match", shown[0].number) if shown else Look("lobby")


def watch(table: Table, sender: Viewer, number: int) -> Table:
    """Close the sender's lobby, and show them a match, the drive, or else all that is on."""
    if number not in (NO_MATCH, *table.showing, table.agenda.drive):
        raise Conflict("That match is no longer on.")
    return table.looking_at(Watch(number), owner_of(sender))


def open_report(table: Table, sender: Viewer, number: int) -> Table:
    """Show the sender the pad for a drive's table, until anyone enters anything there."""
    entering.require_may_enter(table, match := table.matches[number], sender)
    entering.require_may_report(match)
    return table.looking_at(Watch(number, match.step), owner_of(sender))


def match_meant(table: Table, sender: Viewer, step: object) -> int:
    """The match that a form was drawn for, if that is still on, or else the one shown."""
    shown = look_of(table, sender).number
    return next((each.number for each in table.on if each.has_step(step)), shown)


def _own_match(table: Table, viewer: Viewer) -> Match | None:
    player = viewer.player or 0
    finished = (each for each in reversed(table.on) if each.result and player in each.state.seats)
    return table.playing.get(player) or next(finished, None)


def _at_lobby(table: Table, owner: int) -> Look:
    return Look("lobby", table.on[-1].number if table.on and not table.in_play else NO_MATCH, owner)


def _watched(table: Table, watch: Watch | None, own: Match | None) -> Look | None:
    if not watch:
        return None
    if not (match := table.matches.get(watch.number)):
        return Look("room") if len(table.in_play) > 1 and not table.drive else None
    if match.is_whole_drive:
        at = own.number if own and own.part_of else NO_MATCH
        return Look("drive", at) if table.agenda.shows_drive else None
    if watch.reporting_at:
        return Look("report", match.number) if watch.reporting_at == match.step else None
    return None if match.part_of and match.result else Look("match", match.number)
