"""Writing what a copy adds, in one transaction."""

from typing import NamedTuple

from msgspec.structs import asdict
from sqlalchemy import delete, insert, select, update

from companion.engine.refusals import Malformed, NotFound
from companion.storage.broadcast import broadcast
from companion.storage.copies.contents import Contents, Stored, read_contents
from companion.storage.copies.planning import Addition, plan
from companion.storage.loading import load_table, read_table
from companion.storage.models import CheckpointRow, EntryRow, MatchRow, TableRow, db, tap_key
from companion.storage.saving import as_json, save_table
from companion.storage.writing import transaction
from companion.table.codes import read_code
from companion.table.model import Table


class Offer(NamedTuple):
    """A table of a copy, and what it would add."""

    theirs: Contents
    addition: Addition


def offers_of(copy: list[Contents], only: str = "", into: str = "") -> list[Offer]:
    """Each table goes to the one of its own code, or the `only` one `into` another."""
    if only:
        code = read_code(only)
        if not (copy := [each for each in copy if each.table.code == code]):
            raise NotFound("That copy has no table {code}.", code=code)
    if into and copy[1:]:
        raise Malformed("That copy has several tables. Say which one to fold in.")
    return [_offer(each, read_table(into).code if into else each.table.code) for each in copy]


def add(offers: list[Offer]) -> list[Addition]:
    """Give what was added, which differs from the offers if a table has changed since."""
    with transaction():
        additions = [
            _add(each) if each.addition.changes_anything else each.addition for each in offers
        ]
    for addition in additions:
        if addition.ours and addition.changes_anything:
            broadcast().to_watchers(addition.table.code, read_table(addition.table.code))
    return additions


def _offer(theirs: Contents, code: str) -> Offer:
    connection = db.session.connection()
    row = connection.execute(select(TableRow.__table__).filter_by(code=code)).first()
    return Offer(theirs, plan(read_contents(connection, row) if row else None, theirs))


def _add(offer: Offer) -> Addition:
    theirs, addition = offer
    code = addition.table.code
    lock = update(TableRow).filter_by(code=code).values(version=TableRow.version + 1)
    version = db.session.scalar(lock.returning(TableRow.version))
    if version != (addition.ours and addition.ours.table.version + 1):
        addition = _offer(theirs, code).addition
    before = addition.ours.table if addition.ours else _new_table(code)
    kept = {"touched_at": addition.table.touched_at, "deleted_at": None}
    db.session.execute(update(TableRow).filter_by(id=before.id).values(kept))
    save_table(before, addition.table.but(id=before.id, version=version or 0))
    _write_matches(before.id, addition)
    if addition.versions and (table := load_table(before.id, None)):
        save_table(table, table.telling("two-versions"))
    broadcast().to_other_processes(code)
    return addition


def _new_table(code: str) -> Table:
    new = insert(TableRow).values(code=code, touched_at=0).returning(TableRow.id)
    return Table(db.session.scalars(new).one(), code)


def _write_matches(table_id: int, addition: Addition) -> None:
    execute, ours = db.session.connection().execute, addition.ours
    earlier = {match.number: match for each in (ours.played if ours else ()) for match in each}
    changed = [match for n, match in addition.matches.items() if match is not earlier.get(n)]
    if new := [_row(table_id, match) for match in changed if match.number not in earlier]:
        execute(insert(MatchRow), new)
    numbered = select(MatchRow.number, MatchRow.id).filter_by(table_id=table_id)
    ids, entries = dict(execute(numbered).all()), []
    for match in changed:
        match_id, written = ids[match.number], 0
        if match.number in earlier:
            written = len(earlier[match.number].log)
            execute(update(MatchRow).filter_by(id=match_id).values(_row(table_id, match)))
            execute(delete(CheckpointRow).filter_by(match_id=match_id))
        for number, entry in enumerate(match.log[written:], written + 1):
            # A table that is new here keeps its phones, which may send an entry again.
            sent_as = "" if ours else (entry.tap or "").removeprefix(tap_key(addition.table.id, ""))
            tap = tap_key(table_id, sent_as) if sent_as else None
            entries.append(entry._asdict() | {"match_id": match_id, "number": number, "tap": tap})
    if entries:
        execute(insert(EntryRow), entries)


def _row(table_id: int, match: Stored) -> dict[str, object]:
    columns = {name: value for name, value in asdict(match).items() if name != "log"}
    return columns | {
        "table_id": table_id,
        "game": match.game.about.slug,
        "options": as_json(match.options),
        "result": match.result and as_json(match.result),
        "drive": match.drive and as_json(match.drive),
    }
