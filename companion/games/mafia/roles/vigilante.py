from companion.engine.words import say, who
from companion.games.mafia.roles.role import TOWN_WINS, Night, Role, Waking, not_themselves


def _shoot(night: Night, target: int | None) -> Night:
    if not target:
        return night
    line = say("The Vigilante attacked {target}.", target=who(target))
    return night.telling(line, attacked=night.attacked | {target})


VIGILANTE = Role(
    key="vigilante",
    side="town",
    count=lambda options, players: options.vigilante,
    option="vigilante",
    waking=Waking(
        order=15,
        call=say("Vigilante, open your eyes. Point at someone to attack, or shake your head."),
        dismissal=say("Vigilante, close your eyes."),
        picks=say("The Vigilante picks Nobody, or once a match a victim."),
        why_forbidden=not_themselves("vigilante", say("The Vigilante must attack someone else.")),
        effect=_shoot,
        once_a_match=True,
    ),
    title=say("Vigilante"),
    one=say("the Vigilante"),
    job=say(
        "On one night, you may attack a player. Until then, pick nobody. {town_wins}",
        town_wins=TOWN_WINS,
    ),
    about=say("The Vigilante is on the town’s side, and may attack another player on one night."),
    card="10S",
    card_name=say("a ten"),
    emblem="M9 24a15 15 0 1 0 30 0 15 15 0 1 0-30 0M24 3v13M24 32v13M3 24h13M32 24h13",
)
