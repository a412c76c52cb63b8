"""What the lobby offers a group: how many of them, how many Mafia, and a few mixes by name."""

from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from companion.engine.words import Words, say
from companion.games.mafia.mix import describe_mix, why_not_fit
from companion.games.mafia.options import FEWEST, MOST, Options, usual_mafia
from companion.games.mafia.roles import MORE

_PRINTED = {"detective": True, "doctor": True} | {role.option: False for role in MORE}
# The fewest players that each suits, and what it adds to the printed game.
_MIXES = {
    say("The classic game"): (FEWEST, ()),
    say("A joker in the pack"): (5, ("jester",)),
    say("Nobody is what they seem"): (6, ("godfather", "miller")),
    say("Old friends"): (8, ("masons", "bodyguard", "godfather")),
    say("Busy nights"): (9, ("escort", "bodyguard", "vigilante")),
    say("Everyone who is anyone"): (12, tuple(role.option for role in MORE)),
}


class NamedMix(NamedTuple):
    name: Words
    adds: list[Words]  # titles
    switches: dict[str, object]
    is_chosen: bool


class Stepper(NamedTuple):
    value: int
    lower: int | None  # the option's value for one fewer, if there can be
    higher: int | None


class SetUp(msgspec.Struct, frozen=True):
    players: Stepper
    mafia: Stepper
    mix: Words
    mixes: list[NamedMix]


def set_up(options: Options, seated: int) -> SetUp:
    """Until enough have come, it is told for the fewest that can play."""
    size = options.size_with(seated)
    group, least = max(size, FEWEST), max(seated, FEWEST)
    mafia = options.mafia or usual_mafia(group)

    def asking_for(count: int) -> int:
        """The usual number goes on following the size of the group."""
        return 0 if count == usual_mafia(group) else count

    has_room = 2 * (mafia + 1 + options.own_mafia) < group
    return SetUp(
        Stepper(
            size, size - 1 if size > least else None, max(size + 1, least) if size < MOST else None
        ),
        Stepper(
            mafia,
            asking_for(mafia - 1) if mafia > 1 else None,
            asking_for(mafia + 1) if has_room else None,
        ),
        describe_mix(options, group),
        _mixes(options, group),
    )


def _mixes(options: Options, players: int) -> list[NamedMix]:
    mixes = []
    for name, (fewest, added) in _MIXES.items():
        switches = _PRINTED | dict.fromkeys(added, True)
        mixed = replace(options, own_roles=(), **switches)
        if players >= fewest and not (added and why_not_fit(mixed, players)):
            titles = [role.plural or role.title for role in MORE if role.option in added]
            mixes.append(NamedMix(name, titles, switches | {"own_roles": "[]"}, mixed == options))
    return mixes
