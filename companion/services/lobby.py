"""Setting up a match, and starting it."""

import secrets
from typing import Any

import msgspec
from sqlalchemy import delete, update

from companion import clock
from companion.engine.fields import read_player
from companion.engine.game import AnyGame, Viewer
from companion.engine.names import read_names
from companion.engine.refusals import Conflict, Illegal, Malformed
from companion.engine.state import Seats
from companion.engine.words import who
from companion.games import find_game
from companion.services.log import append, circumstances
from companion.services.phones import void_passes
from companion.services.seats import add_people
from companion.services.snapshot import Match, Table
from companion.services.writing import Change, changing
from companion.storage.models import MatchRow, TableRow, db


def plan(
    code: str,
    token: str | None,
    slug: object,
    *,
    options: object = None,
    sitting_out: object = None,
    newcomers: object = "",
    start_with: object = None,
) -> Table:
    """Put a game in the lobby, change how it is set up, and with `start_with`, start it."""
    with changing(code) as change:
        host, game = _between_matches(change.table, token), find_game(slug)
        add_people(change, read_names(newcomers))
        if game.about.slug != change.table.setup.next_game:
            change.set_up(next_game=game.about.slug, sitting_out=())
        if options is not None:
            _remember(change, game, game.rules.read(options))
        if sitting_out is not None:
            change.set_up(sitting_out=_read_players(change.table, sitting_out))
        if start_with is not None:
            rules = change.table.house_rules(game)
            _start(change, host, game, rules, expected_players(change.table), start_with)
            _cover_if_passed_round(change, host)
    return change.table


def start_match(
    code: str,
    token: str | None,
    slug: object,
    *,
    options: object = None,
    players: object = None,
    first: object = None,
) -> Table:
    with changing(code) as change:
        table = change.table
        host = _between_matches(table, token)
        if slug is None:
            raise Malformed("Say which game to start.")
        game, everyone = find_game(slug), tuple(person.id for person in table.people)
        seats = everyone if players is None else _read_players(table, players)
        _start(
            change, host, game, game.rules.read({} if options is None else options), seats, first
        )
    return change.table


def rematch(code: str, token: str | None, *, on_the_phone: bool = False) -> Table:
    """The same game and rules, with those who stayed and any who came. The next seat starts."""
    with changing(code) as change:
        table = change.table
        host, last = _between_matches(table, token), table.match
        if not last:
            raise Illegal("There is no match to play again.")
        game, seats = last.game, _staying(table, last)
        if game.about.most and len(seats) > game.about.most:
            seats = tuple(player for player in seats if player in last.state.seats)
        first = seats[(seats.index(last.first) + 1) % len(seats)] if last.first in seats else None
        _start(change, host, game, table.house_rules(game), seats, None if game.secret else first)
        if on_the_phone:
            _cover_if_passed_round(change, host)
    return change.table


def take_back_rematch(code: str, token: str | None) -> Table:
    """Drop a match that nobody has played, so that the one before can be corrected again."""
    with changing(code) as change:
        table = change.table
        table.require_host(token)
        if not table.match or not table.may_take_back_match:
            raise Conflict("Only a rematch that nobody has played yet can be taken back.")
        db.session.execute(delete(MatchRow).filter_by(id=table.match.id))
        earlier = table.matches_started - 1
        db.session.execute(update(TableRow).filter_by(id=table.id).values(matches_started=earlier))
        change.reload()
    return change.table


def expected_players(table: Table) -> Seats:
    return tuple(person.id for person in table.people if person.id not in table.setup.sitting_out)


def without_facilitator(table: Table, game: AnyGame, rules: Any, seats: Seats) -> Seats:
    return seats if game.host_plays(rules) else tuple(p for p in seats if p != table.host_seat)


def _start(
    change: Change, host: Viewer, game: AnyGame, rules: Any, chosen: Seats, first: object
) -> None:
    table = change.table
    seats = without_facilitator(table, game, rules, chosen)
    settled, number = game.settle(rules, len(seats)), table.matches_started + 1
    db.session.add(
        MatchRow(
            table_id=table.id,
            number=number,
            game=game.about.slug,
            rules_version=game.rules_version,
            options=msgspec.to_builtins(settled),
            seats=list(seats),
            first=_read_first(seats, first),
            started_at=clock.now(),
        )
    )
    db.session.execute(update(TableRow).filter_by(id=table.id).values(matches_started=number))
    _remember(change, game, rules)
    benched = tuple(person.id for person in table.people if person.id not in chosen)
    played = table.match.state.seats if table.match else ()
    walk_ins = tuple(player for player in table.setup.walk_ins if player not in played)
    change.set_up(next_game=None, sitting_out=benched, walk_ins=walk_ins)
    if game.secret:  # a pass kept from earlier would open a role with nobody vouching
        void_passes(table)
    change.reload()
    assert change.table.match is not None
    if opening := game.opening(change.table.match.state, circumstances(change.table, host)):
        append(change, host, opening)


def _cover_if_passed_round(change: Change, host: Viewer) -> None:
    """Only for a match started on the phone itself: a script has no glass to cover."""
    match = change.table.match
    assert match is not None
    if cover := match.game.covering(match.state, circumstances(change.table, host)):
        append(change, host, cover)


def _staying(table: Table, last: Match) -> Seats:
    """A lobby that was set up since has the last word on who sits out."""
    brought_in = () if table.setup.next_game else last.state.playing
    wanted = {*expected_players(table), *brought_in} - last.state.left
    return tuple(person.id for person in table.people if person.id in wanted)


def _between_matches(table: Table, token: str | None) -> Viewer:
    host = table.require_host(token)
    if table.in_play:
        raise Conflict(f"{table.in_play.game.about.name} is under way. Finish or end it first.")
    return host


def _remember(change: Change, game: AnyGame, rules: Any) -> None:
    remembered = change.table.setup.house_rules
    change.set_up(house_rules={**remembered, game.about.slug: msgspec.to_builtins(rules)})


def _read_players(table: Table, raw: object) -> Seats:
    if not isinstance(raw, list):
        raise Malformed("The players must be a list of ids.")
    players = tuple(table.person(read_player(each)).id for each in raw)
    for player in players:
        if players.count(player) > 1:
            raise Illegal(f"{who(player)} is listed twice.")
    return players


def _read_first(seats: Seats, raw: object) -> int:
    if raw in (None, ""):
        return seats[0]
    if raw in ("draw", "random"):
        return secrets.choice(seats)
    if (first := read_player(raw)) not in seats:
        raise Illegal(f"{who(first)} cannot start without being in the match.")
    return first
