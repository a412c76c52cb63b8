"""Beetle: roll one die, draw the part it names, and be first to a whole beetle."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, assert_never, get_args

import msgspec

from companion.engine.actions import Action, Enter, Turn, TurnAction
from companion.engine.answers import Odds
from companion.engine.feats import Feat, FeatKind
from companion.engine.fields import Die, Number, PerSeat, Switch
from companion.engine.game import About, Query, View
from companion.engine.open_game import (
    ALWAYS,
    ENDED_EARLY,
    OpenGame,
    best,
    each_with,
    no_scores,
    require_answers,
    require_playing,
)
from companion.engine.options import HouseRules, Rounds
from companion.engine.refusals import Illegal
from companion.engine.state import Ending, Moment, Seats, State
from companion.engine.words import Words, counted, joined, percent, say, who
from companion.games.beetle.odds import mean_rolls, win_chances
from companion.games.beetle.parts import BLANK, PARTS, WHOLE, Drawing, needs, why_not, with_part


class Options(HouseRules, frozen=True):
    legs_need_head: Annotated[
        bool,
        Switch(say("Legs and tail wait for the head"), say("Legs and tail need only the body")),
    ] = True
    roll_again: Annotated[bool, Switch(say("Roll again after drawing a part"))] = False
    rounds: Rounds = 1


class Roll(TurnAction, frozen=True, tag="roll"):
    label = say("A roll")
    die: Annotated[int, Die(say("The die"))]


_PARTS_DRAWN = Number(say("Parts drawn"), 0, sum(WHOLE))


class Round(Action, frozen=True, tag="round"):
    label = say("A round on paper")
    parts: Annotated[dict[int, int], PerSeat(say("Parts"), _PARTS_DRAWN)]


Move = Roll | Round


class BeetleState(State, frozen=True, kw_only=True):
    options: Options
    drawings: dict[int, Drawing]
    just_drawn: tuple[int, str] | None = None


class Promised(msgspec.Struct, frozen=True):
    parts: dict[int, dict[str, int]]


class Shown(Promised, frozen=True):
    round: int
    needs: dict[int, Words]
    wanted: list[int]  # the faces that would draw something now
    whole: int
    just_drawn: tuple[int, str] | None


class BeetleOdds(Odds, frozen=True):
    mean_rolls: float


WHOLE_BEETLE = Ending("whole-beetle", say("The first whole beetle"))
MOST_PARTS = Ending("most-parts", say("The most parts"))


class Beetle(OpenGame[Options, BeetleState, Move]):
    about = About(
        "beetle",
        say("Beetle"),
        pitch=say("from age 4"),
        kit="dice",
        needs=say("one die"),
        fewest=2,
        minutes=15,
        goal=say("Be first to roll every part of a beetle."),
    )
    rules = Options
    feat_kinds = {
        "longest_wait": FeatKind(
            say("Longest wait for a part"),
            lambda count: counted(count, "{count:,} roll", "{count:,} rolls"),
            least=6,
        )
    }
    adds_up, full_score = True, sum(WHOLE)
    plays = get_args(Move)
    endings = (*OpenGame.endings, WHOLE_BEETLE, MOST_PARTS)
    table_actions = (Turn, Enter, *ALWAYS)
    odds_questions = {}

    def for_a_drive(self, options: Options) -> Options:
        return msgspec.structs.replace(options, rounds=1)

    def start(self, options: Options, seats: Seats, first: int) -> BeetleState:
        drawings = dict.fromkeys(seats, BLANK)
        return BeetleState(
            options=options, seats=seats, turn=first, scores=no_scores(seats), drawings=drawings
        )

    def play(self, state: BeetleState, action: Move) -> BeetleState:
        match action:
            case Roll():
                return self._roll(state, action)
            case Round(parts):
                return self._on_paper(state, parts)
        assert_never(action)

    def follows_the_end(self, state: BeetleState, action: Action) -> bool:
        """A table that was stopped may have been drawing on paper."""
        was_stopped = bool(state.outcome and state.outcome.ending == ENDED_EARLY)
        is_its_count = was_stopped and state.options.rounds == 1 and isinstance(action, Round)
        return is_its_count or super().follows_the_end(state, action)

    def _on_paper(self, state: BeetleState, parts: dict[int, int]) -> BeetleState:
        require_playing(state, *parts)
        require_answers(parts, state.playing, say("the parts drawn"))
        for player in state.playing:
            state = state.scoring(player, parts[player] - sum(state.drawings[player]))
        drawings = {p: WHOLE if parts[p] == sum(WHOLE) else BLANK for p in state.playing}
        state = state.but(drawings=state.drawings | drawings, just_drawn=None)
        return self._end_round(state.saying(each_with(parts, state.playing)), parts)

    def _roll(self, state: BeetleState, action: Roll) -> BeetleState:
        player, part = state.player, PARTS[action.die]
        if reason := why_not(state.drawings[player], action.die, state.options.legs_need_head):
            state = state.saying(
                "{player}’s {die} drew nothing: {reason}",
                player=who(player),
                die=action.die,
                reason=reason,
            )
            return state.but(turn=state.next_seat(player), just_drawn=None)
        drawing = with_part(state.drawings[player], action.die)
        state = state.but(
            drawings={**state.drawings, player: drawing}, just_drawn=(player, part.name), cue="good"
        )
        state = state.scoring(player, 1).saying(
            "{player} drew {part}", player=who(player), part=part.one
        )
        if drawing == WHOLE:
            return self._end_round(state, {p: sum(state.drawings[p]) for p in state.playing})
        return state if state.options.roll_again else state.but(turn=state.next_seat(player))

    def _end_round(self, state: BeetleState, parts: dict[int, int]) -> BeetleState:
        for player in state.playing:
            state = state.marking(player, str(parts[player]))
        most = best(parts, state.playing)
        if state.options.rounds == 1:
            return state.won_by(most, WHOLE_BEETLE if parts[most[0]] == sum(WHOLE) else MOST_PARTS)
        if state.round == state.options.rounds:
            return state.won_by(best(state.scores, state.playing), MOST_PARTS)
        return state.saying("That beetle ends round {round}", round=state.round).but(
            round=state.round + 1,
            drawings=dict.fromkeys(state.seats, BLANK),
            just_drawn=None,
            turn=state.next_seat(most[0]),
        )

    def after_entering(self, state: BeetleState, player: int) -> BeetleState:
        return state.but(drawings={player: BLANK, **state.drawings})

    def after_adjusting(self, state: BeetleState, player: int) -> BeetleState:
        if state.options.rounds == 1:
            raise Illegal(
                "Everyone draws a whole beetle. Only a match of rounds has a starting score."
            )
        return state

    def leaders(self, state: BeetleState) -> Seats:
        return () if state.options.rounds == 1 else super().leaders(state)

    def is_first_round(self, now: Moment[BeetleState]) -> bool:
        return now.told < len(now.state.seats)

    def total_label(self, options: Options) -> Words:
        return say("Parts")

    def show(self, state: BeetleState) -> Shown:
        names = [part.name for part in PARTS.values()]
        drawings = state.drawings.items()
        rolling, needs_head = state.drawings.get(state.turn or 0), state.options.legs_need_head
        return Shown(
            parts={player: dict(zip(names, each, strict=True)) for player, each in drawings},
            round=state.round,
            needs={player: needs(each) for player, each in drawings},
            wanted=[die for die in PARTS if rolling and not why_not(rolling, die, needs_head)],
            whole=sum(WHOLE),
            just_drawn=state.just_drawn,
        )

    def hint(self, state: BeetleState, draft: Query) -> Words:
        at, options = state.playing.index(state.player), state.options
        order = state.playing[at:] + state.playing[:at]
        drawings = [state.drawings[player] for player in order]
        chances = win_chances(drawings, options.legs_need_head, options.roll_again)
        each = (
            say(
                "{player} {chance} ({rolls:.0f} rolls)",
                player=who(player),
                chance=percent(chances[order.index(player)]),
                rolls=mean_rolls(state.drawings[player], options.legs_need_head),
            )
            for player in state.playing
        )
        return say("To finish first: {chances}", chances=joined(each, " · "))

    def odds(self, options: Options, query: Query) -> BeetleOdds:
        mean = mean_rolls(BLANK, options.legs_need_head)
        return BeetleOdds(
            mean, summary=say("A whole beetle takes {mean:.1f} rolls on average.", mean=mean)
        )

    def rulebook(self, options: Options) -> View:
        return {"parts": PARTS, "whole": sum(WHOLE)}

    def feats(self, moments: Sequence[Moment[BeetleState]]) -> Iterator[Feat]:
        dry: Counter[int] = Counter()
        for moment in moments:
            if isinstance(moment.action, Roll):
                player = moment.earlier.player
                drew = moment.state.scores[player] > moment.earlier.scores[player]
                dry[player] = 0 if drew else dry[player] + 1
                yield Feat("longest_wait", player, dry[player])
