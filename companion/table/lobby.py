"""Setting up a match, starting it, and taking one away."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from companion.engine.fields import Number, Switch, read_player
from companion.engine.game import AnyGame, Viewer
from companion.engine.name_lists import read_names
from companion.engine.options import HouseRules
from companion.engine.refusals import Conflict, Illegal, Malformed
from companion.engine.state import Seats
from companion.engine.text import fold
from companion.games import find_game
from companion.match.model import Match
from companion.match.results import Kind, kind_of
from companion.match.timeline import Timeline
from companion.table import homemade, log, people, preferences, secrecy, shelving
from companion.table.limits import MOST_OWN_GAMES, MOST_PEOPLE
from companion.table.model import Outside, Table, require_host
from companion.table.parts import NO_MATCH, Lobby
from companion.table.rotation import expected_players, is_crowded, next_players, who_plays
from companion.table.shelving import UnderWay

_EXPECTED = Number("Players", 0, MOST_PEOPLE)


class Plan(NamedTuple):
    """The shelf's or the lobby's form, as it was typed. What is None stays as it is."""

    game: object
    title: object = None  # of one of the table's own games, whose settings come back with it
    expected: object = None  # how many will play, as picked on the shelf
    preset: Mapping[str, object] | None = None  # in place of the rules that are under house rules
    changes: Mapping[str, object] = {}  # to any of the rules
    forget: str = ""  # the name of something that the table made up
    away: object = None
    players: object = None  # who plays next, where not all can
    newcomers: object = ""
    starter: object = None
    coaching: object = None
    begin: bool = False


class Start(NamedTuple):
    """A whole match, asked for at once. What is None takes its default."""

    game: object
    options: object = None
    players: object = None
    first: object = None


def plan(table: Table, sender: Viewer, wanted: Plan, outside: Outside) -> Table:
    _require_between_matches(table, sender)
    game, newcomers = find_game(wanted.game), read_names(wanted.newcomers)
    if game.about.slug != table.lobby.game or wanted.title:
        table = _picking(table, game, wanted.title)
    if wanted.players is not None:
        table = _choosing(table, game, _read_players(table, wanted.players))
    was_crowded, table = is_crowded(table, game), people.with_names(table, newcomers)
    if wanted.expected is not None:
        table = table.with_lobby(expected=_EXPECTED.read(wanted.expected or 0))
    if wanted.preset is not None:
        rules = msgspec.to_builtins(table.house_rules(game))
        asked_elsewhere = {name: rules[name] for name in game.asked_in_lobby}
        table = _with_rules(table, game, game.rules.read({**asked_elsewhere, **wanted.preset}))
    if wanted.changes:
        table = _with_rules(table, game, table.house_rules(game).changed(wanted.changes))
    if wanted.forget:
        table = homemade.forgetting(table, game, wanted.forget)
    if wanted.away is not None:
        table = people.with_away(table, _read_players(table, wanted.away))
    if wanted.starter is not None:
        table = table.with_lobby(starter=_read_starter(wanted.starter))
    if wanted.coaching is not None:
        table = preferences.coach(table, game, Switch("Coaching").read(wanted.coaching))
    if not wanted.begin or (is_crowded(table, game) and not was_crowded):
        return table  # in which case the host has yet to see who would wait
    require_hosts_seat(table, game)
    first = starter(table, game) if wanted.starter is None else wanted.starter
    table = _begin(table, sender, game, next_players(table, game), first, outside)
    return secrecy.cover_if_passed_round(table, sender, outside)


def start(table: Table, sender: Viewer, wanted: Start, outside: Outside) -> Table:
    _require_between_matches(table, sender)
    if wanted.game is None:
        raise Malformed("Say which game to start.")
    game = find_game(wanted.game)
    seats = table.here if wanted.players is None else _read_players(table, wanted.players)
    rules = game.rules.read({} if wanted.options is None else wanted.options)
    return _begin(_with_rules(table, game, rules), sender, game, seats, wanted.first, outside)


def rematch(table: Table, sender: Viewer, outside: Outside, *, on_the_phone: bool) -> Table:
    """The same game and rules, with those who stayed and any who came. The next seat starts."""
    _require_between_matches(table, sender)
    if not (last := table.current):
        raise Illegal("There is no match to play again.")
    game, seats = last.game, _staying(table, last)
    if game.about.most and len(seats) > game.about.most:
        seats = tuple(player for player in seats if player in last.state.seats)
    table = _with_rules(table, game, game.for_a_rematch(last.options, table.house_rules(game)))
    order = who_plays(table, game, seats)
    first = order[(order.index(last.first) + 1) % len(order)] if last.first in order else None
    table = _begin(table, sender, game, seats, first, outside)
    return secrecy.cover_if_passed_round(table, sender, outside) if on_the_phone else table


def may_take_back(table: Table) -> bool:
    match = table.in_play
    return bool(
        match
        and 1 < match.number == table.agenda.started
        and match.game.is_unplayed(match.timeline.now)
    )


def take_back(table: Table, sender: Viewer) -> Table:
    """Drop a match that nobody has played, and put the one before back on the screens."""
    require_host(sender)
    if not may_take_back(table):
        raise Conflict("Only a rematch that nobody has played yet can be taken back.")
    agenda = table.agenda
    return shelving.without(table, agenda.current).with_agenda(
        started=agenda.started - 1,
        taken_back=agenda.taken_back + 1,
        current=agenda.previous,
        previous=NO_MATCH,
    )


def require_hosts_seat(table: Table, game: AnyGame) -> None:
    """On the screens, a host who said that they play would otherwise be left without a role."""
    is_dealt_to = secrecy.has_secrets(game) and game.host_plays(table.house_rules(game))
    if is_dealt_to and table.host_seat not in table.here:
        raise Illegal("Take your own seat first, or you would get no role.")


def starter(table: Table, game: AnyGame) -> int | str:
    """The lobby's choice, unless that player now sits out."""
    chosen = table.lobby.starter
    return chosen if isinstance(chosen, str) or chosen in next_players(table, game) else ""


