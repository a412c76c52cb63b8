"""What a role is made of, and the night that its pick acts on."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, Self

import msgspec

from companion.games.mafia.options import Options

TOWN_WINS = "You win when all the Mafia are out."


class Night(msgspec.Struct, frozen=True):
    options: Options
    roles: Mapping[int, "Role"]
    last_picks: Mapping[str, int | None]  # of the night before, by role
    victims: tuple[int, ...] = ()
    story: tuple[str, ...] = ()

    def telling(self, line: str, **changes: Any) -> Self:
        return msgspec.structs.replace(self, story=(*self.story, line), **changes)


class Waking(msgspec.Struct, frozen=True, kw_only=True):
    order: int  # in which it is called, and takes effect
    call: str
    dismissal: str
    why_forbidden: Callable[[Night, int], str]  # empty for a player whom it may pick
    effect: Callable[[Night, int | None], Night]
    finding: Callable[[Night, int], str] | None = None  # what it alone learns of its pick


class Role(msgspec.Struct, frozen=True, kw_only=True):
    key: str  # in the API and in stored logs
    side: Literal["town", "mafia"]
    count: Callable[[Options, int], int] | None  # among so many players; None fills what is left
    waking: Waking | None = None
    title: str
    plural: str = ""  # for a role that several can have
    one: str  # as in "Ben was the Doctor"
    you_are: str  # above the title
    job: str
    card: str  # what stands for it when real cards are dealt
    card_name: str
    emblem: str  # an SVG path, in a square of 48
