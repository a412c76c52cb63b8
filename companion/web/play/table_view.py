"""What one phone is shown of a table."""

from functools import lru_cache
from typing import NamedTuple

import msgspec

from companion.engine.game import NOTHING_TYPED, Query, Viewer
from companion.engine.words import Words, say, who
from companion.match.model import Match
from companion.table import preferences, seats, secrecy
from companion.table.looking import Look
from companion.table.model import Table
from companion.table.parts import NO_MATCH, News, SetAside
from companion.web.play.lobby_view import LobbyView, lobby_view
from companion.web.play.match_view import MatchView, match_view

_NEWS: dict[News, Words] = {
    "seat-moved": say("{player}’s seat moved to another phone."),
    "new-host": say("{player} is the host now."),
    "owner-hosts": say("The server’s owner moved hosting to another phone."),
    "owner-gave-pass": say("The server’s owner made a pass to {player}’s seat."),
    "welcome": say("The host is letting everyone back into their seats."),
    "merged": say("{player} and {other} are one person now."),
    "parted": say("{player} and {other} are two people again."),
    "back-in-play": say("{player} is back in play, and so back at the table."),
    "corrected": say("{player} made a correction: {change}."),
    "correction-undone": say("{player} took back a correction: {change}."),
    "two-versions": say(
        "A copy was added, in which a match went differently. Both versions are kept."
    ),
}


class PlayerView(msgspec.Struct, frozen=True):
    id: int
    name: str
    phone: bool
    host: bool
    away: bool
    has_played: bool
    colour: str | None  # as chosen; names compare equal whatever their counters


class AskView(msgspec.Struct, frozen=True):
    key: str
    player: int
    needs_vouching: bool
    may_vouch: bool


class MenuView(msgspec.Struct, frozen=True):
    code: str
    history: bool
    may_start: bool  # another game
    number: int = NO_MATCH  # of the match on the screen
    has_sheet: bool = False
    may_stop: bool = False
    may_keep: bool = False  # for later
    runs: bool = False  # a host who shares the players' drawing is not told


class Tab(NamedTuple):
    """Something that is on, and a tap away."""

    number: int
    label: Words
    is_shown: bool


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
    kind: str  # of `Look`
    step: str
    is_playing: bool  # whether anyone is
    tabs: list[Tab]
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


def table_view(
    table: Table, viewer: Viewer, look: Look, lines: int, draft: Query = NOTHING_TYPED
) -> TableView:
    players, match = _players(table), table.matches.get(look.number)
    has_lobby = look.kind == "lobby" and table.lobby_of(look.owner).game
    unseated = (each for each in players if not each.phone and not viewer.player)
    return TableView(
        code=table.code,
        name=table.preferences.name,
        kind=look.kind,
        step=table.step_of(match),
        is_playing=bool(table.in_play or table.drive),
        tabs=_tabs(table, viewer, look),
        players=players,
        may_claim=[each for each in unseated if seats.may_claim(table, each.id)],
        asks=[_ask(table, viewer, key, player) for key, player in table.asks.items()],
        set_aside=tuple(each for each in table.agenda.set_aside if table.runs(viewer, each.number)),
        seats_need_passes=bool(match and not match.result and secrecy.has_secrets(match.game)),
        is_dealing=bool(match and secrecy.is_dealing(match)),
        host_is_away=viewer.host and bool(secrecy.passed_round(table)),
        closed=table.preferences.closed,
        hints=table.preferences.hints,
        scorekeeper=preferences.scorekeeper(table),
        notice=_notice(table, match, look),
        menu=_menu(table, viewer, match if look.kind == "match" else None),
        lobby=lobby_view(table, viewer, look.owner) if has_lobby else None,
        match=match_view(table, match, viewer, lines, draft) if match else None,
    )


@lru_cache(maxsize=4)  # every phone asks, of the same instant
def _players(table: Table) -> list[PlayerView]:
    phones, host, played = table.with_phones, table.host_seat, table.memory.last_played
    return [
        PlayerView(p.id, p.name, p.id in phones, p.id == host, p.away, p.id in played, p.colour)
        for p in table.people
    ]


def _tabs(table: Table, viewer: Viewer, look: Look) -> list[Tab]:
    """What else is on. Someone who is playing is shown only their own match, or its drive."""
    own = table.playing.get(viewer.player or 0)
    is_settled = own and not own.part_of and own.number == look.number and not viewer.host
    if not viewer.at_table or is_settled or look.kind in ("room", "report"):
        return []
    if viewer.host and secrecy.passed_round(table):
        return []
    matches = sorted(table.on if viewer.host else table.in_play, key=lambda each: each.number)
    is_driving = own and own.part_of and not viewer.host
    matches = [] if is_driving else [match for match in matches if not match.part_of]
    titles, labels = [match.title for match in matches], dict[int, Words]()
    if table.drive:
        labels[table.drive.number] = say("The drive")
    elif len(table.in_play) > 1:
        labels[NO_MATCH] = say("All")
    if table.in_play or (len(matches) > 1 and look.kind == "match"):
        labels |= {m.number: _label(m, is_alike=titles.count(m.title) > 1) for m in matches}
    shown = {"drive": table.agenda.drive, "match": look.number}.get(look.kind)
    tabs = [Tab(number, label, number == shown) for number, label in labels.items()]
    if len(tabs) == 1 and not tabs[0].is_shown:  # alone, its name would read as a heading
        return [tabs[0]._replace(label=say("‹ {title}", title=tabs[0].label))]
    return [] if all(tab.is_shown for tab in tabs) else tabs


def _label(match: Match, *, is_alike: bool) -> Words:
    if not is_alike or not match.seats:
        return match.title
    return say("{player}’s {title}", player=who(match.seats[0]), title=match.title)


def _menu(table: Table, viewer: Viewer, match: Match | None) -> MenuView:
    has_company = len(table.free) > 1 or not (table.in_play or table.drive)
    may_start = (
        table.may_start(viewer) and has_company and (viewer.host or viewer.player in table.free)
    )
    menu = MenuView(table.code, table.may_see_history(viewer), may_start)
    if not match:
        return menu
    has_sheet, runs = match.game.has_sheet, table.runs(viewer, match.number)
    return msgspec.structs.replace(
        menu,
        may_start=may_start and not (match.result and runs),
        number=match.number,
        has_sheet=has_sheet,
        may_stop=not match.result
        and (table.may_enter(viewer, match) if has_sheet else viewer.host),
        may_keep=has_sheet and not match.part_of,
        runs=runs,
    )


def _notice(table: Table, match: Match | None, look: Look) -> Words:
    if not (notice := table.screens.notices.get(table.step_of(match))):
        return ""
    news, log = notice.news, match.timeline if match else None
    if look.kind == "lobby" and news in ("corrected", "correction-undone"):
        return ""
    player, other, *_ = (who(each) if each else say("The host") for each in (*notice.players, 0, 0))
    change = log and (log.undone if news == "correction-undone" else log.done)
    return say(_NEWS[news], player=player, other=other, change=change.said if change else "")


def _ask(table: Table, viewer: Viewer, key: str, player: int) -> AskView:
    is_guarded = secrecy.needs_vouching(table, player)
    return AskView(key, player, is_guarded, is_guarded and secrecy.may_vouch(table, viewer, player))
