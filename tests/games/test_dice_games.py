"""Ship, Captain, Crew; Poker Dice; and Beetle."""

import pytest

from tests.support.match import Match, check, spell_out

WHOLE_BEETLE = [1, 2, *[3] * 6, 4, 4, 5, 5, 6]


def test_ship_captain_and_crew_board_in_order():
    match = Match("ship-captain-crew").do("roll", dice="54411")
    assert match.view["dice_left"] == 5
    assert "no cargo" in match.refused("stand")
    assert match.do("roll", dice="64411").view["dice_left"] == 4
    assert match.do("roll", dice="4536").scores == [9, 0, 0]


def test_the_last_cargo_stands_even_if_lower():
    match = Match("ship-captain-crew").do("roll", dice="65466")
    assert "This roll has 2 dice" in match.refused("roll", dice="6")
    assert match.each("roll", "dice", "55", "11").scores == [2, 0, 0]
    assert "2 to 12" in match.refused("score", cargo=1)


def test_a_roll_off_leaves_the_cargo_as_it_was():
    match = Match("ship-captain-crew").each("score", "cargo", 9, 4, 9)
    assert (match.view["contenders"], match.state.turn) == ((1, 3), 1)
    assert match.each("score", "cargo", 0, 0, 3).view["to_beat"] == 3
    assert (match.do("score", cargo=5).winners, match.scores) == ([3], [9, 4, 9])


def test_everyone_sunk_rolls_off_and_a_rival_leaving_settles_it():
    match = Match("ship-captain-crew", 4).each("score", "cargo", 0, 0, 0, 0, 5, 5, 0, 0)
    assert match.do("leave", player=1).winners == [2]


@pytest.mark.parametrize(
    ("higher", "lower", "reason"),
    [
        ("11234", "12345", "Pair ranks above high card"),
        ("33322", "22266", "3 beats 2"),
        ("66112", "55443", "6 beats 5"),
        ("44331", "44226", "remaining dice decide: 3 beats 2"),
        ("22223", "66655", "Four of a kind ranks above full house"),
    ],
)
def test_poker_dice_hands(higher, lower, reason):
    assert check("poker-dice", higher, lower)["result"] == "higher"
    assert check("poker-dice", lower, higher)["result"] == "lower"
    assert check("poker-dice", higher, higher[::-1])["result"] == "equal"
    assert reason in check("poker-dice", lower, higher)["reason"]


def test_poker_dice_set_aside_stay_aside_and_identical_hands_play_again():
    match = Match("poker-dice").do("roll", dice="66123").do("hold", dice="66")
    assert "has no 6" in match.do("roll", dice="541").refused("hold", dice="6")
    assert match.do("hold", dice="5").do("roll", dice="56").view["hands"] == {1: (6, 6, 6, 5, 5)}
    assert match.each("hand", "dice", "11123", "55666").view["contenders"] == (1, 3)
    assert match.each("hand", "dice", "12346", "11234").winners == [3]


def test_poker_dice_tied_on_rounds_play_a_decider():
    match = Match("poker-dice", rounds=2).each("win", "player", 1, 2)
    assert (match.winners, match.view["contenders"]) == (None, (1, 2))
    assert match.do("win", player=2).winners == [2]


@pytest.mark.parametrize(
    ("drawn", "die", "reason"),
    [
        ([], 2, "the body comes first"),
        ([1], 6, "the head comes next"),
        ([1], 1, "it has a body"),
        ([1, 2, 4, 4], 4, "it has its 2 eyes"),
    ],
)
def test_a_beetle_roll_that_draws_nothing_says_why(drawn, die, reason):
    match = Match("beetle", 2, roll_again=True).each("roll", "die", *drawn, die)
    assert (match.said, match.state.turn) == (f"Ana’s {die} drew nothing: {reason}", 2)


def test_the_first_whole_beetle_wins():
    match = Match("beetle", 2)
    for die in WHOLE_BEETLE[:-1]:
        match.each("roll", "die", die, 6)
    assert spell_out(match.view["needs"][1]) == "needs 1 tail"
    assert (match.do("roll", die=6).winners, match.scores) == ([1], [13, 0])


def test_leaving_and_coming_back_neither_gives_a_turn_nor_takes_one():
    match = Match("poker-dice").do("hand", dice="66666").each("leave", "player", 1)
    match.do("enter", player=1).do("leave", player=3).do("enter", player=3)
    assert match.state.waiting == (2, 3)
    assert match.each("hand", "dice", "11234", "22134").winners == [1]


def test_a_roll_off_follows_the_tie_that_it_settles():
    def tied():
        return Match("ship-captain-crew").each("score", "cargo", 7, 7, 2)

    assert tied().do("adjust", player=1, points=-3).winners == [2]
    assert tied().do("adjust", player=3, points=5).view["contenders"] == (1, 2, 3)
    assert tied().do("score", cargo=9).do("adjust", player=3, points=1).view["results"] == {1: 9}
    assert tied().do("adjust", player=3, points=5).each("score", "cargo", 9, 9, 2).do(
        "end"
    ).winners == [2, 3]


@pytest.mark.parametrize(("last_roll", "hand"), [("6", (6, 6, 6, 1, 1)), ("655", (6, 6, 6, 5, 5))])
def test_with_reroll_held_the_size_of_a_roll_says_what_was_picked_up(last_roll, hand):
    match = Match("poker-dice", reroll_held=True).do("roll", dice="11345").do("hold", dice="11")
    match.do("roll", dice="662").do("hold", dice="66").do("roll", dice=last_roll)
    assert match.view["hands"][1] == hand


def test_a_held_poker_die_can_be_released_until_the_next_roll():
    match = (
        Match("poker-dice").do("roll", dice="44123").do("hold", dice="44").do("release", dice="4")
    )
    assert "4 dice" in match.refused("roll", dice="666")
    assert match.refused("release", dice="6")
    assert match.do("roll", dice="6666").refused("release", dice="4")
