"""Who is who in two copies of a table, and which of a match's versions has gone further."""

from collections.abc import Iterator
from itertools import count

from companion.engine.names import LONGEST_NAME
from companion.engine.refusals import Illegal
from companion.engine.text import fold
from companion.storage.copies.contents import Contents, Ids, Played, Stored
from companion.table.limits import MOST_NAMES_EVER, MOST_PEOPLE
from companion.table.model import Person, Table


def with_their_people(ours: Contents, theirs: Contents) -> tuple[Table, Ids]:
    """Our table with anyone whom it lacks, and the id here of each of their people.

    A match that both have shows who is who, whatever they are now called. The rest go by name.
    """
    known = {each[0].uid: each[0] for each in ours.played}
    table, ids = ours.table, dict[int, int]()
    for match, *_ in theirs.played:
        ids |= same_seats(match, known[match.uid]) if match.uid in known else {}
    # Those with 0 were merged by a release that rewrote their matches, and so are in none.
    unknown = [p for p in theirs.table.everyone.values() if p.id not in ids and p.merged_into != 0]
    for person in sorted(unknown, key=lambda each: each.is_gone):
        record = _record_for(person, table, taken={*ids.values()})
        table, ids[person.id] = table.with_people(record), record.id
    for person in unknown:
        if person.merged_into and ids[person.id] not in ours.table.everyone:
            alias = table.everyone[ids[person.id]]._replace(merged_into=ids.get(person.merged_into))
            table = table.with_people(alias)
    if len(table.people) > MOST_PEOPLE or len(table.everyone) > MOST_NAMES_EVER:
        raise Illegal("{table} cannot hold that many more people.", table=table.title)
    return table, ids


def same_seats(theirs: Stored, ours: Stored) -> dict[int, int]:
    """Of two versions of one match. Latecomers count only where both ended at one instant."""
    ended_alike = (theirs.finished_at, len(theirs.log)) == (ours.finished_at, len(ours.log))
    there, here = theirs.seats, ours.seats
    if theirs.result and ours.result and ended_alike and not ours.drive:
        there, here = [*theirs.result.players], [*ours.result.players]
    elif theirs.drive and ours.drive:
        there, here = _first_round(theirs), _first_round(ours)
    return dict(zip(there, here, strict=True)) if len(there) == len(here) else {}


def leads_to(earlier: Played, later: Played) -> bool:
    """Whether all that was entered in one version was entered in the other too."""
    if earlier[0].drive and earlier[0].result and (len(earlier), True) != _extent(later):
        return False
    logs = {match.uid: _entries(match) for match in later}
    return all(
        match.uid in logs and logs[match.uid][: len(match.log)] == _entries(match)
        for match in earlier
    )


def _extent(drive: Played) -> tuple[int, bool]:
    return len(drive), bool(drive[0].result)


def _entries(match: Stored) -> list[object]:
    return [(each.entered_at, each.action) for each in match.log]


def _first_round(whole: Stored) -> list[int]:
    first = whole.drive.seated[:1] if whole.drive else ()
    return [
        p for r in first for seats in (*(t.players for t in r.tables), r.sitting_out) for p in seats
    ]


def _record_for(person: Person, table: Table, taken: set[int]) -> Person:
    """A namesake here, or else a new record, with a number if its name is someone else's."""
    free = [p for p in table.everyone.values() if p.id not in taken and p.merged_into != 0]
    free.sort(key=lambda each: (bool(each.merged_into), each.removed, each.name != person.name))
    names = _numbered(person.name)
    while True:
        wanted = fold(name := next(names))
        if namesake := next((each for each in free if fold(each.name) == wanted), None):
            return namesake
        if person.merged_into or not table.namesakes(name):
            seat = max((each.seat for each in table.everyone.values()), default=0) + 1
            return Person(max(table.everyone, default=0) + 1, name, seat, person.removed)


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name[: LONGEST_NAME - 5]} {number}" for number in count(2))
