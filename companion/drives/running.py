"""What the host does with a drive: starting it, seating each round, changing it and ending it."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from companion.drives import leaders, seating
from companion.engine.actions import Discard
from companion.engine.fields import Choice, Number
from companion.engine.game import AnyGame, Viewer
from companion.engine.options import HouseRules
from companion.engine.refusals import Conflict, Illegal, Malformed, Stale
from companion.engine.state import Seats
from companion.engine.words import listed, say
from companion.match.model import Match
from companion.match.timeline import Timeline
from companion.table import homemade, log, people, starting
from companion.table.limits import MOST_PLAYERS, MOST_ROUNDS
from companion.table.model import Outside, Table, require_host
from companion.table.parts import THE_HOST, Drive, DrivePlan, Round, Seating, Showing

ROUNDS = Number(say("Rounds"), 1, MOST_ROUNDS)
SIZE = Number(say("At a table"), 1, MOST_PLAYERS)
MOVEMENT = Choice(
    say("How people move"), {"mix": say("Everyone meets"), "ladder": say("Winners move up")}
)
_USUAL_SIZE = 4


class Wanted(NamedTuple):
    """A drive, as it was typed. What is None takes its default."""

    game: object
    rounds: object
    options: object = None
    players: object = None
    size: object = None
    movement: object = None


def start(table: Table, sender: Viewer, wanted: Wanted, outside: Outside) -> Table:
    require_host(sender)
    require_possible(table, game := starting.read_game(wanted.game))
    rules = game.rules.read({} if wanted.options is None else wanted.options)
    plan = DrivePlan(
        size=usual_size(game) if wanted.size is None else SIZE.read(wanted.size),
        rounds=ROUNDS.read(wanted.rounds),
        movement=MOVEMENT.read(wanted.movement or "mix"),
    )
    chosen = table.here if wanted.players is None else starting.read_players(table, wanted.players)
    options, number = game.for_a_drive(rules), table.agenda.started + 1
    whole = Match(
        number=number,
        part_of=number,
        began_with=options,
        seats=(),
        first=0,
        started_at=outside.now,
        timeline=Timeline.blank(game, options),
    )
    table = people.with_here(homemade.as_house_rules(table, game, rules), chosen).with_match(whole)
    passed_over = tuple(player for player in table.here if player not in chosen)
    table = table.with_drive(drive := Drive(number, plan, chosen, passed_over))
    table = table.with_agenda(started=number, drive=number, shows_drive=True)
    return _with_next_round(table, drive, outside)


def next_round(table: Table, sender: Viewer, outside: Outside, after: int | None = None) -> Table:
    """Seat the next round, or end the drive. `after` is the round that the host was shown."""
    drive = _under_way(table, sender)
    if after not in (None, len(drive.seated)):
        raise Stale("Round {round} has been seated already.", round=len(drive.seated))
    if out := drive.seated[-1].waiting_for:
        told = (
            say("Tables {tables} have yet to report.")
            if out[1:]
            else say("Table {tables} has yet to report.")
        )
        raise Conflict(told, tables=listed(out))
    if len(drive.seated) >= drive.plan.rounds:
        return end(table, sender, outside)
    return _with_next_round(table, drive, outside)


def change(table: Table, sender: Viewer, given: Mapping[str, object]) -> Table:
    """Take new `players` or `rounds`, from the next round on."""
    drive = _under_way(table, sender)
    if not given.keys() <= {"players", "rounds"}:
        raise Malformed("Only a drive’s players and rounds can change.")
    if given.get("players") is not None:
        drive = replace(drive, players=starting.read_players(table, given["players"]))
        table, whole = people.with_here(table, drive.players), table.matches[drive.number]
        sizes_for(whole.game, whole.options, len(drive.players), drive.plan.size)
    if given.get("rounds") is not None:
        if (rounds := ROUNDS.read(given["rounds"])) < len(drive.seated):
            raise Illegal("Round {round} has been seated already.", round=len(drive.seated))
        drive = replace(drive, plan=replace(drive.plan, rounds=rounds))
    return table.with_drive(drive)


def set_playing(table: Table, sender: Viewer, player: int, *, plays: bool) -> Table:
    """Bring one person in from the next round, or let them go."""
    others = [each for each in taking_part(table, _under_way(table, sender)) if each != player]
    return change(table, sender, {"players": others + [player] * plays})


def end(table: Table, sender: Viewer, outside: Outside) -> Table:
    """End it on the rounds that every table has reported."""
    drive = _under_way(table, sender)
    numbers = [each.match for each in drive.seated[-1].tables]
    for number in (number for number in numbers if not table.matches[number].result):
        table = log.append(table, number, sender, Discard(), outside)
    drive = replace(drive, seated=tuple(each for each in drive.seated if not each.waiting_for))
    whole = table.matches[drive.number].but(
        result=leaders.result_of(table, drive), dated=outside.now
    )
    table = table.with_drive(drive).with_match(whole).taking_off(*numbers)
    return table.looking_at(None, THE_HOST)


def taking_part(table: Table, drive: Drive) -> Seats:
    """Who will be seated next: those in the drive who have not gone or been marked away."""
    in_it = set(map(table.stands_for, drive.players))
    return tuple(player for player in table.here if player in in_it)


def usual_size(game: AnyGame) -> int:
    return min(_USUAL_SIZE, game.about.most or _USUAL_SIZE)


def require_possible(table: Table, game: AnyGame) -> None:
    if table.drive:
        raise Conflict("A drive is under way. Finish or end it first.")
    if not game.has_sheet:
        raise Illegal("{game} cannot be played as a drive.", game=game.about.name)


def sizes_for(game: AnyGame, options: HouseRules, count: int, size: int) -> list[int]:
    """The tables that so many come to, or a refusal if the game cannot be played at them."""
    fewest = next(each for each in range(1, MOST_PLAYERS) if _seats(game, options, each))
    if size < fewest:
        told = say("A table of {size} is too small: {game} needs {fewest} players.")
        raise Illegal(told, size=size, game=game.title(options), fewest=fewest)
    game.settle(options, size)
    game.settle(options, min(count, size))
    return seating.table_sizes(count, size, fewest)


def _seats(game: AnyGame, options: HouseRules, players: int) -> bool:
    try:
        game.settle(options, players)
    except Illegal:
        return False
    return True


def _under_way(table: Table, sender: Viewer) -> Drive:
    require_host(sender)
    if not table.drive:
        raise Conflict("No drive is under way.")
    return table.drive


def _with_next_round(table: Table, drive: Drive, outside: Outside) -> Table:
    whole, players = table.matches[drive.number], taking_part(table, drive)
    for player in players:
        log.require_seats(table, (player,))
    tables, resting = _seating(table, drive, players, outside)
    finished = (match for match in table.on if match.result)
    going = [m.number for m in finished if m.part_of or not set(m.seats).isdisjoint(players)]
    table = table.taking_off(*going).looking_at(None, THE_HOST, *players)
    seatings = []
    for seats in tables:
        match = starting.new_match(table, whole.game, whole.options, seats, seats[0], outside)
        table = starting.with_new_match(table, match.but(part_of=drive.number))
        table = table.with_agenda(on=(*table.agenda.on, Showing(match.number)))
        seatings.append(Seating(match.number, seats))
    return table.with_drive(replace(drive, seated=(*drive.seated, Round(tuple(seatings), resting))))


def _seating(
    table: Table, drive: Drive, players: Seats, outside: Outside
) -> tuple[list[Seats], Seats]:
    """Who sits at each table, and who sits out."""
    whole, person, shuffle = table.matches[drive.number], table.stands_for, outside.shuffle
    sizes = sizes_for(whole.game, whole.options, len(players), drive.plan.size)
    times_out = Counter(person(player) for each in drive.seated for player in each.sitting_out)
    resting = seating.sitting_out(players, len(players) - sum(sizes), times_out, shuffle)
    seated = tuple(player for player in players if player not in resting)
    if drive.plan.movement == "ladder" and drive.seated:
        places = (each.places or {} for each in drive.seated[-1].tables)
        last = [{person(player): place for player, place in each.items()} for each in places]
        return seating.ladder(seated, sizes, last, shuffle), resting
    earlier = [table.standing_for(each.players) for r in drive.seated for each in r.tables]
    is_last = len(drive.seated) + 1 >= drive.plan.rounds or drive.plan.movement == "ladder"
    return seating.mixed(seated, sizes, earlier, shuffle, is_last=is_last), resting
