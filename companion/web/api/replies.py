"""Filling in the API's structs.

The subclasses here add fields that scripts have always been sent, though none is promised.
"""

from collections.abc import Sequence

import msgspec
from flask import Response
from msgspec import UNSET, UnsetType

from companion.engine.state import Seats
from companion.table.match import Finished, StoredLog
from companion.table.model import COLOURS, Table
from companion.table.standings import own_records, standings
from companion.views.history import Highlight, highlights_of
from companion.views.match import MatchView
from companion.views.names import full_names
from companion.views.table import LobbyView, table_view
from companion.views.you import identify
from companion.web.api import structs

_LOG_LINES = 30


class _You(structs.You, frozen=True):
    at_table: bool
    may_enter: bool


class _Player(structs.Player, frozen=True):
    phone: bool
    host: bool


class _LogLine(structs.LogLine, frozen=True):
    amended: bool


class _Match(structs.Match, frozen=True):
    players: Seats
    left: list[int]
    latecomers: list[int]
    house_rules: list[str]
    reason: str
    headline: str
    can_undo: bool
    undone: str
    hint: str
    notice: str


class _Table(structs.Table, frozen=True):
    sitting_out: Seats
    notice: str
    lobby: LobbyView | None


class _FinishedMatch(structs.FinishedMatch, frozen=True):
    started_at: str
    reason: str
    highlights: list[Highlight]
    # In the export only, which does promise `log`.
    log: list[structs.LoggedEntry] | UnsetType = UNSET
    seats: list[int] | UnsetType = UNSET
    first: int | UnsetType = UNSET
    rules_version: int | UnsetType = UNSET


class _History(structs.History, frozen=True):
    code: str


def json_reply(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, mimetype="application/json")


def table_for(table: Table, token: str | None, join_url: str) -> structs.Table:
    you, names = identify(table, token), full_names(table)
    view = table_view(table, you, table.spell_out, _LOG_LINES)
    return _Table(
        code=view.code,
        name=view.name,
        join_url=join_url,
        you=_You(you.player, you.host, you.at_table, you.may_enter),
        players=[
            _Player(p.id, p.name, p.away, COLOURS[names[p.id].colour - 1], p.phone, p.host)
            for p in view.players
        ],
        closed=view.closed,
        hints=view.hints,
        scorekeeper=view.scorekeeper,
        match=_match(view.match) if view.match else None,
        set_aside=[each.number for each in view.set_aside],
        sitting_out=view.sitting_out,
        notice=view.notice,
        lobby=view.lobby,
    )


def history_of(table: Table, matches: Sequence[Finished]) -> structs.History:
    names = {person.id: person.name for person in table.everyone.values() if not person.merged}
    return _History(names, [_finished(table, match) for match in matches], table.code)


def match_with_log(table: Table, match: Finished, stored: StoredLog) -> structs.FinishedMatch:
    log = [
        structs.LoggedEntry(number, action, entered_by, entered_at.isoformat())
        for number, action, entered_by, entered_at in stored.entries
    ]
    return msgspec.structs.replace(
        _finished(table, match),
        log=log,
        seats=stored.seats,
        first=stored.first,
        rules_version=stored.rules_version,
    )


def standings_of(matches: Sequence[Finished]) -> structs.Standings:
    return structs.Standings(
        [structs.Standing(p.player, p.played, p.wins, p.mean_place) for p in standings(matches)],
        [
            structs.Record(match.kind.slug, match.title, feat.key, feat.player, feat.value)
            for match, feat in own_records(matches)
        ],
    )


def _match(match: MatchView) -> _Match:
    return _Match(
        game=match.game,
        number=match.number,
        options=match.options,
        step=match.step,
        turn=match.turn,
        scores=match.scores,
        over=match.over,
        winners=match.winners,
        log=[_LogLine(*line) for line in match.log],
        state=match.state,
        players=match.players,
        left=match.left,
        latecomers=match.latecomers,
        house_rules=match.rule_changes,
        reason=match.reason,
        headline=match.headline,
        can_undo=match.may_undo,
        undone=match.undone,
        hint=match.hint,
        notice=match.replay_warning,
    )


def _finished(table: Table, match: Finished) -> _FinishedMatch:
    game, result = match.game, match.result
    return _FinishedMatch(
        number=match.number,
        game=game.about.slug,
        options=match.options,
        players=result.players,
        scores=result.scores,
        winners=result.winners,
        finished_at=match.finished_at.isoformat(),
        started_at=match.started_at.isoformat(),
        reason=table.spell_out(result.in_words(game, match.options).reason),
        highlights=highlights_of(game, result),
    )
