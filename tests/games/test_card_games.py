"""Tonk, Spoons, Speed and I Doubt It."""

from itertools import product

import pytest

from companion.games.tonk.chips import settle_up
from tests.support.match import Match, check
from tests.support.phone import ok


@pytest.mark.parametrize(
    ("ending", "player", "hands", "wins"),
    [
        ("knock", 1, [5, 5, 9], [1, 0, 0]),
        ("knock", 1, [6, "A 4", "2h 3h"], [0, 1, 1]),
        ("stock", None, [9, 4, 4], [0, 1, 1]),
        ("out", 3, [], [0, 0, 1]),
        ("tonk", 2, [], [0, 1, 0]),
        ("tonk", 1, [49, "K Q J 10 K"], [0, 1, 0]),
        ("tonk", 1, [50, 50, 20], [1, 1, 0]),
    ],
)
def test_who_wins_a_tonk_round(ending, player, hands, wins):
    match = Match("tonk").do("round", ending=ending, player=player, hands=dict(enumerate(hands, 1)))
    assert (match.scores, match.view["dealer"]) == (wins, 2)


@pytest.mark.parametrize(
    ("ending", "hands", "cause"),
    [
        ("knock", {1: 5, 2: " ", 3: 9}, "Enter the hand for Ben. A blank does not count as 0"),
        ("knock", {1: "5h", 2: "5H 2c", 3: 9}, "5♥ is there twice"),
        ("knock", {1: "K K K", 2: "K K", 3: 9}, "only four kings"),
        ("knock", {1: 51, 2: 4, 3: 9}, "at most 50"),
        ("tonk", {1: 48}, "48 is no Tonk"),
        ("out", {1: 3}, "cannot hold 3"),
        ("stock", {1: 3, 2: 4, 3: 5}, "leave the player out"),
    ],
)
def test_tonk_refusals(ending, hands, cause):
    assert cause in Match("tonk").refused("round", ending=ending, player=1, hands=hands)


def test_tonk_plays_on_while_the_lead_is_tied():
    match = Match("tonk").each("win", "player", 1, 2, 1, 2, 3, 3)
    assert match.winners is None
    assert match.do("win", player=2).winners == [2]


def test_tonk_for_points_needs_the_losers_hands():
    match = Match("tonk", scoring="points")
    assert "losers’ hands" in match.refused("win", player=1)
    assert "for Cleo" in match.refused("round", ending="out", player=1, hands={2: 9})


def test_settling_up_clears_every_balance_in_the_fewest_payments():
    for some in product(range(-3, 4), repeat=3):
        net = dict(enumerate([*some, -sum(some)], 1))
        payments, involved = settle_up(net), [chips for chips in net.values() if chips]
        for payer, payee, amount in payments:
            net[payer] += amount
            net[payee] -= amount
        assert not any(net.values())
        two_pairs = len(involved) == 4 and -involved[0] in involved
        assert len(payments) == (2 if two_pairs else max(len(involved) - 1, 0))


@pytest.mark.parametrize(
    ("hand", "against", "expected"),
    [
        ("KS QS JS 10D 9D", "", {"points": 49, "tonk": True, "meld": None}),
        ("AH 2H 3H", "", {"points": 6, "tonk": False, "meld": "run"}),
        ("QH KH AH", "", {"meld": None, "reason": "It is no run: the ace is low."}),
        ("7C 7D 7S 7H", "", {"meld": "set"}),
        ("7H", "7C 7D 7S", {"playable": True}),
        ("3H 7H", "4H 5H 6H", {"playable": True}),
        ("AH", "JH QH KH", {"playable": False}),
        ("7S", "4H 5H 6H", {"playable": False, "lay_offs": (), "good": False}),
        ("7H KS 2C", "4H 5H 6H", {"lay_offs": ("7H",), "verdict": "Yes, the 7♥ goes on"}),
        ("8H 2H 7H", "4H 5H 6H", {"lay_offs": ("7H", "8H"), "playable": False, "good": True}),
        ("8C 8H 8D KS 2C", "", {"melds": [("8C", "8H", "8D")], "reason": "8♣ 8♥ 8♦ is a set."}),
        ("KS 6H 4H 5H 7H", "", {"melds": [("4H", "5H", "6H", "7H")], "meld": None}),
        ("QH KH AH 2H", "", {"melds": []}),
    ],
)
def test_tonk_checker(hand, against, expected):
    assert check("tonk", hand, against).items() >= expected.items()


