"""Latecomers, leavers and matches that end early."""

import pytest

from companion.engine.game import Viewer
from companion.match.sheet import log_lines
from tests.support.match import Match, spell_out
from tests.support.town import ANA, BEN, CLEO, DEV, ELI, FAY, GUS, HANA, Town

HOSTING_ANA = Viewer(ANA, host=True)


def after_a_round_of_pusoy_dos():
    match = Match("pusoy-dos", scoring="cards-left", rounds=0)
    return match.do("round", left={1: 0, 2: 4, 3: 7}).do("round", left={1: 2, 2: 0, 3: 1})


def test_where_the_lowest_wins_a_latecomer_starts_on_the_highest_score():
    match = after_a_round_of_pusoy_dos().do("enter", player=4)
    assert (match.said, match.stored[-1]["points"]) == ("Dev joined in on 8", 8)
    assert match.do("end").winners == [1]
    assert after_a_round_of_pusoy_dos().do("enter", player=4, points=3).scores == [2, 4, 8, 3]


def test_in_spoons_that_is_the_most_letters_of_anyone_still_in():
    match = Match("spoons", 4).each("miss", "player", *[1] * 5, 2, 2)
    assert match.do("enter", player=5).scores == [5, 2, 0, 0, 2]
    assert "0 to 5 letters" in match.refused("enter", player=6, points=6)


def test_coming_back_costs_nothing_unless_a_round_was_missed():
    match = after_a_round_of_pusoy_dos().do("leave", player=1)
    assert match.do("enter", player=1).scores == [2, 4, 8]
    match.do("leave", player=1).do("round", left={2: 0, 3: 1})
    assert match.do("enter", player=1).scores == [9, 4, 9]


def test_a_starting_score_is_refused_where_it_cannot_be():
    assert Match("farkle").do("enter", player=4).do("enter", player=5, points=500).scores[3:] == [
        0,
        500,
    ]
    assert "add up to 0" in Match("tonk", scoring="chips").refused("enter", player=4, points=1)
    assert "whole beetle" in Match("beetle").refused("enter", player=4, points=1)


def test_poker_dice_ended_in_a_roll_off_is_shared_by_those_in_it():
    def tied():
        return Match("poker-dice").each("hand", "dice", "66612", "11234", "66612")

    ended, played_out = tied().do("end"), tied().each("hand", "dice", "12346", "22346")
    assert (ended.winners, ended.state.outcome.ending.key) == ([1, 3], "roll-off-unfinished")
    assert (played_out.winners, played_out.state.outcome.ending.key) == ([3], "roll-off")


def test_someone_who_left_mafia_does_not_win_it():
    town = Town().night(mafia=ELI).do("leave", player=DEV).do("eliminate", target=ANA)
    assert town.winners == [BEN, CLEO, ELI, FAY, GUS]


@pytest.mark.parametrize(
    ("players", "asked", "mafia"), [(7, 0, 1), (8, 0, 1), (8, 2, 2), (5, 2, 1)]
)
def test_someone_who_leaves_the_deal_is_dealt_out(players, asked, mafia):
    town = Town(players, begin=False, mafia=asked).do("ready", by=Viewer(BEN))
    town.do("leave", player=ANA)
    assert (list(town.state.roles), town.view["seen"]) == (list(range(2, players + 1)), [])
    assert len(town.state.mafia) == town.state.options.mafia == mafia
    assert (town.do("advance").state.phase, town.winners) == ("night", None)


@pytest.mark.parametrize("facilitator", ["person", "app"])
def test_a_deal_with_too_few_left_waits(facilitator):
    town = Town(4, begin=False, facilitator=facilitator).do("leave", player=ANA)
    assert (town.state.roles, town.winners) == ({}, None)
    assert "needs 4 players" in town.refused("advance")


@pytest.mark.parametrize(("facilitator", "phase"), [("person", "day"), ("app", "night")])
def test_a_run_off_whose_candidates_have_left_eliminates_nobody(facilitator, phase):
    town = Town(facilitator=facilitator, first_phase="day").votes({ANA: DEV, BEN: ELI})
    town.do("advance").each("leave", "player", DEV, ELI)
    assert "Nobody was voted out" in town.said
    assert (town.state.phase, town.dead, town.view["ballot_is_open"]) == (phase, [DEV, ELI], False)


def test_two_roles_given_by_hand_can_be_swapped_until_play_starts():
    town = Town(8, begin=False, deal="by-hand").do("assign", player=DEV, role="mafia")
    assert "One Mafia too many" in town.refused("advance")
    assert [list(town.seen_by(player)["roles"]) for player in (ANA, DEV)] == [[ANA], [DEV]]
    town.do("assign", player=ANA, role="townsperson").do("advance")
    assert list(town.seen_by(DEV)["roles"]) == [DEV, HANA]
    assert "before play starts" in town.refused("assign", player=ANA, role="mafia")


def next_holder(town):
    return town.shown_to(HOSTING_ANA)["hand_over"]["holder"]


def test_someone_who_borrowed_the_phone_is_in_the_queue_until_they_use_their_own():
    town = Town(4, facilitator="app")
    town.phoneless = frozenset()
    town.do("vouch", by=Viewer(CLEO), player=BEN).do("lend", by=HOSTING_ANA, player=BEN)
    town.do("choose", by=HOSTING_ANA, target=ANA).do("advance")
    assert next_holder(town) == BEN
    town.do("lend", by=HOSTING_ANA, player=None).votes({BEN: None}).do("advance")
    assert next_holder(town) == 0


