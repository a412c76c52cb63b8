"""What one phone is shown of a match."""

import msgspec

from companion.engine.actions import Undo
from companion.engine.game import NOTHING_TYPED, Audience, Preview, Query, View
from companion.engine.options import HouseRules
from companion.engine.sheet import LogLine, latest_line, log_lines, undone_line
from companion.engine.state import Ending, Seats
from companion.engine.words import Spell
from companion.table import entering, lobby, log
from companion.table.match import Match
from companion.table.model import Table
from companion.views.you import You


class MatchView(msgspec.Struct, frozen=True, kw_only=True):
    game: str
    title: str
    number: int
    options: HouseRules
    rule_changes: list[str]
    step: str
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
    reason: str
    headline: str
    log: list[LogLine]
    state: msgspec.Struct | View
    is_coached: bool
    cue: str
    just_entered: bool
    may_correct: bool
    may_undo: bool
    may_take_back: bool
    latest: str  # what Undo would take back, or in a game without a sheet, what was last told
    undone: str
    preview: Preview | None
    hint: str
    replay_warning: str


def match_view(
    table: Table,
    match: Match,
    you: You,
    spell: Spell,
    lines: int | None,
    draft: Query = NOTHING_TYPED,
) -> MatchView:
    """With the latest `lines` of the log, and what the dice or cards in `draft` would come to."""
    game, state, timeline, result = match.game, match.state, match.timeline, match.result
    ending = result.in_words(game, match.options) if result else Ending("", "")
    is_latest = match is table.match
    may_send = is_latest and (you.may_enter if game.has_sheet else you.at_table)
    is_outside = bool(you.player and not result and you.player not in state.playing)
    may_come_in = is_outside and is_latest and (may_send or table.setup.scorekeeper is None)
    return MatchView(
        game=game.about.slug,
        title=match.title,
        number=match.number,
        options=state.options,
        rule_changes=game.rule_changes(state),
        step=table.step,
        turn_key=f"{match.number}.{state.round}.{state.turn}.{len(state.had_turn)}",
        players=state.seats,
        left=sorted(state.left),
        latecomers=entering.latecomers(table, match),
        is_outside=is_outside,
        may_join=may_come_in and entering.may_join(match, you.player or 0),
        turn=None if result else state.turn,
        leaders=result.winners if result else _leaders(match),
        scores=result.scores if result else state.scores,
        over=bool(result),
        winners=result.winners if result else (),
        reason=spell(ending.reason),
        headline=ending.headline,
        log=log_lines(timeline, spell, lines),
        state=game.view(state, Audience(you.viewer, table.phoneless, spell)),
        is_coached=not result and table.is_coached_in(game) and game.is_first_round(timeline.now),
        cue=state.cue,
        just_entered=timeline.now.entry == timeline.length,
        may_correct=may_send and game.has_sheet,
        may_undo=may_send and log.allows(table, you.viewer, Undo()),
        may_take_back=is_latest and you.host and lobby.may_take_back(table),
        latest=spell(latest_line(timeline)),
        undone=spell(undone_line(timeline)),
        preview=game.preview(state, draft) if draft and not result else None,
        hint=spell(game.hint(state, draft)) if table.setup.hints and not result else "",
        replay_warning=_replay_warning(match),
    )


def _leaders(match: Match) -> Seats:
    """Nobody leads while half the table or more is level at the top."""
    leaders = match.game.leaders(match.state)
    return leaders if len(leaders) == 1 or 2 * len(leaders) < len(match.state.playing) else ()


def _replay_warning(match: Match) -> str:
    if not match.timeline.broken_at:
        return ""
    rest = "The result stands" if match.result else "Play goes on from just before it"
    return f"A rule has been corrected since, and one entry no longer fits. {rest}."
