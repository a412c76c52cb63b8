"""Starting a match, playing one again, and taking a start back."""

from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from companion.engine.fields import read_player
from companion.engine.game import AnyGame, Viewer
from companion.engine.options import HouseRules
from companion.engine.refusals import Conflict, Forbidden, Illegal, Malformed
from companion.engine.state import Seats
from companion.games import find_game
from companion.match.model import Match
from companion.match.timeline import Timeline
from companion.table import homemade, log, rotation, secrecy
from companion.table.limits import MOST_PLAYERS
from companion.table.model import Outside, Table, owner_of, require_runs
from companion.table.parts import THE_HOST, Showing, Watch
from companion.table.standings import is_same_evening


class Start(NamedTuple):
    """A whole match, asked for at once. What is None takes its default."""

    game: object
    options: object = None
    players: object = None
    first: object = None


def start(table: Table, sender: Viewer, wanted: Start, outside: Outside) -> Table:
    require_may_start(table, sender)
    game = read_game(wanted.game)
    require_may_start(table, sender, game)
    seats = table.here if wanted.players is None else read_players(table, wanted.players)
    rules = game.rules.read({} if wanted.options is None else wanted.options)
    table = homemade.as_house_rules(table, game, rules) if sender.host else table
    return begin(table, sender, game, rules, seats, wanted.first, outside)


def rematch(
    table: Table, sender: Viewer, number: int, outside: Outside, *, on_the_phone: bool
) -> Table:
    """The same game and rules, with those who stayed and any who came. The next seat starts."""
    require_runs(table, sender, number)
    if not number:
        raise Illegal("There is no match to play again.")
    if number not in table.showing:
        raise Conflict("Another match has taken that one’s place.")
    last = table.matches[number]
    if not last.result or last.part_of:
        raise Conflict("{title} is under way. Finish or end it first.", title=last.title)
    game, seats = last.game, _staying(table, last)
    rules = game.for_a_rematch(last.options, table.house_rules(game))
    rules = rules.with_ids(lambda player: player if player in seats else None)
    table = homemade.as_house_rules(table, game, rules) if sender.host else table
    order = rotation.who_plays(table, game, rules, seats)
    first = order[(order.index(last.first) + 1) % len(order)] if last.first in order else None
    table = begin(table, sender, game, rules, seats, first, outside)
    return secrecy.cover_if_passed_round(table, sender, outside) if on_the_phone else table


def may_take_back(table: Table, match: Match) -> bool:
    is_on = match.number in table.showing and not match.result and not match.part_of
    return is_on and match.number > 1 and match.game.is_unplayed(match.timeline.now)


def take_back(table: Table, sender: Viewer, number: int) -> Table:
    """Drop a match that nobody has played, and put those that it replaced back on the screens."""
    require_runs(table, sender, number)
    if not (match := table.matches.get(number)) or not may_take_back(table, match):
        raise Conflict("Only a rematch that nobody has played yet can be taken back.")
    agenda, replaced = table.agenda, table.showing[number].replaced
    others = {each: other for each, other in table.matches.items() if each != number}
    table = table.taking_off(number).but(matches=others, taken_back=(match.id,))
    if replaced:
        table = table.looking_at(Watch(replaced[-1].number), owner_of(sender))
    return table.with_agenda(
        on=(*table.agenda.on, *replaced),
        started=agenda.started - (number == agenda.started),
        taken_back=agenda.taken_back + 1,
    )


def require_may_start(table: Table, sender: Viewer, game: AnyGame | None = None) -> None:
    if not table.may_start(sender):
        raise Forbidden("At this table, only the host starts matches.")
    if game and secrecy.has_secrets(game) and not sender.host:
        raise Forbidden("Only the host starts {game}.", game=game.about.name)


