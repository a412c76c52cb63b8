"""The people at a table: adding, naming, ordering and removing them."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.engine.actions import Leave
from companion.engine.fields import Choice, Number, Switch
from companion.engine.game import Viewer
from companion.engine.name_lists import read_names
from companion.engine.names import read_name
from companion.engine.refusals import Conflict, Illegal
from companion.engine.text import fold, quoted
from companion.engine.words import say
from companion.table import log, phones, secrecy
from companion.table.limits import MOST_NAMES_EVER, MOST_PEOPLE
from companion.table.model import COLOURS, Outside, Person, Table, require_host


class Edit(NamedTuple):
    """What to change about one person, as it was typed."""

    name: object = None
    seat: object = None  # from 1
    host: bool = False
    free: bool = False  # forget their phone, so that they can pick their name again
    away: object = None
    colour: object = None


class NameHasPlayed(Conflict):
    """A past record has the name that someone is to be given. They may be one person."""

    def __init__(self, record: Person) -> None:
        super().__init__(
            say(
                "Another {name} has played here. If this is the same person, the host can merge "
                "the two. If not, add an initial."
            ),
            name=record.name,
        )
        self.record = record.id


def add_players(table: Table, sender: Viewer, names: object) -> Table:
    require_host(sender)
    return with_names(table, read_names(names) or [read_name("")])


def edit(table: Table, sender: Viewer, player: int, wanted: Edit, outside: Outside) -> Table:
    their_own = Edit(name=wanted.name, away=wanted.away, colour=wanted.colour)
    if sender.player != player or wanted != their_own:
        require_host(sender)
    person = table.person(player)
    if wanted.name is not None:
        person = person._replace(name=read_name(wanted.name))
        if person.name != table.name_of(player) and (earlier := earlier_record(table, person)):
            raise NameHasPlayed(earlier)
    if wanted.away is not None:
        person = person._replace(away=Switch(say("Away")).read(wanted.away))
    if wanted.colour is not None:
        person = person._replace(colour=_read_colour(table, player, wanted.colour))
    table = _with_person(table, person)
    if wanted.seat is not None:
        table = _reseat(table, player, Number(say("Seat"), 1, len(table.people)).read(wanted.seat))
    if wanted.host:
        table = phones.make_host(table, player, outside)
    if wanted.free:
        secrecy.require_may_free(table, player)
        table = phones.unseat(table, player)
    return table


def remove(table: Table, sender: Viewer, player: int, outside: Outside) -> Table:
    require_host(sender)
    person, match = table.person(player), table.playing.get(player)
    if secrecy.must_stay(table, player):
        raise Conflict(
            "{person} is playing. Enter that they leave the match first.", person=person.name
        )
    if match and player in match.state.needed:
        table = log.append(table, match.number, sender, Leave(player), outside)
    return phones.unseat(table, player).with_people(person._replace(removed=True))


def with_names(table: Table, names: Sequence[str]) -> Table:
    """Add people. Someone who was removed and comes back keeps their id, and so their history."""
    _require_room(table, len(names))
    folded = list(map(fold, names))
    for at, name in enumerate(names):
        if folded[at] in folded[:at]:
            raise Conflict(
                "{name} is in the list twice. Add an initial, or delete one.", name=quoted(name)
            )
        known, next_id = table.called(name), len(table.everyone) + 1
        if known and known.removed:
            table = table.with_people(known._replace(name=name, removed=False, away=False))
            continue
        table = _with_person(table, Person(next_id, name, seat=next_id))
        if next_id > MOST_NAMES_EVER:
            raise Illegal(
                "This table has seen {most_names_ever:,} names. Start a new one.",
                most_names_ever=MOST_NAMES_EVER,
            )
    return table


def with_away(table: Table, away: Sequence[int]) -> Table:
    """Of those who are not playing, whom a lobby lists."""
    listed = (each for each in table.people if each.id not in table.playing)
    return table.with_people(*(each._replace(away=each.id in away) for each in listed))


def with_here(table: Table, players: Sequence[int]) -> Table:
    return table.with_people(*(table.person(each)._replace(away=False) for each in players))


def bring_back(table: Table, player: int) -> Table:
    _require_room(table, 1)
    return _with_person(table, table.everyone[player]._replace(removed=False))


def clear_leftover(table: Table, player: int) -> Table:
    """Remove a name that a phone typed for itself and has left, unless it has been in a match."""
    walk_ins = table.memory.walk_ins
    if player not in walk_ins or any(player in match.state.seats for match in table.on):
        return table
    table = table.with_people(table.everyone[player]._replace(removed=True))
    return table.remembering(walk_ins=tuple(other for other in walk_ins if other != player))


def earlier_record(table: Table, person: Person) -> Person | None:
    """Someone of the same name who has played here, and was removed."""
    namesakes = (each for each in table.namesakes(person.name) if each.removed)
    return next((each for each in namesakes if each.id in table.memory.last_played), None)


def require_name_is_free(table: Table, person: Person) -> None:
    namesake = table.called(person.name)
    if namesake and namesake.id != person.id and not namesake.removed:
        raise Conflict(
            "There is already a {namesake} here. Add an initial.", namesake=quoted(namesake.name)
        )


def _read_colour(table: Table, player: int, raw: object) -> str:
    """By its name, or by its place in the list."""
    if str(raw).isdecimal():
        raw = COLOURS[Number(say("Colour"), 1, len(COLOURS)).read(raw) - 1]
    colour = Choice(say("Colour"), dict(zip(COLOURS, COLOURS, strict=True))).read(raw)
    if owner := next((p for p in table.people if p.colour == colour and p.id != player), None):
        raise Conflict("{owner} has chosen that colour already.", owner=owner.name)
    return colour


def _require_room(table: Table, newcomers: int) -> None:
    if len(table.people) + newcomers > MOST_PEOPLE:
        raise Illegal("A table has room for {most_people} people.", most_people=MOST_PEOPLE)


def _with_person(table: Table, person: Person) -> Table:
    require_name_is_free(table, person)
    return table.with_people(person)


def _reseat(table: Table, player: int, place: int) -> Table:
    order = [person for person in table.people if person.id != player]
    order.insert(place - 1, table.person(player))
    return table.with_people(*(person._replace(seat=seat) for seat, person in enumerate(order, 1)))
