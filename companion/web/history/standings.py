"""The standings, the evenings behind them, and one person's own page."""

from collections.abc import Sequence
from datetime import date, datetime, tzinfo
from itertools import groupby
from typing import NamedTuple

from companion.engine.game import Viewer
from companion.engine.state import Seats
from companion.engine.words import Words
from companion.match.results import Finished
from companion.storage.results import deleted_matches, finished_matches
from companion.storage.seasons import champions_by_season, read_season
from companion.table import standings
from companion.table.model import Table
from companion.table.parts import SetAside
from companion.table.standings import Record, Standing, Tally, evening_of
from companion.web.names import Names, names_at
from companion.web.page import Page

_PAGE = 50
_AN_EVENING = 300  # matches, at the very most, in a full room


class Scope(NamedTuple):
    """Which matches are counted. With nothing asked for, tonight's, or else this season's."""

    when: str = ""  # "tonight", "ever", "current" for this season, or the number of a past one
    game: str = ""
    title: str = ""


class PastMatch(NamedTuple):
    number: int
    title: Words
    finished_at: datetime
    winners: Seats
    teams: dict[int, Seats]
    reason: Words
    headline: Words


class Evening(NamedTuple):
    day: date
    champions: Seats
    matches: list[PastMatch]


class PastSeason(NamedTuple):
    number: int
    name: str
    champions: Seats


class RecordLine(NamedTuple):
    title: Words
    label: Words
    holders: Seats
    text: Words


class StandingsPage(Page, frozen=True, kw_only=True):
    template = "history/list.html"
    code: str
    name: str
    you: Viewer
    names: Names
    scope: Scope
    scopes: dict[Scope, Words]  # one for each game that was played then
    has_history: bool
    seasons: list[PastSeason]
    season: PastSeason | None  # that is shown
    may_end_season: bool
    counted: int
    standings: list[Standing]
    places: dict[int, int]
    records: list[RecordLine]
    sides: dict[int, dict[str, Tally]]
    set_aside: Sequence[SetAside]
    evenings: list[Evening]
    has_more: bool
    deleted: list[PastMatch]  # for the host to bring back


class PersonPage(Page, frozen=True, kw_only=True):
    template = "history/person.html"
    code: str
    names: Names
    standing: Standing
    by_game: dict[Words, Standing]
    records: list[RecordLine]
    rivals: dict[int, Tally]


def standings_page(
    table: Table, you: Viewer, scope: Scope, now: datetime, before: int | None
) -> StandingsPage:
    """Count the matches that `scope` names. `now` is in the phone's time zone."""
    zone, names, current = now.tzinfo, names_at(table), len(table.book.seasons) + 1
    assert zone is not None
    latest = finished_matches(table, _AN_EVENING, season=current)
    is_tonight = evening_of(now, zone) in by_evening(standings.counted_matches(latest), zone)
    usual = "tonight" if is_tonight and not scope.game else "current" if current > 1 else "ever"
    scope = scope._replace(when=scope.when or usual)
    number = None if scope.when in ("tonight", "ever") else read_season(table, scope.when)
    every = (
        _tonight(table, now) if scope.when == "tonight" else finished_matches(table, season=number)
    )
    every = standings.counted_matches(every)
    evenings, matches = by_evening(every, zone), standings.counted_matches(every, *scope[1:])
    start = next((at + 1 for at, match in enumerate(matches) if match.number == before), 0)
    listed, ranked = by_evening(matches[start : start + _PAGE], zone), standings.standings(matches)
    ended = zip(table.book.seasons, champions_by_season(table), strict=True)
    seasons = [PastSeason(at, each.name, won) for at, (each, won) in enumerate(ended, 1)]
    return StandingsPage(
        code=table.code,
        name=table.preferences.name,
        you=you,
        names=names,
        scope=scope,
        scopes={Scope(scope.when, *kind): each.title for kind, each in _one_of_each(every).items()},
        has_history=bool(seasons or standings.counted_matches(latest)),
        seasons=seasons,
        season=next((each for each in seasons if each.number == number), None),
        may_end_season=you.host and bool(standings.counted_matches(latest)),
        counted=len(matches),
        standings=ranked,
        places=standings.places_by_wins(ranked, breaks_ties=number is not None),
        records=_lines(standings.table_records(standings.own_records(matches))),
        sides=standings.by_side(matches),
        set_aside=[each for each in table.agenda.set_aside if table.runs(you, each.number)],
        evenings=[
            Evening(
                day,
                standings.champions(evenings[day]),
                [_past_match(match, zone) for match in theirs],
            )
            for day, theirs in listed.items()
        ],
        has_more=len(matches) > start + _PAGE,
        deleted=[_past_match(each, zone) for each in deleted_matches(table)] if you.host else [],
    )


def person_page(table: Table, finished: Sequence[Finished], player: int) -> PersonPage:
    theirs = [m for m in standings.counted_matches(finished) if player in m.result.players]

    def standing_in(matches: Sequence[Finished]) -> Standing:
        found = (each for each in standings.standings(matches) if each.player == player)
        return next(found, Standing(player))

    records = [[each] for each in standings.own_records(theirs) if each.feat.player == player]
    return PersonPage(
        code=table.code,
        names=names_at(table),
        standing=standing_in(theirs),
        by_game={
            match.title: standing_in([each for each in theirs if each.kind == kind])
            for kind, match in _one_of_each(theirs).items()
        },
        records=_lines(records),
        rivals=standings.head_to_head(theirs, player),
    )


def by_evening(matches: Sequence[Finished], zone: tzinfo) -> dict[date, list[Finished]]:
    grouped = groupby(matches, key=lambda match: evening_of(match.finished_at, zone))
    return {day: list(theirs) for day, theirs in grouped}


def last_evening(table: Table, zone: tzinfo) -> tuple[date | None, list[Finished]]:
    latest = standings.counted_matches(finished_matches(table, latest=_AN_EVENING))
    return next(iter(by_evening(latest, zone).items()), (None, []))


def _tonight(table: Table, now: datetime) -> list[Finished]:
    assert now.tzinfo is not None
    day, matches = last_evening(table, now.tzinfo)
    return matches if day == evening_of(now, now.tzinfo) else []


def _past_match(match: Finished, zone: tzinfo) -> PastMatch:
    reason = match.result.reason(match.game, match.options)
    finished_at, winners = match.finished_at.astimezone(zone), match.result.winners
    teams = {team[0]: team for team in match.result.teams}
    return PastMatch(match.number, match.name, finished_at, winners, teams, reason, match.headline)


def _one_of_each(matches: Sequence[Finished]) -> dict[tuple[str, str], Finished]:
    """The latest of each game, whose spelling of the title stands."""
    return dict(sorted({match.kind: match for match in reversed(matches)}.items()))


def _lines(records: Sequence[Sequence[Record]]) -> list[RecordLine]:
    """One for each record, with all who hold it."""
    lines = []
    for tied in records:
        (match, feat), holders = tied[0], tuple(each.feat.player for each in tied)
        if feat.value >= (kind := match.game.feat_kinds[feat.key]).least:
            lines.append(RecordLine(match.title, kind.label, holders, kind.told(feat.value)))
    return lines
