"""Farkle's house rules."""

from typing import Annotated

from companion.engine.fields import Choice, Number, Switch
from companion.engine.options import HouseRules, Preset
from companion.engine.refusals import Illegal

STEP = 50  # every score is a multiple of this


def _points(label: str) -> Number:
    return Number(label, 0, 10_000, STEP, zero="off")


_OF_A_KIND = {
    "printed": "a triple, and the rest alone",
    "adding": "each extra die adds the triple",
    "doubling": "each extra die doubles it",
    "flat": "1,000, 2,000 and 3,000",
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
    presets = {"boxed": Preset("Boxed game", _BOXED)}

    target: Annotated[int, Number("Points to win", STEP, 1_000_000_000)] = 10_000
    final_round: Annotated[bool, Switch("Everyone else gets a last turn")] = False
    opening: Annotated[int, _points("Least first bank")] = 0
    of_a_kind: Annotated[str, Choice("Four or more alike", _OF_A_KIND)] = "printed"
    straight: Annotated[int, _points("1-2-3-4-5-6")] = 3000
    three_pairs: Annotated[int, _points("Three pairs")] = 1500
    two_triples: Annotated[int, _points("Two triples")] = 0
    three_ones: Annotated[int, _points("Three 1s")] = 1000
    three_farkles: Annotated[int, _points("Lost for three Farkles running")] = 0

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
