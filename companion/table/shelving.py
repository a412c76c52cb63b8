"""Setting a match aside and bringing it back, and deleting one and bringing that back."""

from msgspec.structs import replace

from companion.engine.game import Viewer
from companion.engine.refusals import Conflict, Illegal
from companion.engine.words import in_english, say
from companion.table import log, people, starting
from companion.table.limits import MOST_SET_ASIDE
from companion.table.model import Outside, Table, require_host, require_runs
from companion.table.parts import NO_MATCH, THE_HOST, SetAside, Showing


def set_aside(table: Table, sender: Viewer, number: int) -> Table:
    require_runs(table, sender, number)
    match, waiting = table.matches[number], table.agenda.set_aside
    if not match.game.has_sheet:
        raise Illegal("{title} cannot be set aside: its secrets would not keep.", title=match.title)
    _require_no_drive(table, number)
    if number not in table.showing:  # it is aside already
        return table
    if not match.result:
        if len(waiting) >= MOST_SET_ASIDE:
            told = say("{most} matches are set aside already. Finish or end one.")
            raise Illegal(told, most=MOST_SET_ASIDE)
        state, runner = match.state, table.showing[number].runner
        waiting += (SetAside(number, in_english(match.title), state.playing, state.scores, runner),)
    return table.taking_off(number).with_agenda(set_aside=waiting)


def resume(table: Table, sender: Viewer, number: int, outside: Outside) -> Table:
    """Put a match back on the screens. One that was over keeps its date."""
    require_runs(table, sender, number)
    _require_no_drive(table, number)
    match, waiting = table.matches[number], {each.number: each for each in table.agenda.set_aside}
    log.require_seats(table, match.state.playing, number)
    for player in match.state.needed if not match.result else ():
        table = people.bring_back(table, player) if table.everyone[player].removed else table
    runner = waiting.pop(number).runner if number in waiting else THE_HOST
    showing = table.showing.get(number) or Showing(number, runner)
    table = _forgetting(table.with_match(match.but(dated=match.finished_at)), number)
    table = table.with_agenda(set_aside=tuple(waiting.values()))
    return starting.show(table, sender, match, showing, outside)


def delete_match(table: Table, sender: Viewer, number: int, outside: Outside) -> Table:
    """It leaves the screens and the history, and waits for a while to be restored."""
    require_host(sender)
    if not (match := table.matches[number]).is_whole_drive:
        _require_no_drive(table, number)
    if not match.result:
        raise Conflict("End the match before you delete it.")
    if number == table.agenda.drive:
        table = table.with_agenda(drive=NO_MATCH, shows_drive=False)
    table = _forgetting(table.taking_off(number), number)
    return table.with_match(match.but(deleted_at=outside.now))


def restore_match(table: Table, sender: Viewer, number: int) -> Table:
    require_host(sender)
    match = table.matches[number]
    return table.with_match(match.but(deleted_at=None)) if match.deleted_at else table


def _require_no_drive(table: Table, number: int) -> None:
    if table.matches[number].part_of:
        raise Illegal("That is part of a drive, where it can be corrected or ended.")


def _forgetting(table: Table, number: int) -> Table:
    """No start that is taken back will put this match on the screens again."""
    on = (
        replace(each, replaced=tuple(old for old in each.replaced if old.number != number))
        for each in table.agenda.on
    )
    return table.with_agenda(on=tuple(on))
