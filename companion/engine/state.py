"""What every game's state has."""

from collections.abc import Mapping
from typing import Any, Generic, NamedTuple, Self, TypeVar

import msgspec

from companion.engine.actions import Action
from companion.engine.numbers import Points, exact
from companion.engine.options import HouseRules
from companion.engine.words import Words, joined, say

Seats = tuple[int, ...]
Scores = Mapping[int, Points]


class Ending(NamedTuple):
    """A way in which a match ends. Results store its `key`, so that never changes."""

    key: str
    reason: Words  # may name an option, as in "First to {target:,}"
    headline: Words = ""  # where a side wins, and is named in place of its players


class Outcome(NamedTuple):
    winners: Seats
    ending: Ending


class Row(NamedTuple):
    """A row of the scoresheet."""

    round: int
    roll_off: int = 0


class Mark(NamedTuple):
    """What an entry writes in one cell of the scoresheet."""

    row: Row
    player: int
    text: Words
    points: int | None = None  # the number that the text shows, where something needs it
    working: str = ""  # the sum that it was given as


class State(msgspec.Struct, frozen=True, kw_only=True):
    """A state holds no history, so that the last entry of a match costs what the first did."""

    options: HouseRules
    seats: Seats  # clockwise, with those who have left
    left: frozenset[int] = frozenset()
    left_in: dict[int, int] = {}  # the round in which each last did
    turn: int | None = None
    round: int = 1
    had_turn: frozenset[int] = frozenset()  # in this row of the sheet
    scores: Scores = {}
    outcome: Outcome | None = None
    # What the entry that led here told the table, wrote on the sheet, and deserves a flourish for.
    is_public: bool = False  # whether the table was told of it at all
    said: Words = ""
    marks: tuple[Mark, ...] = ()
    cue: str = ""

    def but(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, **changes)

    @property
    def playing(self) -> Seats:
        return tuple(seat for seat in self.seats if seat not in self.left)

    @property
    def teams(self) -> tuple[Seats, ...]:
        """Where players share a score: every side, with those who play alone. Otherwise none."""
        return ()

    @property
    def columns(self) -> Seats:
        """Of the sheet: one for each player, or for the first of each team."""
        return tuple(team[0] for team in self.teams) or self.seats

    @property
    def needed(self) -> Seats:
        """Who must be at the table for play to go on."""
        return () if self.outcome else self.playing

    def next_seat(self, player: int, among: Seats | None = None, direction: int = 1) -> int:
        """The first player to the left (or with -1, the right) who is still in."""
        among = self.playing if among is None else among
        start, size = self.seats.index(player), len(self.seats)
        around = (self.seats[(start + direction * step) % size] for step in range(1, size + 1))
        return next(seat for seat in around if seat in among)

    @property
    def player(self) -> int:
        """Whose turn it is, in a game that has turns."""
        assert self.turn is not None
        return self.turn

    def saying(self, template: Words, /, **values: object) -> Self:
        """Tell the table of this entry, after anything that it has said already."""
        return self.but(is_public=True, said=joined([self.said, say(template, **values)], ". "))

    def unsaid(self) -> Self:
        """Make ready for the next entry."""
        return self.but(is_public=False, said="", marks=(), cue="")

    def scoring(self, player: int, points: Points) -> Self:
        return self.but(scores={**self.scores, player: exact(self.scores[player] + points)})

    @property
    def row(self) -> Row:
        return Row(self.round)

    def marking(self, player: int, text: Words, points: int | None = None) -> Self:
        return self.but(marks=(*self.marks, Mark(self.row, player, text, points)))

    def marking_turn(self, text: Words) -> Self:
        """Mark a turn that has ended. A player's second in one row starts the next row."""
        state = self
        if self.player in self.had_turn:
            state = self.but(round=self.round + 1, had_turn=frozenset())
        return state.but(had_turn=state.had_turn | {self.player}).marking(self.player, text)

    def won_by(self, winners: Seats, ending: Ending) -> Self:
        return self.but(outcome=Outcome(winners, ending), turn=None, cue="win")


S = TypeVar("S", bound=State)


class Moment(msgspec.Struct, Generic[S], frozen=True, eq=False):
    """A state, linked to the entry that made it and to the moment before."""

    state: S
    entry: int = 0
    action: Action | None = None
    before: "Moment[S] | None" = None
    amended: bool = False
    told: int = 0  # how many entries so far were public

    def __repr__(self) -> str:
        return f"<Moment after entry {self.entry}>"

    @property
    def earlier(self) -> S:
        """The state that the entry was applied to."""
        assert self.before is not None
        return self.before.state
