"""Drawing roles. What is drawn goes into the logged action, so a replay draws nothing."""

from msgspec.structs import replace

from companion.engine.game import Circumstances
from companion.engine.refusals import Illegal
from companion.engine.state import Seats
from companion.engine.words import who
from companion.games.mafia.actions import Deal, FreshDeal, Latecomer
from companion.games.mafia.options import FEWEST, MAFIA, Options, mafia_among, role_mix, usual_mafia
from companion.games.mafia.state import Town


def draw_deal(options: Options, seats: Seats, given: Circumstances) -> Deal:
    roles = role_mix(options, len(seats))
    given.shuffle(roles)
    return Deal(dict(zip(seats, roles, strict=True)))


def draw_role(town: Town, player: int, given: Circumstances) -> str:
    if player in town.roles:
        raise Illegal(f"{who(player)} already has a role. Name another to change it.")
    roles = town.roles_left or [MAFIA]  # none are left only for someone who is not playing
    given.shuffle(roles)
    return roles[0]


def deal_without(town: Town, leaver: int, given: Circumstances) -> FreshDeal:
    seats = tuple(player for player in town.alive if player != leaver)
    most = max((len(seats) - 1) // 2, 1)
    mafia = min(given.asked.mafia or usual_mafia(len(seats)), most)
    if town.options.deal == "by-hand" or len(seats) < FEWEST:
        return FreshDeal(mafia, {})
    return FreshDeal(mafia, draw_deal(replace(town.options, mafia=mafia), seats, given).roles)


def deal_with(town: Town, latecomer: int, chosen: str | None, given: Circumstances) -> Latecomer:
    """A latecomer's draw from what is left would be no draw, so the roles given go back in."""
    seats = (*town.playing, latecomer)
    mafia = mafia_among(given.asked, len(seats))
    if town.options.deal == "by-hand" and (chosen or not town.roles):
        # The facilitator may know that the extra card was not the extra Mafia.
        stays = chosen != MAFIA and not town.without_role
        return Latecomer(latecomer, max(town.options.mafia if stays else mafia, len(town.mafia)))
    roles = draw_deal(given.asked, seats, given).roles
    waiting = town.without_role if town.options.deal == "by-hand" else ()
    return Latecomer(latecomer, mafia, {p: role for p, role in roles.items() if p not in waiting})


def roles_for_a_latecomer(town: Town, asked: Options) -> list[str]:
    """What the facilitator can choose for them while everyone else keeps theirs."""
    size = len(town.playing) + 1
    larger = replace(town.options, mafia=max(asked.mafia or usual_mafia(size), len(town.mafia)))
    mixes = [larger] if town.without_role else [larger, town.options]
    given = list(town.roles.values())
    offered = (role_mix(options, len(town.seats) + 1) for options in mixes)
    return [*dict.fromkeys(r for mix in offered for r in mix if mix.count(r) > given.count(r))]
