from companion.engine.words import say, who
from companion.games.mafia.roles.role import TOWN_WINS, Night, Role, Waking, not_themselves


def _guard(night: Night, target: int | None) -> Night:
    if not target:
        return night
    if target not in night.attacked - night.safe:
        return night.telling(say("The Bodyguard guarded {target}.", target=who(target)))
    guards = set(night.holders("bodyguard"))
    told = say(
        "The Bodyguard took the attack on {target}, and was saved."
        if guards <= night.safe - night.struck
        else "The Bodyguard took the attack on {target}.",
        target=who(target),
    )
    return night.telling(
        told,
        attacked=night.attacked - {target} | guards,
    )


BODYGUARD = Role(
    key="bodyguard",
    side="town",
    count=lambda options, players: options.bodyguard,
    option="bodyguard",
    waking=Waking(
        order=40,
        call=say("Bodyguard, open your eyes. Point at someone to guard."),
        dismissal=say("Bodyguard, close your eyes."),
        picks=say("The Bodyguard picks someone to guard."),
        why_forbidden=not_themselves("bodyguard", say("The Bodyguard must guard someone else.")),
        effect=_guard,
    ),
    title=say("Bodyguard"),
    one=say("the Bodyguard"),
    job=say(
        "Each night, guard another player, and take any attack on them. {town_wins}",
        town_wins=TOWN_WINS,
    ),
    about=say("The Bodyguard guards another player each night, and takes any attack on them."),
    card="JC",
    card_name=say("a jack"),
    emblem="M24 5l16 6v12c0 10-7 17-16 21-9-4-16-11-16-21V11zM17 24l5 5 9-11",
)
