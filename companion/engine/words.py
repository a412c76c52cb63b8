"""Sentences: each is a template and its values, and is put into words only as it is shown.

Games know seats and not names, so `who` leaves a mark where each name belongs.
"""

import re
from collections.abc import Callable, Iterable, Mapping

# Control characters are dropped from all text that is kept, so nobody can type a mention.
_MENTION = re.compile("\x02([0-9]{1,9})\x03")


class Sentence:
    """A template with named values, which may be sentences too. `str` gives it in English."""

    __slots__ = ("is_capitalised", "plural", "template", "values")

    def __init__(self, template: str, values: Mapping[str, object], plural: str = "") -> None:
        self.template, self.values = template, values
        self.plural = plural  # the template for any `count` but one
        self.is_capitalised = False

    def __str__(self) -> str:
        is_plural = self.plural and self.values["count"] not in (1, -1)
        values = {k: str(v) if isinstance(v, Sentence) else v for k, v in self.values.items()}
        text = (self.plural if is_plural else self.template).format_map(values)
        return text[:1].upper() + text[1:] if self.is_capitalised else text

    def __repr__(self) -> str:
        return repr(str(self))

    def __format__(self, _: str) -> str:
        raise TypeError("Give a sentence to `say` as a value. An f-string would fix its language.")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sentence) and self._parts() == other._parts()

    def __hash__(self) -> int:
        return hash(self._parts())

    def _parts(self) -> tuple[object, ...]:
        return (self.template, self.is_capitalised, *self.values.items())


Words = Sentence | str  # text that has no values needs no template


def say(template: Words, /, **values: object) -> Words:
    """Make a sentence. With no values, the words are taken as they stand.

    >>> say("{player} banked {points:,}", player="Ben", points=1250)
    'Ben banked 1,250'
    """
    return Sentence(str(template), values) if values else template


def who(player: int) -> str:
    return f"\x02{player}\x03"


def fill_in(words: Words, name_of: Callable[[int], str]) -> str:
    """Put a sentence into words, with a name for each `who`.

    >>> fill_in(say("{player} passed", player=who(2)), {2: "Ben"}.get)
    'Ben passed'
    """
    return _MENTION.sub(lambda mention: name_of(int(mention[1])), str(words))


def joined(parts: Iterable[Words], between: str = " ") -> Words:
    """Whole sentences, or the items of a list, one after another. Empty ones are left out."""
    whole: Words = ""
    for part in filter(None, parts):
        whole = say("{first}" + between + "{next}", first=whole, next=part) if whole else part
    return whole


def listed(items: Iterable[object], last: str = "and") -> Words:
    """
    >>> listed([1, 2, 3])
    '1, 2 and 3'
    """
    *most, final = [each if isinstance(each, Sentence) else str(each) for each in items] or [""]
    return joined([joined(most, ", "), final], f" {last} ")


def all_of(players: Iterable[int], last: str = "and") -> Words:
    return listed(map(who, players), last)


def counted(number: float, one: str, many: str = "") -> Words:
    """
    >>> counted(1, "die", "dice"), counted(1200, "point")
    ('1 die', '1,200 points')
    """
    noun, nouns = (each.replace("{", "{{").replace("}", "}}") for each in (one, many or one + "s"))
    return Sentence("{count:,} " + noun, {"count": number}, plural="{count:,} " + nouns)


def sentence_case(words: Words) -> Words:
    sentence = Sentence("{words}", {"words": words})
    sentence.is_capitalised = True
    return sentence if words else ""


def figure(number: float) -> str:
    return f"{number:,}".replace("-", "−")


def signed(number: float) -> str:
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
