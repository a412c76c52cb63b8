"""Dealing by scan, and what a facilitator has in hand: the script, ties and the timer."""

import random
from collections import Counter

import pytest

from companion.engine.game import Circumstances, Viewer
from tests.support.match import HOST, Match, spell_out
from tests.support.town import ANA, BEN, CLEO, DEV, ELI, Town

WITCH = {"name": "Witch", "wakes": True}


def scan(match, *players, role=None):
    for player in players:
        given = Circumstances(HOST, 0, frozenset(), match.shuffle, match.asked)
        for entry in match.game.deal_in(match.state, player, role, given):
            match.add(entry)
    return match


@pytest.mark.parametrize("seated", [0, 3, 8])
def test_every_scan_draws_fairly_whoever_was_seated_before(seated):
    """Each of eight is Mafia one time in four. Four standard deviations are 49."""
    rng, mafia = random.Random(0), Counter()
    for _ in range(800):
        match = Match("mafia", seated, deal="scan", headcount=8)
        match.shuffle = rng.shuffle
        town = scan(match, 5, 1, 8, 2, 7, 3, 6, 4).state
        assert (sorted(town.roles.values()), town.deals) == (sorted(town.mix), 0)
        mafia.update(town.mafia)
    assert all(151 < mafia[player] < 249 for player in range(1, 9)), mafia


def test_play_waits_for_everyone_who_was_counted():
    match = scan(Match("mafia", 0, deal="scan", headcount=8), 1, 2, 3)
    assert "Scan 5 more players" in match.refused("advance")
    assert "needs 4 players, and has 3" in match.refused("close-seats")
    town = scan(match, 4, 5).do("close-seats").state
    assert Counter(town.roles.values()) == {
        "mafia": 1,
        "detective": 1,
        "doctor": 1,
        "townsperson": 2,
    }
    assert match.do("advance").state.phase == "night"


def test_one_more_than_was_counted_is_a_fresh_deal():
    town = scan(Match("mafia", 0, deal="scan", headcount=7), *range(1, 9)).state
    assert (town.deals, len(town.mafia), len(town.roles)) == (1, 2, 8)


def test_a_leaver_has_the_scanned_roles_drawn_afresh():
    match = scan(Match("mafia", 0, deal="scan", headcount=8), 1, 2, 3).do("leave", player=2)
    assert (set(match.state.roles), match.state.size) == ({1, 3}, 7)
    assert len(scan(match, 4, 5, 6, 7, 8).do("advance").state.mafia) == 1


def test_a_mix_that_no_longer_fits_waits_for_a_latecomer():
    town = Town(
        5, roles=("mafia", "detective", "doctor", "mason", "mason"), masons=True, begin=False
    )
    assert "need 5 players, and there are 4" in town.do("leave", player=5).refused("advance")
    assert scan(town, 6).do("advance").state.phase == "night"


def test_the_script_says_what_was_entered_and_goes_back_without_telling_the_table():
    town = Town()
    before = town.seen_by(DEV)
    assert "at its start" in town.refused("back")
    town.do("choose", role="mafia", target=DEV)
    assert spell_out(town.view["undoes"]) == "Mafia: Dev"
    town.do("choose", role="detective", target=ANA).do("answer-shown")
    assert town.do("back").view["script"]["answer"]["finding"] == "mafia"
    assert town.do("back").view["script"]["role"] == "detective"
    assert spell_out(town.view["undoes"]) == "Mafia: Dev"
    assert town.seen_by(DEV) == before
    assert town.do("undo").view["script"]["role"] == "mafia"


def test_a_counted_vote_stops_on_its_verdict():
    town = Town().night().votes({ANA: DEV, BEN: DEV}).do("count")
    assert (town.dead, town.state.phase, town.view["script"]) == ([DEV], "day", None)
    assert town.seen_by(ELI)["votes"] == {ANA: DEV, BEN: DEV}
    assert town.do("advance").state.phase == "night"


