"""What one phone is shown of a match."""

import msgspec

from companion.engine.actions import Undo
from companion.engine.game import NOTHING_TYPED, Preview, Query, Viewer
from companion.engine.options import HouseRules
from companion.engine.state import Seats
from companion.engine.words import Words
from companion.match.model import Match
from companion.match.sheet import LogLine, latest_line, log_lines
from companion.table import entering, lobby, log
from companion.table.model import Table


class MatchView(msgspec.Struct, frozen=True, kw_only=True):
    game: str
    title: str
    number: int
    options: HouseRules
    rule_changes: list[Words]
    turn_key: str  # names the turn or round that is being entered, which a correction leaves alone
    players: Seats
    left: list[int]
    latecomers: list[int]
    is_outside: bool  # this phone's owner is not playing in it
    may_join: bool
    turn: int | None
    leaders: Seats
    scores: dict[int, int]
    over: bool
    winners: Seats
    reason: Words
    headline: str
    log: list[LogLine]
    state: msgspec.Struct
    is_coached: bool
    cue: str
    just_entered: bool
    may_correct: bool
    may_undo: bool
    may_take_back: bool
    latest: Words  # what Undo would take back, or in a game without a sheet, what was last told
    undone: Words
    preview: Preview | None
    hint: Words
    replay_warning: str


def match_view(
    table: Table, match: Match, viewer: Viewer, lines: int = 0, draft: Query = NOTHING_TYPED
) -> MatchView:
    """Show a match, with the latest `lines` of its log and what is tapped in `draft`."""
    game, state, timeline, result = match.game, match.state, match.timeline, match.result
    is_current = match.number == table.agenda.current
    may_send = table.may_enter(viewer, match) if game.has_sheet else is_current and viewer.at_table
    is_outside = bool(viewer.player and not result and viewer.player not in state.playing)
    may_come_in = is_outside and is_current and (may_send or table.preferences.scorekeeper is None)
    return MatchView(
        game=game.about.slug,
        title=match.title,
        number=match.number,
        options=state.options,
        rule_changes=game.rule_changes(state),
        turn_key=f"{match.number}.{state.round}.{state.turn}.{len(state.had_turn)}",
        players=state.seats,
        left=sorted(state.left),
        latecomers=entering.latecomers(table, match),
        is_outside=is_outside,
        may_join=may_come_in and entering.may_join(match, viewer.player or 0),
        turn=None if result else state.turn,
        leaders=result.winners if result else _leaders(match),
        scores=result.scores if result else state.scores,
        over=bool(result),
        winners=result.winners if result else (),
        reason=result.reason(game, match.options) if result else "",
        headline=game.ending(result.ending).headline if result else "",
        log=log_lines(timeline, lines),
        state=game.view(state, viewer, table.phoneless),
        is_coached=not result and table.is_coached_in(game) and game.is_first_round(timeline.now),
        cue=state.cue,
        just_entered=timeline.now.entry == timeline.length,
        may_correct=may_send and game.has_sheet,
        may_undo=may_send and _may_undo(table, match, viewer),
        may_take_back=is_current and viewer.host and lobby.may_take_back(table),
        latest=latest_line(timeline),
        undone=timeline.undone.told if timeline.undone else "",
        preview=game.preview(state, draft) if draft and not result else None,
        hint=game.hint(state, draft) if table.preferences.hints and not result else "",
        replay_warning=_replay_warning(match),
    )


def _may_undo(table: Table, match: Match, viewer: Viewer) -> bool:
    """Where a past match lies, only a correction is offered back."""
    done = match.timeline.done
    is_offered = match.number == table.agenda.current or bool(done and done.is_correction)
    return is_offered and log.allows(table, match, viewer, Undo())


def _leaders(match: Match) -> Seats:
    """Who leads. Nobody does while half the table or more is tied at the top."""
    leaders = match.game.leaders(match.state)
    return leaders if len(leaders) == 1 or 2 * len(leaders) < len(match.state.playing) else ()


def _replay_warning(match: Match) -> str:
    if not match.timeline.broken_at:
        return ""
    if match.result:
        return "A rule has been corrected since, and one entry no longer fits. The result stands."
    return (
        "A rule has been corrected since, and one entry no longer fits. "
        "Play goes on from just before it."
    )
