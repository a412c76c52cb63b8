"""Feats, such as the best turn: what a match is remembered for, and records are made of."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from companion.engine.numbers import Points
from companion.engine.words import Words


class Feat(NamedTuple):
    """Stored with a result, so a `key` never changes. A higher `value` sets the record."""

    key: str
    player: int
    value: Points


class FeatKind(NamedTuple):
    label: Words
    told: Callable[[Any], Words]  # a value, in words
    least: int = 1  # that is worth a mention


def own_bests(feats: Iterable[Feat]) -> tuple[Feat, ...]:
    """Each player's best under each key, in the order in which they happened."""
    bests: dict[tuple[str, int], Feat] = {}
    for feat in feats:
        group = (feat.key, feat.player)
        if feat.value > (bests[group].value if group in bests else 0):
            bests.pop(group, None)
            bests[group] = feat
    return tuple(bests.values())


def highlights(feats: Iterable[Feat]) -> dict[str, list[Feat]]:
    """The best under each key, with any that equal it.

    >>> feats = [Feat("run", 1, 3), Feat("run", 2, 2), Feat("run", 3, 3)]
    >>> [feat.player for feat in highlights(feats)["run"]]
    [1, 3]
    """
    bests: dict[str, list[Feat]] = {}
    for feat in sorted(feats, key=lambda feat: -feat.value):
        tied = bests.setdefault(feat.key, [])
        if not tied or feat.value == tied[0].value:
            tied.append(feat)
    return bests
