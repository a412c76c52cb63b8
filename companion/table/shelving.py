"""Setting a match aside, and bringing one back, to go on with or to correct."""

from companion.engine.game import Viewer
from companion.engine.refusals import Conflict, Illegal
from companion.table import seating
from companion.table.limits import MOST_SET_ASIDE
from companion.table.match import Match
from companion.table.model import NO_MATCH, SetAside, Table, require_host


class UnderWay(Conflict):
    def __init__(self, match: Match) -> None:
        ways = "Finish it, end it or set it aside" if match.game.has_sheet else "Finish or end it"
        super().__init__(f"{match.title} is under way. {ways} first.")


def set_aside(table: Table, sender: Viewer, match: Match) -> Table:
    require_host(sender)
    if not match.game.has_sheet:
        raise Illegal(f"{match.title} cannot be set aside: its secrets would not keep.")
    if match is not table.match:  # it is aside already
        return table
    waiting = table.setup.set_aside
    if not match.result:
        if len(waiting) >= MOST_SET_ASIDE:
            raise Illegal(f"{MOST_SET_ASIDE} matches are set aside already. Finish or end one.")
        waiting += (SetAside(match.number, match.title, match.state.playing),)
    return table.but(match=None).set_up(set_aside=waiting, current=NO_MATCH, previous=NO_MATCH)


def resume(table: Table, sender: Viewer, match: Match) -> Table:
    require_host(sender)
    if table.in_play and match is not table.in_play:
        raise UnderWay(table.in_play)
    for player in match.state.needed if not match.result else ():
        table = seating.bring_back(table, player) if table.everyone[player].removed else table
    waiting = tuple(each for each in table.setup.set_aside if each.number != match.number)
    table = table.but(match=match.but(keeps_its_date=bool(match.result)))
    return table.set_up(set_aside=waiting, current=match.number, next_game=None)
