"""A role that a table made up. The app deals it and calls it, and the facilitator does the rest."""

from companion.engine.words import joined, say, who
from companion.games.mafia.options import OwnRole
from companion.games.mafia.roles.mafia import MAFIA
from companion.games.mafia.roles.role import MAFIA_WIN, TOWN_WINS, Night, Role, Waking

AIMS = {
    "town": TOWN_WINS,
    "mafia": say("You are Mafia. {mafia_win}", mafia_win=MAFIA_WIN),
    "alone": say("You are on nobody’s side."),
}
_SIDES = {
    "town": say("{role} is on the town’s side."),
    "mafia": say("{role} is one more Mafia."),
    "alone": say("{role} is on nobody’s side."),
}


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
    description = f"{own.description}." if ends_open else own.description
    return Role(
        key=own.name,
        side=own.side,
        count=lambda options, players: own.count,
        waking=waking if own.wakes else None,
        circle=MAFIA.key if own.side == "mafia" else "",
        title=own.name,
        one=say("the {own}", own=own.name) if own.count == 1 else own.name,
        you_are=say("Your role is"),
        described=description,
        job=AIMS[own.side],
        about=joined([say(_SIDES[own.side], role=own.name), description]),
        emblem="M24 5l6 13 14 2-10 10 2 14-12-7-12 7 2-14L4 20l14-2z",
    )
