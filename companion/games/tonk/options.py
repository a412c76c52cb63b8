"""How a Tonk match is scored."""

from typing import Annotated

from companion.engine.fields import Either, Number, Switch
from companion.engine.options import HouseRules, Rounds
from companion.engine.words import Words, say

_SCORING = {
    "wins": say("Play for the most wins"),
    "points": say("Play for points: a winner scores what the others hold"),
    "chips": say("Play for chips: each loser pays the winner"),
}
_TARGET = Number(
    say("Points to win"),
    1,
    1_000_000,
    sentence=say("Play to {value:,}"),
    stops=(25, 50, 100, 150, 250, 500),
)
_STAKE = Number(
    say("Stake"), 1, 10_000, sentence=say("The stake is {value:,}"), stops=(1, 2, 3, 5, 10, 25, 100)
)
_CAUGHT = {
    "single": say("A caught knocker pays one stake, like anyone"),
    "double": say("A caught knocker pays the winner double"),
    "double-to-lower": say("A caught knocker alone pays, double to all who are level or lower"),
    "traditional": say(
        "A caught knocker pays double to all who are level or lower, and the others pay the lowest"
    ),
}
_KNOCK_TIES = {
    "knocker": say("A knocker who is tied wins"),
    "caught": say("A knocker who is tied is caught"),
}


class Options(HouseRules, frozen=True):
    scoring: Annotated[str, Either(say("Play for"), _SCORING)] = "wins"
    rounds: Rounds = 5
    target: Annotated[int, _TARGET] = 100
    stake: Annotated[int, _STAKE] = 1
    double_tonk: Annotated[bool, Switch(say("A Tonk on the deal counts twice"))] = False
    caught: Annotated[str, Either(say("What a caught knocker pays"), _CAUGHT)] = "single"
    knock_ties: Annotated[str, Either(say("A tied knock"), _KNOCK_TIES)] = "knocker"
    low_tonk: Annotated[bool, Switch(say("15 or less on the deal is a Tonk"))] = False

    def applies(self, name: str) -> bool:
        if name == "rounds":
            return self.scoring != "points"
        only_for = {"target": "points", "stake": "chips", "caught": "chips"}
        return self.scoring == only_for.get(name, self.scoring)

    @property
    def charges_the_caught(self) -> bool:
        return self.applies("caught") and self.caught != "single"

    @property
    def aim(self) -> Words:
        return (
            say("first to {target:,}", target=self.target)
            if self.scoring == "points"
            else super().aim
        )
