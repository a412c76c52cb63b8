"""Mafia's house rules."""

from typing import Annotated

from companion.engine.fields import Choice, Number, Switch
from companion.engine.options import HouseRules
from companion.engine.refusals import Illegal

FEWEST = 4

_FACILITATOR = {"person": "the host", "app": "the app"}
_DEAL = {"random": "drawn by the app", "by-hand": "by hand, or real cards"}
_LEARNS = {"role": "the role", "side": "only the side"}
_TIE = {"run-off": "a run-off", "nobody": "nobody is out"}
_FIRST = {"night": "night", "day": "day"}


class Options(HouseRules, frozen=True):
    facilitator: Annotated[str, Choice("Facilitator", _FACILITATOR)] = "person"
    deal: Annotated[str, Choice("The deal", _DEAL)] = "random"
    mafia: Annotated[int, Number("Mafia", 0, 19, zero="by group size")] = 0
    detective: Annotated[bool, Switch("A Detective")] = True
    doctor: Annotated[bool, Switch("A Doctor")] = True
    detective_learns: Annotated[str, Choice("The Detective learns", _LEARNS)] = "role"
    reveal_night_victims: Annotated[bool, Switch("Night victims show their role")] = False
    self_save: Annotated[bool, Switch("The Doctor may save themselves")] = True
    repeat_save: Annotated[bool, Switch("The Doctor may repeat a save")] = True
    tie: Annotated[str, Choice("After a tied vote", _TIE)] = "run-off"
    first_phase: Annotated[str, Choice("Start with", _FIRST)] = "night"
    dead_see_all: Annotated[bool, Switch("Those who are out see every role")] = False
    discussion_seconds: Annotated[int, Number("Seconds to talk", 0, 3600, zero="no timer")] = 0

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