def test_a_tied_show_of_hands_goes_to_one_run_off():
    town = Town().night()
    assert "two players" in town.refused("tie", players=[DEV])
    assert town.do("tie", players=[DEV, CLEO]).view["candidates"] == (CLEO, DEV)
    assert "nobody out" in town.refused("tie", players=[DEV, CLEO])
    assert len(town.do("undo").view["candidates"]) == 7
    assert "nobody out" in Town(tie="nobody").night().refused("tie", players=[DEV, CLEO])


def shown_time(town):
    seen = town.seen_by(DEV)
    return seen["deadline"] and seen["deadline"] - town.now, seen["paused_at"]


def test_the_timer_waits_for_a_facilitator_and_can_be_paused_and_extended():
    town = Town(discussion_seconds=90).night()
    step = town.state.serial
    assert shown_time(town) == (None, 90)
    town.do("timer", paused=False).now += 20
    assert shown_time(town.do("timer", paused=False)) == (70, None)
    town.do("timer", paused=True).now += 500
    assert shown_time(town.do("timer", more=30)) == (None, 100)
    town.do("timer", paused=False).now += 500
    assert shown_time(town.do("timer", more=30)) == (30, None)
    assert town.state.serial == step
    assert shown_time(
        town.do("vote", player=ANA, target=DEV).do("timer", seconds=5).do("undo")
    ) == (5, None)
    assert shown_time(town.do("timer", seconds=0)) == (None, None)


def test_the_app_starts_the_timer_itself_and_only_the_host_touches_it():
    town = Town(facilitator="app", discussion_seconds=90).do("advance")
    assert shown_time(town) == (90, None)
    assert "Only the host" in town.refused("timer", by=Viewer(DEV), paused=True)
    assert "its seconds" in town.refused("timer")
    assert "No timer" in Town().refused("timer", paused=True)


def at_the_witchs_call():
    town = Town(9, roles=("mafia", "detective", "doctor", "Witch"), mafia=1, own_roles=[WITCH])
    for role in ("mafia", "detective", "doctor"):
        town.do("choose", role=role, target=None)
    return town


@pytest.mark.parametrize("has_moved_on", [False, True])
def test_back_takes_back_a_wrong_strike(has_moved_on):
    town = at_the_witchs_call().do("strike", target=BEN)
    if has_moved_on:
        town.do("choose", role="Witch", target=None)
    view = town.do("back").view
    assert (view["script"]["role"], view["powers"], view["undoes"]) == (
        "Witch",
        [],
        "Doctor: nobody",
    )
    assert town.do("strike", target=ELI).night(Witch=None).dead == [ELI]


def test_back_leaves_a_strike_that_was_entered_by_day():
    town = at_the_witchs_call().night().do("strike", target=ELI).do("advance")
    assert town.do("choose", role="mafia", target=None).do("back").night().dead == [ELI]


@pytest.mark.parametrize("verdict", [{"kind": "count"}, {"kind": "eliminate", "target": DEV}])
def test_undoing_a_verdict_keeps_the_votes(verdict):
    town, fields = Town().night().votes({ANA: ELI, BEN: ELI}), dict(verdict)
    assert town.do(fields.pop("kind"), **fields).do("undo").do("count").dead == [ELI]


def test_the_story_says_who_died_and_claims_no_save_of_someone_struck():
    town = Town(9).do("strike", target=DEV).night(mafia=DEV, doctor=DEV).do("end")
    assert spell_out(" ".join(town.view["story"][0]["lines"])) == (
        "The Mafia attacked Dev. The Doctor watched over Dev. The facilitator struck Dev. "
        "Dev was eliminated."
    )


@pytest.mark.parametrize("seconds", ["2:00", "2 min"])
def test_the_timer_takes_minutes(seconds):
    assert Town().do("timer", seconds=seconds, paused=True).view["paused_at"] == 120
    assert Town(discussion_seconds=seconds).options.discussion_seconds == 120
