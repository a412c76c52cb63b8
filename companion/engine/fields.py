"""Declared input. One annotation on a struct's field gives its reader, form control and label."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, NamedTuple, TypeVar, get_type_hints

import msgspec

from companion.engine.cards import Cards, read_cards, read_rank, show_cards
from companion.engine.dice import FACES, Dice, read_dice, show_dice
from companion.engine.numbers import Points, read_number, read_seconds, read_terms, total_of
from companion.engine.refusals import Malformed
from companion.engine.text import fold, quoted, tidy
from companion.engine.words import Words, figure, listed, numeral, say

T = TypeVar("T", bound=msgspec.Struct)


@dataclass(frozen=True)
class Field(ABC):
    label: Words
    control: ClassVar[str] = "text"

    @abstractmethod
    def read(self, raw: object) -> Any:
        """The value that JSON or a form stands for, or a refusal."""

    def show(self, value: Any) -> Words:
        return str(value)

    def says(self, value: Any) -> Words:
        """A house rule with this value, as a sentence."""
        return say("{label}: {value}", label=self.label, value=self.show(value))

    def as_typed(self, value: Any) -> str:
        """What a form's control holds for a value."""
        return str(self.show(value) if isinstance(value, tuple) else value)


@dataclass(frozen=True)
class Number(Field):
    least: int
    most: int
    step: int = 1
    zero: Words = ""  # the sentence for 0, where it is special
    sentence: Words = ""  # for any other value, as in "Play to {value:,}"
    stops: tuple[int, ...] = ()  # the usual values, which a stepper goes through
    control = "number"

    def read(self, raw: object) -> int:
        if is_blank(raw):
            raise Malformed("{label}: this is blank, and needs a number.", label=self.label)
        self.require_in_range(number := read_number(raw))
        if number % self.step:
            raise Malformed(
                "{label}: {number:,} is not a multiple of {step}.",
                label=self.label,
                number=number,
                step=self.step,
            )
        return number

    def require_in_range(self, number: Points) -> None:
        if not self.least <= number <= self.most:
            raise Malformed(
                "{label}: {number} is not between {least:,} and {most:,}.",
                label=self.label,
                number=quoted(number),
                least=self.least,
                most=self.most,
            )

    def show(self, value: int) -> Words:
        return figure(value)

    def says(self, value: int) -> Words:
        if self.zero and not value:
            return self.zero
        return say(self.sentence, value=value) if self.sentence else super().says(value)

    def neighbours(self, value: int) -> tuple[int | None, int | None]:
        """Where a stepper goes from a value, down and up.

        >>> Number("Rounds", 0, 99, stops=(1, 3, 5)).neighbours(4), Number("", 1, 9).neighbours(1)
        ((3, 5), (None, 2))
        """
        stops = self.stops or (value - self.step, value + self.step)
        return (
            max((stop for stop in stops if self.least <= stop < value), default=None),
            min((stop for stop in stops if value < stop <= self.most), default=None),
        )


class WholeSum(Number):
    def read(self, raw: object) -> int:
        is_sum = isinstance(raw, str) and any(sign in raw.strip()[1:] for sign in "+＋-−–")
        return super().read(total_of(raw) if is_sum else raw)


class Score(Number):
    """A number of up to two decimal places, or a sum of them."""

    def read(self, raw: object) -> Any:
        if is_blank(raw):
            return super().read(raw)
        self.require_in_range(total := total_of(raw))
        return total


class Working(Score):
    """A score that stays a sum, as text, if it was given as one."""

    def read(self, raw: object) -> Any:
        total, (first, *others) = super().read(raw), read_terms(raw)
        return f"{first}" + "".join(f"{term:+}" for term in others) if others else total

    def show(self, value: Points | str) -> Words:
        return numeral(str(value))


class Seconds(Number):
    def read(self, raw: object) -> int:
        return super().read(raw if is_blank(raw) else read_seconds(raw))


@dataclass(frozen=True)
class Switch(Field):
    off: Words = ""  # the sentence for a rule that is on as printed, and has been turned off
    control = "switch"

    def read(self, raw: object) -> bool:
        word = fold(str(raw))
        if word not in ("true", "on", "yes", "1", "false", "off", "no", "0"):
            raise Malformed(
                "{label}: {typed} is neither true nor false.", label=self.label, typed=quoted(raw)
            )
        return word in ("true", "on", "yes", "1")

    def show(self, value: bool) -> Words:
        return say("yes") if value else say("no")

    def says(self, value: bool) -> Words:
        return self.label if value else self.off or super().says(value)


@dataclass(frozen=True)
class Choice(Field):
    choices: Mapping[str, Words]
    control = "choice"

    def read(self, raw: object) -> str:
        if (choice := fold(str(raw))) not in self.choices:
            raise Malformed(
                "{label}: {typed} is not {choices}.",
                label=self.label,
                typed=quoted(raw),
                choices=listed(self.choices, "or"),
            )
        return choice

    def show(self, value: str) -> Words:
        return self.choices[value]


class Either(Choice):
    """A choice between house rules, each of which is a whole sentence."""

    control = "either"

    def says(self, value: str) -> Words:
        return self.choices[value]


@dataclass(frozen=True)
class Text(Field):
    longest: int

    def read(self, raw: object) -> str:
        if not isinstance(raw, str):
            raise Malformed("{label}: this must be text.", label=self.label)
        if len(text := tidy(raw)) > self.longest:
            raise Malformed(
                "{label}: this has room for {longest} characters.",
                label=self.label,
                longest=self.longest,
            )
        return text


