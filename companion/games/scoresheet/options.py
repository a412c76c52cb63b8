"""What a sheet is called, which way it wins, when it ends, and who plays together."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Self

import msgspec

from companion.engine.fields import Either, Field, Number, Text, read_player
from companion.engine.options import HouseRules, Rounds
from companion.engine.refusals import Illegal, Malformed
from companion.engine.state import Seats
from companion.engine.words import Words, in_english, say, who

_SCORESHEET = say("Scoresheet")
_UNTITLED = in_english(_SCORESHEET)  # which is what is stored
_WINS = {"highest": say("The highest total wins"), "lowest": say("The lowest total wins")}
_TARGET = Number(
    say("Target"),
    0,
    1_000_000_000,
    zero=say("No total ends it"),
    sentence=say("It ends at {value:,}"),
    stops=(0, 21, 50, 100, 121, 200, 500, 1000, 5000),
)


class _Title(Text):
    def read(self, raw: object) -> str:
        return super().read(raw) or _UNTITLED

    def says(self, value: str) -> str:
        return value

    def as_typed(self, value: str) -> str:
        return "" if value == _UNTITLED else value


class _Teams(Field):
    """Lists of ids. A form holds JSON."""

    control = "rows"

    def read(self, raw: object) -> tuple[Seats, ...]:
        if isinstance(raw, str):
            with suppress(msgspec.DecodeError, RecursionError):
                raw = msgspec.json.decode(raw.encode(errors="replace") or b"[]")
        if not isinstance(raw, list | tuple) or not all(isinstance(t, list | tuple) for t in raw):
            raise Malformed("{label}: give a list of ids for each.", label=self.label)
        teams, seen = tuple(tuple(dict.fromkeys(map(read_player, team))) for team in raw), set()
        for player in (player for team in teams for player in team):
            if player in seen:
                raise Illegal("{player} is on two teams.", player=who(player))
            seen.add(player)
        return teams

    def says(self, value: tuple[Seats, ...]) -> Words:
        return say("In teams")

    def as_typed(self, value: tuple[Seats, ...]) -> str:
        return msgspec.json.encode(value).decode()


class Options(HouseRules, frozen=True):
    title: Annotated[str, _Title(say("Its name"), 80)] = _UNTITLED
    wins: Annotated[str, Either(say("Who wins"), _WINS)] = "highest"
    rounds: Rounds = 0
    target: Annotated[int, _TARGET] = 0
    teams: Annotated[tuple[Seats, ...], _Teams(say("Teams"))] = ()

    @property
    def name(self) -> Words:
        return _SCORESHEET if self.title == _UNTITLED else self.title

    def in_words(self) -> dict[str, object]:
        return super().in_words() | {"wins": say("lowest" if self.wins == "lowest" else "highest")}

    @property
    def aim(self) -> Words:
        aim = say("{wins} wins, ends at {target:,}" if self.target else "{wins} wins")
        return say(aim, wins=self.in_words()["wins"], target=self.target)

    def with_ids(self, new_id: Callable[[int], int | None]) -> Self:
        teams = (tuple(filter(None, map(new_id, team))) for team in self.teams)
        return msgspec.structs.replace(self, teams=tuple(filter(None, teams)))
