"""What one phone is shown of a table. The API returns this, and screens are drawn from it."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import msgspec

from companion.engine.actions import Enter
from companion.engine.game import Query, View, Viewer
from companion.engine.refusals import Illegal
from companion.engine.sheet import log_lines, undone_line
from companion.engine.words import fill_in
from companion.games import find_game
from companion.services.lobby import expected_players, without_facilitator
from companion.services.snapshot import THE_HOST, Match, Table

LOG_LINES = 30


class You(NamedTuple):
    player: int | None = None
    host: bool = False
    at_table: bool = False
    may_enter: bool = False


def identify(table: Table, token: str | None) -> You:
    phone = table.phone(token)
    return You(phone.player, phone.host, True, table.may_enter(phone)) if phone else You()


def table_view(
    table: Table,
    you: You,
    site: str,
    *,
    draft: Mapping[str, str] = {},
    log: int | None = LOG_LINES,
    name_of: Callable[[int], str] | None = None,
) -> View:
    setup, with_phones, host = table.setup, table.with_phones, table.host_seat
    view = {
        "code": table.code,
        "join_url": f"{site}/t/{table.code}",
        "you": you._asdict(),
        "players": [
            {"id": id_, "name": name, "phone": id_ in with_phones, "host": id_ == host}
            for id_, name, _ in table.people
        ],
        "closed": setup.closed,
        "hints": setup.hints,
        "scorekeeper": {None: "everyone", THE_HOST: "host"}.get(
            setup.scorekeeper, setup.scorekeeper
        ),
        "sitting_out": setup.sitting_out,
        "notice": setup.notice if setup.notice_step == table.step else "",
        "lobby": _lobby(table) if setup.next_game and not table.in_play else None,
        "match": table.match and match_view(table, table.match, you, draft, log),
    }
    named: View = with_names(view, name_of or table.name_of)
    return named


def match_view(table: Table, match: Match, you: You, draft: Query, log: int | None) -> View:
    game, state, timeline, result = match.game, match.state, match.timeline, match.result
    is_open, viewer = not game.secret, Viewer(you.player, you.host)
    return {
        "game": game.about.slug,
        "number": match.number,
        "options": msgspec.structs.asdict(state.options),
        "house_rules": game.house_rules(state),
        "step": match.step,
        "players": state.seats,
        "left": sorted(state.left),
        "latecomers": _latecomers(table, match),
        "turn": None if result else state.turn,
        "scores": result.scores if result else state.scores,
        "over": bool(result),
        "winners": result.winners if result else (),
        "reason": result.reason if result else "",
        "headline": result.headline if result else "",
        "log": [line._asdict() for line in log_lines(timeline, log)],
        "state": game.view(state, viewer),
        "hand_over": game.hand_over(state, viewer, table.phoneless)
        if you.host and not result
        else None,
        "cue": state.cue,
        "just_entered": timeline.now.entry == timeline.length,
        "may_take_back": you.host and match is table.match and table.may_take_back_match,
        "can_undo": is_open and timeline.done is not None,
        "undone": undone_line(timeline),
        "preview": game.preview(state, draft) if draft and not result else {},
        "hint": game.hint(state, draft) if table.setup.hints and not result else "",
        "notice": _replay_notice(match),
    }


def with_names(value: Any, name_of: Callable[[int], str]) -> Any:
    """A view, with each mention of a seat turned into a name."""
    kind = type(value)
    if kind is str:
        return value if value.isprintable() else fill_in(value, name_of)
    if kind is dict:
        return {key: with_names(item, name_of) for key, item in value.items()}
    if kind is list or kind is tuple:
        return [with_names(item, name_of) for item in value]
    return value


def _latecomers(table: Table, match: Match) -> list[int]:
    """Who has sat down since the start, and could be brought in now."""
    if "enter" not in match.game.actions:
        return []
    waiting = (player for player in expected_players(table) if player not in match.state.seats)
    return [player for player in waiting if match.game.allows(match.state, Enter(player))]


def _replay_notice(match: Match) -> str:
    if not (entry := match.timeline.broken_at):
        return ""
    rest = "The result stands" if match.result else "Play goes on from just before it"
    # Entry numbers count secret entries too.
    which = "one entry" if match.game.secret else f"entry {entry}"
    return f"A rule has been corrected since, and {which} no longer fits. {rest}."


def _lobby(table: Table) -> View:
    game = find_game(table.setup.next_game)
    rules = table.house_rules(game)
    seats = without_facilitator(table, game, rules, expected_players(table))
    try:
        game.settle(rules, len(seats))
    except Illegal as refusal:
        problem, notes = refusal.message, []
    else:
        problem, notes = "", game.notes(rules, len(seats))
    return {
        "game": game.about.slug,
        "options": msgspec.structs.asdict(rules),
        "house_rules": rules.changes(),
        "players": seats,
        "host_plays": game.host_plays(rules),
        "problem": problem,
        "notes": notes,
        "hint": game.setup_hint(rules, len(seats)) if table.setup.hints and not problem else "",
    }
