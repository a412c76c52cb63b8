"""One playing of a game, and the only way to add to its log."""

from typing import Any, NamedTuple, Self

import msgspec

from companion.engine.actions import Action, Discard, End, Resume
from companion.engine.game import AnyGame, Circumstances
from companion.engine.options import HouseRules
from companion.engine.refusals import Illegal
from companion.engine.state import Seats, State
from companion.engine.words import Words
from companion.match.results import Result, result_of
from companion.match.swapping import Swap
from companion.match.timeline import Timeline

MOST_ENTRIES = 20_000


class Entry(NamedTuple):
    number: int
    action: Action
    entered_by: int | None
    entered_at: int
    tap: str | None


class Match(msgspec.Struct, frozen=True, eq=False, kw_only=True):
    id: int = 0  # until it is saved
    number: int
    retake: int = 0  # tells it from a match of the same number whose start was taken back
    part_of: int = 0  # the number of its drive, which may be its own
    began_with: HouseRules  # like the next three, it never changes
    seats: Seats
    first: int
    started_at: int
    timeline: Timeline
    result: Result | None = None
    finished_at: int | None = None  # as it was last saved
    dated: int | None = None  # to be saved as its date, which it then keeps whatever is corrected
    deleted_at: int | None = None
    swap: Swap = {}  # between the ids that are stored and these
    unsaved: tuple[Entry, ...] = ()

    def but(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, **changes)

    @property
    def game(self) -> AnyGame:
        return self.timeline.game

    @property
    def state(self) -> State:
        return self.timeline.state

    @property
    def options(self) -> HouseRules:
        """A sheet's can be put right after its start."""
        return self.state.options if self.game.has_sheet else self.began_with

    @property
    def is_whole_drive(self) -> bool:
        """Whether it has no log, and only holds a drive's place and result in the history."""
        return self.part_of == self.number

    @property
    def title(self) -> Words:
        return self.game.title(self.options)

    @property
    def step(self) -> str:
        """Names the point that play is at. It never comes round again."""
        position = self.game.position(self.state, self.timeline.length)
        return f"{self.number}.{position}" + (f".{self.retake}" if self.retake else "")

    def has_step(self, step: object) -> bool:
        """Whether a step, which may have passed, is one of this match's."""
        return str(step).partition(".")[0] == str(self.number)

    def enter(self, action: Action, given: Circumstances, tap: str | None = None) -> Self:
        """Give the match with one more entry, and its result if that ends it, or else refuse."""
        match = self
        if broken_at := self.timeline.broken_at:
            if self.result:
                raise Illegal("This match ended under earlier rules, and cannot be reopened.")
            match = self._with(Resume(broken_at), given, None)
        ends_it = isinstance(action, End | Discard) and not self.result
        if match.timeline.length >= MOST_ENTRIES and not ends_it:
            raise Illegal(
                "A match holds {most:,} entries. End this one and start another.", most=MOST_ENTRIES
            )
        match = match._with(match.timeline.admit(action, given), given, tap)
        return match.but(result=result_of(match.timeline))

    def finished(self, given: Circumstances) -> Self:
        """Give it the result that it would have if it were ended now, with no entry for that."""
        if self.result:
            return self
        ended = self.timeline.add(self.timeline.admit(End(), given))
        return self.but(result=result_of(ended))

    def _with(self, action: Action, given: Circumstances, tap: str | None) -> Self:
        timeline = self.timeline.add(action)
        entry = Entry(timeline.length, action, given.viewer.player, given.now, tap)
        return self.but(timeline=timeline, unsaved=(*self.unsaved, entry))
