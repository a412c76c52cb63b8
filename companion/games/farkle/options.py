"""Farkle's house rules."""

from typing import Annotated

from companion.engine.fields import Either, Number, Switch
from companion.engine.options import HouseRules, Preset
from companion.engine.refusals import Illegal
from companion.engine.words import Words, say

STEP = 50  # every score is a multiple of this


_TARGETS = (1000, 2000, 3000, 5000, 7500, 10_000, 15_000, 20_000)
_WORTHS = (0, 300, 500, 750, 1000, 1500, 2000, 2500, 3000)


def _points(label: Words, sentence: Words, zero: Words) -> Number:
    return Number(label, 0, 10_000, STEP, zero, sentence, _WORTHS)


_TARGET = Number(
    say("Points to win"), STEP, 1_000_000_000, sentence=say("Play to {value:,}"), stops=_TARGETS
)
_OPENING = _points(
    say("Least first bank"),
    say("A first bank needs {value:,}"),
    say("A first bank can be any size"),
)
_STRAIGHT = _points(
    "1-2-3-4-5-6", say("1-2-3-4-5-6 scores {value:,}"), say("1-2-3-4-5-6 is nothing special")
)
_THREE_PAIRS = _points(
    say("Three pairs"), say("Three pairs score {value:,}"), say("Three pairs are nothing special")
)
_TWO_TRIPLES = _points(
    say("Two triples"), say("Two triples score {value:,}"), say("Two triples score one by one")
)
_THREE_ONES = _points(
    say("Three 1s"), say("Three 1s score {value:,}"), say("Three 1s score one by one")
)
_THREE_FARKLES = _points(
    say("Three Farkles running"),
    say("Three Farkles running cost {value:,}"),
    say("Three Farkles running cost nothing"),
)
_OF_A_KIND = {
    "printed": say("Four or more alike are a triple and spare dice"),
    "adding": say("Each die past three adds the triple again"),
    "doubling": say("Each die past three doubles the triple"),
    "flat": say("Four, five and six alike score 1,000, 2,000 and 3,000"),
}
_BOXED = {
    "three_ones": 300,
    "of_a_kind": "flat",
    "straight": 1500,
    "two_triples": 2500,
    "opening": 500,
    "final_round": True,
}


class Options(HouseRules, frozen=True):
    presets = {"boxed": Preset(say("Boxed game"), _BOXED)}

    target: Annotated[int, _TARGET] = 10_000
    final_round: Annotated[bool, Switch(say("Everyone else gets a last turn"))] = False
    opening: Annotated[int, _OPENING] = 0
    of_a_kind: Annotated[str, Either(say("Four or more alike"), _OF_A_KIND)] = "printed"
    straight: Annotated[int, _STRAIGHT] = 3000
    three_pairs: Annotated[int, _THREE_PAIRS] = 1500
    two_triples: Annotated[int, _TWO_TRIPLES] = 0
    three_ones: Annotated[int, _THREE_ONES] = 1000
    three_farkles: Annotated[int, _THREE_FARKLES] = 0

    @property
    def aim(self) -> Words:
        return say("first to {target:,}", target=self.target)

    def verify(self) -> None:
        if self.opening > self.target:
            raise Illegal("The least first bank cannot be more than the points needed to win.")

    @property
    def for_scoring(self) -> "Options":
        """Only what changes the worth of dice, so that tables can share what is worked out."""
        return Options(
            of_a_kind=self.of_a_kind,
            straight=self.straight,
            three_pairs=self.three_pairs,
            two_triples=self.two_triples,
            three_ones=self.three_ones,
        )
