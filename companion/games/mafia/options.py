"""Mafia's house rules."""

from typing import Annotated

from companion.engine.fields import Either, Number, Switch
from companion.engine.options import HouseRules
from companion.engine.refusals import Illegal

FEWEST = 4

_FACILITATOR = {"person": "The host runs the game", "app": "The app runs the game"}
_DEAL = {"random": "The app deals the roles", "by-hand": "Roles go out by hand, or on real cards"}
_MAFIA = Number("Mafia", 0, 19, zero="As many Mafia as suit the group", sentence="Deal {} Mafia")
_LEARNS = {"role": "The Detective learns the role", "side": "The Detective learns only the side"}
_SELF_SAVE = Switch("The Doctor may save themselves", "The Doctor may not save themselves")
_REPEAT_SAVE = Switch("The Doctor may repeat a save", "The Doctor may not repeat a save")
_TIE = {"run-off": "A tied vote goes to a run-off", "nobody": "A tied vote puts nobody out"}
_FIRST = {"night": "Start with a night", "day": "Start with a day"}
_TIMER = Number(
    "Seconds to talk",
    0,
    3600,
    zero="Talk for as long as you like",
    sentence="Talk for {:,} seconds",
    stops=(0, 60, 90, 120, 180, 300, 600),
)


class Options(HouseRules, frozen=True):
    facilitator: Annotated[str, Either("Who runs it", _FACILITATOR)] = "person"
    deal: Annotated[str, Either("The deal", _DEAL)] = "random"
    mafia: Annotated[int, _MAFIA] = 0
    detective: Annotated[bool, Switch("There is a Detective", "There is no Detective")] = True
    doctor: Annotated[bool, Switch("There is a Doctor", "There is no Doctor")] = True
    detective_learns: Annotated[str, Either("What the Detective learns", _LEARNS)] = "role"
    reveal_night_victims: Annotated[bool, Switch("Night victims show their role")] = False
    self_save: Annotated[bool, _SELF_SAVE] = True
    repeat_save: Annotated[bool, _REPEAT_SAVE] = True
    tie: Annotated[str, Either("A tied vote", _TIE)] = "run-off"
    first_phase: Annotated[str, Either("The first phase", _FIRST)] = "night"
    dead_see_all: Annotated[bool, Switch("Those who are out see every role")] = False
    discussion_seconds: Annotated[int, _TIMER] = 0

    def applies(self, name: str) -> bool:
        return {
            "deal": not self.by_app,
            "detective_learns": self.detective,
            "self_save": self.doctor,
            "repeat_save": self.doctor,
        }.get(name, True)

    def verify(self) -> None:
        if self.deal == "by-hand" and self.by_app:
            raise Illegal("Dealing by hand needs a facilitator who does not play.")

    @property
    def by_app(self) -> bool:
        return self.facilitator == "app"


def usual_mafia(players: int) -> int:
    return 1 if players < 8 else 2 if players < 12 else 3


def mafia_among(options: Options, players: int) -> int:
    mafia = options.mafia or usual_mafia(players)
    if 2 * mafia >= players:
        raise Illegal(
            f"{mafia} Mafia among {players} is too many: they must be fewer than the rest."
        )
    return mafia
