"""The review of one match."""

from datetime import date, datetime, tzinfo
from itertools import islice

import msgspec
from msgspec.structs import replace

from companion.engine.feats import highlights
from companion.engine.game import AnyGame, Viewer
from companion.engine.state import Seats
from companion.engine.words import Words
from companion.match.model import Match
from companion.match.results import Result
from companion.match.sheet import SheetRow, log_lines, sheet_rows
from companion.table.model import Table
from companion.table.standings import evening_of
from companion.web.history.chart import Chart, chart_of
from companion.web.names import Names, names_at
from companion.web.page import Page
from companion.web.play.match_view import MatchView, match_view
from companion.web.play.ranking import Ranking, ranking

_ENTRIES_A_PAGE = 1000


class Highlight(msgspec.Struct, frozen=True):
    label: Words
    players: Seats  # all who share it
    text: Words


class ReviewPage(Page, frozen=True, kw_only=True):
    """The whole sheet, and once the match is over, how it went."""

    template = "history/match.html"
    code: str
    you: Viewer
    names: Names
    game: AnyGame
    match: MatchView
    state: msgspec.Struct
    evening: date | None  # on which it ended
    ranking: Ranking | None
    sheet: list[SheetRow]
    earlier: int | None  # the entry that the part before this one ends on
    total_label: Words
    drive: int  # that it is a table of, or 0
    may_resume: bool
    step_to_undo: str  # if a past match's last correction can be taken back
    race: Chart | None
    highlights: list[Highlight]
    review: msgspec.Struct | None  # the game's own


def review_page(
    table: Table, match: Match, you: Viewer, zone: tzinfo, until: int | None = None
) -> ReviewPage:
    """Review a whole match. A long sheet comes in parts: the lines up to `until`, or the latest.

    Both go by what the table was told, so that neither shows how much was entered in secret.
    """
    game, result, names = match.game, match.result, names_at(table)
    told = (moment for moment in match.timeline.backwards() if moment.state.is_public)
    wanted = (moment for moment in told if not until or game.number_in_log(moment) <= until)
    part = replace(match.timeline, now=next(wanted, match.timeline.now))
    earlier = next(islice(wanted, _ENTRIES_A_PAGE - 1, None), None)
    shown, is_on = match_view(table, match, you), match.number in table.showing
    shown = replace(shown, log=log_lines(part, _ENTRIES_A_PAGE))
    return ReviewPage(
        code=table.code,
        you=you,
        names=names,
        game=game,
        match=shown,
        state=shown.state,
        evening=evening_of(datetime.fromtimestamp(ended, zone), zone)
        if (ended := match.finished_at)
        else None,
        ranking=ranking(match) if result else None,
        sheet=sheet_rows(part, after=earlier.entry if earlier else 0),
        earlier=game.number_in_log(earlier) if earlier else None,
        total_label=game.total_label(match.options),
        drive=match.part_of,
        may_resume=table.runs(you, match.number) and not result and not is_on,
        step_to_undo=match.step if shown.may_undo and not is_on else "",
        race=chart_of(match),
        highlights=_highlights(game, result) if result else [],
        review=game.review(match.timeline.moments()) if result else None,
    )


def _highlights(game: AnyGame, result: Result) -> list[Highlight]:
    bests = highlights(result.feats)
    return [
        Highlight(kind.label, tuple(feat.player for feat in tied), kind.told(tied[0].value))
        for key, kind in game.feat_kinds.items()
        if (tied := bests.get(key)) and tied[0].value >= kind.least
    ]
