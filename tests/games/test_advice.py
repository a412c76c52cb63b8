"""Seeded simulations that follow the advice through the real rules, and the review of them."""

import random
from concurrent.futures import ThreadPoolExecutor
from math import sqrt
from statistics import mean, stdev

import pytest

from companion.games import CATALOGUE
from companion.games.beetle.odds import win_chances
from companion.games.farkle import advice
from companion.games.farkle import odds as farkle_odds
from companion.games.poker_dice.check import advise
from companion.games.poker_dice.hands import hand_of
from tests.support.match import Match, plain
from tests.support.town import Town


@pytest.fixture
def rng():
    return random.Random(2026)


def throw(rng, dice):
    return rng.choices(range(1, 7), k=dice)


def assert_agrees(samples, expected):
    error = stdev(samples) / sqrt(len(samples))
    assert abs(mean(samples) - expected) < 3.5 * error
    assert error < 0.04 * expected  # or agreeing would mean little


def odds(slug, options, **query):
    game = CATALOGUE[slug]
    return plain(game.odds(game.rules.read(options), query))


def farkle_turn(match, rng, slips=0.0):
    player = match.state.turn
    while match.state.turn == player:
        if not match.do("roll", dice=throw(rng, match.state.dice_left)).state.rolled:
            return
        kept = advice.best_keep(match.state).dice
        match.do(
            "keep", dice=rng.choice(match.view["keeps"])["dice"] if rng.random() < slips else kept
        )
        bank = advice.bank_or_roll(match.state, match.state.dice_left, match.state.turn_points).bank
        if bank != (rng.random() < slips):
            match.allows("bank")


@pytest.mark.parametrize("options", [{}, {"preset": "boxed"}, {"of_a_kind": "doubling"}])
@pytest.mark.thorough
def test_farkle_advice_earns_its_mean(rng, options):
    turns = [Match("farkle", 2, target=10**6, **options) for _ in range(4000)]
    for match in turns:
        farkle_turn(match, rng)
    assert_agrees([match.scores[0] for match in turns], odds("farkle", options)["roll_value"])


def test_near_the_end_farkle_advice_follows_the_match():
    assert "Rolling is better" in Match("farkle").do("keep", dice="1").hint
    assert "Banking wins" in Match("farkle", target=100).do("keep", dice="1").hint
    assert "Keep 1 1 5. Banking wins" in Match("farkle", target=250).do("roll", dice="115234").hint
    behind = Match("farkle", 2, target=1000, final_round=True).do("bank", points=1200)
    assert "keep rolling for 50 more" in behind.each("keep", "dice", "111", "11").hint


def test_solutions_are_shared_between_rules_that_score_alike_and_are_bounded():
    rules = CATALOGUE["farkle"].rules
    assert farkle_odds.turn_odds(rules(target=500)) is farkle_odds.turn_odds(rules())
    for opening in range(50, 1000, 50):
        farkle_odds.turn_odds(rules(), opening)
    assert farkle_odds._turn_odds.cache_info().currsize == 16


def test_new_rules_are_solved_one_set_at_a_time(monkeypatch):
    solve, moments = farkle_odds.TurnOdds, []

    def watched(*rules):
        moments.append("began")
        solved = solve(*rules)
        moments.append("ended")
        return solved

    monkeypatch.setattr(farkle_odds, "TurnOdds", watched)
    farkle_odds._turn_odds.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        for opening in (0, 300, 500, 1000):
            pool.submit(farkle_odds.turn_odds, CATALOGUE["farkle"].rules(), opening)
    assert moments == ["began", "ended"] * 4


