"""A role that a table made up. The app deals it and calls it, and the facilitator does the rest."""

from companion.engine.words import who
from companion.games.mafia.options import OwnRole
from companion.games.mafia.roles.mafia import MAFIA
from companion.games.mafia.roles.role import MAFIA_WIN, TOWN_WINS, Night, Role, Waking

_AIMS = {
    "town": TOWN_WINS,
    "mafia": f"You are Mafia. {MAFIA_WIN}",
    "alone": "You are on nobody’s side.",
}
_SIDES = {"town": "on the town’s side", "mafia": "one more Mafia", "alone": "on nobody’s side"}


def own_role(own: OwnRole) -> Role:
    def point(night: Night, target: int | None) -> Night:
        return night.telling(f"{own.name} pointed at {who(target)}.") if target else night

    waking = Waking(
        order=50,
        call=f"{own.name}, open your eyes.",
        dismissal=f"{own.name}, close your eyes.",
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
        one=f"the {own.name}" if own.count == 1 else own.name,
        you_are="Your role is",
        job=f"{description} {_AIMS[own.side]}".strip(),
        about=f"{own.name} is {_SIDES[own.side]}. {description}".strip(),
        emblem="M24 5l6 13 14 2-10 10 2 14-12-7-12 7 2-14L4 20l14-2z",
    )
