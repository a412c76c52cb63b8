"""What one phone is shown of a table."""

from typing import Any

import msgspec

from companion.engine.game import NOTHING_TYPED, Query, Viewer
from companion.engine.options import HouseRules
from companion.engine.refusals import Illegal
from companion.engine.state import Seats
from companion.engine.words import Words, say, who
from companion.games import find_game
from companion.table import homemade, lobby, preferences, rotation, seats, secrecy
from companion.table.model import Table
from companion.table.parts import News, SetAside
from companion.web.play.match_view import MatchView, match_view

_NEWS: dict[News, str] = {
    "seat-moved": "{player}’s seat moved to another phone.",
    "new-host": "{player} is the host now.",
    "owner-hosts": "The server’s owner moved hosting to another phone.",
    "owner-gave-pass": "The server’s owner made a pass to {player}’s seat.",
    "welcome": "The host is letting everyone back into their seats.",
    "merged": "{player} and {other} are one person now.",
    "parted": "{player} and {other} are two people again.",
    "back-in-play": "{player} is back in play, and so back at the table.",
    "corrected": "{player} made a correction: {change}.",
    "correction-undone": "{player} took back a correction: {change}.",
}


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
    rule_changes: list[Words]
    homemade: dict[str, tuple[Any, ...]]
    players: Seats
    headcount: int
    title: str
    is_crowded: bool
    starter: int | str
    is_new_game: bool
    host_plays: bool
    deals_roles: bool
    problem: Words
    notes: list[Words]
    hint: Words


class MenuView(msgspec.Struct, frozen=True):
    code: str
    hosts: bool  # told only where there is no match, so that players can share a drawing
    history: bool
    number: int  # of the match on the screen, or 0
    has_sheet: bool
    may_stop: bool


class Correcting(msgspec.Struct, frozen=True):
    """An entry that is being entered again, on the pad as it then was."""

    url: str
    back: str
    said: Words
    refused: Query  # what was sent, if a later entry could not stand after it
    may_shift: bool


class TableView(msgspec.Struct, frozen=True, kw_only=True):
    code: str
    name: str
    step: str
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
    notice: Words
    menu: MenuView
    lobby: LobbyView | None
    match: MatchView | None
    correcting: Correcting | None = None


def table_view(table: Table, viewer: Viewer, lines: int, draft: Query = NOTHING_TYPED) -> TableView:
    with_phones, host, played = table.with_phones, table.host_seat, table.memory.last_played
    players = [
        PlayerView(p.id, p.name, p.id in with_phones, p.id == host, p.away, p.id in played)
        for p in table.people
    ]
    return TableView(
        code=table.code,
        name=table.preferences.name,
        step=table.step,
        players=players,
        may_claim=[p for p in players if not p.phone and seats.may_claim(table, p.id)],
        asks=[_ask(table, viewer, key, player) for key, player in table.asks.items()],
        set_aside=table.agenda.set_aside,
        seats_need_passes=bool(table.in_play and secrecy.has_secrets(table.in_play.game)),
        is_dealing=secrecy.is_dealing(table),
        host_is_away=viewer.host and secrecy.host_is_away(table),
        closed=table.preferences.closed,
        hints=table.preferences.hints,
        scorekeeper=preferences.scorekeeper(table),
        notice=_notice(table),
        menu=_menu(table, viewer),
        lobby=_lobby(table) if table.lobby.game and not table.in_play else None,
        match=match_view(table, table.current, viewer, lines, draft) if table.current else None,
    )


def _menu(table: Table, viewer: Viewer) -> MenuView:
    history, match = table.may_see_history(viewer), table.current
    if not match or (match.result and table.lobby.game):
        return MenuView(table.code, viewer.host, history, 0, has_sheet=False, may_stop=False)
    has_sheet = match.game.has_sheet
    may_stop = not match.result and (table.may_enter(viewer, match) if has_sheet else viewer.host)
    return MenuView(table.code, False, history, match.number, has_sheet, may_stop)


def _notice(table: Table) -> Words:
    news, players = table.notice.news, table.notice.players
    is_left_behind = table.lobby.game and news in ("corrected", "correction-undone")
    if not news or is_left_behind or table.notice.step != table.step:
        return ""
    player, other, *_ = (who(each) if each else "The host" for each in (*players, 0, 0))
    log = table.current.timeline if table.current else None
    change = log and (log.undone if news == "correction-undone" else log.done)
    return say(_NEWS[news], player=player, other=other, change=change.said if change else "")


def _ask(table: Table, viewer: Viewer, key: str, player: int) -> AskView:
    is_guarded = secrecy.needs_vouching(table, player)
    return AskView(key, player, is_guarded, is_guarded and secrecy.may_vouch(table, viewer, player))


def _lobby(table: Table) -> LobbyView:
    game = find_game(table.lobby.game)
    rules = table.house_rules(game)
    players = rotation.next_players(table, game)
    try:
        lobby.require_hosts_seat(table, game)
        game.settle(rules, len(players))
    except Illegal as refusal:
        problem, notes = refusal.words, []
    else:
        problem, notes = "", game.notes(rules, len(players))
    return LobbyView(
        game=game.about.slug,
        options=rules,
        rule_changes=rules.changes(),
        homemade=homemade.kept(table, game),
        players=players,
        headcount=game.headcount(rules, len(players)),
        title=game.title(rules),
        is_crowded=rotation.is_crowded(table, game),
        starter=lobby.starter(table, game),
        is_new_game=not table.knows(game),
        host_plays=game.host_plays(rules),
        deals_roles=secrecy.has_secrets(game),
        problem=problem,
        notes=notes,
        hint=game.setup_hint(rules, len(players))
        if table.preferences.hints and not problem
        else "",
    )
