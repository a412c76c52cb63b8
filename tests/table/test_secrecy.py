"""A second game with secrets gets Mafia's seat protection by keeping the same contract."""

from typing import Annotated

import pytest

from companion.engine.actions import Action
from companion.engine.fields import Switch
from companion.engine.game import About, Viewer
from companion.engine.options import HouseRules
from companion.engine.secret_game import SecretGame, SecretState
from companion.games import CATALOGUE
from companion.table import entering, people, seats
from companion.table.people import Edit
from tests.support.table import OUTSIDE, entered, refused, started, table_of


class Options(HouseRules, frozen=True):
    umpire: Annotated[bool, Switch("An umpire, who does not play")] = False


class Wait(Action, frozen=True, tag="wait"):
    pass


class Spy(SecretGame):
    about = About("spy", "Spy", pitch="", kit="cards", needs="", fewest=2)
    rules, plays = Options, (Wait,)

    def host_plays(self, options):
        return not options.umpire

    def start(self, options, seats, first):
        return SecretState(options=options, seats=seats)

    def gate(self, state, action, given):
        return action

    def play(self, state, action):
        return state

    def position(self, state, log_length):
        return 0

    def view(self, state, audience):
        return {}


ANA_HOSTS, BEN, CLEO, DEV = Viewer(1, host=True), 2, 3, 4


@pytest.fixture
def lobby(monkeypatch):
    """Ana hosts from her seat, and Dev has no phone."""
    monkeypatch.setitem(CATALOGUE, "spy", Spy())
    table = table_of("Ana", "Ben", "Cleo", "Dev", phones=["Ben", "Cleo"])
    return seats.join(table, "host", "Ana", OUTSIDE)


def test_a_seat_cannot_be_claimed_freed_or_removed(lobby):
    table = started(lobby, "spy")
    assert "Dev is playing Spy" in refused(seats.join, table, "new", "Dev", OUTSIDE)
    assert (seats.may_claim(lobby, DEV), seats.may_claim(table, DEV)) == (True, False)
    free = Edit(free=True)
    assert "only moves with a pass" in refused(people.edit, table, ANA_HOSTS, BEN, free, OUTSIDE)
    assert "Ben is playing" in refused(people.remove, table, ANA_HOSTS, BEN, OUTSIDE)
    assert "cannot take another seat" in refused(seats.join, table, "Ben", "Zoe", OUTSIDE)
    assert "no scoresheet" in refused(entering.require_sheet, table.on[-1])


def test_a_host_who_plays_needs_a_witness_for_each_pass(lobby):
    table, asked = started(lobby, "spy"), (ANA_HOSTS, BEN, "secret", OUTSIDE)
    assert "must first vouch" in refused(seats.give_pass, table, *asked)
    for token in ("host", "Ben"):
        assert "Another player must vouch" in refused(entered, table, token, "vouch", player=BEN)
    table = seats.give_pass(entered(table, "Cleo", "vouch", player=BEN), *asked)
    assert "cannot take another" in refused(seats.use_pass, table, "host", "secret", OUTSIDE)
    table = seats.use_pass(table, "new", "secret", OUTSIDE)
    assert table.spell_out(table.on[-1].state.said) == "Ben’s seat moved to another phone"
    assert "must first vouch" in refused(seats.give_pass, table, *asked)


def test_a_pass_from_before_the_match_is_void(lobby):
    table = started(seats.give_pass(lobby, ANA_HOSTS, BEN, "secret", OUTSIDE), "spy")
    assert str(seats.DEAD_PASS) in refused(seats.use_pass, table, "new", "secret", OUTSIDE)


def test_hosting_stays_with_the_players_or_with_those_who_do_not_play(lobby):
    def hand_to(player, **options):
        table = seats.join(started(lobby, "spy", **options), "Zoe", "Zoe", OUTSIDE)
        return people.edit(table, ANA_HOSTS, player, Edit(host=True), OUTSIDE).host_seat

    assert (hand_to(BEN), hand_to(5, umpire=True)) == (BEN, 5)
    assert "only one of its players" in refused(hand_to, 5)
    assert "sees every role" in refused(hand_to, BEN, umpire=True)
