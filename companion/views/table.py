"""What one phone is shown of a table. Screens and the API are both made from this."""

from typing import Any

import msgspec

from companion.engine.game import NOTHING_TYPED, Query
from companion.engine.options import HouseRules
from companion.engine.refusals import Illegal
from companion.engine.state import Seats
from companion.engine.words import Spell
from companion.games import find_game
from companion.table import homemade, joining, lobby, preferences, rotation, secrecy
from companion.table.model import SetAside, Table
from companion.views.match import MatchView, match_view
from companion.views.you import You


class PlayerView(msgspec.Struct, frozen=True):
    id: int
    name: str
    phone: bool
    host: bool
    away: bool
    has_played: bool


class AskView(msgspec.Struct, frozen=True):
    key: str
    player: int
    needs_vouching: bool
    may_vouch: bool


class LobbyView(msgspec.Struct, frozen=True, kw_only=True):
    game: str
    options: HouseRules
    rule_changes: list[str]
    homemade: dict[str, tuple[Any, ...]]
    players: Seats
    headcount: int
    title: str
    is_crowded: bool
    starter: int | str
    is_new_game: bool
    host_plays: bool
    deals_roles: bool
    problem: str
    notes: list[str]
    hint: str


class TableView(msgspec.Struct, frozen=True, kw_only=True):
    code: str
    name: str
    step: str
    you: You
    players: list[PlayerView]
    may_claim: list[PlayerView]  # for a phone that has no seat
    asks: list[AskView]
    set_aside: tuple[SetAside, ...]
    seats_need_passes: bool
    is_dealing: bool
    host_is_away: bool  # told only to the host's phone
    closed: bool
    hints: bool
    scorekeeper: int | str
    sitting_out: Seats
    notice: str
    lobby: LobbyView | None
    match: MatchView | None


def table_view(
    table: Table, you: You, spell: Spell, lines: int, draft: Query = NOTHING_TYPED
) -> TableView:
    setup, with_phones, host = table.setup, table.with_phones, table.host_seat
    players = [
        PlayerView(
            p.id, p.name, p.id in with_phones, p.id == host, p.away, p.id in setup.last_played
        )
        for p in table.people
    ]
    return TableView(
        code=table.code,
        name=setup.name,
        step=table.step,
        you=you,
        players=players,
        may_claim=[p for p in players if not p.phone and joining.may_claim(table, p.id)],
        asks=[_ask(table, you, key, ask.player) for key, ask in table.asks.items()],
        set_aside=setup.set_aside,
        seats_need_passes=bool(table.in_play and secrecy.has_secrets(table.in_play.game)),
        is_dealing=secrecy.is_dealing(table),
        host_is_away=you.host and secrecy.host_is_away(table),
        closed=setup.closed,
        hints=setup.hints,
        scorekeeper=preferences.scorekeeper(table),
        sitting_out=setup.sitting_out,
        notice=spell(setup.notice) if setup.notice_step == table.step else "",
        lobby=_lobby(table) if setup.next_game and not table.in_play else None,
        match=match_view(table, table.match, you, spell, lines, draft) if table.match else None,
    )


def _ask(table: Table, you: You, key: str, player: int) -> AskView:
    is_guarded = secrecy.needs_vouching(table, player)
    return AskView(
        key, player, is_guarded, is_guarded and secrecy.may_vouch(table, you.viewer, player)
    )


def _lobby(table: Table) -> LobbyView:
    game = find_game(table.setup.next_game)
    rules = table.house_rules(game)
    seats = rotation.next_players(table, game)
    try:
        lobby.require_hosts_seat(table, game)
        game.settle(rules, len(seats))
    except Illegal as refusal:
        problem, notes = refusal.message, []
    else:
        problem, notes = "", game.notes(rules, len(seats))
    return LobbyView(
        game=game.about.slug,
        options=rules,
        rule_changes=rules.changes(),
        homemade=homemade.kept(table, game),
        players=seats,
        headcount=game.headcount(rules, len(seats)),
        title=game.title(rules),
        is_crowded=rotation.is_crowded(table, game),
        starter=lobby.starter(table, game),
        is_new_game=not table.knows(game),
        host_plays=game.host_plays(rules),
        deals_roles=secrecy.has_secrets(game),
        problem=problem,
        notes=notes,
        hint=game.setup_hint(rules, len(seats)) if table.setup.hints and not problem else "",
    )
