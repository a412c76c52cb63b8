"""An action that a game has no handler for does nothing."""

import pytest

from companion.engine.actions import Action, TurnAction
from companion.engine.game import Viewer
from companion.engine.refusals import Forbidden
from companion.games import CATALOGUE
from tests.support.match import HOST, Match
from tests.support.town import ANA, Town


class Unhandled(Action, frozen=True, tag="unhandled"):
    pass


class UnhandledTurn(TurnAction, frozen=True, tag="unhandled-turn"):
    pass


@pytest.mark.parametrize("action", [Unhandled(), UnhandledTurn()])
@pytest.mark.parametrize("slug", CATALOGUE)
def test_no_game_takes_it_for_another_move(slug, action):
    match = Match(slug, CATALOGUE[slug].about.fewest)
    with pytest.raises(AssertionError, match="unreachable"):
        match.game.apply(match.state, action)


@pytest.mark.parametrize("facilitator", ["person", "app"])
@pytest.mark.parametrize("sender", [HOST, Viewer(ANA), Viewer(ANA, host=True), Viewer()])
def test_mafias_gate_refuses_it_from_anyone(facilitator, sender):
    town = Town(facilitator=facilitator)
    with pytest.raises(Forbidden):
        town.add(Unhandled(), sender)
    assert not town.state.outcome
