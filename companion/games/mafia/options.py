"""Mafia's house rules."""

from typing import Annotated, Literal

import msgspec

from companion.engine.fields import Choice, Either, Number, Rows, Seconds, Switch, Text, key_of_row
from companion.engine.options import HouseRules
from companion.engine.refusals import Illegal
from companion.engine.text import quoted
from companion.engine.words import say

FEWEST, MOST = 4, 40
LONGEST_TIMER = 3600
# What screens and the API already call a role or a side.
TAKEN_NAMES = {
    *("mafia", "detective", "doctor", "townsperson", "townspeople", "town", "alone"),
    *("godfather", "miller", "mason", "masons", "escort", "bodyguard", "vigilante", "jester"),
}

Side = Literal["town", "mafia", "alone"]

_SIDES = {"town": say("The town"), "mafia": say("The Mafia"), "alone": say("Nobody’s")}
_FACILITATOR = {"person": say("The host runs the game"), "app": say("The app runs the game")}
_DEAL = {
    "random": say("The app deals the roles"),
    "codes": say("The app deals the roles, and the pocket edition shows each as a QR code"),
    "scan": say("The host scans each player, which draws their role"),
    "by-hand": say("The host gives each player a role"),
    "cards": say("Roles go out on real cards"),
}
_HEADCOUNT = Number(
    say("Players"),
    0,
    MOST,
    zero=say("Those who are here play"),
    sentence=say("{value} are playing"),
)
_MAFIA = Number(
    say("Mafia"),
    0,
    19,
    zero=say("As many Mafia as suit the group"),
    sentence=say("Deal {value} Mafia"),
)
_LEARNS = {
    "role": say("The Detective learns the role"),
    "side": say("The Detective learns only the side"),
}
_SELF_SAVE = Switch(
    say("The Doctor may save themselves"), say("The Doctor may not save themselves")
)
_REPEAT_SAVE = Switch(say("The Doctor may repeat a save"), say("The Doctor may not repeat a save"))
_TIE = {
    "run-off": say("A tied vote goes to a run-off"),
    "nobody": say("A tied vote puts nobody out"),
}
_FIRST = {"night": say("Start with a night"), "day": say("Start with a day")}
_TIMER = Seconds(
    say("Seconds to talk"),
    0,
    LONGEST_TIMER,
    zero=say("Talk for as long as you like"),
    sentence=say("Talk for {value:,} seconds"),
    stops=(0, 60, 90, 120, 180, 300, 600),
)


class OwnRole(msgspec.Struct, frozen=True):
    name: Annotated[str, Text(say("Its name"), 24)]
    side: Annotated[Side, Choice(say("Its side"), _SIDES)] = "town"
    count: Annotated[int, Number(say("How many"), 1, 19)] = 1
    description: Annotated[str, Text(say("What it does"), 200)] = ""
    wakes: Annotated[bool, Switch(say("It wakes at night"))] = False


class Options(HouseRules, frozen=True):
    facilitator: Annotated[str, Either(say("Who runs it"), _FACILITATOR)] = "person"
    deal: Annotated[str, Either(say("The deal"), _DEAL)] = "random"
    mafia: Annotated[int, _MAFIA] = 0
    detective: Annotated[
        bool, Switch(say("There is a Detective"), say("There is no Detective"))
    ] = True
    doctor: Annotated[bool, Switch(say("There is a Doctor"), say("There is no Doctor"))] = True
    detective_learns: Annotated[str, Either(say("What the Detective learns"), _LEARNS)] = "role"
    reveal_night_victims: Annotated[bool, Switch(say("Night victims show their role"))] = False
    self_save: Annotated[bool, _SELF_SAVE] = True
    repeat_save: Annotated[bool, _REPEAT_SAVE] = True
    tie: Annotated[str, Either(say("A tied vote"), _TIE)] = "run-off"
    first_phase: Annotated[str, Either(say("The first phase"), _FIRST)] = "night"
    dead_see_all: Annotated[bool, Switch(say("Those who are out see every role"))] = False
    discussion_seconds: Annotated[int, _TIMER] = 0
    headcount: Annotated[int, _HEADCOUNT] = 0
    godfather: Annotated[bool, Switch(say("One of the Mafia is the Godfather"))] = False
    miller: Annotated[bool, Switch(say("There is a Miller"))] = False
    masons: Annotated[bool, Switch(say("There are two Masons"))] = False
    escort: Annotated[bool, Switch(say("There is an Escort"))] = False
    bodyguard: Annotated[bool, Switch(say("There is a Bodyguard"))] = False
    vigilante: Annotated[bool, Switch(say("There is a Vigilante"))] = False
    jester: Annotated[bool, Switch(say("There is a Jester"))] = False
    own_roles: Annotated[tuple[OwnRole, ...], Rows(say("The table’s own roles"), OwnRole, 8)] = ()

    def applies(self, name: str) -> bool:
        return {
            "deal": not self.by_app,
            "headcount": self.by_scanning,
            "detective_learns": self.detective,
            "self_save": self.doctor,
            "repeat_save": self.doctor,
        }.get(name, True)

    def verify(self) -> None:
        if self.one_by_one and self.by_app:
            raise Illegal("Dealing by hand needs a facilitator who does not play.")
        for role in self.own_roles:
            if key_of_row(role) in TAKEN_NAMES:
                raise Illegal(
                    "The app has its own {role}. Give yours another name.", role=quoted(role.name)
                )
            if role.wakes and self.by_app:
                raise Illegal(
                    "{role} wakes at night, and so needs a facilitator.", role=quoted(role.name)
                )

    @property
    def by_app(self) -> bool:
        return self.facilitator == "app"

    @property
    def one_by_one(self) -> bool:
        """Whether the facilitator gives out the roles, or enters them."""
        return self.deal not in ("random", "codes")

    @property
    def by_scanning(self) -> bool:
        return self.deal in ("scan", "by-hand")

    @property
    def on_cards(self) -> bool:
        return self.deal == "cards"

    @property
    def own_mafia(self) -> int:
        return sum(role.count for role in self.own_roles if role.side == "mafia")

    def size_with(self, seated: int) -> int:
        """How many the roles are mixed for. Some may be yet to show their code."""
        return max(seated, self.headcount) if self.by_scanning else seated


def usual_mafia(players: int) -> int:
    return 1 if players < 8 else 2 if players < 12 else 3
