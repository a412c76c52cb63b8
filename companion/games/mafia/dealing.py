"""Drawing roles. What is drawn goes into the logged action, so a replay draws nothing."""

from msgspec.structs import replace

from companion.engine.actions import Action
from companion.engine.fields import read_struct
from companion.engine.game import Circumstances
from companion.engine.refusals import Illegal, Malformed
from companion.engine.secret_game import RoleOffer
from companion.engine.state import Seats
from companion.engine.text import fold, quoted
from companion.engine.words import Words, all_of, joined, listed, say, who
from companion.games.mafia.actions import Assign, Deal, FreshDeal, Latecomer
from companion.games.mafia.mix import mafia_among, role_mix, why_not_fit
from companion.games.mafia.options import FEWEST, Options, usual_mafia
from companion.games.mafia.roles.mafia import MAFIA
from companion.games.mafia.state import Town


def asked_for(given: Circumstances) -> Options:
    assert isinstance(given.asked, Options)
    return given.asked


def draw_deal(options: Options, seats: Seats, given: Circumstances) -> Deal:
    roles = role_mix(options, len(seats))
    given.shuffle(roles)
    return Deal(dict(zip(seats, roles, strict=True)))


def find_role(town: Town, name: str | None) -> str | None:
    """Its key, whatever the letter case."""
    if name is None:
        return None
    keys = {fold(key): key for key in town.cast}
    if fold(name) not in keys:
        raise Malformed(
            "Role: {name} is not {values}.", name=quoted(name), values=listed(keys.values(), "or")
        )
    return keys[fold(name)]


def draw_role(town: Town, player: int, given: Circumstances) -> str:
    if player in town.roles:
        raise Illegal("{player} already has a role. Name another to change it.", player=who(player))
    roles = town.roles_left or [MAFIA.key]  # none are left only for someone who is not playing
    given.shuffle(roles)
    return roles[0]


def deal_without(town: Town, leaver: int, given: Circumstances) -> FreshDeal:
    seats = tuple(player for player in town.alive if player != leaver)
    return _smaller_deal(town, seats, len(seats) + town.vacancies, given)


def deal_for_those_here(town: Town, given: Circumstances) -> FreshDeal:
    if not town.vacancies:
        raise Illegal("No seat is waiting for anyone.")
    if len(town.alive) < FEWEST:
        raise Illegal(
            "Mafia needs {fewest} players, and has {count}.", fewest=FEWEST, count=len(town.alive)
        )
    fresh = _smaller_deal(town, town.alive, len(town.alive), given)
    if fault := why_not_fit(replace(town.options, mafia=fresh.mafia), len(town.alive)):
        raise Illegal(fault)
    return fresh


def _smaller_deal(town: Town, seats: Seats, size: int, given: Circumstances) -> FreshDeal:
    """Roles that the app drew are drawn afresh. It has no say in those that were entered."""
    most = max((size - 1) // 2 - town.options.own_mafia, 1)
    options = replace(town.options, mafia=min(asked_for(given).mafia or usual_mafia(size), most))
    if options.deal in ("by-hand", "cards") or size < FEWEST or why_not_fit(options, size):
        return FreshDeal(options.mafia, {})
    given.shuffle(roles := role_mix(options, size))
    dealt = [player for player in seats if player in town.roles or not options.one_by_one]
    return FreshDeal(options.mafia, dict(zip(dealt, roles, strict=False)))


def deal_in(town: Town, player: int, role: object, given: Circumstances) -> list[Action]:
    assign = read_struct(Assign, {"player": player, "role": role or None})
    chosen = find_role(town, assign.role)
    joining = [] if player in town.seats else [_deal_with(town, player, chosen, given)]
    roles = joining[0].roles if joining else town.roles
    return [*joining, assign] if assign.role or player not in roles else [*joining]


def role_offer(town: Town, player: int | None, given: Circumstances) -> RoleOffer:
    is_new = player not in town.seats and not town.vacancies
    if not town.options.one_by_one or town.host_is_away:
        if is_new:
            return RoleOffer(
                say("Seat them and deal again"),
                say("With one more player, every role is dealt afresh."),
            )
        return RoleOffer(say("Seat them, with their role"))
    if player in town.roles:
        swapping = say("Or correct it. To swap two roles, correct one and then the other.")
        return RoleOffer(say("Keep their role"), "", _titled(town, town.mix), swapping)
    left = _roles_for_a_latecomer(town, asked_for(given)) if is_new else town.roles_left
    roles = _titled(town, left)
    if town.options.deal == "scan" and not is_new:
        # The roles left would tell onlookers.
        return RoleOffer(say("Draw a role"), is_foregone=True)
    if not is_new or not town.roles:
        return RoleOffer(say("Draw a role"), "", roles)
    namesakes: Words = ""
    if town.without_role:
        namesakes = say(
            "If this is {without_role}, ask them to use that name.",
            without_role=all_of(town.without_role, "or"),
        )
    return RoleOffer(
        say("Draw every role afresh"),
        joined(
            [
                say(
                    "Roles have gone out already. For a fair draw they all go back in, and "
                    "everyone looks again."
                ),
                namesakes,
            ]
        ),
        roles,
        say(
            "Or let everyone keep theirs, and choose from what one more player adds. "
            "You can correct any role afterwards."
        ),
    )


def _titled(town: Town, roles: list[str]) -> dict[str, Words]:
    return {key: role.title for key, role in town.cast.items() if key in roles}


def _deal_with(town: Town, latecomer: int, chosen: str | None, given: Circumstances) -> Latecomer:
    """A latecomer's draw from what is left would be no draw, so the roles given go back in."""
    if town.vacancies:
        return Latecomer(latecomer, town.options.mafia)
    seats = (*town.playing, latecomer)
    mafia = mafia_among(asked_for(given), len(seats))
    if town.options.one_by_one and (chosen or not town.roles):
        # The facilitator may know that the extra card was not the extra Mafia.
        stays = chosen != MAFIA.key and not town.without_role
        return Latecomer(latecomer, max(town.options.mafia if stays else mafia, _mafia_dealt(town)))
    roles = draw_deal(asked_for(given), seats, given).roles
    waiting = town.without_role if town.options.one_by_one else ()
    return Latecomer(latecomer, mafia, {p: role for p, role in roles.items() if p not in waiting})


def _roles_for_a_latecomer(town: Town, asked: Options) -> list[str]:
    """What the facilitator can choose for them while everyone else keeps theirs."""
    size = len(town.playing) + 1
    larger = replace(town.options, mafia=max(asked.mafia or usual_mafia(size), _mafia_dealt(town)))
    mixes = [larger] if town.without_role else [larger, town.options]
    given = list(town.roles.values())
    offered = (role_mix(options, len(town.seats) + 1) for options in mixes)
    return [role for mix in offered for role in mix if mix.count(role) > given.count(role)]


def _mafia_dealt(town: Town) -> int:
    """Of those that the `mafia` option counts."""
    own = {role.name for role in town.options.own_roles}
    return sum(town.roles[player] not in own for player in town.mafia)
