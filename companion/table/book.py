"""The group's book: results from elsewhere, a match's date and rules put right, and seasons."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime, time
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from companion.engine.actions import SetRules
from companion.engine.fields import Text, is_blank
from companion.engine.game import Viewer
from companion.engine.refusals import Conflict, Illegal, Malformed
from companion.engine.text import fold, quoted
from companion.engine.words import say
from companion.games import ANY_OTHER
from companion.match.results import Finished
from companion.table import entering, homemade, log, starting
from companion.table.limits import LONGEST_TABLE_NAME, MOST_SEASONS
from companion.table.model import Outside, Table, require_host, require_runs
from companion.table.parts import Season

_FIRST_YEAR = 1971
_SEASON_NAME = Text(say("The season’s name"), LONGEST_TABLE_NAME)


class Played(NamedTuple):
    """A match that was played without the app, as it was typed."""

    title: object
    finished_at: object
    players: object
    scores: object = None
    winners: object = None
    wins: object = None
    teams: object = None


def add_result(
    table: Table, sender: Viewer, given: Played, outside: Outside, tap: str | None = None
) -> Table:
    """Write a result as a sheet of one round, which no screen shows."""
    require_host(sender)
    if is_blank(given.title):
        raise Malformed("Say which game it was.")
    if given.winners is None and not given.scores:
        raise Malformed("Give the scores, or say who won.")
    finished_at = read_date(given.finished_at, outside)
    seats = starting.read_players(table, given.players)
    log.require_room(seats)
    options = {"title": given.title, "wins": given.wins, "teams": given.teams, "rounds": 1}
    rules = ANY_OTHER.rules.read(options)
    match = starting.new_match(table, ANY_OTHER, rules, seats, next(iter(seats), 0), outside)
    entries: list[dict[str, object]] = [{"type": "round", "scores": given.scores}] * bool(
        given.scores
    )
    entries += [{"type": "win", "players": given.winners}] * (given.winners is not None)
    for entry in map(ANY_OTHER.read_action, entries):
        match = match.enter(entry, log.circumstances(table, match, sender, outside), tap)
        tap = None
    last_played = dict.fromkeys(seats, 0) | table.memory.last_played  # the queue is tonight's
    table = table.with_match(match.but(dated=finished_at)).remembering(last_played=last_played)
    return table.with_agenda(started=match.number)


def put_right(
    table: Table, sender: Viewer, number: int, changes: Mapping[str, Any], outside: Outside
) -> Table:
    """Change a sheet's `options`, or the date that a match `finished_at`."""
    require_runs(table, sender, number)
    if not changes.keys() <= {"options", "finished_at"}:
        raise Malformed("Only a match’s options and finished_at can change.")
    if "options" in changes:
        table = _with_rules(table, sender, number, changes["options"], outside)
    if "finished_at" in changes:
        require_host(sender)
        if not (match := table.matches[number]).result:
            raise Conflict("Only a finished match has a date.")
        table = table.with_match(match.but(dated=read_date(changes["finished_at"], outside)))
    return table


def end_season(
    table: Table, sender: Viewer, name: object, latest: Finished | None, outside: Outside
) -> Table:
    """End the season so far, whose `latest` match is given."""
    require_host(sender)
    if not (called := _SEASON_NAME.read(name or "")):
        raise Malformed("Give the season a name.")
    if not latest:
        raise Conflict("No match has been finished this season.")
    if any(fold(each.name) == fold(called) for each in table.book.seasons):
        raise Conflict("There has been a season called {name}.", name=quoted(called))
    if len(table.book.seasons) >= MOST_SEASONS:
        raise Illegal("A table keeps {most} seasons.", most=MOST_SEASONS)
    ended_at = max(outside.now, last := int(latest.finished_at.timestamp()))
    season = Season(called, ended_at, latest.number if last == ended_at else 0)
    return _with_seasons(table, (*table.book.seasons, season))


def reopen_season(table: Table, sender: Viewer, number: int) -> Table:
    """Undo the ending of the latest season."""
    require_host(sender)
    if not 0 < number == len(table.book.seasons):
        raise Conflict("Only the latest season can be reopened.")
    return _with_seasons(table, table.book.seasons[:-1])


def read_date(raw: object, outside: Outside) -> int:
    """An ISO date, or date and time, in the sender's zone. A past day stands for its noon."""
    text, now = fold(raw).upper() if isinstance(raw, str) else "", outside.now
    with suppress(ValueError):
        if (day := date.fromisoformat(text)) == datetime.fromtimestamp(now, outside.zone).date():
            return now
        text = datetime.combine(day, time(12)).isoformat()
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        told = say("{typed} is not a date. Write it like 2026-03-14.")
        raise Malformed(told, typed=quoted(raw or "")) from None
    if moment.year < _FIRST_YEAR:
        raise Illegal("{typed} is before {year}.", typed=quoted(raw), year=_FIRST_YEAR)
    if (seconds := int(moment.replace(tzinfo=moment.tzinfo or outside.zone).timestamp())) > now:
        raise Illegal("{typed} is in the future.", typed=quoted(raw))
    return seconds


def _with_rules(table: Table, sender: Viewer, number: int, raw: object, outside: Outside) -> Table:
    match = table.matches[number]
    if match.game is not ANY_OTHER or match.part_of:
        raise Illegal("Only a scoresheet’s rules can be changed, and not in a drive.")
    if not isinstance(raw, Mapping):
        raise Malformed("The options must be names with their values.")
    before, after = asdict(match.options), asdict(match.options.changed(raw))
    if not (changes := {name: value for name, value in after.items() if value != before[name]}):
        return table
    if "teams" in changes:
        raise Illegal("The teams cannot change once a match has started.")
    if not match.result and number not in table.showing:
        raise Conflict("That match is set aside. Resume it first.")
    table = entering.keeping_an_old_date(table, match, outside)
    table = log.append(table, number, sender, SetRules(changes), outside)
    return homemade.as_own_game(table, table.matches[number])


def _with_seasons(table: Table, seasons: tuple[Season, ...]) -> Table:
    return table.but(book=replace(table.book, seasons=seasons, edition=table.book.edition + 1))
