"""A table's finished matches. An unfinished one appears nowhere here, so no role can."""

from collections import defaultdict
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlalchemy import delete, select

from companion.engine.feats import highlights
from companion.engine.game import AnyGame, View
from companion.engine.race import lead_changes, race, turning_point
from companion.engine.refusals import Conflict, NotFound
from companion.engine.sheet import sheet_rows
from companion.games import find_game
from companion.services.reading import load_match, read_result
from companion.services.snapshot import Match, Result, Table
from companion.services.writing import changing
from companion.storage.models import EntryRow, MatchRow, db


class Finished(NamedTuple):
    number: int
    game: str
    options: dict[str, Any]
    started_at: datetime
    finished_at: datetime
    result: Result


def finished_matches(table: Table) -> list[Finished]:
    """Newest first."""
    rows = db.session.scalars(
        select(MatchRow).where(MatchRow.table_id == table.id).order_by(MatchRow.number.desc())
    )
    return [
        Finished(row.number, row.game, row.options, _time(row.started_at), _time(end), result)
        for row in rows
        if (result := read_result(row.result)) and (end := row.finished_at)
    ]


def history_view(table: Table, *, with_logs: bool = False) -> View:
    matches = [
        {
            "number": each.number,
            "game": each.game,
            "options": each.options,
            "started_at": each.started_at.isoformat(),
            "finished_at": each.finished_at.isoformat(),
            "players": each.result.players,
            "scores": each.result.scores,
            "winners": each.result.winners,
            "reason": each.result.reason,
            "highlights": _highlights(find_game(each.game), each.result),
        }
        for each in finished_matches(table)
    ]
    if with_logs:
        logs = _finished_logs(table)
        matches = [each | logs[each["number"]] for each in matches if each["number"] in logs]
    names = {person.id: person.name for person in table.everyone.values()}
    return {"code": table.code, "names": names, "matches": matches}


def find_match(table: Table, number: int) -> Match:
    if table.match and table.match.number == number:
        return table.match
    if not 0 < number < table.matches_started or not (match := load_match(table.id, number)):
        raise NotFound(f"This table has no match {number}.")
    return match


def review(match: Match) -> View:
    """The whole sheet, and once the match is over, how it went."""
    sheet = {
        "sheet": [row._asdict() for row in sheet_rows(match.timeline)],
        "total_label": match.game.total_label(match.options),
    }
    if not match.result:
        return sheet
    moments, lowest_wins = match.timeline.moments(), match.game.lowest_wins(match.options)
    standings = race(moments, lowest_wins=lowest_wins)
    turn = turning_point(standings, match.result.winners)
    return {
        **sheet,
        "race": [standing._asdict() for standing in standings],
        "lowest_wins": lowest_wins,
        "turning_point": turn and turn._asdict(),
        "lead_changes": lead_changes(standings),
        "highlights": _highlights(match.game, match.result),
    } | match.game.review(moments)


def delete_match(code: str, token: str | None, number: int) -> Table:
    with changing(code) as change:
        change.table.require_host(token)
        match = find_match(change.table, number)
        if not match.result:
            raise Conflict("End the match before you delete it.")
        db.session.execute(delete(MatchRow).where(MatchRow.id == match.id))
        change.reload()
    return change.table


def _highlights(game: AnyGame, result: Result) -> list[View]:
    bests = {feat.key: feat._asdict() for feat in highlights(result.feats)}
    return [
        {"label": label} | bests[key] for key, label in game.feat_labels.items() if key in bests
    ]


def _finished_logs(table: Table) -> dict[object, View]:
    # One statement, so that a match reopened meanwhile cannot slip in.
    rows = db.session.execute(
        select(MatchRow.number, MatchRow.seats, MatchRow.first, MatchRow.rules_version, EntryRow)
        .join(EntryRow)
        .where(MatchRow.table_id == table.id, MatchRow.finished_at.is_not(None))
        .order_by(EntryRow.number)
    )
    logs: dict[object, View] = defaultdict(lambda: {"log": []})
    for number, seats, first, rules_version, entry in rows:
        logs[number] |= {"seats": seats, "first": first, "rules_version": rules_version}
        logs[number]["log"].append(
            {
                "entry": entry.number,
                "action": entry.action,
                "entered_by": entry.entered_by,
                "entered_at": _time(entry.entered_at).isoformat(),
            }
        )
    return logs


def _time(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
