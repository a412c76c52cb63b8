"""What all games without secrets share: people come and go, and the table may overrule the app."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar, cast

import msgspec

from companion.engine.actions import (
    Action,
    Adjust,
    Amend,
    Discard,
    End,
    Enter,
    Leave,
    Redo,
    Report,
    Turn,
    TurnAction,
    Undo,
)
from companion.engine.fields import Number
from companion.engine.game import Circumstances, Game, R, Viewer
from companion.engine.numbers import Points, exact
from companion.engine.refusals import Illegal, Malformed
from companion.engine.state import Ending, Moment, Outcome, S, Scores, Seats, State
from companion.engine.words import Words, all_of, figure, joined, say, signed, who

ALWAYS: tuple[type[Action], ...] = (Leave, End, Discard, Undo, Redo, Amend, Report)
LAST_LEFT = Ending("last-left", say("The last player left"))
AHEAD = Ending("ahead", say("Ahead at the end"))
ENDED_EARLY = Ending("ended-early", say("Ended early"))
DISCARDED = Ending("discarded", say("It is left out of the standings"), say("Match discarded"))
REPORTED = Ending("reported", say("The best score on paper"))
MANY_TABLES = Ending("drive", say("The most points over all rounds"))

# The union of a game's own actions. With it, mypy sees whether `play` handles them all.
A = TypeVar("A", bound=Action)


class OpenGame(Game[R, S], Generic[R, S, A]):
    endings: ClassVar[tuple[Ending, ...]] = (
        *(LAST_LEFT, AHEAD, ENDED_EARLY, DISCARDED, REPORTED, MANY_TABLES),
    )
    table_actions: ClassVar[tuple[type[Action], ...]] = (Adjust, Turn, Enter, *ALWAYS)

    @abstractmethod
    def play(self, state: S, action: A) -> S:
        """Apply one of the game's own `plays`."""

    @abstractmethod
    def show(self, state: S) -> msgspec.Struct:
        """The view, which is the same for everyone."""

    def hand_turn_to(self, state: S, player: int) -> S:
        """Start a player's turn, dropping whatever the last one had under way."""
        return state.but(turn=player)

    def after_leaving(self, state: S, player: int) -> S:
        return self.hand_turn_to(state, state.next_seat(player)) if state.turn == player else state

    def after_entering(self, state: S, player: int) -> S:
        return state

    def after_adjusting(self, state: S, player: int) -> S:
        return state

    def require_possible(self, points: Points) -> None:
        """Refuse a number that cannot be a score here."""
        if not isinstance(points, int):
            raise Malformed("{points} is not a whole number.", points=figure(points))

    def has_no_rival(self, state: S) -> bool:
        return len(state.playing) == 1

    def follows_the_end(self, state: S, action: Action) -> bool:
        return isinstance(action, Report)

    def still_in(self, state: S) -> Seats:
        """Who can still win."""
        return state.playing

    def leaders(self, state: S) -> Seats:
        return best(state.scores, state.playing) if any(state.scores.values()) else ()

    def end_early(self, state: S) -> S:
        leaders = self.leaders(state)
        return state.won_by(leaders, AHEAD if leaders else ENDED_EARLY)

    def counts(self, moments: Sequence[Moment[S]]) -> bool:
        if not moments or moments[-1].state.outcome == Outcome((), DISCARDED):
            return False
        return any(isinstance(moment.action, (*self.plays, Adjust, Report)) for moment in moments)

    def view(self, state: S, viewer: Viewer, phoneless: frozenset[int]) -> msgspec.Struct:
        return self.show(state)

    def admit(self, state: S, action: Action, given: Circumstances) -> Action:
        if isinstance(action, TurnAction) and action.player is None:
            return msgspec.structs.replace(action, player=state.turn)
        if isinstance(action, Enter) and action.points is None:
            return Enter(action.player, self._handicap(state, action.player))
        return action

    def apply(self, state: S, action: Action) -> S:
        if state.outcome and not self.follows_the_end(state, action):
            raise Illegal("The match is over. Undo or correct an entry to reopen it.")
        state = state.unsaid().but(is_public=True)
        match action:
            case Leave(player):
                return self._leave(state, player)
            case Enter():
                return self._enter(state, action)
            case Turn(player):
                require_playing(state, player)
                moved = state if player == state.turn else self.hand_turn_to(state, player)
                return moved.saying("The turn went to {player}", player=who(player))
            case Adjust():
                return self._adjust(state, action)
            case Report(scores):
                return self._report(state, scores)
            case End():
                return self.end_early(state.saying("The table ended the match"))
            case Discard():
                return state.saying("The table discarded the match").won_by((), DISCARDED)
            case TurnAction(player=int(player)) if player != state.turn:
                raise Illegal(
                    "It is {turn}’s turn, not {player}’s.",
                    turn=who(state.player),
                    player=who(player),
                )
        return self.play(state, cast(A, action))

    def _leave(self, state: S, player: int) -> S:
        require_playing(state, player)
        state = state.but(
            left=state.left | {player}, left_in={**state.left_in, player: state.round}
        )
        state = state.saying("{player} left", player=who(player))
        if self.has_no_rival(state):
            return state.won_by(state.playing, LAST_LEFT)
        return self.after_leaving(state, player)

    def _handicap(self, state: S, player: int) -> Points | None:
        """Where the lowest score wins, missing rounds must not be a way to the lead."""
        if not self.lowest_wins(cast(R, state.options)) or state.left_in.get(player) == state.round:
            return None
        highest = max(state.scores[rival] for rival in self.still_in(state))
        return max(highest, state.scores.get(player, highest))

    def _enter(self, state: S, entry: Enter) -> S:
        player = entry.player
        if player in state.seats and player not in state.left:
            raise Illegal("{player} is already in this match.", player=who(player))
        self.settle(cast(R, state.options), len(state.playing) + 1)
        state = state.but(
            seats=state.seats if player in state.seats else (*state.seats, player),
            left=state.left - {player},
            scores={**state.scores, player: state.scores.get(player, 0)},
        )
        self.require_possible(entry.points or 0)
        if entry.points is None or not (change := exact(entry.points - state.scores[player])):
            return self.after_entering(
                state.saying("{player} joined in", player=who(player)), player
            )
        state = state.scoring(player, change).marking(player, signed(change))
        state = state.saying(
            "{player} joined in on {points:,}", player=who(player), points=entry.points
        )
        return self.after_adjusting(self.after_entering(state, player), player)

    def _adjust(self, state: S, action: Adjust) -> S:
        player, points = action.player, -abs(action.points) if action.subtract else action.points
        require_playing(state, player)
        self.require_possible(points)
        if not points:
            raise Illegal("An adjustment of 0 would change nothing.")
        note = say(" ({note})", note=action.note) if action.note else ""
        state = state.scoring(player, points).marking(player, signed(points))
        state = state.saying(
            "{player}’s score was adjusted by {points}{note}",
            player=who(player),
            points=signed(points),
            note=note,
        )
        return self.after_adjusting(state, player)

    def _report(self, state: S, scores: Scores) -> S:
        require_playing(state, *scores)
        require_answers(scores, state.playing, say("a number"))
        for player, points in scores.items():
            self.require_possible(points)
            if self.full_score:
                Number(say("Score"), 0, self.full_score).require_in_range(points)
            change = exact(points - state.scores[player])
            written = signed(change) if state.scores[player] else figure(points)
            state = state.scoring(player, change).marking(player, written)
        winners = best(scores, state.playing, lowest=self.lowest_wins(cast(R, state.options)))
        return state.saying(each_with(scores, state.playing)).won_by(winners, REPORTED)


def each_with(scores: Scores, players: Seats) -> Words:
    each = (say("{player} {score}", player=who(p), score=figure(scores[p])) for p in players)
    return joined(each, ", ")


def best(values: Mapping[int, Any], among: Seats, *, lowest: bool = False) -> Seats:
    """Everyone who ties for the best value."""
    top = (min if lowest else max)(values[player] for player in among)
    return tuple(player for player in among if values[player] == top)


def require_playing(state: State, *players: int) -> None:
    for player in players:
        if player not in state.playing:
            raise Illegal("{player} is not playing in this match.", player=who(player))


def require_answers(answers: Mapping[int, object], players: Seats, what: Words) -> None:
    if missing := [player for player in players if player not in answers]:
        raise Illegal(
            "Enter {what} for {missing}. A blank does not count as 0.",
            what=what,
            missing=all_of(missing),
        )


def no_scores(seats: Seats) -> dict[int, int]:
    return dict.fromkeys(seats, 0)
