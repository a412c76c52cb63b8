"""A sheet as it stands, and what can be written on it."""

from typing import Annotated, Self

from companion.engine.actions import Action
from companion.engine.fields import PerSeat, SomeSeats, Working
from companion.engine.numbers import Points
from companion.engine.state import Scores, Seats, State
from companion.engine.words import Words, say
from companion.games.scoresheet.options import Options

_POINTS = Working(say("Points"), -1_000_000_000, 1_000_000_000)


class Round(Action, frozen=True, tag="round"):
    label = say("A round")
    scores: Annotated[dict[int, Points | str], PerSeat(say("Scores"), _POINTS)]


class NameWinners(Action, frozen=True, tag="win"):
    label = say("Just the winners")
    players: Annotated[Seats, SomeSeats(say("Winners"), nobody=True)]


Move = Round | NameWinners


class SheetState(State, frozen=True, kw_only=True):
    """Everyone on a team has its score, and its column is that of its first member."""

    options: Options
    dealer: int
    is_together: bool  # everyone began on one team, which latecomers then join
    last_round: Scores = {}

    @property
    def teams(self) -> tuple[Seats, ...]:
        return tuple(dict.fromkeys(map(self.team_of, self.seats))) if self.options.teams else ()

    @property
    def sides(self) -> tuple[Seats, ...]:
        """Each team or lone player that is still in."""
        return tuple(dict.fromkeys(map(self.team_of, self.playing)))

    def team_of(self, player: int) -> Seats:
        teams = (self.seats,) if self.is_together else self.options.teams
        return next((team for team in teams if player in team), (player,))

    def scoring(self, player: int, points: Points) -> Self:
        total = super().scoring(player, points).scores[player]
        return self.but(scores={**self.scores, **dict.fromkeys(self.team_of(player), total)})

    def marking(self, player: int, text: Words, points: int | None = None) -> Self:
        return super().marking(self.team_of(player)[0], text, points)
