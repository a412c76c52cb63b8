"""A match's log, folded. Undo, redo and corrections are entries too, so nothing is erased."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

import msgspec

from companion.engine.actions import Action, Amend, Redo, Resume, Undo
from companion.engine.game import AnyGame, Circumstances, store_action
from companion.engine.options import HouseRules
from companion.engine.refusals import BreaksLaterEntry, Illegal, NotFound, Refusal
from companion.engine.state import Moment, Seats, State

# A correction replays all that follows it. This bounds the time and memory that can go on that.
MOST_MOMENTS = 100_000


class _Stack(msgspec.Struct, frozen=True, eq=False):
    top: Moment[State]
    rest: "_Stack | None"


class Timeline(msgspec.Struct, frozen=True, eq=False):
    game: AnyGame
    now: Moment[State]
    length: int = 0  # of the log, counting undos and corrections
    done: _Stack | None = None
    undone: _Stack | None = None
    moments_made: int = 1
    broken_at: int | None = None  # the first stored entry that today's rules refuse

    @classmethod
    def begin(cls, game: AnyGame, options: HouseRules, seats: Seats, first: int) -> Self:
        return cls(game, Moment(game.start(options, seats, first)))

    @property
    def state(self) -> State:
        return self.now.state

    def admit(self, action: Action, given: Circumstances) -> Action:
        """The action as the log will hold it."""
        if not isinstance(action, Amend) or action.action is None:
            return self.game.admit(self.state, action, given)
        replacement = self.game.read_action(action.action)
        if isinstance(replacement, Undo | Redo | Amend):
            raise Illegal("An entry can only be corrected to something that happened at the table.")
        replacement = self.game.admit(self.find(action.entry).earlier, replacement, given)
        return msgspec.structs.replace(action, action=store_action(replacement))

    def add(self, action: Action) -> Self:
        """The timeline with one more entry, or a refusal."""
        match action:
            case Resume():
                return self._next(broken_at=None)
            case Undo() if Undo not in self.game.plays:  # or the game decides what it takes back
                if not self.done:
                    raise Illegal("There is nothing to undo.")
                undone = _Stack(self.now, self.undone)
                return self._next(now=self.done.top, done=self.done.rest, undone=undone)
            case Redo():
                if not self.undone:
                    raise Illegal("There is nothing to redo.")
                done = _Stack(self.now, self.done)
                return self._next(now=self.undone.top, done=done, undone=self.undone.rest)
            case Amend():
                now, made = self._amended(action)
            case _:
                now, made = self._step(self.now, self.length + 1, action), 1
        done = _Stack(self.now, self.done)
        return self._next(now=now, done=done, undone=None, moments_made=self.moments_made + made)

    def allows(self, action: Action, given: Circumstances) -> bool:
        try:
            self.add(self.admit(action, given))
        except Refusal:
            return False
        return True

    def replay(self, stored: Sequence[Mapping[str, Any]]) -> Self:
        """Add stored entries, as far as today's rules accept them."""
        passed_over = {
            number
            for end, entry in enumerate(stored, self.length + 1)
            if entry["type"] == "resume"
            for number in range(entry["entry"], end)
        }
        timeline = self
        for number, entry in enumerate(stored, self.length + 1):
            if number in passed_over or (timeline.broken_at and entry["type"] != "resume"):
                timeline = timeline._next()
                continue
            try:
                timeline = timeline.add(self.game.load_action(entry))
            except Refusal:
                timeline = timeline._next(broken_at=number)
        return timeline

    def backwards(self) -> Iterator[Moment[State]]:
        """The entries that stand, latest first."""
        moment = self.now
        while moment.before:
            yield moment
            moment = moment.before

    def moments(self) -> list[Moment[State]]:
        return list(self.backwards())[::-1]

    def find(self, entry: int) -> Moment[State]:
        for moment in self.backwards():
            if moment.entry == entry:
                return moment
        raise NotFound("That entry is not on the sheet. It may have been taken back.")

    def _next(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, length=self.length + 1, **changes)

    def _step(
        self, before: Moment[State], entry: int, action: Action, amended: bool = False
    ) -> Moment[State]:
        state = self.game.apply(before.state, action)
        return Moment(state, entry, action, before, amended, before.told + bool(state.said))

    def _amended(self, amend: Amend) -> tuple[Moment[State], int]:
        now = self.find(amend.entry).before
        assert now is not None
        later = [moment for moment in self.moments() if moment.entry > amend.entry]
        if self.moments_made + len(later) > MOST_MOMENTS:
            raise Illegal("This match has had too many corrections. Adjust a score instead.")
        if amend.action is not None:
            now = self._step(now, amend.entry, self.game.load_action(amend.action), amended=True)
        for moment in later:
            assert moment.action is not None
            try:
                now = self._step(now, moment.entry, moment.action, moment.amended)
            except Refusal as refusal:
                if amend.rewind:
                    break
                raise BreaksLaterEntry(
                    f"Then a later entry ({moment.state.said}) could not stand. "
                    f"{refusal.message} You can rewind to it, and enter the rest again.",
                    moment.entry,
                ) from refusal
        return now, len(later) + 1
