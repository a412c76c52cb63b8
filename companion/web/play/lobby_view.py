"""What one phone is shown of a match or a drive that is being set up."""

from collections import Counter
from typing import Any

import msgspec

from companion.drives import planning, running
from companion.engine.game import AnyGame, Viewer
from companion.engine.options import HouseRules
from companion.engine.refusals import Illegal
from companion.engine.state import Seats
from companion.engine.words import Words, listed, say
from companion.games import find_game
from companion.table import homemade, lobby, log, rotation, secrecy
from companion.table.model import Table, owner_of
from companion.table.parts import DrivePlan

_FEWEST_FOR_A_DRIVE = 6


class DriveOffer(msgspec.Struct, frozen=True):
    plan: DrivePlan
    sizes: tuple[int | None, int | None]  # where its stepper goes, down and up
    rounds: tuple[int | None, int | None]
    tables: Words  # what that comes to
    minutes: int


class LobbyView(msgspec.Struct, frozen=True, kw_only=True):
    game: str
    is_own: bool
    options: HouseRules
    rule_changes: list[Words]
    unanswered: tuple[str, ...]
    homemade: dict[str, tuple[Any, ...]]
    players: Seats
    free: Seats
    picked: Seats
    headcount: int
    title: Words
    is_crowded: bool
    is_picking: bool
    could_drive: bool
    drive: DriveOffer | None
    starter: int | str
    is_new_game: bool
    host_plays: bool
    deals_roles: bool
    problem: Words
    notes: list[Words]
    hint: Words


def lobby_view(table: Table, viewer: Viewer, owner: int) -> LobbyView:
    planned = table.lobby_of(owner)
    game = find_game(planned.game)
    rules, players = lobby.rules_of(table, game, owner), rotation.next_players(table, game, owner)
    plan = planned.drive and msgspec.structs.replace(
        planned.drive, size=planning.size_of(planned.drive, game)
    )
    problem: Words = ""
    notes, sizes = [], []
    try:
        lobby.require_ready(table, game, owner)
        if plan:
            sizes = running.sizes_for(game, game.for_a_drive(rules), len(players), plan.size)
        else:
            log.require_room(players)
            game.settle(rules, len(players))
            notes = game.notes(rules, len(players))
    except Illegal as refusal:
        problem = refusal.words
    has_hint = table.preferences.hints and not problem and not plan
    is_many = len(table.free) >= _FEWEST_FOR_A_DRIVE
    return LobbyView(
        game=game.about.slug,
        is_own=owner == owner_of(viewer),
        options=table.house_rules(game, owner),
        rule_changes=rules.changes(),
        unanswered=planned.unanswered,
        homemade=homemade.kept(table, game),
        players=players,
        free=table.free,
        picked=rotation.picked(table, owner),
        headcount=game.headcount(rules, len(players)),
        title=game.title(rules),
        is_crowded=rotation.is_crowded(table, game, owner),
        is_picking=rotation.is_picking(table, game, owner),
        could_drive=viewer.host and is_many and game.has_sheet and not table.drive and not plan,
        drive=_drive_offer(game, plan, sizes, len(players)) if plan else None,
        starter=lobby.starter(table, game, owner),
        is_new_game=not table.knows(game),
        host_plays=game.host_plays(rules),
        deals_roles=secrecy.has_secrets(game),
        problem=problem,
        notes=notes,
        hint=game.setup_hint(rules, len(players)) if has_hint else "",
    )


def _drive_offer(game: AnyGame, plan: DrivePlan, sizes: list[int], people: int) -> DriveOffer:
    lower, higher = running.SIZE.neighbours(plan.size)
    return DriveOffer(
        plan,
        sizes=(
            lower if plan.size > game.about.fewest else None,
            higher if plan.size != game.about.most else None,
        ),
        rounds=running.ROUNDS.neighbours(plan.rounds),
        tables=_tables_told(sizes, people - sum(sizes)) if sizes else "",
        minutes=game.about.minutes * plan.rounds,
    )


def _tables_told(sizes: list[int], sitting_out: int) -> Words:
    """
    >>> _tables_told([4, 4, 4, 4, 4, 3], 0), _tables_told([2], 1)
    ('five tables of 4 and one of 3', 'one table of 2 and one sitting out')
    """
    (size, tables), *smaller = Counter(sizes).items()
    first = say("{count} tables of {size}") if tables > 1 else say("{count} table of {size}")
    parts = [say(first, count=_in_words(tables), size=size)]
    parts += [
        say("{count} of {size}", count=_in_words(count), size=size) for size, count in smaller
    ]
    parts += [say("{count} sitting out", count=_in_words(sitting_out))] * bool(sitting_out)
    return listed(parts)


def _in_words(count: int) -> str:
    # Translators: counts of tables and of people, with commas between. Digits will do.
    words = str(say("one,two,three,four,five,six,seven,eight,nine,ten")).split(",")
    return words[count - 1] if 0 < count <= len(words) else str(count)
