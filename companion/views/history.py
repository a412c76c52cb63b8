"""The review of one match."""

from itertools import islice
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from companion.engine.feats import highlights
from companion.engine.game import AnyGame, View
from companion.engine.race import lead_changes, race, turning_point
from companion.engine.sheet import SheetRow, log_lines, sheet_rows
from companion.engine.state import Seats
from companion.engine.words import Spell
from companion.table.match import Match, Result
from companion.table.model import Table
from companion.views.chart import Chart, race_chart
from companion.views.match import MatchView, match_view
from companion.views.names import Names, full_names, spelling_with
from companion.views.page import Page
from companion.views.ranking import Ranking, is_notable, ranking
from companion.views.you import You

_SHORTEST_RACE = 4  # standings, with the start
_ENTRIES_A_PAGE = 1000


class Highlight(msgspec.Struct, frozen=True):
    label: str
    key: str
    players: Seats  # all who share it
    value: int
    text: str


class Race(NamedTuple):
    chart: Chart
    lowest_wins: bool
    turning_point: str  # the entry, in words
    lead_changes: int


class ReviewPage(Page, frozen=True, kw_only=True):
    """The whole sheet, and once the match is over, how it went."""

    template = "history/match.html"
    code: str
    you: You
    names: Names
    game: AnyGame
    match: MatchView
    state: msgspec.Struct | View
    ranking: Ranking | None
    sheet: list[SheetRow]
    earlier: int | None  # the entry that the part before this one ends on
    total_label: str
    may_resume: bool
    race: Race | None
    highlights: list[Highlight]
    review: msgspec.Struct | None  # the game's own


def review_page(table: Table, match: Match, you: You, until: int | None = None) -> ReviewPage:
    """A long sheet comes a part at a time: the log's lines up to `until`, or the latest.

    Both go by what the table was told, so that neither shows how much was entered in secret.
    """
    game, result, names = match.game, match.result, full_names(table)
    told = (moment for moment in match.timeline.backwards() if moment.state.said)
    wanted = (moment for moment in told if not until or game.number_in_log(moment) <= until)
    part = replace(match.timeline, now=next(wanted, match.timeline.now))
    earlier = next(islice(wanted, _ENTRIES_A_PAGE - 1, None), None)
    shown = match_view(table, match, you, spelling_with(names), 0)
    shown = replace(shown, log=log_lines(part, spelling_with(names), _ENTRIES_A_PAGE))
    feats = highlights_of(game, result) if result else []
    return ReviewPage(
        code=table.code,
        you=you,
        names=names,
        game=game,
        match=shown,
        state=shown.state,
        ranking=ranking(match) if result else None,
        sheet=sheet_rows(part, after=earlier.entry if earlier else 0),
        earlier=game.number_in_log(earlier) if earlier else None,
        total_label=game.total_label(match.options),
        may_resume=you.host and match is not table.match,
        race=_race(match, result, spelling_with(names)) if result else None,
        highlights=[feat for feat in feats if is_notable(game, feat.key, feat.value)],
        review=game.review(match.timeline.moments()) if result else None,
    )


def highlights_of(game: AnyGame, result: Result) -> list[Highlight]:
    bests = highlights(result.feats)
    return [
        Highlight(label, key, tuple(feat.player for feat in tied), tied[0].value, tied[0].text)
        for key, label in game.feat_labels.items()
        if (tied := bests.get(key))
    ]


def _race(match: Match, result: Result, spell: Spell) -> Race | None:
    lowest_wins = match.game.lowest_wins(match.options)
    run = race(match.timeline.moments(), lowest_wins=lowest_wins)
    if len(run) < _SHORTEST_RACE:
        return None
    run = [standing._replace(said=spell(standing.said)) for standing in run]
    turn = turning_point(run, result.winners)
    return Race(race_chart(run, turn), lowest_wins, turn.said if turn else "", lead_changes(run))
