"""A beetle, and what a roll adds to it."""

from typing import NamedTuple

from companion.engine.words import Words, counted, joined, say


class Part(NamedTuple):
    name: str
    one: str
    plural: str
    needed: int


PARTS = {
    1: Part("body", "a body", "bodies", 1),
    2: Part("head", "a head", "heads", 1),
    3: Part("leg", "a leg", "legs", 6),
    4: Part("eye", "an eye", "eyes", 2),
    5: Part("antenna", "an antenna", "antennae", 2),
    6: Part("tail", "a tail", "tails", 1),
}
BODY, HEAD, LEG, EYE, ANTENNA, TAIL = PARTS

Drawing = tuple[int, ...]  # how many of each part, in the order of the die
BLANK: Drawing = (0,) * len(PARTS)
WHOLE: Drawing = tuple(part.needed for part in PARTS.values())


def why_not(drawing: Drawing, die: int, legs_need_head: bool) -> Words:
    """Why a roll draws nothing; empty if it draws."""
    part = PARTS[die]
    if drawing[die - 1] == part.needed:
        told = "it has {one}" if part.needed == 1 else "it has its {needed} {plural}"
        return say(told, one=part.one, needed=part.needed, plural=part.plural)
    if die != BODY and not drawing[BODY - 1]:
        return "the body comes first"
    needs_head = die in (EYE, ANTENNA) or (legs_need_head and die in (LEG, TAIL))
    return "the head comes next" if needs_head and not drawing[HEAD - 1] else ""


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
        counted(part.needed - count, part.name, part.plural)
        for part, count in zip(PARTS.values(), drawing, strict=True)
        if count < part.needed
    ]
    return say("needs {parts}", parts=joined(missing, ", ")) if missing else "a whole beetle"
