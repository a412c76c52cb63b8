from companion.engine.words import say, who
from companion.games.mafia.roles.role import TOWN_WINS, Night, Role, Waking, not_themselves


def _look(night: Night, target: int | None) -> Night:
    if not target:
        return night
    role = night.roles[target]
    told = say(
        "The Detective looked into {target}, {role}, and saw {seen_as}."
        if role.seen_as
        else "The Detective looked into {target}, {role}."
    )
    seen_as = (role.seen_as or role).one
    return night.telling(say(told, target=who(target), role=role.one, seen_as=seen_as))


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
        call=say("Detective, open your eyes. Point at a suspect."),
        dismissal=say("Detective, close your eyes."),
        picks=say("The Detective picks a suspect."),
        why_forbidden=not_themselves(
            "detective", say("The Detective must look into someone else.")
        ),
        effect=_look,
        finding=_finding,
    ),
    title=say("Detective"),
    one=say("the Detective"),
    job=say("Each night, look into one player. {town_wins}", town_wins=TOWN_WINS),
    about=say("The Detective looks into one player each night."),
    card="KD",
    card_name=say("a king"),
    emblem="M6 20a14 14 0 1 0 28 0 14 14 0 1 0-28 0M30 30l13 13M13 19a7 7 0 0 1 6-6",
)