@pytest.mark.parametrize(
    ("against", "ties", "result", "wins"),
    [
        ("K A", "knocker", "lower", True),
        ("9D", "knocker", "higher", False),
        ("QS", "knocker", "equal", True),
        ("QS", "caught", "equal", False),
    ],
)
def test_tonk_compares_two_hands_for_a_knock(http, against, ties, result, wins):
    query = {"hand": "7H 3C", "against": against, "compare": "true", "knock_ties": ties}
    answer = ok(http.get("/api/check/tonk", params=query))
    assert (answer["points"], answer["result"], answer["good"]) == (10, result, wins)


@pytest.mark.parametrize(
    ("hands", "chips"),
    [
        ((10, 5, 8, 20), [-4, 4, 1, -1]),
        ((10, 5, 5, 20), [-4, 3, 3, -2]),
        ((4, 5, 8, 20), [3, -1, -1, -1]),
    ],
)
def test_tonks_traditional_payment(hands, chips):
    match = Match("tonk", 4, scoring="chips", caught="traditional")
    assert (
        match.do("round", ending="knock", player=1, hands=dict(enumerate(hands, 1))).scores == chips
    )


@pytest.mark.parametrize(
    ("query", "fault"),
    [
        ("pusoy-dos?hand=8D 8H&against=8D 8C", "8♦ is there twice"),
        ("speed?hand=7 7 7&against=7 7", "only four 7s"),
        ("speed?hand=8D&against=8D 7C", "8♦ is there twice"),
        ("tonk?hand=8D&against=8D 8C 8H", "8♦ is both in the hand and on the table"),
        ("tonk?hand=7 7 7&against=7 7&compare=true", "only four 7s"),
    ],
)
def test_cards_that_one_deck_cannot_hold_get_no_verdict(http, query, fault):
    page = http.get(f"/check/{query}").text
    assert fault in page
    assert "verdict yes" not in page
    assert "verdict no" not in page


def test_spoons():
    match = Match("spoons").each("miss", "player", *[2] * 5)
    assert (match.view["spoons"], match.view["out"]) == (1, [2])
    assert "already out" in match.refused("miss", player=2)
    assert "0 to 5 letters" in match.refused("adjust", player=1, points=-1)
    assert match.each("miss", "player", *[3] * 5).winners == [1]
    assert "second deck" in str(match.game.notes(match.options, 13)[0])
    assert Match("spoons", word="चम्मच").view["letters"] == ["च", "म्", "म", "च"]


def test_speed_ranks_wrap_and_equal_ranks_do_not_play():
    assert check("speed", "AS 2C KH QD 7S", "KD 7C")["plays"] == ["AS", "QD"]
    assert check("speed", "5 9", "A 7")["reason"] == (
        "The ace takes a 2 or a king. The 7 takes a 6 or an 8."
    )


@pytest.mark.parametrize(("hand", "plays"), [("5 9", []), ("8", ["8"])])
def test_speed_gives_no_verdict_on_one_top_card(hand, plays):
    answer = check("speed", hand, "7")
    assert (answer["plays"], answer["good"]) == (plays, None)


def test_i_doubt_it_strict():
    match = Match("i-doubt-it")
    assert match.scores == [18, 17, 17]
    assert "the A♠" in match.refused("play", count=2)
    assert "must announce 2s" in match.do("play", count=1).refused("play", count=1, rank="A")
    assert "1 to 4 cards" in match.refused("play", count=5)
    assert "own play" in match.do("play", count=3).refused("doubt", player=2, lied=True)
    match.do("doubt", player=1, lied=False)
    assert (match.scores, match.state.turn, match.view["ranks"]) == ([21, 14, 17], 3, ("3",))
    assert "just made" in match.refused("doubt", player=1, lied=True)
    assert match.each("play", "count", *[1] * 11).view["ranks"] == ("A",)


def test_i_doubt_it_loose_frees_the_rank_after_a_pile_is_taken():
    match = Match("i-doubt-it", variant="loose").do("play", count=6)
    assert "aces or 2s" in match.refused("play", count=1)
    match.do("play", count=1, rank="A").do("doubt", player=1, lied=True)
    assert match.do("play", count=1, rank="kings").view["ranks"] == ("K", "A")


@pytest.mark.parametrize(
    ("answer", "winners"),
    [({"player": 2, "lied": False}, [1]), ({"player": 2, "lied": True}, None), ({}, [1])],
)
def test_a_last_play_can_be_doubted(answer, winners):
    match = Match("i-doubt-it").do("count", player=1, cards=1).do("play", count=1)
    assert "no cards left" in match.refused("play", count=1)
    assert match.do("doubt" if answer else "accept", **answer).winners == winners
