"""The roles, one to a file."""

from collections.abc import Mapping
from functools import lru_cache

from companion.games.mafia.options import Options, OwnRole
from companion.games.mafia.roles.bodyguard import BODYGUARD
from companion.games.mafia.roles.detective import DETECTIVE
from companion.games.mafia.roles.doctor import DOCTOR
from companion.games.mafia.roles.escort import ESCORT
from companion.games.mafia.roles.godfather import GODFATHER
from companion.games.mafia.roles.jester import JESTER
from companion.games.mafia.roles.mafia import MAFIA
from companion.games.mafia.roles.mason import MASON
from companion.games.mafia.roles.miller import MILLER
from companion.games.mafia.roles.own import own_role
from companion.games.mafia.roles.role import Role
from companion.games.mafia.roles.townsperson import TOWNSPERSON
from companion.games.mafia.roles.vigilante import VIGILANTE

PRINTED = (MAFIA, DETECTIVE, DOCTOR, TOWNSPERSON)
MORE = (GODFATHER, MILLER, MASON, ESCORT, BODYGUARD, VIGILANTE, JESTER)


def cast_of(options: Options) -> Mapping[str, Role]:
    """Every role that a table knows, in the deal or not, in the order that they are listed."""
    return _cast(options.own_roles)


@lru_cache(maxsize=256)
def _cast(own: tuple[OwnRole, ...]) -> Mapping[str, Role]:
    roles = (MAFIA, DETECTIVE, DOCTOR, *MORE, *map(own_role, own), TOWNSPERSON)
    return {role.key: role for role in roles}
