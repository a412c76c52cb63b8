"""The sheet for any other game: sums, decimals, teams, and how it ends."""

import pytest

from companion.engine.actions import SetRules
from companion.match.results import result_of
from companion.match.sheet import sheet_rows
from tests.support.match import Match

PAIRS = [[1, 3], [2, 4]]


def places(match):
    return result_of(match.timeline).places(match.game, match.state.options)


@pytest.mark.parametrize(
    ("typed", "points"),
    [
        *[("12+30+7", 49), ("40-3", 37), (" 40 − 3 ", 37), ("-5+2", -3), ("12+-3", 9), ("+7", 7)],
        *[("7.5", 7.5), ("7,5", 7.5), ("7½", 7.5), ("7 1/2", 7.5), ("¾", 0.75), (".5", 0.5)],
        *[("5.37", 5.37), (5.37, 5.37), (0.1 + 0.2, 0.3), ("−0,25", -0.25), ("１２＋３", 15)],
        *[("1,250", 1250), ("1,250.5", 1250.5), ("1.250,5", 1250.5)],
        *[("25.0", 25), (25.0, 25), ("7.5+2.5", 10), ("25 pts", 25), ("1 250 + 50", 1300)],
    ],
)
def test_a_score_is_read_as_it_is_meant(typed, points):
    score = Match("scoresheet", 2).do("round", scores={1: typed, 2: 0}).scores[0]
    assert (score, type(score)) == (points, type(points))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *[
            (text, "not a number or a sum")
            for text in ("12+", "3*4", "2**9", "1+x", "--3", "7.5.1")
        ],
        *[(text, "not a number or a sum") for text in ("__import__('os')", "1e3", "(1+2)", "71/2")],
        *[(number, "more than two decimal places") for number in ("5.3755", 5.375, "0.125")],
        *[(text, "could be read two ways") for text in ("5.375", "1.250", "2+1.500")],
        ("100 150", "more than one number"),
        ("999999999+9", "is not between"),
        *[(odd, "not a whole number") for odd in (True, float("nan"), [1])],
    ],
)
def test_what_is_no_score_is_refused_with_the_cause(typed, cause):
    assert cause in Match("scoresheet", 2).refused("round", scores={1: typed, 2: 0})


def test_decimals_add_up_exactly():
    match = Match("scoresheet", 2, target=10)
    for _ in range(100):
        match.do("round", scores={1: "0.1", 2: "0.07"})
    assert (match.scores, match.winners) == ([10, 7], [1])


def test_a_cell_remembers_its_sum_through_a_replay():
    match = Match("scoresheet", 2).do("round", scores={1: "12 + 30 - 7", 2: "5"})
    [row] = sheet_rows(match.start.replay(match.stored))
    assert [(str(each.text), each.working) for [each] in row.cells.values()] == [
        ("5", ""),
        ("35", "12+30−7"),
    ]


def test_farkles_total_takes_a_sum_and_only_a_sheet_takes_fractions():
    farkle = Match("farkle").do("bank", points="300+50 + 1,000")
    assert farkle.scores == [1350, 0, 0]
    assert "not a whole number" in farkle.refused("bank", points="300+0.5")
    assert "not a whole number" in farkle.refused("adjust", player=1, points=0.5)
    assert Match("scoresheet").do("adjust", player=1, points="½").scores == [0.5, 0, 0]


def test_a_latecomer_starts_on_a_highest_score_that_has_decimals():
    match = Match("scoresheet", 2, wins="lowest").do("round", scores={1: 7.5, 2: 1})
    assert match.start.replay(match.do("enter", player=3).stored).state.scores[3] == 7.5


def test_a_team_has_one_score_and_one_place():
    match = Match("scoresheet", 4, teams=PAIRS).do("round", scores={3: 81, 2: 62})
    match.do("adjust", player=4, points=3).do("end")
    assert (match.scores, match.winners) == ([81, 65, 81, 65], [1, 3])
    assert places(match) == {1: 1, 3: 1, 2: 2, 4: 2}
    assert set(sheet_rows(match.timeline)[0].cells) == {1, 2}


def test_a_team_is_given_one_number():
    match = Match("scoresheet", 4, teams=PAIRS)
    assert "Ana and Cleo are one team" in match.refused("round", scores={1: 5, 3: 6, 2: 0})
    assert "the points for Ben" in match.refused("round", scores={1: 5, 3: 5})


def test_a_team_plays_on_without_one_member_and_wins_when_no_other_is_left():
    match = Match("scoresheet", 4, teams=PAIRS).do("leave", player=1)
    match.do("round", scores={1: 5, 2: 9}).do("enter", player=1)
    assert match.scores == [5, 9, 5, 9]
    assert match.each("leave", "player", 2, 4).winners == [1, 3]


def test_together_all_win_or_all_lose_and_a_latecomer_joins_the_team():
    def together():
        match = Match("scoresheet", 2, teams=[[1, 2]], wins="lowest").do("round", scores={2: 17})
        return match.do("enter", player=3)

    assert together().scores == [17, 17, 17]
    assert together().do("win", players=[2]).winners == [1, 2, 3]
    lost = result_of(together().do("win", players=[]).timeline)
    assert (lost.winners, lost.counts) == ((), True)
    assert "at least one winner" in Match("scoresheet").refused("win", players=[])


def test_a_tie_is_broken_after_the_end_once_with_the_scores_kept():
    match = Match("scoresheet", rounds=1).do("round", scores={1: 9, 2: 9, 3: 4})
    assert (match.winners, match.view["may_name_winners"]) == ([1, 2], True)
    match.do("win", players=[2])
    assert (match.scores, places(match)) == ([9, 9, 4], {2: 1, 1: 2, 3: 3})
    assert "is over" in match.refused("win", players=[1])
    assert match.do("undo").winners == [1, 2]


def test_new_rules_decide_afresh_and_can_end_a_sheet_or_reopen_it():
    match = Match("scoresheet", 2, target=50).do("round", scores={1: 60, 2: 10})
    assert match.add(SetRules({"wins": "lowest"})).winners == [2]
    assert match.add(SetRules({"target": 500})).winners is None
    assert match.do("round", scores={1: 0, 2: 70}).add(SetRules({"rounds": 1})).winners == [1]
    assert match.start.replay(match.stored).state == match.state
    assert not result_of(
        Match("scoresheet").do("discard").add(SetRules({"rounds": 3})).timeline
    ).counts


def test_the_deal_goes_round_those_who_are_still_in():
    match, dealers = Match("scoresheet", first=2), []
    for _ in range(3):
        dealers.append(match.view["dealer"])
        match.do("round", scores={1: 0, 2: 0, 3: 0})
    assert [*dealers, match.do("leave", player=2).view["dealer"]] == [2, 3, 1, 3]
