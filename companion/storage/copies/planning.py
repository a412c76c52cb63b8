"""What a copy's table would add to one of ours. It is worked out before anything is written."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count

from msgspec.structs import replace

from companion.engine.refusals import Illegal
from companion.engine.text import fold
from companion.engine.words import in_english, say
from companion.storage.copies.contents import Contents, Ids, Played, Stored
from companion.storage.copies.pairing import leads_to, same_seats, with_their_people
from companion.table import homemade
from companion.table.model import Table
from companion.table.parts import Book, SetAside, Showing


@dataclass
class Addition:
    ours: Contents | None  # unless the table is new here
    table: Table  # as it will be
    matches: dict[int, Stored] = field(default_factory=dict)  # by number, as they will be
    added: list[Stored] = field(default_factory=list)  # a drive is one, as in the next two
    updated: list[Stored] = field(default_factory=list)
    left_out: list[Stored] = field(default_factory=list)
    versions: list[tuple[Stored, Stored]] = field(default_factory=list)  # ours, and theirs

    @property
    def changes_anything(self) -> bool:
        if not (ours := self.ours) or ours.is_deleted or self.added or self.updated:
            return True
        parts = ("everyone", "preferences", "memory", "book")
        return any(getattr(self.table, part) != getattr(ours.table, part) for part in parts)


def plan(ours: Contents | None, theirs: Contents) -> Addition:
    if not ours:
        added = [whole for whole, *_ in theirs.played if not whole.deleted_at]
        return Addition(None, theirs.table.but(grants={}), _by_number(theirs.played), added)
    table, ids = with_their_people(ours, theirs)
    addition, versions = Addition(ours, table, _by_number(ours.played)), defaultdict(list)
    for played in ours.played:
        versions[played[0].uid].append(played)
    # The finished go first, since they may free people for those that are not.
    for played in sorted(theirs.played, key=lambda each: not each[0].result):
        if not played[0].deleted_at:
            _take_in(addition, played, versions[played[0].uid], ids)
    addition.table = _with_their_keepsakes(addition, theirs, ids)
    return addition


def _by_number(played: list[Played]) -> dict[int, Stored]:
    return {match.number: match for each in played for match in each}


def _take_in(addition: Addition, theirs: Played, versions: list[Played], ids: Ids) -> None:
    """Add a match, go on with our version of it, or leave it be."""
    ids = {**ids, **same_seats(theirs[0], versions[0][0])} if versions else ids
    theirs = [match.with_ids(ids) for match in theirs]
    if same := next((ours for ours in versions if leads_to(theirs, ours)), None):
        return _take_date(addition, same[0], theirs[0])
    earlier = next((ours for ours in versions if leads_to(ours, theirs)), [])
    if earlier and earlier[0].deleted_at:
        return None
    theirs = _renumbered(theirs, earlier, addition.table.agenda.started)
    _require_two_people(addition.table, theirs)
    # How another version came out would give away the roles of ours.
    is_secret = not earlier and any(not (v[0].result or v[0].game.has_sheet) for v in versions)
    if is_secret or not (table := _placed(addition, theirs)):
        return addition.left_out.append(theirs[0])
    addition.table = table.with_agenda(started=max(table.agenda.started, theirs[-1].number))
    addition.matches |= _by_number([theirs])
    (addition.updated if earlier else addition.added).append(theirs[0])
    if earlier:
        versions.remove(earlier)
    elif standing := [ours[0] for ours in versions if not ours[0].deleted_at]:
        addition.versions.append((standing[0], theirs[0]))
    return versions.append(theirs)


def _take_date(addition: Addition, ours: Stored, theirs: Stored) -> None:
    """One that was put right only there."""
    if ours.result and not ours.dated_at and theirs.dated_at not in (None, ours.finished_at):
        dated = replace(ours, dated_at=theirs.dated_at, finished_at=theirs.dated_at)
        addition.matches[ours.number] = dated
        addition.updated.append(dated)


def _renumbered(theirs: Played, earlier: Played, started: int) -> Played:
    """What we have of it keeps its numbers, and a date that was put right here."""
    known, unused = {match.uid: match.number for match in earlier}, count(started + 1)
    numbers = {match.number: known.get(match.uid) or next(unused) for match in theirs}
    whole, *tables = (match.renumbered(numbers) for match in theirs)
    if date := earlier and earlier[0].dated_at:
        whole = replace(whole, dated_at=date, finished_at=whole.finished_at and date)
    return [whole, *tables]


def _require_two_people(table: Table, played: Played) -> None:
    for match in played:
        if twice := [player for player in match.seats if match.seats.count(player) > 1]:
            told = say("{name} is one person here, and two in a match of that copy.")
            raise Illegal(told, name=table.name_of(twice[0]))


def _placed(addition: Addition, played: Played) -> Table | None:
    """An unfinished match waits. Mafia and a drive cannot, so they go on, or are left out."""
    table, whole, numbers = addition.table, played[0], [match.number for match in played]
    waiting = tuple(each for each in table.agenda.set_aside if each.number != whole.number)
    table, was_on = table.with_agenda(set_aside=waiting), whole.number in table.showing
    if whole.result:
        return table.taking_off(*numbers[1:])
    others = [addition.matches[n] for n in {*table.showing, table.agenda.drive} - {0, *numbers}]
    busy = table.standing_for(player for match in others for player in match.playing)
    free = {person.id for person in table.people}.difference(busy)
    is_free = free.issuperset(table.standing_for(whole.playing))
    if was_on and is_free:
        return table
    table = table.taking_off(*numbers)
    if whole.game.has_sheet and not whole.drive:
        state = whole.state
        title = in_english(whole.game.title(state.options))
        aside = SetAside(whole.number, title, state.playing, state.scores)
        return table.with_agenda(set_aside=(*waiting, aside))
    if not is_free or (whole.drive and any(each.drive and not each.result for each in others)):
        return None
    if whole.drive:
        numbers = [each.match for each in whole.drive.seated[-1].tables]
        table = table.with_agenda(drive=whole.number, shows_drive=True)
    table = table.taking_off(*(each.number for each in others if each.result and not each.part_of))
    return table.without_passes().with_agenda(on=(*table.agenda.on, *map(Showing, numbers)))


def _with_their_keepsakes(addition: Addition, theirs: Contents, ids: Ids) -> Table:
    """What they have made up, and if it is the same table, its name and its seasons."""
    table, other = homemade.with_those_of(addition.table, theirs.table, ids), theirs.table
    seasons = list(table.book.seasons)
    if other.code == table.code:
        table = table.with_preferences(name=table.preferences.name or other.preferences.name)
        here = {match.uid: match.number for match in addition.matches.values()}
        numbers = {whole.number: here.get(whole.uid, 0) for whole, *_ in theirs.played}
        named = {fold(each.name) for each in seasons}
        seasons += [
            replace(each, last_match=numbers.get(each.last_match, 0))
            for each in other.book.seasons
            if fold(each.name) not in named
        ]
    if addition.added or addition.updated or len(seasons) > len(table.book.seasons):
        seasons.sort(key=lambda each: (each.ended_at, each.last_match))
        table = table.but(book=Book(tuple(seasons), table.book.edition + 1))
    return table.but(touched_at=max(table.touched_at, other.touched_at))
