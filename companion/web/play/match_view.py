"""What one phone is shown of a match."""

import msgspec

from companion.engine.actions import Undo
from companion.engine.game import NOTHING_TYPED, Preview, Query, Viewer
from companion.engine.options import HouseRules
from companion.engine.state import Scores, Seats
from companion.engine.words import Words, say
from companion.games import ANY_OTHER
from companion.match.model import Match
from companion.match.sheet import LogLine, latest_line, log_lines
from companion.table import entering, log, starting
from companion.table.model import Table


class MatchView(msgspec.Struct, frozen=True, kw_only=True):
    game: str
    title: Words
    number: int
    options: HouseRules
    rule_changes: list[Words]
    turn_key: str  # names the turn or round that is being entered, which a correction leaves alone
    players: Seats
    columns: Seats  # of the sheet: each player, or the first of each team
    teams: dict[int, Seats]  # by column, if there are any
    left: list[int]
    latecomers: list[int]
    is_outside: bool  # this phone's owner is not playing in it
    may_join: bool
    turn: int | None
    leaders: Seats
    scores: Scores
    over: bool
    winners: Seats
    reason: Words
    headline: Words
    log: list[LogLine]
    state: msgspec.Struct
    is_coached: bool
    cue: str
    just_entered: bool
    may_correct: bool
    may_undo: bool
    may_take_back: bool
    may_change_rules: bool
    latest: Words  # what Undo would take back, or in a game without a sheet, what was last told
    undone: Words
    preview: Preview | None
    hint: Words
    replay_warning: Words


def match_view(
    table: Table, match: Match, viewer: Viewer, lines: int = 0, draft: Query = NOTHING_TYPED
) -> MatchView:
    """Show a match, with the latest `lines` of its log and what is tapped in `draft`."""
    game, state, timeline, result = match.game, match.state, match.timeline, match.result
    is_on, runs = match.number in table.showing, table.runs(viewer, match.number)
    may_send = table.may_enter(viewer, match) if game.has_sheet else is_on and viewer.at_table
    is_outside = bool(viewer.player and not result and viewer.player not in state.playing)
    may_come_in = is_outside and is_on and (may_send or table.preferences.scorekeeper is None)
    return MatchView(
        game=game.about.slug,
        title=match.title,
        number=match.number,
        options=state.options,
        rule_changes=game.rule_changes(state),
        turn_key=f"{match.number}.{state.round}.{state.turn}.{len(state.had_turn)}",
        players=state.seats,
        columns=state.columns,
        teams={team[0]: team for team in state.teams},
        left=sorted(state.left),
        latecomers=entering.latecomers(table, match),
        is_outside=is_outside,
        may_join=may_come_in and entering.may_join(table, match, viewer.player or 0),
        turn=None if result else state.turn,
        leaders=result.winners if result else leaders_of(match),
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
        may_take_back=runs and starting.may_take_back(table, match),
        may_change_rules=runs and game is ANY_OTHER and not match.part_of,
        latest=latest_line(timeline),
        undone=timeline.undone.told if timeline.undone else "",
        preview=game.preview(state, draft) if draft and not result else None,
        hint=game.hint(state, draft) if table.preferences.hints and not result else "",
        replay_warning=_replay_warning(match),
    )


def _may_undo(table: Table, match: Match, viewer: Viewer) -> bool:
    """Where a past match lies, only a correction is offered back."""
    done, now = match.timeline.done, match.timeline.now
    is_put_right = bool(done and (done.is_correction or (now.before and now.earlier.outcome)))
    is_offered = match.number in table.showing or is_put_right
    return is_offered and log.allows(table, match, viewer, Undo())


def leaders_of(match: Match) -> Seats:
    """Who leads. Nobody does while half the table or more is tied at the top."""
    leaders = match.game.leaders(match.state)
    ahead, sides = (
        len(set(leaders) & set(match.state.columns)),
        match.state.teams or match.state.playing,
    )
    return leaders if (ahead == 1 < len(sides)) or 2 * ahead < len(sides) else ()


def _replay_warning(match: Match) -> Words:
    if not match.timeline.broken_at:
        return ""
    if match.result:
        return say(
            "A rule has been corrected since, and one entry no longer fits. The result stands."
        )
    return say(
        "A rule has been corrected since, and one entry no longer fits. "
        "Play goes on from just before it."
    )
