from companion.engine.words import who
from companion.games.mafia.roles.role import TOWN_WINS, Night, Role, Waking


def _why_forbidden(night: Night, target: int) -> str:
    return "The Detective must look into someone else." if night.roles[target] is DETECTIVE else ""


def _look(night: Night, target: int | None) -> Night:
    if not target:
        return night
    return night.telling(f"The Detective looked into {who(target)}, {night.roles[target].one}.")


def _finding(night: Night, target: int) -> str:
    role = night.roles[target]
    return role.key if night.options.detective_learns == "role" else role.side


DETECTIVE: Role = Role(
    key="detective",
    side="town",
    count=lambda options, players: options.detective,
    waking=Waking(
        order=20,
        call="Detective, open your eyes. Point at a suspect.",
        dismissal="Detective, close your eyes.",
        why_forbidden=_why_forbidden,
        effect=_look,
        finding=_finding,
    ),
    title="Detective",
    one="the Detective",
    you_are="You are the",
    job=f"Each night, look into one player. {TOWN_WINS}",
    card="KD",
    card_name="a king",
    emblem="M6 20a14 14 0 1 0 28 0 14 14 0 1 0-28 0M30 30l13 13M13 19a7 7 0 0 1 6-6",
)
