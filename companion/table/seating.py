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
    if wanted.away is not None:
        person = person._replace(away=Switch("Away").read(wanted.away))
    if wanted.colour is not None:
        person = person._replace(colour=_read_colour(table, player, wanted.colour))
    table = _with_person(table, person)
    if wanted.seat is not None:
        table = _reseat(table, player, Number("Seat", 1, len(table.people)).read(wanted.seat))
    if wanted.host:
        table = phones.make_host(table, player, outside)
    if wanted.free:
        secrecy.require_may_free(table, player)
        table = phones.unseat(table, player, outside)
    return table


def remove(table: Table, sender: Viewer, player: int, outside: Outside) -> Table:
    require_host(sender)
    person, match = table.person(player), table.in_play
    if secrecy.must_stay(table, player):
        raise Conflict(f"{person.name} is playing. Enter that they leave the match first.")
    if match and player in match.state.needed:
        table = log.append(table, sender, Leave(player), outside)
    return phones.unseat(table, player, outside).with_people(person._replace(removed=True))


def with_names(table: Table, names: Sequence[str]) -> Table:
    """Someone who was removed and comes back keeps their id, and so their history."""
    _require_room(table, len(names))
    for at, name in enumerate(names):
        if fold(name) in map(fold, names[:at]):
            raise Conflict(f"{quoted(name)} is in the list twice. Add an initial, or delete one.")
        known, next_id = table.called(name), len(table.everyone) + 1
        if known and known.removed:
            table = table.with_people(known._replace(name=name, removed=False, away=False))
            continue
        table = _with_person(table, Person(next_id, name, seat=next_id))
        if next_id > MOST_NAMES_EVER:
            raise Illegal(f"This table has seen {MOST_NAMES_EVER:,} names. Start a new one.")
    return table


def with_away(table: Table, away: Sequence[int]) -> Table:
    return table.with_people(*(each._replace(away=each.id in away) for each in table.people))


def bring_back(table: Table, player: int) -> Table:
    _require_room(table, 1)
    return _with_person(table, table.everyone[player]._replace(removed=False))


def clear_leftover(table: Table, player: int) -> Table:
    """A name that a phone typed for itself goes with it, unless it has been in a match."""
    walk_ins = table.setup.walk_ins
    if player not in walk_ins or (table.match and player in table.match.state.seats):
        return table
    table = table.with_people(table.everyone[player]._replace(removed=True))
    return table.set_up(walk_ins=tuple(other for other in walk_ins if other != player))


def _read_colour(table: Table, player: int, raw: object) -> str:
    """By its name, or by its place in the list."""
    if str(raw).isdecimal():
        raw = COLOURS[Number("Colour", 1, len(COLOURS)).read(raw) - 1]
    colour = Choice("Colour", dict(zip(COLOURS, COLOURS, strict=True))).read(raw)
    if owner := next((p for p in table.people if p.colour == colour and p.id != player), None):
        raise Conflict(f"{owner.name} has chosen {colour} already.")
    return colour


def _require_room(table: Table, newcomers: int) -> None:
    if len(table.people) + newcomers > MOST_PEOPLE:
        raise Illegal(f"A table has room for {MOST_PEOPLE} people.")


def _with_person(table: Table, person: Person) -> Table:
    namesake = table.called(person.name)
    if namesake and namesake.id != person.id and not namesake.removed:
        raise Conflict(f"There is already a {quoted(namesake.name)} here. Add an initial.")
    return table.with_people(person)


def _reseat(table: Table, player: int, place: int) -> Table:
    order = [person for person in table.people if person.id != player]
    order.insert(place - 1, table.person(player))
    return table.with_people(*(person._replace(seat=seat) for seat, person in enumerate(order, 1)))
