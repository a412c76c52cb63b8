"""Feats, such as the best turn: what a match is remembered for, and records are made of."""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple


class Feat(NamedTuple):
    """Stored with a result, so a `key` never changes. A higher `value` sets the record."""

    key: str
    player: int
    value: int
    text: str


def own_bests(feats: Iterable[Feat]) -> tuple[Feat, ...]:
    """Each player's best under each key, in the order in which they happened."""
    return _bests(feats, lambda feat: (feat.key, feat.player))


def highlights(feats: Iterable[Feat]) -> tuple[Feat, ...]:
    """The best under each key.

    >>> [feat.player for feat in highlights([Feat("run", 1, 3, ""), Feat("run", 2, 3, "")])]
    [1]
    """
    return _bests(feats, lambda feat: feat.key)


def _bests(feats: Iterable[Feat], group_of: Callable[[Feat], Hashable]) -> tuple[Feat, ...]:
    bests: dict[Hashable, Feat] = {}
    for feat in feats:
        group = group_of(feat)
        if feat.value > (bests[group].value if group in bests else 0):
            bests.pop(group, None)
            bests[group] = feat
    return tuple(bests.values())