def begin(
    table: Table,
    sender: Viewer,
    game: AnyGame,
    rules: HouseRules,
    chosen: Seats,
    first: object,
    outside: Outside,
) -> Table:
    """Start a match for those chosen, and put it on their screens and the sender's."""
    if not sender.host and sender.player not in chosen:
        raise Forbidden("You can start only a match that you are in.")
    seats = rotation.who_plays(table, game, rules, chosen)
    log.require_seats(table, seats)
    if not seats and secrecy.has_a_deal(table):
        raise Conflict("A deal is under way. Finish it before you start one with no players.")
    match = new_match(table, game, rules, seats, _first(table, seats, first, outside), outside)
    facilitator = None if game.host_plays(rules) else table.host_seat
    showing = Showing(
        match.number,
        runner=owner_of(sender),
        sitting_out=tuple(p for p in table.here if p not in chosen and p != facilitator),
        asked=msgspec.to_builtins(rules) if secrecy.has_secrets(game) else None,
    )
    table = show(homemade.as_own_game(table, match), sender, match, showing, outside)
    table = secrecy.guard_new_match(table, match)
    opening = game.opening(match.state, log.circumstances(table, match, sender, outside))
    return log.append(table, match.number, sender, opening, outside) if opening else table


def new_match(
    table: Table, game: AnyGame, rules: HouseRules, seats: Seats, first: int, outside: Outside
) -> Match:
    options = game.settle(rules, len(seats))
    with log.naming_players(table):
        timeline = Timeline.begin(game, options, seats, first)
    return Match(
        number=table.agenda.started + 1,
        retake=table.agenda.taken_back,
        began_with=options,
        seats=seats,
        first=first,
        started_at=outside.now,
        timeline=timeline,
    )


def with_new_match(table: Table, match: Match) -> Table:
    have_played = {player for each in table.on for player in each.state.seats}
    table = table.remembering(
        last_played=table.memory.last_played | dict.fromkeys(match.seats, match.number),
        walk_ins=tuple(player for player in table.memory.walk_ins if player not in have_played),
    )
    return table.with_match(match).with_agenda(started=match.number)


def show(table: Table, sender: Viewer, match: Match, showing: Showing, outside: Outside) -> Table:
    """Put a match on, in place of finished ones that nobody is likely to be looking at."""
    if match.number > table.agenda.started:
        table = with_new_match(table, match)
    is_next = sender.host and len(table.on) == 1  # as at a table that plays one at a time

    def makes_way(other: Match) -> bool:
        is_old = not is_same_evening(other.finished_at or outside.now, outside.now, outside.zone)
        return is_next or is_old or not set(other.state.seats).isdisjoint(match.state.playing)

    over = (each for each in table.on if each.result and not each.part_of)
    going = [each.number for each in over if each.number != match.number and makes_way(each)]
    replaced = tuple(replace(table.showing[number], replaced=()) for number in going)
    table = table.taking_off(match.number, *going).revoking(*table.granted("welcome"))
    table = table.looking_at(None, *match.state.playing)
    if table.host_seat in match.state.playing and not secrecy.passed_round(table):
        table = table.looking_at(None, THE_HOST)
    table = table.looking_at(Watch(match.number), owner_of(sender))
    on = (*table.agenda.on, replace(showing, replaced=replaced))
    return table.with_agenda(on=on, shows_drive=bool(table.drive))


def read_game(raw: object) -> AnyGame:
    if raw is None:
        raise Malformed("Say which game to start.")
    return find_game(raw)


def read_players(table: Table, raw: object) -> Seats:
    if not isinstance(raw, list):
        raise Malformed("The players must be a list of ids.")
    players = tuple(table.person(read_player(each)).id for each in raw)
    for player in players:
        if players.count(player) > 1:
            raise Illegal("{name} is listed twice.", name=table.name_of(player))
    return players


def read_starter(raw: object) -> int | str:
    return "" if raw in (None, "") else "draw" if raw == "draw" else read_player(raw)


def _first(table: Table, seats: Seats, raw: object, outside: Outside) -> int:
    if isinstance(chosen := read_starter(raw), int):
        if chosen not in seats:
            raise Illegal(
                "{name} cannot start without being in the match.", name=table.name_of(chosen)
            )
        return chosen
    order = list(seats)
    if chosen == "draw":
        outside.shuffle(order)
    return order[0] if order else 0  # Mafia can start empty, and be scanned full


def _staying(table: Table, last: Match) -> Seats:
    """Who is in a rematch. Newcomers join a table's only match, if it has room and no teams."""
    game, state = last.game, last.state
    newcomers = rotation.newcomers(table, last) if len(table.on) == 1 and not state.teams else ()
    if len(state.playing) + len(newcomers) > (game.about.most or MOST_PLAYERS):
        newcomers = ()
    staying = {*state.playing, *newcomers} - state.left
    return tuple(player for player in table.here if player in staying)
