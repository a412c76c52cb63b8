"""A table's finished matches, and the review of one."""

from collections.abc import Sequence
from datetime import date, datetime, tzinfo
from typing import NamedTuple

import msgspec

from companion.engine.feats import highlights
from companion.engine.game import AnyGame, View
from companion.engine.race import lead_changes, race, turning_point
from companion.engine.sheet import SheetRow, sheet_rows
from companion.engine.state import Seats
from companion.engine.words import Spell
from companion.table.match import Finished, Match, Result
from companion.table.model import Table
from companion.table.standings import Record, evening_of, standings
from companion.views.chart import Chart, race_chart
from companion.views.match import MatchView, match_view
from companion.views.names import Names, full_names, spelling_with
from companion.views.page import Page
from companion.views.ranking import Ranking, is_notable, ranking
from companion.views.you import You

_PAGE = 50
_SHORTEST_RACE = 4  # standings, with the start


class PastMatch(NamedTuple):
    number: int
    game: str
    evening: date
    finished_at: datetime
    winners: Seats
    reason: str
    headline: str


class HistoryPage(Page, frozen=True, kw_only=True):
    template = "history/list.html"
    code: str
    names: Names
    matches: list[PastMatch]
    has_more: bool
    tonight: list[Record]
    all_time: list[Record]


class Highlight(msgspec.Struct, frozen=True):
    label: str
    key: str
    player: int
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
    total_label: str
    race: Race | None
    highlights: list[Highlight]
    review: msgspec.Struct | None  # the game's own


def history_page(
    table: Table, matches: Sequence[Finished], now: datetime, zone: tzinfo, before: int | None
) -> HistoryPage:
    matches = [match for match in matches if match.result.counts]
    listed = [match for match in matches if not before or match.number < before]
    names, tonight = full_names(table), evening_of(now, zone)
    return HistoryPage(
        code=table.code,
        names=names,
        matches=[_past_match(match, zone, spelling_with(names)) for match in listed[:_PAGE]],
        has_more=len(listed) > _PAGE,
        tonight=standings([m for m in matches if evening_of(m.finished_at, zone) == tonight]),
        all_time=standings(matches),
    )


def review_page(table: Table, match: Match, you: You) -> ReviewPage:
    game, result, names = match.game, match.result, full_names(table)
    shown = match_view(table, match, you, spelling_with(names), None)
    feats = highlights_of(game, result) if result else []
    return ReviewPage(
        code=table.code,
        you=you,
        names=names,
        game=game,
        match=shown,
        state=shown.state,
        ranking=ranking(match) if result else None,
        sheet=sheet_rows(match.timeline),
        total_label=game.total_label(match.options),
        race=_race(match, result, spelling_with(names)) if result else None,
        highlights=[feat for feat in feats if is_notable(game, feat.key, feat.value)],
        review=game.review(match.timeline.moments()) if result else None,
    )


def highlights_of(game: AnyGame, result: Result) -> list[Highlight]:
    bests = {feat.key: feat for feat in highlights(result.feats)}
    labels = game.feat_labels
    return [Highlight(label, *bests[key]) for key, label in labels.items() if key in bests]


def _past_match(match: Finished, zone: tzinfo, spell: Spell) -> PastMatch:
    ending = match.result.in_words(match.game, match.options)
    return PastMatch(
        number=match.number,
        game=match.game.about.name,
        evening=evening_of(match.finished_at, zone),
        finished_at=match.finished_at.astimezone(zone),
        winners=match.result.winners,
        reason=spell(ending.reason),
        headline=ending.headline,
    )


def _race(match: Match, result: Result, spell: Spell) -> Race | None:
    lowest_wins = match.game.lowest_wins(match.options)
    run = race(match.timeline.moments(), lowest_wins=lowest_wins)
    if len(run) < _SHORTEST_RACE:
        return None
    run = [standing._replace(said=spell(standing.said)) for standing in run]
    turn = turning_point(run, result.winners)
    return Race(race_chart(run, turn), lowest_wins, turn.said if turn else "", lead_changes(run))
