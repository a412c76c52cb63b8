"""Several matches at a glance, for someone who is free and for the TV."""

import msgspec

from companion.engine.game import Viewer
from companion.engine.state import Scores, Seats
from companion.engine.words import Words
from companion.match.model import Match
from companion.match.sheet import latest_line
from companion.table.model import Table
from companion.web.play.match_view import leaders_of


class Glance(msgspec.Struct, frozen=True, kw_only=True):
    """Only what a stranger may know."""

    number: int
    game: str
    title: Words
    columns: Seats
    teams: dict[int, Seats]
    left: frozenset[int]
    scores: Scores
    turn: int | None
    leaders: Seats
    latest: Words
    state: msgspec.Struct


def glances(table: Table) -> list[Glance]:
    return [_glance(table, match) for match in sorted(table.in_play, key=lambda each: each.number)]


def _glance(table: Table, match: Match) -> Glance:
    state = match.state
    return Glance(
        number=match.number,
        game=match.game.about.slug,
        title=match.title,
        columns=state.columns,
        teams={team[0]: team for team in state.teams},
        left=state.left,
        scores=state.scores,
        turn=state.turn,
        leaders=leaders_of(match),
        latest=latest_line(match.timeline),
        state=match.game.view(state, Viewer(), table.phoneless),
    )
