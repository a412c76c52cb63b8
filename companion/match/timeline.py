"""A match's log, folded. Undo, redo and corrections are entries too, so nothing is erased."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import takewhile
from typing import Any, NamedTuple, Self

import msgspec

from companion.engine.actions import Action, Amend, Redo, Resume, TurnAction, Undo
from companion.engine.game import AnyGame, Circumstances, store_action
from companion.engine.options import HouseRules
from companion.engine.refusals import BreaksLaterEntry, Illegal, NotFound, Refusal
from companion.engine.state import Moment, Seats, State
from companion.engine.words import Words, counted, say

# A correction replays all that follows it. This bounds the time that loading a match can take.
MOST_MOMENTS = 100_000
CHECKPOINT_EVERY = 100  # entries that stand
CHECKPOINTS_HELD = 3  # so that a timeline always has the last 200 entries, and at most 300


class NeedsWholeLog(Exception):
    """What was asked for lies before the checkpoint that a timeline begins at."""


class Checkpoint(NamedTuple):
    """A place to replay from. No later entry undoes or corrects anything up to it."""

    entry: int
    state: State
    told: int
    moments_made: int


class _Step(NamedTuple):
    entry: int
    action: Action
    amended: bool = False


class Change(msgspec.Struct, frozen=True, eq=False):
    """What undo or redo would go through. It holds no state, so that none outlives its use."""

    entry: int
    action: Action
    said: Words
    removed: tuple[_Step, ...]  # by a correction: what it replaced, and what it dropped or shifted
    rest: "Change | None"

    @property
    def is_correction(self) -> bool:
        return isinstance(self.action, Amend)

    @property
    def told(self) -> Words:
        return say("A correction: {change}", change=self.said) if self.is_correction else self.said


class Timeline(msgspec.Struct, frozen=True, eq=False):
    game: AnyGame
    now: Moment[State]
    length: int = 0  # of the log, counting undos and corrections
    done: Change | None = None
    undone: Change | None = None
    moments_made: int = 1
    broken_at: int | None = None  # the first stored entry that today's rules refuse
    begins_after: int = 0  # the entry of the checkpoint that it was replayed from
    checkpoints: tuple[Checkpoint, ...] = ()  # from that one on

    @classmethod
    def begin(cls, game: AnyGame, options: HouseRules, seats: Seats, first: int) -> Self:
        return cls(game, Moment(game.start(options, seats, first)))

    @classmethod
    def blank(cls, game: AnyGame, options: HouseRules, seats: Seats = ()) -> Self:
        """For what was played in other matches. Its game can neither show it nor add to it."""
        return cls(game, Moment(State(options=options, seats=seats)))

    @classmethod
    def resume(cls, game: AnyGame, at: Checkpoint) -> Self:
        return cls(
            game,
            Moment(at.state, at.entry, told=at.told),
            length=at.entry,
            moments_made=at.moments_made,
            begins_after=at.entry,
            checkpoints=(at,),
        )

    @property
    def is_trim(self) -> bool:
        """Whether it holds just what a fresh load from the checkpoints would."""
        held = len(self.checkpoints)
        return held == CHECKPOINTS_HELD if self.begins_after else held < CHECKPOINTS_HELD

    @property
    def state(self) -> State:
        return self.now.state

    def admit(self, action: Action, given: Circumstances) -> Action:
        """Check that an action is the sender's to take, and give it as the log will hold it."""
        redone = self.undone.action if self.undone and isinstance(action, Redo) else action
        if (
            isinstance(redone, Amend)
            and self.moments_made + len(self._since(redone.entry)[1]) > MOST_MOMENTS
        ):
            raise Illegal("This match has had too many corrections. Adjust a score instead.")
        if not isinstance(action, Amend):
            return self.game.admit(self.state, action, given)
        if action.action is not None:
            entry = self.game.read_action(action.action)
            if isinstance(entry, Undo | Redo | Amend):
                raise Illegal("An entry can only be corrected to what happened at the table.")
            entry = self.game.admit(self.find(action.entry).earlier, entry, given)
            action = msgspec.structs.replace(action, action=store_action(entry))
        self._require_effect(action)
        return action

    def add(self, action: Action) -> Self:
        """The timeline with one more entry, or a refusal."""
        match action:
            case Resume():
                return self._next(broken_at=None)
            case Undo() if Undo not in self.game.plays:  # or the game decides what it takes back
                return self._taken_back()
            case Redo():
                if not (change := self.undone):
                    raise Illegal("There is nothing to redo.")
                return self._entered(change.entry, change.action, undone=change.rest)
        return self._entered(self.length + 1, action, undone=None)

    def allows(self, action: Action, given: Circumstances) -> bool:
        if isinstance(action, Undo) and Undo not in self.game.plays:
            return bool(self.done)  # every screen asks, and undoing a correction is a replay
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
        """The entries that stand, latest first, as far back as it begins."""
        moment = self.now
        while moment.before:
            yield moment
            moment = moment.before

    def moments(self) -> list[Moment[State]]:
        """Every entry that stands, oldest first."""
        self._require_back_to(0)
        return list(self.backwards())[::-1]

    def find(self, entry: int) -> Moment[State]:
        self._require_back_to(entry)
        for moment in self.backwards():
            if moment.entry == entry:
                return moment
        raise NotFound("That entry is not on the sheet. It may have been taken back.")

    def _require_back_to(self, entry: int) -> None:
        if self.begins_after and entry <= self.begins_after:
            raise NeedsWholeLog

    def _checkpoints_before(self, entry: int) -> tuple[Checkpoint, ...]:
        return tuple(each for each in self.checkpoints if each.entry < entry)

    def _next(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, length=self.length + 1, **changes)

    def _entered(self, entry: int, action: Action, undone: Change | None) -> Self:
        checkpoints = self.checkpoints
        if isinstance(action, Amend):
            now, made, removed = self._amended(action)
            said = self._correction_told(action, now, dropped=len(removed) - 1)
            checkpoints = self._checkpoints_before(action.entry)
        else:
            now, made, removed = self._after(self.now, _Step(entry, action)), 1, ()
            said = now.state.said
            if self.game.has_sheet and entry > self.length and not now.told % CHECKPOINT_EVERY:
                checkpoints += (Checkpoint(entry, now.state, now.told, self.moments_made + made),)
        return self._next(
            now=now,
            done=Change(entry, action, said, removed, self.done),
            undone=undone,
            moments_made=self.moments_made + made,
            checkpoints=checkpoints,
        )

    def _correction_told(self, amend: Amend, now: Moment[State], dropped: int) -> Words:
        was = self.find(amend.entry).state.said
        if amend.action is None:
            told = say("“{was}” is struck out", was=was)
        else:
            corrected = msgspec.structs.replace(self, now=now).find(amend.entry)
            told = say("“{now}”, not “{was}”", now=corrected.state.said, was=was)
        if amend.shift:
            return say("{told}, and the later turns have moved back a seat", told=told)
        later = counted(dropped, "{count:,} later entry", "{count:,} later entries")
        return say("{told}, with {later} taken back", told=told, later=later) if dropped else told

    def _require_effect(self, amend: Amend) -> None:
        """Refuse to correct part of a turn whose last entry says what all of it came to."""
        turn = (each for each in self._since(amend.entry)[1] if isinstance(each.action, TurnAction))
        if not (first := next(turn, None)) or first.entry != amend.entry or first.state.marks:
            return
        last = next((each for each in turn if each.state.marks), None)
        sums_up = last and isinstance(last.action, TurnAction) and last.action.sums_up_the_turn
        if not last or not sums_up or last.earlier.turn != first.earlier.turn:
            return
        if self._amended(amend)[0].entry == self.now.entry:  # or else it rewinds
            raise Illegal(
                "That would change nothing, since the whole turn was then entered as “{said}”. "
                "Correct that entry instead.",
                said=last.state.said,
            )

    def _taken_back(self) -> Self:
        if not (change := self.done):
            self._require_back_to(0)
            raise Illegal("There is nothing to undo.")
        now, steps = self.now.before, []
        if isinstance(change.action, Amend):
            now, later = self._since(change.action.entry)
            as_they_were = {each.entry: _step_of(each) for each in later}
            as_they_were |= {each.entry: each for each in change.removed}
            steps = sorted(as_they_were.values(), key=lambda step: step.entry)
            now = reduce(self._after, steps, now)
        return self._next(
            now=now,
            done=change.rest,
            undone=msgspec.structs.replace(change, rest=self.undone),
            moments_made=self.moments_made + len(steps),
            checkpoints=self._checkpoints_before(change.entry),
        )

    def _since(self, entry: int) -> tuple[Moment[State], list[Moment[State]]]:
        """The moment before an entry, and those from it on."""
        self._require_back_to(entry)
        later = list(takewhile(lambda moment: moment.entry >= entry, self.backwards()))[::-1]
        return (later and later[0].before) or self.now, later

    def _after(self, before: Moment[State], step: _Step) -> Moment[State]:
        state = self.game.apply(before.state, step.action)
        told = before.told + state.is_public
        return Moment(state, step.entry, step.action, before, step.amended, told)

    def _amended(self, amend: Amend) -> tuple[Moment[State], int, tuple[_Step, ...]]:
        replaced = _step_of(self.find(amend.entry))
        now, (_, *later) = self._since(amend.entry)
        if amend.action is not None:
            now = self._after(now, _Step(amend.entry, self.game.load_action(amend.action), True))
        for place, moment in enumerate(later):
            try:
                now = self._after(now, _shifted(moment, now) if amend.shift else _step_of(moment))
            except Refusal as refusal:
                if amend.rewind:
                    return (
                        now,
                        place + 1,
                        (replaced, *map(_step_of, later[0 if amend.shift else place :])),
                    )
                why = say(
                    "Then a later entry ({said}) could not stand. {cause}",
                    said=moment.state.said,
                    cause=refusal.words,
                )
                raise BreaksLaterEntry(why, moment.entry) from refusal
        return now, len(later) + 1, (replaced, *map(_step_of, later if amend.shift else ()))


def _step_of(moment: Moment[State]) -> _Step:
    assert moment.action is not None
    return _Step(moment.entry, moment.action, moment.amended)


def _shifted(moment: Moment[State], now: Moment[State]) -> _Step:
    step = _step_of(moment)
    if not isinstance(step.action, TurnAction):
        return step
    return step._replace(action=msgspec.structs.replace(step.action, player=now.state.turn))
