"""How a Tonk match is scored."""

from typing import Annotated

from companion.engine.fields import Choice, Number, Switch
from companion.engine.options import HouseRules, Rounds

_SCORING = {"wins": "most wins", "points": "points", "chips": "chips"}
_CAUGHT = {
    "single": "one stake",
    "double": "double, to the winner",
    "double-to-lower": "double, to all at or below",
    "traditional": "that, and the others pay the lowest",
}
_KNOCK_TIES = {"knocker": "the knocker wins", "caught": "the knocker is caught"}


class Options(HouseRules, frozen=True):
    scoring: Annotated[str, Choice("Play for", _SCORING)] = "wins"
    rounds: Rounds = 5
    target: Annotated[int, Number("Points to win (for points)", 1, 1_000_000)] = 100
    stake: Annotated[int, Number("Stake (for chips)", 1, 10_000)] = 1
    double_tonk: Annotated[bool, Switch("A Tonk on the deal counts twice")] = False
    caught: Annotated[str, Choice("A caught knocker pays (for chips)", _CAUGHT)] = "single"
    knock_ties: Annotated[str, Choice("On a tied knock", _KNOCK_TIES)] = "knocker"
    low_tonk: Annotated[bool, Switch("15 or less on the deal is a Tonk")] = False
