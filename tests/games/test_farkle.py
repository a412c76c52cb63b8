import pytest

from tests.support.match import Match, check


@pytest.mark.parametrize(
    ("roll", "points"),
    {
        "1": 100, "5": 50, "111": 1000, "666": 600, "1111": 1100, "2222": 200, "223344": 1500,
        "123456": 3000, "222222": 1500, "111111": 2000, "111155": 1500, "222333": 500, "23466": 0,
    }.items(),
)  # fmt: skip
def test_the_best_reading_of_a_roll(roll, points):
    assert check("farkle", roll)["points"] == points


def test_every_way_to_keep_is_listed():
    keeps = {keep["dice"]: keep["points"] for keep in check("farkle", "22225")["keeps"]}
    assert keeps == {(2, 2, 2, 5): 250, (2, 2, 2): 200, (5,): 50}


def test_dice_from_different_rolls_never_combine():
    assert Match("farkle").each("keep", "dice", "1", "11").view["turn_points"] == 300


def test_hot_dice_bring_all_six_back_and_a_farkle_loses_the_turn():
    match = Match("farkle").each("keep", "dice", "111", "555")
    assert (match.view["dice_left"], match.said) == (6, "Ana kept 5 5 5 for 500. Hot dice")
    assert (
        match.do("roll", dice="223346").said == "Ana rolled 2 2 3 3 4 6 and farkled, losing 1,500"
    )
    assert (match.scores, match.state.turn) == ([0, 0, 0], 2)


def test_banking_a_whole_roll_takes_its_best_keep_and_a_typed_total_replaces_the_turn():
    match = Match("farkle").do("roll", dice="115234").do("bank")
    assert match.do("keep", dice="1").do("bank", points="1,250").scores == [250, 1250, 0]


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        ("keep", {"dice": "2222"}, "The 2 does not score"),
        ("keep", {"dice": "111555"}, "only 5 dice to roll"),
        ("keep", {"dice": ""}, "at least one"),
        ("roll", {"dice": "123456"}, "This roll has 5 dice"),
        ("bank", {"points": 125}, "multiples of 50"),
        ("bank", {"points": ""}, "blank"),
        ("bank", {"player": 2}, "It is Ana’s turn"),
        ("bank", {"point": 500}, "“point” does not belong"),
    ],
)
def test_refusals(kind, fields, cause):
    assert cause in Match("farkle").do("keep", dice="5").refused(kind, **fields)


def test_a_whole_roll_limits_what_can_follow():
    match = Match("farkle").do("roll", dice="122346")
    assert "has no 5" in match.refused("keep", dice="5")
    assert "no Farkle" in match.refused("farkle")
    assert "nothing to bank" in Match("farkle").refused("bank")


def test_points_win_only_once_banked():
    match = Match("farkle", target=1000).do("keep", dice="111")
    assert match.winners is None
    assert match.do("bank").winners == [1]


def test_a_final_round_tie_goes_to_whoever_got_there_first():
    match = Match("farkle", target=500, final_round=True).each("bank", "points", 100, 600, 700)
    assert match.winners is None
    assert "no turn left" in match.refused("turn", player=2)
    assert match.do("bank", points=600).winners == [3]


def test_a_final_round_stops_when_its_cause_is_corrected_and_keeps_its_tie_rule_if_ended():
    def begun():
        return Match("farkle", target=1000, final_round=True).do("bank", points=1000)

    assert begun().do("bank", points=1000).do("end").winners == [1]
    assert (
        begun().do("adjust", player=1, points=-500).each("bank", "points", 600, 100).winners is None
    )
