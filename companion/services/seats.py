"""The people at a table: adding, naming, ordering and removing them."""

from collections.abc import Sequence

from sqlalchemy import update

from companion.engine.actions import Leave
from companion.engine.fields import Number
from companion.engine.names import read_name, read_names
from companion.engine.refusals import Conflict, Illegal
from companion.engine.text import quoted
from companion.services.limits import MOST_NAMES_EVER, MOST_PEOPLE
from companion.services.log import append
from companion.services.phones import forget_phone, hand_over, unseat
from companion.services.secrecy import require_out_of_play
from companion.services.snapshot import Table
from companion.services.writing import Change, changing
from companion.storage.models import PlayerRow, db


def add_players(code: str, token: str | None, names: object) -> Table:
    with changing(code) as change:
        change.table.require_host(token)
        add_people(change, read_names(names) or [read_name("")])
    return change.table


def add_people(change: Change, names: Sequence[str]) -> None:
    """Someone who was removed and comes back keeps their id, and so their history."""
    _require_room(change.table, len(names))
    for name in names:
        table = change.table
        known, last_seat = table.called(name), len(table.everyone) + 1
        if known and not known.removed:
            raise Conflict(f"There is already a {quoted(known.name)} here. Add an initial.")
        if known:
            _update(table, known.id, name=name, removed=False)
        elif last_seat > MOST_NAMES_EVER:
            raise Illegal(f"This table has seen {MOST_NAMES_EVER:,} names. Start a new one.")
        else:
            db.session.add(PlayerRow(table_id=table.id, id=last_seat, name=name, seat=last_seat))
        change.reload()


def bring_back(change: Change, player: int) -> None:
    _require_room(change.table, 1)
    _rename(change.table, player, change.table.name_of(player))
    _update(change.table, player, removed=False)
    change.reload()


def clear_leftover(change: Change, player: int | None) -> None:
    """A name that a phone typed for itself goes with it, unless it has been in a match."""
    table, walk_ins = change.table, change.table.setup.walk_ins
    if player in walk_ins and not (table.match and player in table.match.state.seats):
        assert player is not None
        _update(table, player, removed=True)
        change.set_up(walk_ins=tuple(other for other in walk_ins if other != player))
        change.reload()


def edit_player(
    code: str,
    token: str | None,
    player: int,
    *,
    name: object = None,
    seat: object = None,
    host: bool = False,
    free: bool = False,
) -> Table:
    """Rename, move to another place (from 1), make host, or free the seat of its phone."""
    with changing(code) as change:
        table = change.table
        phone = table.require_phone(token)
        only_renames_self = phone.player == player and seat is None and not host and not free
        if not only_renames_self:
            table.require_host(token)
        table.person(player)
        if name is not None:
            _rename(table, player, read_name(name))
        if seat is not None:
            _reseat(table, player, Number("Seat", 1, len(table.people)).read(seat))
        if host:
            hand_over(change, player)
        if free:
            forget_phone(change, player)
        change.reload()
    return change.table


def remove_player(code: str, token: str | None, player: int) -> Table:
    with changing(code) as change:
        host, match = change.table.require_host(token), change.table.in_play
        change.table.person(player)
        require_out_of_play(change.table, player)
        if match and not match.game.secret and player in match.state.playing:
            append(change, host, Leave(player))
        unseat(change, player)
        _update(change.table, player, removed=True)
        change.reload()
    return change.table


def _require_room(table: Table, newcomers: int) -> None:
    if len(table.people) + newcomers > MOST_PEOPLE:
        raise Illegal(f"A table has room for {MOST_PEOPLE} people.")


def _rename(table: Table, player: int, name: str) -> None:
    namesake = table.called(name)
    if namesake and namesake.id != player and not namesake.removed:
        raise Conflict(f"There is already a {quoted(namesake.name)} here. Add an initial.")
    _update(table, player, name=name)


def _reseat(table: Table, player: int, place: int) -> None:
    order = [person.id for person in table.people if person.id != player]
    order.insert(place - 1, player)
    for seat, each in enumerate(order, 1):
        _update(table, each, seat=seat)


def _update(table: Table, player: int, **values: object) -> None:
    row = update(PlayerRow).where(PlayerRow.table_id == table.id, PlayerRow.id == player)
    db.session.execute(row.values(values))
