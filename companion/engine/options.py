"""House rules: a frozen struct for each game, whose defaults give the printed game."""

from collections.abc import Callable, Collection, Mapping
from typing import Annotated, ClassVar, NamedTuple, Self

import msgspec

from companion.engine.fields import Number, Rows, declared, read_struct, with_rows
from companion.engine.refusals import Malformed
from companion.engine.text import fold, quoted
from companion.engine.words import Words, counted, listed, say


def count_rounds(count: int) -> Words:
    return counted(count, "{count:,} round", "{count:,} rounds")


class _Rounds(Number):
    def says(self, value: int) -> Words:
        return say("Play {rounds}", rounds=count_rounds(value)) if value else self.zero


Rounds = Annotated[
    int,
    _Rounds(
        say("Rounds"), 0, 2000, zero=say("Play on until you stop"), stops=(0, 1, 2, 3, 5, 7, 10, 20)
    ),
]


class Preset(NamedTuple):
    label: Words
    options: Mapping[str, object]


class HouseRules(msgspec.Struct, frozen=True):
    presets: ClassVar[Mapping[str, Preset]] = {}

    @classmethod
    def read(cls, raw: object) -> Self:
        """Read options from JSON, a form or a query. Those named override a `preset`."""
        if not isinstance(raw, Mapping):
            raise Malformed("The options must be names with their values.")
        given = dict(raw)
        if (name := given.pop("preset", None)) is not None:
            if not (preset := cls.presets.get(fold(str(name)))):
                known = listed(cls.presets, "or") or say("none")
                raise Malformed(
                    "{name} is not a preset. This game has {known}.", name=quoted(name), known=known
                )
            given = {**preset.options, **given}
        rules = read_struct(cls, given)
        rules.verify()
        return rules

    def changed(self, changes: Mapping[str, object]) -> Self:
        """These rules, with some given anew. A single row is added to those that there are."""
        given = dict(changes)
        for name, (field, _, _) in declared(type(self)).items():
            if isinstance(field, Rows) and isinstance(row := given.get(name), Mapping):
                given[name] = msgspec.to_builtins(with_rows(getattr(self, name), field.read([row])))
        return self.read(msgspec.to_builtins(self) | given)

    def as_typed(self) -> dict[str, str]:
        """For a form or a query to carry."""
        fields = declared(type(self)).items()
        return {name: each.field.as_typed(getattr(self, name)) for name, each in fields}

    def in_words(self) -> dict[str, object]:
        """For an ending's reason to name."""
        return msgspec.structs.asdict(self)

    def with_ids(self, new_id: Callable[[int], int | None]) -> Self:
        """These rules, with each player that they name under a new id, or with none, left out."""
        return self

    def verify(self) -> None:
        """Refuse a combination that makes no sense."""

    def applies(self, name: str) -> bool:
        """Whether an option makes any difference, given the others."""
        return True

    @property
    def aim(self) -> Words:
        """How long a match goes on, in a few words."""
        rounds = getattr(self, "rounds", 1)
        return count_rounds(rounds) if rounds > 1 else ""

    def changes(self, besides: Collection[str] = ()) -> list[Words]:
        """How these rules differ from the printed game."""
        return [
            field.says(value)
            for name, (field, default, _) in declared(type(self)).items()
            if (value := getattr(self, name)) != default
            and self.applies(name)
            and name not in besides
        ]
