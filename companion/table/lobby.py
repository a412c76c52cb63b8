"""Setting up a match on a screen. The host has a lobby, and so has each player who opens one."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from companion.engine.fields import Number, Switch, declared
from companion.engine.game import AnyGame, Viewer
from companion.engine.name_lists import read_names
from companion.engine.options import HouseRules
from companion.engine.refusals import Conflict, Illegal
from companion.engine.text import fold
from companion.engine.words import say
from companion.games import find_game
from companion.table import homemade, log, people, preferences, rotation, secrecy, starting
from companion.table.limits import MOST_PEOPLE, MOST_TEAMS
from companion.table.model import Outside, Table, owner_of, require_host
from companion.table.parts import THE_HOST

_EXPECTED = Number(say("Players"), 0, MOST_PEOPLE)
_TEAMS = Number(say("Teams"), 0, MOST_TEAMS)


class Plan(NamedTuple):
    """The lobby's form, as it was typed. What is None stays as it is."""

    game: object
    preset: Mapping[str, object] | None = None  # in place of the rules that are under house rules
    changes: Mapping[str, object] = {}  # to any of the rules
    forget: str = ""  # the name of something that the table made up
    away: object = None
    players: object = None  # those picked
    is_for_all: bool = False  # so that picking stops
    newcomers: object = ""
    teams: object = None  # how many to draw
    starter: object = None
    coaching: object = None
    begin: bool = False


def open_lobby(
    table: Table, sender: Viewer, slug: object, title: object = None, expected: object = ""
) -> Table:
    """A title brings its settings back, or is asked for them. Without one, a sheet is blank."""
    game, owner = find_game(slug), owner_of(sender)
    starting.require_may_start(table, sender, game)
    if not sender.host:
        log.require_seats(table, (owner,))
        table = people.with_here(table, [owner])
    if table.lobby_of(owner).game != game.about.slug or title or table.lobby_of(owner).drive:
        table = table.looking_at(None, owner).with_lobby(owner, game=game.about.slug)
        table = _titled(table, game, owner, title) if "title" in declared(game.rules) else table
    return table.with_lobby(owner, expected=_EXPECTED.read(expected or 0))


def plan(table: Table, sender: Viewer, wanted: Plan, outside: Outside) -> Table:
    starting.require_may_start(table, sender, game := find_game(wanted.game))
    owner, newcomers = owner_of(sender), read_names(wanted.newcomers)
    if owner not in table.screens.lobbies and table.in_play:  # as after a second tap on Start
        raise Conflict("{title} is under way.", title=table.in_play[-1].title)
    if table.lobby_of(owner).game != game.about.slug:
        table = open_lobby(table, sender, wanted.game)
    if newcomers or wanted.away or wanted.forget:
        require_host(sender)
    if wanted.players is not None:
        table = table.with_lobby(owner, players=starting.read_players(table, wanted.players))
    if wanted.is_for_all:
        table = table.with_lobby(owner, players=None)
    was_crowded = rotation.is_crowded(table, game, owner)
    table = _with_newcomers(table, owner, newcomers)
    if wanted.away is not None and sender.host:
        table = people.with_away(table, starting.read_players(table, wanted.away))
    table = _with_new_rules(table, game, owner, wanted, outside)
    if wanted.starter is not None:
        table = table.with_lobby(owner, starter=starting.read_starter(wanted.starter))
    if wanted.coaching is not None:
        table = preferences.coach(table, game, Switch(say("Coaching")).read(wanted.coaching))
    has_grown = not was_crowded and rotation.is_crowded(table, game, owner)
    if not wanted.begin or (has_grown and not rotation.picked(table, owner)):
        return table  # in which case the host has yet to see who would wait
    require_ready(table, game, owner)
    first = starter(table, game, owner) if wanted.starter is None else wanted.starter
    players, rules = rotation.next_players(table, game, owner), rules_of(table, game, owner)
    table = starting.begin(table, sender, game, rules, players, first, outside)
    return secrecy.cover_if_passed_round(table, sender, outside)


def require_ready(table: Table, game: AnyGame, owner: int) -> None:
    """Refuse what a script may start, and a screen would start only by mistake."""
    for name in table.lobby_of(owner).unanswered:
        raise Illegal("First answer “{label}”.", label=declared(game.rules)[name].field.label)
    is_dealt_to = secrecy.has_secrets(game) and game.host_plays(table.house_rules(game))
    if is_dealt_to and table.host_seat not in table.here:
        raise Illegal("Take your own seat first, or you would get no role.")


def rules_of(table: Table, game: AnyGame, owner: int) -> HouseRules:
    """A lobby's rules, with only those who are to play in its teams."""
    players = rotation.next_players(table, game, owner)
    return table.house_rules(game, owner).with_ids(lambda each: each if each in players else None)


def starter(table: Table, game: AnyGame, owner: int) -> int | str:
    """The lobby's choice, unless that player now sits out."""
    chosen = table.lobby_of(owner).starter
    is_possible = isinstance(chosen, str) or chosen in rotation.next_players(table, game, owner)
    return chosen if is_possible else ""


def _titled(table: Table, game: AnyGame, owner: int, title: object) -> Table:
    known = {homemade.key_of(each, rules): rules for each, rules in table.own_games()}
    if not title or fold(str(title)) in known:
        return _with_rules(table, game, owner, known[fold(str(title))] if title else game.rules())
    table = _with_rules(table, game, owner, game.rules.read({"title": title}))
    return table.with_lobby(owner, unanswered=("wins",))


def _with_newcomers(table: Table, owner: int, names: list[str]) -> Table:
    """Whoever is added to a lobby in which people have been picked is picked too."""
    before, table = table.here, people.with_names(table, names)
    if not (picks := table.lobby_of(owner).players):
        return table
    return table.with_lobby(owner, players=(*picks, *(p for p in table.here if p not in before)))


def _with_new_rules(
    table: Table, game: AnyGame, owner: int, wanted: Plan, outside: Outside
) -> Table:
    rules, changes = table.house_rules(game, owner), dict(wanted.changes)
    if wanted.preset is not None:
        asked_elsewhere = {name: msgspec.to_builtins(rules)[name] for name in game.asked_in_lobby}
        rules = game.rules.read({**asked_elsewhere, **wanted.preset})
    if wanted.teams is not None:
        outside.shuffle(drawn := list(rotation.next_players(table, game, owner)))
        count = _TEAMS.read(wanted.teams)
        changes["teams"] = [sorted(drawn[team::count]) for team in range(count)]
    if changes or wanted.preset is not None:
        table = _with_rules(table, game, owner, rules.changed(changes))
    if wanted.forget:
        table = homemade.forgetting(table, game, wanted.forget)
    unanswered = tuple(name for name in table.lobby_of(owner).unanswered if name not in changes)
    return table.with_lobby(owner, unanswered=unanswered)


def _with_rules(table: Table, game: AnyGame, owner: int, rules: HouseRules) -> Table:
    if owner == THE_HOST:
        return homemade.as_house_rules(table, game, rules)
    return table.with_lobby(owner, rules=msgspec.to_builtins(rules))
