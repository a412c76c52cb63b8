"""Sentences about players. Games know seats, so they leave a mark where each name belongs."""

import re
from collections.abc import Callable, Iterable

# Control characters are dropped from all typed text, so nobody can type a mention.
_MENTION = re.compile("\x02([0-9]+)\x03")


Spell = Callable[[str], str]  # turns each `who(seat)` in a sentence into a name


def who(player: int) -> str:
    return f"\x02{player}\x03"


def all_of(players: Iterable[int], last: str = "and") -> str:
    return listed(map(who, players), last)


def fill_in(sentence: str, name_of: Callable[[int], str]) -> str:
    """
    >>> fill_in(f"{who(2)} banked 550", {2: "Ben"}.get)
    'Ben banked 550'
    """
    return _MENTION.sub(lambda mention: name_of(int(mention[1])), sentence)


def listed(items: Iterable[object], last: str = "and") -> str:
    """
    >>> listed([1, 2, 3])
    '1, 2 and 3'
    """
    *most, final = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, one: str, many: str = "") -> str:
    """
    >>> counted(1, "die", "dice"), counted(1200, "point")
    ('1 die', '1,200 points')
    """
    return f"{number:,} {one if abs(number) == 1 else many or one + 's'}"


def figure(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−") if number else "0"


def percent(chance: float) -> str:
    """Round a chance, without calling a long shot impossible or a likely thing certain.

    >>> percent(2 / 3), percent(0.001), percent(0)
    ('67%', 'under 1%', '0%')
    """
    if 1e-12 < chance < 0.005:
        return "under 1%"
    if 0.995 <= chance < 1 - 1e-12:
        return "over 99%"
    return f"{chance:.0%}"


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]
