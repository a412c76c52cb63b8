"""What can be entered in a log, whatever the game."""

from typing import Annotated, Any, ClassVar

import msgspec

from companion.engine.fields import Field, Number, PerSeat, Score, Seat, Switch, Text
from companion.engine.numbers import Points
from companion.engine.refusals import Malformed
from companion.engine.words import Words, say

Player = Annotated[int, Seat(say("Player"))]
EntryNumber = Annotated[int, Number(say("Entry"), 1, 1_000_000)]


class Action(msgspec.Struct, frozen=True, tag_field="type", omit_defaults=True):
    """Its tag and field names are both the API and the stored format, so they never change."""

    label: ClassVar[Words] = ""
    also_seats: ClassVar[tuple[str, ...]] = ()  # fields of the server's that hold players' ids


class TurnAction(Action, frozen=True, kw_only=True):
    """Done by whoever's turn it is. The log records who that was."""

    player: Annotated[int | None, Seat(say("Whose turn"), nobody=True)] = None

    @property
    def sums_up_the_turn(self) -> bool:
        """Whether it stands whatever was entered earlier in the turn."""
        return False


class Win(Action, frozen=True, tag="win"):
    label = say("A win")
    player: Annotated[int, Seat(say("Winner"))]


class Leave(Action, frozen=True, tag="leave"):
    label = say("A player leaves")
    player: Player


class Enter(Action, frozen=True, tag="enter"):
    label = say("A latecomer joins in")
    player: Player
    points: Annotated[
        Points | None, Score(say("Starting score, if any"), -1_000_000, 1_000_000)
    ] = None


class Turn(Action, frozen=True, tag="turn"):
    label = say("Change whose turn it is")
    player: Player


class Adjust(Action, frozen=True, tag="adjust"):
    label = say("Adjust a score")
    player: Player
    points: Annotated[Points, Score(say("Points"), -1_000_000, 1_000_000)]
    # Number keyboards have no minus key.
    subtract: Annotated[bool, Switch(say("Take them away"))] = False
    note: Annotated[str, Text(say("Note"), 80)] = ""


class Report(Action, frozen=True, tag="report"):
    """How a match came out on paper. It ends the match, or replaces how that ended."""

    scores: Annotated[
        dict[int, Points], PerSeat(say("Scores"), Score(say("Score"), -(10**9), 10**9))
    ]


class SetRules(Action, frozen=True, tag="set-rules"):
    """Written by the server: some of the options are put right, from here on."""

    changes: dict[str, Any]


class End(Action, frozen=True, tag="end"):
    label = say("End the match now")


class Discard(Action, frozen=True, tag="discard"):
    """Ends the match with no winner, and keeps it out of the standings."""


class Undo(Action, frozen=True, tag="undo"):
    pass


class Redo(Action, frozen=True, tag="redo"):
    pass


class _Replacement(Field):
    def read(self, raw: object) -> dict[str, Any] | None:
        if raw is not None and not isinstance(raw, dict):
            raise Malformed("The corrected entry must be an action, or null to strike it out.")
        return raw


class Amend(Action, frozen=True, tag="amend"):
    """Replace or strike out an entry.

    `rewind` drops later entries that then cannot stand. `shift` gives each later turn to whoever's
    turn it has become.
    """

    entry: EntryNumber
    action: Annotated[dict[str, Any] | None, _Replacement(say("Corrected entry"))]
    rewind: Annotated[bool, Switch(say("Rewind"))] = False
    shift: Annotated[bool, Switch(say("Shift"))] = False


class Resume(Action, frozen=True, tag="resume"):
    """Written by the server: entries from `entry` to here no longer replay, and are passed over."""

    entry: int


def tag_of(action: type[Action]) -> str:
    return str(action.__struct_config__.tag)
