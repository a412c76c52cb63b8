"""A beetle, and what a roll adds to it."""

from collections.abc import Callable
from typing import NamedTuple

from companion.engine.words import Words, counted, joined, say


class Part(NamedTuple):
    name: str  # in the API
    label: Words
    one: Words
    needed: int
    so_many: Callable[[int], Words]


PARTS = {
    1: Part("body", say("body"), say("a body"), 1, lambda _: say("1 body")),
    2: Part("head", say("head"), say("a head"), 1, lambda _: say("1 head")),
    3: Part(
        "leg", say("leg"), say("a leg"), 6, lambda n: counted(n, "{count} leg", "{count} legs")
    ),
    4: Part(
        "eye", say("eye"), say("an eye"), 2, lambda n: counted(n, "{count} eye", "{count} eyes")
    ),
    5: Part(
        "antenna",
        say("antenna"),
        say("an antenna"),
        2,
        lambda n: counted(n, "{count} antenna", "{count} antennae"),
    ),
    6: Part("tail", say("tail"), say("a tail"), 1, lambda _: say("1 tail")),
}
BODY, HEAD, LEG, EYE, ANTENNA, TAIL = PARTS

Drawing = tuple[int, ...]  # how many of each part, in the order of the die
BLANK: Drawing = (0,) * len(PARTS)
WHOLE: Drawing = tuple(part.needed for part in PARTS.values())


def why_not(drawing: Drawing, die: int, legs_need_head: bool) -> Words:
    """Why a roll draws nothing; empty if it draws."""
    part = PARTS[die]
    if drawing[die - 1] == part.needed:
        if part.needed == 1:
            return say("it has {one}", one=part.one)
        return say("it has its {parts}", parts=part.so_many(part.needed))
    if die != BODY and not drawing[BODY - 1]:
        return say("the body comes first")
    needs_head = die in (EYE, ANTENNA) or (legs_need_head and die in (LEG, TAIL))
    return say("the head comes next") if needs_head and not drawing[HEAD - 1] else ""


def with_part(drawing: Drawing, die: int) -> Drawing:
    return tuple(count + (face == die) for face, count in enumerate(drawing, 1))


def needs(drawing: Drawing) -> Words:
    """
    >>> needs(BLANK), needs((1, 1, 4, 2, 1, 1))
    ('needs a body: roll a 1', 'needs 2 legs, 1 antenna')
    """
    for die in (BODY, HEAD):
        if not drawing[die - 1]:
            return say("needs {part}: roll a {die}", part=PARTS[die].one, die=die)
    missing = [
        part.so_many(part.needed - count)
        for part, count in zip(PARTS.values(), drawing, strict=True)
        if count < part.needed
    ]
    return say("needs {parts}", parts=joined(missing, ", ")) if missing else say("a whole beetle")
