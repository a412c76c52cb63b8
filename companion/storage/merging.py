"""Handing one player's stored matches to another. It is the only change ever made to a log."""

from sqlalchemy import select, update

from companion.engine.swapping import swapped, swapped_action
from companion.games import find_game
from companion.storage.loading import load_match
from companion.storage.models import EntryRow, MatchRow, db


def line_ups(table_id: int) -> dict[int, set[int]]:
    """Who took part in each match, by its number."""
    rows = select(MatchRow.number, MatchRow.seats, MatchRow.result).filter_by(table_id=table_id)
    return {
        number: {*seats, *(result["players"] if result else _seated_by_now(table_id, number))}
        for number, seats, result in db.session.execute(rows).all()
    }


def hand_over_matches(table_id: int, numbers: list[int], player: int, into: int) -> None:
    swap = {player: into, into: player}
    for number in numbers:
        row = db.session.scalars(select(MatchRow).filter_by(table_id=table_id, number=number)).one()
        row.seats, row.first = swapped(row.seats, swap), swapped(row.first, swap)
        if result := row.result:
            named = ("players", "scores", "winners", "left", "sides", "tie_breaks")
            feats = [[key, swapped(holder, swap), *rest] for key, holder, *rest in result["feats"]]
            ids = {name: swapped(result[name], swap) for name in named}
            row.result = result | ids | {"feats": feats}
        for entry in db.session.scalars(select(EntryRow).filter_by(match_id=row.id)):
            entry.action = swapped_action(find_game(row.game), entry.action, swap)
    ours = select(MatchRow.id).filter_by(table_id=table_id)
    entered = update(EntryRow).where(EntryRow.entered_by == player, EntryRow.match_id.in_(ours))
    db.session.flush()
    db.session.execute(entered.values(entered_by=into))


def _seated_by_now(table_id: int, number: int) -> tuple[int, ...]:
    match = load_match(table_id, number)
    return match.state.seats if match else ()
