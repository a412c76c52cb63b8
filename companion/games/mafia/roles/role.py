"""What a role is made of, and the night that its pick acts on."""

from collections.abc import Callable, Mapping
from typing import Any, Self

import msgspec

from companion.engine.secret_game import Face
from companion.engine.state import Ending, Seats
from companion.engine.words import Words, say
from companion.games.mafia.options import Options, Side

TOWN_WINS = say("You win when all the Mafia are out.")
MAFIA_WIN = say("You win when you are as many as the rest.")


class Night(msgspec.Struct, frozen=True):
    options: Options
    roles: Mapping[int, "Role"]
    last_picks: Mapping[str, int | None]  # of the night before, by role
    blocked: int | None = None
    attacked: frozenset[int] = frozenset()
    safe: frozenset[int] = frozenset()  # from every attack
    struck: frozenset[int] = frozenset()  # by the facilitator, and so past saving
    story: tuple[Words, ...] = ()

    def telling(self, line: Words, **changes: Any) -> Self:
        return msgspec.structs.replace(self, story=(*self.story, line), **changes)

    def holders(self, key: str) -> Seats:
        return tuple(player for player, role in self.roles.items() if role.key == key)


class Waking(msgspec.Struct, frozen=True, kw_only=True):
    order: int  # in which it is called, and takes effect
    call: Words
    dismissal: Words
    picks: Words = ""  # what every phone says of its pick; empty if it makes none
    why_forbidden: Callable[[Night, int], Words] = lambda night, target: ""
    effect: Callable[[Night, int | None], Night]  # of a pick that counts, or else of None
    finding: Callable[[Night, int], str] | None = None  # what it alone learns of its pick
    first_night_only: bool = False
    once_a_match: bool = False


class Role(msgspec.Struct, frozen=True, kw_only=True):
    key: str  # in the API and in stored logs
    side: Side
    count: Callable[[Options, int], int] | None  # among so many players; None fills what is left
    option: str = ""  # the switch that brings it in
    waking: Waking | None = None
    circle: str = ""  # the role on whose call it opens its eyes, and sees who else does
    seen_as: "Role | None" = None  # by the Detective
    if_voted_out: Ending | None = None  # it wins alone
    title: Words
    plural: Words = ""  # for a role that several can have
    one: Words  # as in "Ben was the Doctor"
    you_are: Words = say("You are the")  # above the title
    described: str = ""  # by the table that made it up
    job: Words  # to whoever has it
    about: Words  # to everyone: in the rulebook, and read out before the first night
    card: str = ""  # what stands for it when real cards are dealt
    card_name: Words = ""
    emblem: str  # an SVG path, in a square of 48

    @property
    def face(self) -> Face:
        return Face(self.you_are, self.title, self.described, self.job, self.emblem)


def not_themselves(key: str, fault: Words) -> Callable[[Night, int], Words]:
    return lambda night, target: fault if night.roles[target].key == key else ""