def _picking(table: Table, game: AnyGame, title: object) -> Table:
    """Open a game's lobby. A title brings its settings back, and without one a sheet is blank."""
    table = table.but(lobby=Lobby(game.about.slug))
    if not kind_of(game, game.rules()).folded_title:
        return table
    wanted = Kind(game.about.slug, fold(str(title)))
    earlier = (rules for each, rules in table.own_games() if kind_of(each, rules) == wanted)
    return _with_rules(table, game, next(earlier, game.rules()))


def _choosing(table: Table, game: AnyGame, players: Seats) -> Table:
    """Keep the host's choice. The offer, sent back as it was, goes on following who is here."""
    return table if players == next_players(table, game) else table.with_lobby(players=players)


def _with_own_game(table: Table, match: Match) -> Table:
    kind = kind_of(match.game, match.options)
    if kind == kind_of(match.game, match.game.rules()):
        return table
    own = [each for each in table.own_games() if kind_of(*each) != kind]
    own = [*own, (match.game, match.options)][-MOST_OWN_GAMES:]
    return table.remembering(
        own_games=tuple((game.about.slug, msgspec.to_builtins(rules)) for game, rules in own)
    )


def _begin(
    table: Table, host: Viewer, game: AnyGame, chosen: Seats, first: object, outside: Outside
) -> Table:
    seats = who_plays(table, game, chosen)
    options = game.settle(table.house_rules(game), len(seats))
    first = _first_player(table, seats, _read_starter(first), outside)
    match = Match(
        number=table.agenda.started + 1,
        retake=table.agenda.taken_back,
        options=options,
        seats=seats,
        first=first,
        started_at=outside.now,
        timeline=Timeline.begin(game, options, seats, first),
    )
    facilitator = None if game.host_plays(options) else table.host_seat
    sitting_out = tuple(p for p in table.here if p not in chosen and p != facilitator)
    have_played = table.current.state.seats if table.current else ()
    table = _with_own_game(table, match).remembering(
        last_played=table.memory.last_played | dict.fromkeys(seats, match.number),
        walk_ins=tuple(player for player in table.memory.walk_ins if player not in have_played),
    )
    table = table.with_match(match).with_agenda(
        started=match.number, current=match.number, previous=table.agenda.current
    )
    table = table.but(lobby=Lobby(sitting_out=sitting_out)).revoking(*table.granted("welcome"))
    table = secrecy.guard_new_match(table)
    opening = game.opening(match.state, log.circumstances(table, match, host, outside))
    return log.append(table, match.number, host, opening, outside) if opening else table


def _staying(table: Table, last: Match) -> Seats:
    """Who is in a rematch. A lobby that was set up since has the last word on who sits out."""
    brought_in = () if table.lobby.game else last.state.playing
    wanted = {*expected_players(table), *brought_in} - last.state.left
    return tuple(player for player in table.here if player in wanted)


def _require_between_matches(table: Table, sender: Viewer) -> None:
    require_host(sender)
    if table.in_play:
        raise UnderWay(table.in_play)


def _with_rules(table: Table, game: AnyGame, rules: HouseRules) -> Table:
    latest = {game.about.slug: msgspec.to_builtins(rules)}
    table = table.remembering(house_rules=table.memory.house_rules | latest)
    return homemade.keeping(table, game, rules)


def _read_players(table: Table, raw: object) -> Seats:
    if not isinstance(raw, list):
        raise Malformed("The players must be a list of ids.")
    players = tuple(table.person(read_player(each)).id for each in raw)
    for player in players:
        if players.count(player) > 1:
            raise Illegal("{name} is listed twice.", name=table.name_of(player))
    return players


def _read_starter(raw: object) -> int | str:
    return "" if raw in (None, "") else "draw" if raw == "draw" else read_player(raw)


def _first_player(table: Table, seats: Seats, chosen: int | str, outside: Outside) -> int:
    if isinstance(chosen, int):
        if chosen not in seats:
            raise Illegal(
                "{name} cannot start without being in the match.", name=table.name_of(chosen)
            )
        return chosen
    order = list(seats)
    if chosen == "draw":
        outside.shuffle(order)
    return order[0] if order else 0  # Mafia can start empty, and be scanned full
