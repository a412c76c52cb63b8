from itertools import pairwise

import pytest

from tests.support.match import Match, check


@pytest.mark.parametrize(
    ("higher", "lower"),
    [
        ("3D", "2H"),
        ("2C", "AC"),
        ("3C 3D", "3H 3S"),
        ("2C 2S", "AD AH"),
        ("9C 9S 5C 5S", "9D 9H 4D 4H"),
        ("9C 9D 5C 5S", "9S 9H 5D 5H"),
        ("3D 4C 5C 6C 7C", "JH QH KH AH 2S"),
        ("3D 4D 5D 6D 8D", "2H AH KH QH 9H"),
        ("4C 4S 4H 3C 3S", "3D 3H 3C 2D 2H"),
        ("4C 5C 6C 7C 8C", "3D 4D 5D 6D 7D"),
        ("10S JS QS KS AS", "10C JC QC KC AC"),
    ],
)
def test_between_two_of_a_kind(higher, lower):
    up, down = check("pusoy-dos", higher, lower), check("pusoy-dos", lower, higher)
    assert (up["result"], up["playable"]) == ("higher", True)
    assert (down["result"], down["playable"]) == ("lower", False)


def test_a_verdict_comes_with_its_reason():
    assert check("pusoy-dos", "2H", "3D")["reason"] == "Singles go by suit first, and ♦ beats ♥."


def test_ranking_higher_and_being_playable_are_two_questions():
    answer = check("pusoy-dos", "10C JC QC KC AC", "JD QD KD AD 2D")
    assert (answer["kind"], answer["result"], answer["playable"]) == (
        "royal-flush",
        "higher",
        False,
    )


@pytest.mark.parametrize("cards", ["7C 7S 7H 7D", "AC 2S 3S 4S 5S", "KC AS 2S 3S 4S", "3C 4C"])
def test_no_combination(cards):
    assert check("pusoy-dos", cards)["kind"] is None


def test_low_straights_are_the_lowest_two():
    ladder = ["AD 2D 3D 4D 5H", "2C 3C 4C 5C 6S", "3C 4C 5C 6C 7S"]
    for lower, higher in pairwise(ladder):
        assert check("pusoy-dos", higher, lower, low_straights=True)["playable"]


def test_play_moves_right_and_one_pass_clears_the_table():
    match = Match("pusoy-dos", 4)
    assert "may not pass" in match.refused("pass")
    assert "3♣" in match.refused("play", cards="4C")
    assert match.do("play", cards="3C 3S").state.turn == 4
    assert "only a pair" in match.refused("play", cards="2D")
    assert "3♠ was already played" in match.refused("play", cards="3S 3D")
    assert (match.do("pass").state.turn, match.view["on_table"]) == (3, ())


def test_with_fewer_players_any_card_may_be_the_lowest_dealt():
    assert Match("pusoy-dos", 3).do("play", cards="5C").view["cards_left"][1] == 12


def test_an_illegal_play_can_be_recorded_anyway():
    match = Match("pusoy-dos", 4).do("play", cards="4C 9D", anyway=True)
    assert match.said == "Ana played 4♣ 9♦ (let stand)"


def test_cards_left_need_every_hand_and_one_winner():
    match = Match("pusoy-dos", scoring="cards-left")
    assert "for Cleo" in match.refused("round", left={1: 0, 2: 4, 3: ""})
    assert "give 0 to just one" in match.refused("round", left={1: 0, 2: 0, 3: 4})
    assert match.do("round", left={1: 13, 2: 0, 3: 10}).scores == [39, 0, 20]
    assert match.winners == [2]
