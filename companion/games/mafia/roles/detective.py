from companion.engine.words import say, who
from companion.games.mafia.roles.role import TOWN_WINS, Night, Role, Waking, not_themselves


def _look(night: Night, target: int | None) -> Night:
    if not target:
        return night
    role = night.roles[target]
    misled = say(", and saw {seen_as}", seen_as=role.seen_as.one) if role.seen_as else ""
    return night.telling(
        say(
            "The Detective looked into {target}, {role}{misled}.",
            target=who(target),
            role=role.one,
            misled=misled,
        )
    )


def _finding(night: Night, target: int) -> str:
    role = night.roles[target].seen_as or night.roles[target]
    return role.key if night.options.detective_learns == "role" else role.side


DETECTIVE = Role(
    key="detective",
    side="town",
    count=lambda options, players: options.detective,
    option="detective",
    waking=Waking(
        order=20,
        call="Detective, open your eyes. Point at a suspect.",
        dismissal="Detective, close your eyes.",
        picks="The Detective picks a suspect.",
        why_forbidden=not_themselves("detective", "The Detective must look into someone else."),
        effect=_look,
        finding=_finding,
    ),
    title="Detective",
    one="the Detective",
    job=say("Each night, look into one player. {town_wins}", town_wins=TOWN_WINS),
    about="The Detective looks into one player each night.",
    card="KD",
    card_name="a king",
    emblem="M6 20a14 14 0 1 0 28 0 14 14 0 1 0-28 0M30 30l13 13M13 19a7 7 0 0 1 6-6",
)
