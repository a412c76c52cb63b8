"""The mix of roles that a deal holds, and whether it fits a group."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from companion.engine.refusals import Illegal
from companion.engine.words import Words, joined, say
from companion.games.mafia.options import Options, usual_mafia
from companion.games.mafia.roles import cast_of
from companion.games.mafia.roles.role import Role, Waking
from companion.games.mafia.roles.townsperson import TOWNSPERSON


def role_mix(options: Options, players: int) -> list[str]:
    counted_out = [
        role.key
        for role in cast_of(options).values()
        if role.count
        for _ in range(role.count(options, players))
    ]
    return counted_out + [TOWNSPERSON.key] * (players - len(counted_out))


def roles_in(options: Options, players: int) -> list[Role]:
    """Each of them once."""
    return [cast_of(options)[key] for key in dict.fromkeys(role_mix(options, players))]


@lru_cache(maxsize=256)
def wakings_of(options: Options, players: int, *, is_first_night: bool) -> Mapping[str, Waking]:
    """By role, in the order of the calls. A lone Godfather is called as the Mafia."""
    called = {key for role in roles_in(options, players) for key in (role.key, role.circle)}
    wakings = [
        (key, role.waking)
        for key, role in cast_of(options).items()
        if key in called and role.waking and (is_first_night or not role.waking.first_night_only)
    ]
    return dict(sorted(wakings, key=lambda pair: pair[1].order))


def describe_mix(options: Options, players: int) -> Words:
    """
    >>> str(describe_mix(Options(), 6)).split()
    ['1', 'Mafia', '·', 'Detective', '·', 'Doctor', '·', '3', 'Townspeople']
    """
    cast, counts = cast_of(options), Counter(role_mix(options, players))
    parts = (_so_many(count, cast[key]) for key, count in counts.items())
    return joined(parts, " · ")


def _so_many(count: int, role: Role) -> Words:
    title = role.plural if role.plural and count > 1 else role.title
    if role.plural:
        return say("{count}\u00a0{title}", count=count, title=title)
    return title if count == 1 else say("{count}\u00a0×\u00a0{title}", count=count, title=title)


def whole_mafia(options: Options, players: int) -> int:
    return (options.mafia or usual_mafia(players)) + options.own_mafia


def why_too_many_mafia(options: Options, players: int) -> Words:
    mafia = whole_mafia(options, players)
    if 2 * mafia < players:
        return ""
    return say(
        "{mafia} Mafia among {players} is too many: they must be fewer than the rest.",
        mafia=mafia,
        players=players,
    )


def why_not_fit(options: Options, players: int) -> Words:
    if (needed := len(role_mix(options, players))) > players:
        too_many = say(
            "These roles need {needed} players, and there are {players}.",
            needed=needed,
            players=players,
        )
        return why_too_many_mafia(options, players) or too_many
    return why_too_many_mafia(options, players)


def mafia_among(options: Options, players: int) -> int:
    """The `mafia` option for a group of this size, or a refusal if the mix does not fit it."""
    if fault := why_not_fit(options, players):
        raise Illegal(fault)
    return options.mafia or usual_mafia(players)
