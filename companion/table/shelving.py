"""Setting a match aside, bringing one back, and deleting one."""

from companion.engine.game import Viewer
from companion.engine.refusals import Conflict, Illegal
from companion.match.model import Match
from companion.table import people
from companion.table.limits import MOST_SET_ASIDE
from companion.table.model import Table, require_host
from companion.table.parts import NO_MATCH, SetAside


class UnderWay(Conflict):
    def __init__(self, match: Match) -> None:
        told = "{title} is under way. Finish it, end it or set it aside first."
        if not match.game.has_sheet:
            told = "{title} is under way. Finish or end it first."
        super().__init__(told, title=match.title)


def set_aside(table: Table, sender: Viewer, number: int) -> Table:
    require_host(sender)
    match, waiting = table.matches[number], table.agenda.set_aside
    if not match.game.has_sheet:
        raise Illegal("{title} cannot be set aside: its secrets would not keep.", title=match.title)
    if match is not table.current:  # it is aside already
        return table
    if not match.result:
        if len(waiting) >= MOST_SET_ASIDE:
            told = "{most} matches are set aside already. Finish or end one."
            raise Illegal(told, most=MOST_SET_ASIDE)
        waiting += (SetAside(number, match.title, match.state.playing, match.state.scores),)
    return table.with_agenda(set_aside=waiting, current=NO_MATCH, previous=NO_MATCH)


def resume(table: Table, sender: Viewer, number: int) -> Table:
    """Put a match back on the screens. One that was over keeps its date."""
    require_host(sender)
    match = table.matches[number]
    if table.in_play and match is not table.in_play:
        raise UnderWay(table.in_play)
    for player in match.state.needed if not match.result else ():
        table = people.bring_back(table, player) if table.everyone[player].removed else table
    waiting = tuple(each for each in table.agenda.set_aside if each.number != number)
    table = table.with_match(match.but(keeps_its_date=bool(match.result)))
    return table.with_agenda(set_aside=waiting, current=number).with_lobby(game=None)


def delete_match(table: Table, sender: Viewer, number: int) -> Table:
    require_host(sender)
    if not table.matches[number].result:
        raise Conflict("End the match before you delete it.")
    return without(table, number)


def without(table: Table, number: int) -> Table:
    others = {each: match for each, match in table.matches.items() if each != number}
    return table.but(matches=others, deleted=(*table.deleted, table.matches[number].id))