def test_a_seat_opened_out_of_turn_is_told_for_two_phases():
    town, told = Town(facilitator="app").do("cover", by=HOSTING_ANA), []
    for player in (BEN, DEV):
        town.do("lend", by=HOSTING_ANA, player=player).do("cover", by=HOSTING_ANA)
    for _ in range(3):
        told.append(spell_out(town.seen_by(None)["out_of_turn"]))
        town.do("advance")
    assert told == ["The phone was opened out of turn on Dev’s seat"] * 2 + [""]


def test_a_facilitators_undo_does_not_hide_an_opening():
    town = Town().night().do("cover").do("lend", player=None).do("undo")
    assert "the host’s seat" in town.seen_by(None)["out_of_turn"]


DEAL = {
    "type": "deal",
    "roles": dict(
        zip("123456", ["mafia", "detective", "doctor", *["townsperson"] * 3], strict=True)
    ),
}


@pytest.mark.parametrize(
    ("match", "stored", "last_line"),
    [
        (
            Match("pusoy-dos", scoring="cards-left", rounds=0),
            [{"type": "round", "left": {"1": 0, "2": 4, "3": 7}}, {"type": "enter", "player": 4}],
            "Dev joined in",
        ),
        (
            Match("mafia", 6),
            [DEAL, {"type": "leave", "player": 1}, {"type": "advance"}],
            "The town wins",
        ),
        (
            Match("mafia", 6, first_phase="day"),
            [
                DEAL,
                {"type": "advance"},
                *({"type": "vote", "player": p, "target": p + 4} for p in (1, 2)),
                {"type": "advance"},
                *({"type": "leave", "player": p} for p in (5, 6)),
                {"type": "eliminate", "target": None},
            ],
            "Nobody was voted out",
        ),
        (
            Match("mafia", 6),
            [DEAL, {"type": "lend", "player": 3}, {"type": "lend", "player": None}],
            "The host’s phone was passed to Cleo",
        ),
    ],
)
def test_logs_stored_without_these_rulings_replay_as_they_did(match, stored, last_line):
    replayed = match.start.replay(stored)
    assert (replayed.broken_at, spell_out(log_lines(replayed)[-1].text)) == (None, last_line)


@pytest.mark.parametrize(
    ("ending", "player"), [("knock", 1), ("knock", 2), ("stock", None), ("out", 2)]
)
def test_a_tonk_hand_counts_at_least_1(ending, player):
    refusal = Match("tonk").refused("round", ending=ending, player=player, hands={1: 0, 2: 5, 3: 9})
    assert refusal == "A hand counts at least 1. With no cards, Ana went out."


def test_whoever_went_out_may_be_given_0():
    match = Match("tonk", scoring="points")
    assert match.do("round", ending="out", player=1, hands={1: 0, 2: 5, 3: 9}).scores == [14, 0, 0]


@pytest.mark.parametrize(
    ("hands", "rounds", "winners"),
    [
        (["22345", "66612"], 1, [2]),
        (["66612", "66612"], 1, [1, 2]),
        ([], 1, []),
        (["66612"], 3, []),
    ],
)
def test_ending_one_round_of_poker_dice_early_crowns_the_best_hand_so_far(hands, rounds, winners):
    match = Match("poker-dice", rounds=rounds).each("hand", "dice", *hands)
    assert match.do("end").winners == winners


def test_after_cards_that_are_no_combination_the_next_play_needs_as_many():
    match = Match("pusoy-dos").do("play", cards="5s 6h", anyway=True)
    assert "needs 2 cards" in match.refused("play", cards="4c")
    assert "needs 2 cards" in str(match.game.preview(match.state, {"cards": "4c 4s 4h"}).problem)
    assert match.do("play", cards="4c", anyway=True).said.endswith("(let stand)")
    assert match.do("undo").allows("play", cards="4c 4s")


@pytest.mark.parametrize(
    ("slug", "part", "corrected", "whole"),
    [
        ("farkle", ("keep", "111"), "15", {"type": "bank", "points": 600}),
        ("ship-captain-crew", ("roll", "65423"), "65466", {"type": "score", "cargo": 9}),
        ("poker-dice", ("roll", "44123"), "44441", {"type": "hand", "dice": "66612"}),
    ],
)
def test_part_of_a_turn_cannot_be_corrected_once_its_whole_was_entered(
    slug, part, corrected, whole
):
    match = Match(slug).do(part[0], dice=part[1]).do("bank" if slug == "farkle" else "stand")
    correction = {"entry": 1, "action": {"type": part[0], "dice": corrected}}
    assert match.allows("amend", **correction)
    match.do("undo").do("amend", entry=2, action=whole)
    assert "Correct that entry instead" in match.refused("amend", **correction)
    assert "Correct that entry instead" in match.refused("amend", entry=1, action=None)


def test_farkles_review_adds_up_to_a_latecomers_score_too():
    match = Match("farkle", 2).do("enter", player=3, points=2000).do("farkle").do("farkle")
    account = match.game.review(match.do("bank", dice="15").timeline.moments()).accounts[3]
    assert account.unjudged == 2000
    assert account.expected + account.luck + account.decisions + account.unjudged == 2150
