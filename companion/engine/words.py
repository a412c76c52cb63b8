"""Sentences: each is a template and its values, and is put into a language only as it is shown.

A plain `str` is someone's own text, and is never translated. Games know seats and not names, so
`who` leaves a mark where each name belongs.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from functools import partial

from companion.engine.language import ENGLISH, speaking, spoken

# Control characters are dropped from all text that is kept, so nobody can type a mention.
_MENTION = re.compile("\x02([0-9]{1,9})\x03")
_name_of = ContextVar[Callable[[int], str]]("name_of", default=str)


class Sentence:
    """A template with named values, which may be sentences too. `str` puts it into words."""

    __slots__ = ("context", "template", "values")

    def __init__(self, template: str, values: Mapping[str, object], context: str = "") -> None:
        self.template, self.values = template, values
        self.context = context  # tells it from another with the same English

    def __str__(self) -> str:
        text = self._translated()
        if not self.values:
            return text
        return text.format_map({name: _shown(value) for name, value in self.values.items()})

    def _translated(self) -> str:
        if self.context:
            return spoken().catalogue.pgettext(self.context, self.template)
        return spoken().catalogue.gettext(self.template)

    def __repr__(self) -> str:
        return repr(str(self))

    def __format__(self, _: str) -> str:
        raise TypeError("Give a sentence to `say` as a value. An f-string would fix its language.")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sentence) and self._parts() == other._parts()

    def __hash__(self) -> int:
        return hash(self._parts())

    def _parts(self) -> tuple[object, ...]:
        return (type(self), self.template, self.context, *self.values.items())


Words = Sentence | str


class _Counted(Sentence):
    __slots__ = ()

    def _translated(self) -> str:
        count, many = self.values["count"], self.context
        whole = abs(count) if isinstance(count, int) else 2
        return spoken().catalogue.ngettext(self.template, many, whole)


class _Capitalised(Sentence):
    __slots__ = ()

    def __str__(self) -> str:
        text = super().__str__()
        return text[:1].upper() + text[1:]


class _Numeral(Sentence):
    __slots__ = ()

    def __str__(self) -> str:
        return spoken().numeral(self.template)


class _Listed(Sentence):
    """Some languages change the last word of a list by the next sound: “Ana e Inés”."""

    __slots__ = ()

    def _translated(self) -> str:
        usual, starts, changed = _ENDS[self.template]
        last = _with_names(str(self.values["last"]), _name_of.get()).lower()
        return str(changed if last.startswith(tuple(str(starts).split())) else usual)


class _Number:
    def __init__(self, number: float) -> None:
        self._number = number

    def __format__(self, spec: str) -> str:
        return spoken().numeral(format(self._number, spec))


def _shown(value: object) -> object:
    if isinstance(value, Sentence):
        return str(value)
    return _Number(value) if isinstance(value, int | float) else value


def say(template: Words, /, **values: object) -> Words:
    """Make a sentence, or give values to one that was made without them.

    >>> say("{player} banked {points:,}", player="Ben", points=1250)
    'Ben banked 1,250'
    """
    if isinstance(template, str):
        return template and Sentence(template, values)
    return Sentence(template.template, values, template.context) if values else template


def say_as(context: str, template: str, /, **values: object) -> Words:
    """For English that is translated in more than one way, such as “Bank”."""
    return Sentence(template, values, context)


def counted(count: float, one: str, many: str, /, **values: object) -> Words:
    """Both forms must show the count, since the first may stand for 2, 3 and 5 as well.

    >>> counted(1200, "{count:,} point", "{count:,} points")
    '1,200 points'
    """
    return _Counted(one, {"count": count, **values}, many)


def in_english(words: Words) -> str:
    """For what is stored, compared or exported, and so must not depend on who is reading."""
    with speaking(ENGLISH):
        return str(words)


def who(player: int) -> str:
    return f"\x02{player}\x03"


def fill_in(words: Words, name_of: Callable[[int], str]) -> str:
    """Put a sentence into words, with a name for each `who`.

    >>> fill_in(say("{player} passed", player=who(2)), {2: "Ben"}.get)
    'Ben passed'
    """
    return written(partial(str, words), name_of)


def written(write: Callable[[], str], name_of: Callable[[int], str]) -> str:
    """The same for a whole text, such as a page."""
    token = _name_of.set(name_of)
    try:
        return _with_names(write(), name_of)
    finally:
        _name_of.reset(token)


def _with_names(text: str, name_of: Callable[[int], str]) -> str:
    return _MENTION.sub(lambda mention: name_of(int(mention[1])), text)


def joined(parts: Iterable[Words], between: str = " ") -> Words:
    """Whole sentences, or the items of a list, one after another. Empty ones are left out."""
    whole: Words = ""
    for part in filter(None, parts):
        whole = say("{first}" + between + "{next}", first=whole, next=part) if whole else part
    return whole


# Translators: how the words start before which “and” changes, with spaces between. If none, “_”.
_BEFORE_AND = say_as("before which “and” changes", "_")
_BEFORE_OR = say_as("before which “or” changes", "_")
_ENDS = {
    "and": (say("{most} and {last}"), _BEFORE_AND, say_as("changed", "{most} and {last}")),
    "or": (say("{most} or {last}"), _BEFORE_OR, say_as("changed", "{most} or {last}")),
}


def listed(items: Iterable[object], word: str = "and") -> Words:
    """
    >>> listed([1, 2, 3])
    '1, 2 and 3'
    """
    *most, last = [each if isinstance(each, Sentence) else str(each) for each in items] or [""]
    if not most:
        return last
    return _Listed(word, {"most": joined(most, ", "), "last": last})


def all_of(players: Iterable[int], word: str = "and") -> Words:
    return listed(map(who, players), word)


def several_of(number: int) -> Words:
    """As in “three 5s”. Some languages have a word for each."""
    return _SEVERAL[number - 1]


_SEVERAL = (
    *(say("1s"), say("2s"), say("3s"), say("4s"), say("5s")),
    *(say("6s"), say("7s"), say("8s"), say("9s"), say("10s")),
)


def sentence_case(words: Words) -> Words:
    return words and _Capitalised("{words}", {"words": words})


def numeral(english: str) -> Words:
    """A number or a sum as English writes it, to be shown with each reader's own marks."""
    return _Numeral(english.replace("-", "−"), {})


def figure(number: float) -> Words:
    return numeral(f"{number:,}")


def signed(number: float) -> Words:
    return numeral(f"{number:+,}" if number else "0")


def percent(chance: float) -> Words:
    """Round a chance, without calling a long shot impossible or a likely thing certain.

    >>> percent(2 / 3), percent(0.001), percent(0)
    ('67%', 'under 1%', '0%')
    """
    if 1e-12 < chance < 0.005:
        return say("under 1%")
    if 0.995 <= chance < 1 - 1e-12:
        return say("over 99%")
    return say("{hundredths:.0f}%", hundredths=100 * chance)
