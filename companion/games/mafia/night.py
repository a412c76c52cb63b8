"""The night: what the picks come to, whatever order they arrived in."""

from collections import Counter

from companion.engine.words import who
from companion.games.mafia.options import DETECTIVE, DOCTOR, MAFIA, ROLES
from companion.games.mafia.state import Town


def why_forbidden(town: Town, role: str, target: int) -> str:
    """Why a role may not pick a player tonight; empty if it may."""
    is_same_role = town.roles[target] == role
    if role == MAFIA and is_same_role:
        return "The Mafia cannot pick one of their own."
    if role == DETECTIVE and is_same_role:
        return "The Detective must look into someone else."
    if role == DOCTOR and is_same_role and not town.options.self_save:
        return "The Doctor may not save themselves."
    if role == DOCTOR and target == town.last_saved and not town.options.repeat_save:
        return "The Doctor may not save the same player two nights running."
    return ""


def target_of(town: Town, role: str) -> int | None:
    """The most picked, and among equals the earliest. Picks that the rules forbid are void."""
    actors = town.living(role)
    picked = [target for player, target in town.picks.items() if player in actors]
    if actors and (called := town.calls.get(role)):
        picked = [called]
    valid = Counter(t for t in picked if t in town.alive and not why_forbidden(town, role, t))
    return max(valid, key=valid.__getitem__, default=None)


def finding(town: Town, target: int) -> str:
    role = town.roles[target]
    return role if town.options.detective_learns == "role" or role == MAFIA else "town"


def dawn(town: Town) -> Town:
    attacked, suspect, saved = (target_of(town, role) for role in (MAFIA, DETECTIVE, DOCTOR))
    story = [f"The Mafia attacked {who(attacked) if attacked else 'nobody'}."]
    if suspect:
        town = town.but(findings={**town.findings, suspect: finding(town, suspect)})
        story.append(f"The Detective looked into {who(suspect)}, {ROLES[town.roles[suspect]].one}.")
    if saved:
        story.append(f"The Doctor {'saved' if saved == attacked else 'watched over'} {who(saved)}.")
    town = town.but(last_saved=saved).recording(f"Night {town.day}", *story)
    if not attacked or attacked == saved:
        return town.saying("Nobody was eliminated in the night")
    town = town.without(attacked).saying(f"{who(attacked)} was eliminated in the night")
    return reveal(town, attacked) if town.options.reveal_night_victims else town


def reveal(town: Town, player: int) -> Town:
    town = town.but(revealed=town.revealed | {player})
    return town.saying(f"{who(player)} was {ROLES[town.roles[player]].one}")
