"""Paper for a game that the app does not know: a number each, round after round."""

from collections.abc import Iterator, Sequence
from typing import Annotated, assert_never, get_args

import msgspec

from companion.engine.actions import Action, Adjust, Enter
from companion.engine.feats import Feat, FeatKind, so_many
from companion.engine.fields import Either, Number, PerSeat, SomeSeats, Text
from companion.engine.game import About
from companion.engine.open_game import (
    ALWAYS,
    OpenGame,
    best,
    no_scores,
    require_answers,
    require_playing,
)
from companion.engine.options import HouseRules, Rounds
from companion.engine.state import Ending, Moment, Seats, State
from companion.engine.words import Words, all_of, figure, joined, say, who

_UNTITLED = "Scoresheet"
_WINS = {"highest": "The highest total wins", "lowest": "The lowest total wins"}
_TARGET = Number(
    "Target",
    0,
    1_000_000_000,
    zero="No total ends it",
    sentence="It ends at {value:,}",
    stops=(0, 21, 50, 100, 121, 200, 500, 1000, 5000),
)
_POINTS = Number("Points", -1_000_000_000, 1_000_000_000)


class _Title(Text):
    def read(self, raw: object) -> str:
        return super().read(raw) or _UNTITLED

    def says(self, value: str) -> str:
        return value

    def as_typed(self, value: str) -> str:
        return "" if value == _UNTITLED else value


class Options(HouseRules, frozen=True):
    title: Annotated[str, _Title("Its name", 40)] = _UNTITLED
    wins: Annotated[str, Either("Who wins", _WINS)] = "highest"
    rounds: Rounds = 0
    target: Annotated[int, _TARGET] = 0

    @property
    def aim(self) -> Words:
        aim = "{wins} wins, ends at {target:,}" if self.target else "{wins} wins"
        return say(aim, wins=self.wins, target=self.target)


class Round(Action, frozen=True, tag="round"):
    label = "A round"
    scores: Annotated[dict[int, int], PerSeat("Scores", _POINTS)]


class NameWinners(Action, frozen=True, tag="win"):
    label = "Just the winners"
    players: Annotated[Seats, SomeSeats("Winners")]


class SheetState(State, frozen=True, kw_only=True):
    options: Options
    last_rounds: tuple[dict[int, int], ...] = ()  # the two that a phone has room for


class Promised(msgspec.Struct, frozen=True):
    round: int


class Shown(Promised, frozen=True):
    last_rounds: tuple[dict[int, int], ...]


Move = Round | NameWinners
BEST_TOTAL = Ending("best-total", "The {wins} total")
NAMED = Ending("named", "The table named the winners")


class Scoresheet(OpenGame[Options, SheetState, Move]):
    about = About(
        "scoresheet",
        "Any other game",
        pitch="a plain scoresheet",
        kit="paper",
        needs="whatever that game needs",
        fewest=2,
        aliases=("Hearts", "Rummy", "Scrabble", "Dominoes"),
        goal="Keep score in any game, with no pencil and no adding up.",
    )
    rules = Options
    feat_kinds = {"best_round": FeatKind("Best round", so_many("point"))}
    starter = ""
    plays = get_args(Move)
    endings = (*OpenGame.endings, BEST_TOTAL, NAMED)
    table_actions = (Adjust, Enter, *ALWAYS)

    def title(self, options: Options) -> str:
        return options.title

    def lowest_wins(self, options: Options) -> bool:
        return options.wins == "lowest"

    def start(self, options: Options, seats: Seats, first: int) -> SheetState:
        return SheetState(options=options, seats=seats, scores=no_scores(seats))

    def play(self, state: SheetState, action: Move) -> SheetState:
        match action:
            case Round(scores):
                return self._round(state, scores)
            case NameWinners(players):
                require_playing(state, *players)
                winners = tuple(player for player in state.playing if player in players)
                return state.saying("{winners} won", winners=all_of(winners)).won_by(winners, NAMED)
        assert_never(action)

    def _round(self, state: SheetState, scores: dict[int, int]) -> SheetState:
        require_playing(state, *scores)
        require_answers(scores, state.playing, "the points")
        for player in state.playing:
            state = state.scoring(player, scores[player]).marking(player, figure(scores[player]))
        each = (
            say("{player} {score}", player=who(p), score=figure(scores[p])) for p in state.playing
        )
        told = joined(each, ", ")
        options, highest = state.options, max(state.scores[player] for player in state.playing)
        is_last = state.round == options.rounds or 0 < options.target <= highest
        state = state.saying("Round {round}: {told}", round=state.round, told=told).but(
            round=state.round + 1, last_rounds=(*state.last_rounds[-1:], scores)
        )
        return state.won_by(self.leaders(state), BEST_TOTAL) if is_last else state

    def leaders(self, state: SheetState) -> Seats:
        if state.round == 1 and not any(state.scores.values()):
            return ()
        return best(state.scores, state.playing, lowest=self.lowest_wins(state.options))

    def show(self, state: SheetState) -> Shown:
        return Shown(state.round, state.last_rounds)

    def feats(self, moments: Sequence[Moment[SheetState]]) -> Iterator[Feat]:
        for moment in moments:
            if isinstance(moment.action, Round) and not self.lowest_wins(moment.state.options):
                for player, points in moment.action.scores.items():
                    yield Feat("best_round", player, points)


game = Scoresheet()
