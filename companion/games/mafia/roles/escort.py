from companion.engine.words import say, who
from companion.games.mafia.roles.role import TOWN_WINS, Night, Role, Waking, not_themselves


def _block(night: Night, target: int | None) -> Night:
    return (
        night.telling(say("The Escort blocked {target}.", target=who(target)), blocked=target)
        if target
        else night
    )


ESCORT = Role(
    key="escort",
    side="town",
    count=lambda options, players: options.escort,
    option="escort",
    waking=Waking(
        order=5,
        call=say("Escort, open your eyes. Point at someone to block."),
        dismissal=say("Escort, close your eyes."),
        picks=say("The Escort picks someone to block."),
        why_forbidden=not_themselves("escort", say("The Escort must block someone else.")),
        effect=_block,
    ),
    title=say("Escort"),
    one=say("the Escort"),
    job=say(
        "Each night, block another player, whose pick then does nothing. {town_wins}",
        town_wins=TOWN_WINS,
    ),
    about=say("The Escort blocks another player each night, whose pick then does nothing."),
    card="9H",
    card_name=say("a nine"),
    emblem="M9 7h30L24 26zM24 26v16M15 42h18M14 13h20",
)
