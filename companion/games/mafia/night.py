"""The night: a fold over the roles that wake, whatever order their picks arrived in."""

from collections import Counter

from companion.engine.words import who
from companion.games.mafia.roles import ROLES, WAKING
from companion.games.mafia.roles.role import Night
from companion.games.mafia.state import Town


def dusk(town: Town) -> Night:
    roles = {player: ROLES[key] for player, key in town.roles.items()}
    return Night(town.options, roles, town.last_picks)


def forbidden_picks(town: Town, role: str) -> dict[int, str]:
    """Whom a role may not pick tonight, and why."""
    if not (waking := WAKING.get(role)):
        return {}
    night = dusk(town)
    return {
        player: fault for player in town.alive if (fault := waking.why_forbidden(night, player))
    }


def target_of(town: Town, role: str) -> int | None:
    """The most picked, and among equals the earliest. Picks that the rules forbid are void."""
    actors, forbidden = town.living(role), forbidden_picks(town, role)
    picked = [target for player, target in town.picks.items() if player in actors]
    if actors and (called := town.calls.get(role)):
        picked = [called]
    valid = Counter(target for target in picked if target in town.alive and target not in forbidden)
    return max(valid, key=valid.__getitem__, default=None)


def finding_of(town: Town, role: str) -> dict[int, str]:
    """What a role learns of its pick tonight, if anything."""
    finding, target = WAKING[role].finding, target_of(town, role)
    return {target: finding(dusk(town), target)} if finding and target else {}


def dawn(town: Town) -> Town:
    night, targets = dusk(town), {role: target_of(town, role) for role in WAKING}
    for role, waking in WAKING.items():
        night = waking.effect(night, targets[role])
    findings = {role: town.findings.get(role, {}) | finding_of(town, role) for role in WAKING}
    town = town.but(last_picks=targets, findings=findings)
    town = town.recording(f"Night {town.day}", *night.story)
    for victim in night.victims:
        town = town.without(victim).saying(f"{who(victim)} was eliminated in the night")
        town = reveal(town, victim) if town.options.reveal_night_victims else town
    return town if night.victims else town.saying("Nobody was eliminated in the night")


def reveal(town: Town, player: int) -> Town:
    town = town.but(revealed=town.revealed | {player})
    return town.saying(f"{who(player)} was {ROLES[town.roles[player]].one}")