@dataclass(frozen=True)
class Seat(Field):
    """A player's id. With `nobody`, null is an answer too."""

    nobody: bool = False
    control = "player"

    def read(self, raw: object) -> int | None:
        if not is_blank(raw):
            return Number(self.label, 1, 1_000_000).read(raw)
        if self.nobody:
            return None
        raise Malformed("{label}: choose a player.", label=self.label)


@dataclass(frozen=True)
class SomeSeats(Field):
    """Players' ids. A form sends them as tick boxes, each named for its player."""

    nobody: bool = False  # is an answer too
    control = "players"

    def read(self, raw: object) -> tuple[int, ...]:
        if isinstance(raw, Mapping):
            raw = [player for player, ticked in raw.items() if Switch(self.label).read(ticked)]
        if not isinstance(raw, list | tuple) or not (raw or self.nobody):
            raise Malformed("{label}: choose at least one player.", label=self.label)
        return tuple(dict.fromkeys(map(read_player, raw)))


@dataclass(frozen=True)
class PerSeat(Field):
    """An answer for each player. A blank one is left out, never read as 0."""

    each: Field
    control = "per-player"

    def read(self, raw: object) -> dict[int, Any]:
        if not isinstance(raw, Mapping):
            raise Malformed("{label}: give one for each player's id.", label=self.label)
        return {
            read_player(player): self.each.read(answer)
            for player, answer in raw.items()
            if not is_blank(answer)
        }


class Die(Field):
    control = "number"

    def read(self, raw: object) -> int:
        dice = read_dice(raw if isinstance(raw, str) else [raw])
        if len(dice) != 1:
            raise Malformed(
                "{label}: enter one face, from 1 to {count}.", label=self.label, count=len(FACES)
            )
        return dice[0]


class SomeDice(Field):
    control = "number"

    def read(self, raw: object) -> Dice:
        return read_dice(raw)

    def show(self, value: Dice) -> str:
        return show_dice(value)


class SomeCards(Field):
    def read(self, raw: object) -> Cards:
        return read_cards(raw)

    def show(self, value: Cards) -> str:
        return show_cards(value)


class Rank(Field):
    def read(self, raw: object) -> str:
        return read_rank(raw)


@dataclass(frozen=True)
class Rows(Field):
    """A few things that a table makes up, each with a `name` of its own. A form holds JSON."""

    row: type[msgspec.Struct]
    most: int
    control = "rows"

    def read(self, raw: object) -> tuple[Any, ...]:
        if isinstance(raw, str):
            with suppress(msgspec.DecodeError, RecursionError):
                raw = msgspec.json.decode(raw.encode(errors="replace") or b"[]")
        if not isinstance(raw, list | tuple) or not all(isinstance(r, Mapping) for r in raw):
            raise Malformed(
                "{label}: give a list, each with {declared}.",
                label=self.label,
                declared=listed(declared(self.row)),
            )
        if len(raw) > self.most:
            raise Malformed("{label}: there is room for {most}.", label=self.label, most=self.most)
        rows: dict[str, Any] = {}
        for row in (read_struct(self.row, each) for each in raw):
            if not (key := key_of_row(row)):
                raise Malformed("{label}: each needs a name.", label=self.label)
            if rows.setdefault(key, row) is not row:
                raise Malformed(
                    "{label}: two are called {row}.", label=self.label, row=quoted(rows[key].name)
                )
        return tuple(rows.values())

    def show(self, value: tuple[Any, ...]) -> Words:
        return listed(row.name for row in value)

    def as_typed(self, value: tuple[Any, ...]) -> str:
        return msgspec.json.encode(value).decode()


def key_of_row(row: Any) -> str:
    return fold(row.name)


def with_rows(rows: Iterable[Any], newer: Iterable[Any]) -> tuple[Any, ...]:
    """A newer row takes the place of one with its name."""
    return tuple({key_of_row(row): row for row in (*rows, *newer)}.values())


class Declared(NamedTuple):
    field: Field
    default: Any
    required: bool


@cache
def declared(struct: type[msgspec.Struct]) -> dict[str, Declared]:
    """The fields that people may fill in. Those without a declaration are the server's."""
    hints = get_type_hints(struct, include_extras=True)
    return {
        info.name: Declared(note, info.default, info.required)
        for info in msgspec.structs.fields(struct)
        for note in getattr(hints[info.name], "__metadata__", ())
        if isinstance(note, Field)
    }


def read_struct(struct: type[T], given: Mapping[str, object]) -> T:
    fields = declared(struct)
    for name in given:
        if name not in fields:
            known = (
                say("It takes {fields}.", fields=listed(fields))
                if fields
                else say("It takes nothing more.")
            )
            raise Malformed("{name} does not belong here. {known}", name=quoted(name), known=known)
    values = {}
    for name, (field, _, required) in fields.items():
        if required and name not in given:
            raise Malformed("{label}: this is missing ({name}).", label=field.label, name=name)
        if required or given.get(name) is not None:
            values[name] = field.read(given[name])
    return struct(**values)


def read_player(raw: object) -> int:
    player = Seat(say("Player")).read(raw)
    assert player is not None
    return player


def is_blank(raw: object) -> bool:
    return raw is None or raw == [] or (isinstance(raw, str) and not tidy(raw))
