"""How five dice rank."""

from collections import Counter
from functools import cache
from typing import Annotated, NamedTuple

from companion.engine.contest import Ties
from companion.engine.dice import Dice
from companion.engine.fields import Switch
from companion.engine.options import HouseRules, Rounds
from companion.engine.words import Words, say, sentence_case, several_of

ALL_DICE = 5


class Options(HouseRules, frozen=True):
    straights: Annotated[bool, Switch(say("Straights count"))] = False
    ones_high: Annotated[bool, Switch(say("1s are highest"))] = False
    reroll_held: Annotated[bool, Switch(say("Dice set aside may be rolled again"))] = False
    rounds: Rounds = 1
    ties: Ties = "roll-off"


class Kind(NamedTuple):
    slug: str
    groups: tuple[int, ...]
    label: Words
    name: Words  # with the faces of the groups to fill in
    example: Dice


STRAIGHT = Kind("straight", (), say("straight"), say("a straight to {top}"), (6, 5, 4, 3, 2))
KINDS = (  # lowest first
    Kind("high-card", (1, 1, 1, 1, 1), say("high card"), say("{top} high"), (6, 5, 3, 2, 1)),
    Kind("pair", (2, 1, 1, 1), say("pair"), say("a pair of {first}"), (4, 4, 6, 3, 1)),
    Kind(
        "two-pair",
        (2, 2, 1),
        say("two pair"),
        say("two pair, {first} and {second}"),
        (5, 5, 2, 2, 6),
    ),
    Kind(
        "three-of-a-kind", (3, 1, 1), say("three of a kind"), say("three {first}"), (3, 3, 3, 6, 2)
    ),
    STRAIGHT,
    Kind(
        "full-house",
        (3, 2),
        say("full house"),
        say("a full house, {first} over {second}"),
        (2, 2, 2, 5, 5),
    ),
    Kind("four-of-a-kind", (4, 1), say("four of a kind"), say("four {first}"), (5, 5, 5, 5, 1)),
    Kind("five-of-a-kind", (5,), say("five of a kind"), say("five {first}"), (6, 6, 6, 6, 6)),
)


class Hand(NamedTuple):
    """Hands compare by their strength."""

    strength: tuple[int, ...]
    kind: Kind
    faces: Dice  # one for each group, in the order that they count
    dice: Dice

    @property
    def name(self) -> Words:
        return _named(self.kind, self.faces)

    @property
    def number(self) -> int:
        """Its strength, with one decimal place for the kind, and one for each group of dice."""
        return int("".join(map(str, self.strength)).ljust(ALL_DICE + 1, "0"))


def name_of_number(number: int) -> Words:
    """
    >>> name_of_number(hand_of((1, 5, 1, 5, 1), Options(ones_high=True)).number)
    'a full house, 1s over 5s'
    """
    kind, *worths = map(int, str(number).zfill(ALL_DICE + 1))
    return _named(KINDS[kind], tuple(1 if worth == 7 else worth for worth in worths))


def _named(kind: Kind, faces: Dice) -> Words:
    groups = dict(zip(("first", "second"), map(several_of, filter(None, faces)), strict=False))
    return say(kind.name, top=faces[0], **groups)


def hand_of(dice: Dice, options: Options) -> Hand:
    """
    >>> hand_of((1, 2, 3, 4, 5), Options()).name, hand_of((2, 5, 2, 5, 2), Options()).name
    ('5 high', 'a full house, 2s over 5s')
    """
    return _hand_of(tuple(sorted(dice)), options.straights, options.ones_high)


@cache
def _hand_of(dice: Dice, straights: bool, ones_high: bool) -> Hand:
    counts = Counter(dice)
    is_straight = straights and len(counts) == ALL_DICE and dice[-1] - dice[0] == ALL_DICE - 1
    # In 1-2-3-4-5 the 1 is low, whatever it is elsewhere.
    worth = {face: 7 if face == 1 and ones_high and not is_straight else face for face in counts}
    faces = tuple(sorted(counts, key=lambda face: (counts[face], worth[face]), reverse=True))
    groups = tuple(counts[face] for face in faces)
    kind = STRAIGHT if is_straight else next(each for each in KINDS if each.groups == groups)
    ordered = tuple(face for face in faces for _ in range(counts[face]))
    return Hand((KINDS.index(kind), *(worth[face] for face in faces)), kind, faces, ordered)


def why_higher(one: Hand, other: Hand) -> Words:
    """What decides between two hands, given in either order."""
    if one.strength == other.strength:
        return say("The hands are exactly the same.")
    low, high = sorted((one, other))
    if high.kind != low.kind:
        return say(
            "{higher} ranks above {lower}.",
            higher=sentence_case(high.kind.label),
            lower=low.kind.label,
        )
    better, worse = next(
        pair for pair in zip(high.faces, low.faces, strict=True) if len({*pair}) > 1
    )
    part = (
        say("the higher number wins")
        if better == high.faces[0]
        else say("the remaining dice decide")
    )
    return say(
        "Both rank as {label}, so {part}: {better} beats {worse}.",
        label=high.kind.label,
        part=part,
        better=better,
        worse=worse,
    )
