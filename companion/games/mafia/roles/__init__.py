"""The roles, one to a file, and the mix of them that a deal holds."""

from companion.engine.words import counted
from companion.games.mafia.options import Options
from companion.games.mafia.roles.detective import DETECTIVE
from companion.games.mafia.roles.doctor import DOCTOR
from companion.games.mafia.roles.mafia import MAFIA
from companion.games.mafia.roles.role import Waking
from companion.games.mafia.roles.townsperson import TOWNSPERSON

ROLES = {role.key: role for role in (MAFIA, DETECTIVE, DOCTOR, TOWNSPERSON)}
WAKING: dict[str, Waking] = dict(
    sorted(
        ((key, role.waking) for key, role in ROLES.items() if role.waking),
        key=lambda pair: pair[1].order,
    )
)


def role_mix(options: Options, players: int) -> list[str]:
    counts = {key: role.count(options, players) for key, role in ROLES.items() if role.count}
    special = [key for key, count in counts.items() for _ in range(count)]
    return special + [TOWNSPERSON.key] * (players - len(special))


def describe_mix(mix: list[str]) -> str:
    """
    >>> describe_mix(role_mix(Options(), 6)).split()
    ['1', 'Mafia', '·', 'Detective', '·', 'Doctor', '·', '3', 'Townspeople']
    """
    parts = [
        counted(mix.count(key), role.title, role.plural) if role.plural else role.title
        for key, role in ROLES.items()
        if key in mix
    ]
    return " · ".join(part.replace(" ", "\N{NO-BREAK SPACE}") for part in parts)
