"""The night: a fold over the roles that wake, whatever order their picks arrived in."""

from collections import Counter
from typing import NamedTuple

from companion.engine.words import Words, all_of, say, who
from companion.games.mafia.roles.role import Night
from companion.games.mafia.state import Town


class Resolved(NamedTuple):
    night: Night
    targets: dict[str, int | None]  # by role, of the picks that counted


def dusk(town: Town) -> Night:
    cast = town.cast
    roles = {player: cast[town.roles[player]] for player in town.seats if player in town.roles}
    return Night(
        town.options, roles, town.last_picks, safe=town.spared, struck=town.struck - town.spared
    )


def forbidden_picks(town: Town, role: str) -> dict[int, Words]:
    """Whom a role may not pick tonight, and why."""
    if not (waking := town.wakings.get(role)):
        return {}
    night = dusk(town)
    return {
        player: fault for player in town.alive if (fault := waking.why_forbidden(night, player))
    }


def target_of(town: Town, role: str, blocked: int | None = None) -> int | None:
    """The most picked, and among equals the earliest. Picks that the rules forbid are void."""
    actors = [player for player in town.woken_by(role) if player != blocked]
    if not actors or role in town.spent:
        return None
    called, forbidden = town.calls.get(role), forbidden_picks(town, role)
    picked = [called] if called else [pick for by, pick in town.picks.items() if by in actors]
    valid = Counter(target for target in picked if target in town.alive and target not in forbidden)
    return max(valid, key=valid.__getitem__, default=None)


def finding_so_far(town: Town, player: int) -> dict[int, str]:
    """What a final pick has learned, if it is of a kind that learns."""
    role = town.roles.get(player, "")
    waking = town.wakings.get(role) if player in town.final and town.phase == "night" else None
    if waking and waking.finding and town.answers_at_once and (target := target_of(town, role)):
        return {target: waking.finding(dusk(town), target)}
    return {}


def resolve(town: Town) -> Resolved:
    """The night as it stands, with the picks that are in so far."""
    night, targets = dusk(town), {}
    for role, waking in town.wakings.items():
        targets[role] = target_of(town, role, night.blocked)
        night = waking.effect(night, targets[role])
    return Resolved(night, targets)


def dawn(town: Town) -> Town:
    night, targets = resolve(town)
    findings, spent = dict(town.findings), set(town.spent)
    for role, waking in town.wakings.items():
        if (target := targets[role]) and waking.finding:
            findings[role] = findings.get(role, {}) | {target: waking.finding(night, target)}
        if target and waking.once_a_match:
            spent.add(role)
    doomed = night.attacked - night.safe | night.struck
    victims = [player for player in town.alive if player in doomed]
    told = say("{victims} were eliminated.") if victims[1:] else say("{victims} was eliminated.")
    toll = say(told, victims=all_of(victims)) if victims else say("Nobody was eliminated.")
    town = town.recording(*night.story, *powers_told(town), toll).but(
        last_picks={role: target_of(town, role) for role in targets},  # blocked or not
        findings=findings,
        spent=frozenset(spent),
        powers=(),
    )
    for victim in victims:
        town = town.without(victim).saying(
            "{victim} was eliminated in the night", victim=who(victim)
        )
        town = reveal(town, victim) if town.options.reveal_night_victims else town
    return town if victims else town.saying("Nobody was eliminated in the night")


def powers_told(town: Town) -> list[Words]:
    uses = {
        say("The facilitator struck {whom}."): town.struck,
        say("The facilitator spared {whom}."): town.spared,
    }
    return [
        say(told, whom=all_of(living))
        for told, players in uses.items()
        if (living := [player for player in town.alive if player in players])
    ]


def reveal(town: Town, player: int) -> Town:
    town = town.but(revealed=town.revealed | {player})
    return town.saying(
        "{player} was {role_of}", player=who(player), role_of=town.role_of(player).one
    )
