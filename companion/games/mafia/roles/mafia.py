from companion.engine.words import Words, say, who
from companion.games.mafia.options import usual_mafia
from companion.games.mafia.roles.role import MAFIA_WIN, Night, Role, Waking


def _why_forbidden(night: Night, target: int) -> Words:
    return (
        say("The Mafia cannot pick one of their own.")
        if night.roles[target].side == "mafia"
        else ""
    )


def _attack(night: Night, target: int | None) -> Night:
    if not target:
        return night.telling(say("The Mafia attacked nobody."))
    return night.telling(
        say("The Mafia attacked {target}.", target=who(target)), attacked=night.attacked | {target}
    )


MAFIA = Role(
    key="mafia",
    side="mafia",
    count=lambda options, players: (options.mafia or usual_mafia(players)) - options.godfather,
    waking=Waking(
        order=10,
        call=say("Mafia, open your eyes, and point at your victim."),
        dismissal=say("Mafia, close your eyes."),
        picks=say("The Mafia pick a victim."),
        why_forbidden=_why_forbidden,
        effect=_attack,
    ),
    circle="mafia",
    title=say("Mafia"),
    plural=say("Mafia"),
    one=say("Mafia"),
    you_are=say("You are"),
    job=say("Each night, pick a victim. {mafia_win}", mafia_win=MAFIA_WIN),
    about=say("The Mafia know each other, and pick a victim each night."),
    card="AC",
    card_name=say("an ace"),
    emblem="M4 25h40M12 25l3-15 9 3 9-3 3 15M11 32h11v2a5 5 0 0 1-11 0z"
    "M26 32h11v2a5 5 0 0 1-11 0zM22 33h4",
)