@pytest.mark.parametrize("options", [{}, {"preset": "boxed", "three_farkles": 500}])
@pytest.mark.parametrize("slips", [0, 0.3])
@pytest.mark.thorough
def test_luck_and_decisions_add_up_and_advice_costs_nothing(rng, options, slips):
    lost = 0
    for _ in range(15):
        match = Match("farkle", target=3000, **options)
        while not match.state.outcome:
            farkle_turn(match, rng, slips)
        for player, account in plain(match.game.review(match.timeline.moments()))[
            "accounts"
        ].items():
            parts = [account[part] for part in ("expected", "luck", "decisions", "unjudged")]
            assert sum(parts) == match.state.scores[player]
            assert account["unjudged"] == 0
            assert slips or account["costliest"] is None
            lost += account["decisions"]
    assert lost < -1000 if slips else lost == 0


def test_the_review_names_the_costliest_choice_and_what_it_could_not_judge():
    match = Match("farkle", 2).do("roll", dice="123456").do("bank", dice="5")
    match.do("bank", points=700).do("keep", dice="111").do("farkle").do("farkle").do("end")
    ana, ben = plain(match.game.review(match.timeline.moments()))["accounts"].values()
    assert ana["costliest"]["text"] == "kept 5 from 1 2 3 4 5 6, not 1 2 3 4 5 6"
    assert ben["luck"] == 0
    assert ben["expected"] + ben["unjudged"] == 700


@pytest.mark.parametrize("options", [{}, {"keep_one_cargo": True}])
@pytest.mark.parametrize("against", ["", "8"])
def test_ship_captain_crew_advice(rng, options, against):
    cargoes = []
    for _ in range(4000):
        match = Match("ship-captain-crew", 2, **options)
        while match.state.turn == 1:
            if cargo := match.state.cargo:
                query = {"cargo": cargo, "rolls": match.state.rolls_left, "against": against}
                hold = odds("ship-captain-crew", options, **query)["hold"]
                if len(hold) == 2:
                    match.do("stand")
                    break
                match.allows("hold", dice=hold)
            match.do("roll", dice=throw(rng, match.state.dice_left))
        cargoes.append(match.scores[0])
    expected = odds("ship-captain-crew", options, against=against)
    if against:
        assert_agrees([cargo > 8 for cargo in cargoes], expected["win_chance"])
    else:
        assert_agrees(cargoes, expected["mean"])


@pytest.mark.parametrize("options", [{}, {"reroll_held": True, "straights": True}])
def test_poker_dice_advice(rng, options):
    rival, wins = (5, 5, 5, 2, 1), []
    for _ in range(2000):
        match = Match("poker-dice", 2, **options).do("roll", dice="33461")
        while (state := match.state).turn == 1:
            hold = advise(match.options, state.held, state.free, state.rolls_left, rival).hold
            if match.do("hold", dice=hold).state.turn == 1:
                match.do("roll", dice=throw(rng, match.view["dice_left"]))
        wins.append(match.state.results[1] > hand_of(rival, match.options))
    expected = odds("poker-dice", options, hand="33461", rolls="2", against="55521")
    assert_agrees(wins, expected["win_chance"])


@pytest.mark.parametrize("roll_again", [False, True])
def test_beetle_chances(rng, roll_again):
    start = Match("beetle", 2, roll_again=True).each(
        "roll", "die", *map(int, "123334455511233333445")
    )
    state = start.state.but(options=start.game.rules(roll_again=roll_again), turn=1)
    rolls, wins = [start.game.read_action({"type": "roll", "die": die}) for die in range(1, 7)], []
    for _ in range(1500):
        playing = state
        while not playing.outcome:
            playing = start.game.apply(playing, rng.choice(rolls))
        wins.append(playing.outcome.winners == (1,))
    chances = win_chances(list(state.drawings.values()), True, roll_again)
    assert sum(chances) == pytest.approx(1)
    assert_agrees(wins, chances[0])


@pytest.mark.thorough
def test_mafia_with_random_votes(rng):
    wins = []
    for _ in range(1500):
        town = Town(6)
        while not town.winners:
            town.night(mafia=rng.choice(town.view["script"]["targets"]))
            if not town.winners:
                town.do("eliminate", target=rng.choice(town.state.alive)).do("advance")
        wins.append(town.winners != [1])
    assert_agrees(wins, odds("mafia", {}, players="6")["town_wins"])
