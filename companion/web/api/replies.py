"""Filling in the API's structs."""

from collections.abc import Sequence

import msgspec
from flask import Response

from companion.drives.leaders import leaders
from companion.engine.game import Viewer
from companion.engine.words import in_english
from companion.match.model import Match
from companion.match.results import Finished
from companion.match.sheet import log_lines
from companion.storage.results import StoredLog
from companion.storage.seasons import champions_by_season
from companion.table import preferences
from companion.table.model import COLOURS, Table
from companion.table.parts import Round
from companion.table.standings import own_records, standings
from companion.web.api import structs
from companion.web.names import names_at

_LOG_LINES = 30


def json_reply(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value, enc_hook=str), status, mimetype="application/json")


def view_of(table: Table, viewer: Viewer, match: Match | None, join_url: str) -> object:
    """The table as a viewer may see it, with one of its matches, and its sentences spelt out."""
    names, seasons = (
        names_at(table),
        zip(table.book.seasons, champions_by_season(table), strict=True),
    )
    view = structs.Table(
        code=table.code,
        name=table.preferences.name,
        join_url=join_url,
        you=structs.You(viewer.player, viewer.host),
        players=[
            structs.Player(each.id, each.name, each.away, COLOURS[names[each.id].colour - 1])
            for each in table.people
        ],
        closed=table.preferences.closed,
        hints=table.preferences.hints,
        scorekeeper=preferences.scorekeeper(table),
        match=_match(table, viewer, match) if match else None,
        matches=[
            structs.MatchInPlay(each.number, each.game.about.slug, each.state.playing)
            for each in sorted(table.in_play, key=lambda each: each.number)
        ],
        set_aside=[each.number for each in table.agenda.set_aside],
        drive=_drive(table, table.agenda.drive) if table.agenda.drive else None,
        seasons=[structs.Season(n, each.name, won) for n, (each, won) in enumerate(seasons, 1)],
    )
    return _spelt_out(table, msgspec.to_builtins(view, enc_hook=str))


def history_of(table: Table, matches: Sequence[Finished]) -> structs.History:
    names = {each.id: each.name for each in table.everyone.values() if each.merged_into is None}
    return structs.History(names, [_finished(match) for match in matches])


def match_with_log(match: Finished, stored: StoredLog) -> structs.ExportedMatch:
    log = [
        structs.LoggedEntry(number, action, entered_by, entered_at.isoformat())
        for number, action, entered_by, entered_at in stored.entries
    ]
    return structs.ExportedMatch(
        **msgspec.structs.asdict(_finished(match)),
        log=log,
        seats=stored.seats,
        first=stored.first,
        rules_version=stored.rules_version,
    )


def standings_of(matches: Sequence[Finished]) -> structs.Standings:
    return structs.Standings(
        [structs.Standing(p.player, p.played, p.wins, p.mean_place) for p in standings(matches)],
        [
            structs.Record(
                match.kind.slug, in_english(match.title), feat.key, feat.player, feat.value
            )
            for match, feat in own_records(matches)
        ],
    )


def _match(table: Table, viewer: Viewer, match: Match) -> structs.Match:
    state, result = match.state, match.result
    return structs.Match(
        game=match.game.about.slug,
        number=match.number,
        options=state.options,
        step=match.step,
        turn=None if result else state.turn,
        scores=result.scores if result else state.scores,
        over=bool(result),
        winners=result.winners if result else (),
        log=[
            structs.LogLine(each.entry, each.text) for each in log_lines(match.timeline, _LOG_LINES)
        ],
        state={} if match.is_whole_drive else match.game.view(state, viewer, table.phoneless),
    )


def _drive(table: Table, number: int) -> structs.Drive:
    drive, whole = table.drives[number], table.matches[number]
    last = drive.seated[-1] if drive.seated else Round(())
    return structs.Drive(
        game=whole.game.about.slug,
        round=len(drive.seated),
        rounds=drive.plan.rounds,
        over=bool(whole.result),
        sitting_out=table.standing_for(last.sitting_out),
        tables=[
            structs.DriveTable(at, each.match, table.standing_for(each.players), each.is_in)
            for at, each in enumerate(last.tables, 1)
        ],
        leaders=[structs.Leader(*each) for each in leaders(table, number)],
    )


def _finished(match: Finished) -> structs.FinishedMatch:
    return structs.FinishedMatch(
        number=match.number,
        game=match.game.about.slug,
        options=match.options,
        players=match.result.players,
        scores=match.result.scores,
        winners=match.result.winners,
        finished_at=match.finished_at.isoformat(),
    )


def _spelt_out(table: Table, value: object) -> object:
    match value:
        case str():
            return table.spell_out(value)
        case dict():
            return {key: _spelt_out(table, each) for key, each in value.items()}
        case list() | tuple():
            return [_spelt_out(table, each) for each in value]
    return value
