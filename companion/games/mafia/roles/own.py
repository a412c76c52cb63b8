"""A role that a table made up. The app deals it and calls it, and the facilitator does the rest."""

from companion.engine.words import joined, say, who
from companion.games.mafia.options import OwnRole
from companion.games.mafia.roles.mafia import MAFIA
from companion.games.mafia.roles.role import MAFIA_WIN, TOWN_WINS, Night, Role, Waking

_AIMS = {
    "town": TOWN_WINS,
    "mafia": say("You are Mafia. {mafia_win}", mafia_win=MAFIA_WIN),
    "alone": "You are on nobody’s side.",
}
_SIDES = {"town": "on the town’s side", "mafia": "one more Mafia", "alone": "on nobody’s side"}


def own_role(own: OwnRole) -> Role:
    def point(night: Night, target: int | None) -> Night:
        return (
            night.telling(say("{own} pointed at {target}.", own=own.name, target=who(target)))
            if target
            else night
        )

    waking = Waking(
        order=50,
        call=say("{own}, open your eyes.", own=own.name),
        dismissal=say("{own}, close your eyes.", own=own.name),
        effect=point,
    )
    ends_open = own.description[-1:].isalnum()
    description = (
        say("{description}.", description=own.description) if ends_open else own.description
    )
    return Role(
        key=own.name,
        side=own.side,
        count=lambda options, players: own.count,
        waking=waking if own.wakes else None,
        circle=MAFIA.key if own.side == "mafia" else "",
        title=own.name,
        one=say("the {own}", own=own.name) if own.count == 1 else own.name,
        you_are="Your role is",
        job=joined([description, _AIMS[own.side]]),
        about=joined([say("{role} is {side}.", role=own.name, side=_SIDES[own.side]), description]),
        emblem="M24 5l6 13 14 2-10 10 2 14-12-7-12 7 2-14L4 20l14-2z",
    )
