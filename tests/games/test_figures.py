"""The counts and odds that follow from the rules, by enumeration."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, product
from math import comb, prod

import pytest

from companion.engine.cards import DECK, RANKS, SUITS
from companion.games import CATALOGUE
from companion.games.farkle.scoring import keeps
from companion.games.mafia.odds import town_wins
from companion.games.poker_dice.hands import KINDS, hand_of
from companion.games.pusoy_dos.combinations import combination
from companion.games.tonk.hands import points, tonk_strength
from tests.support.match import plain


def printed(slug):
    return CATALOGUE[slug].rules()


def odds(slug, query=(), **options):
    game = CATALOGUE[slug]
    return plain(game.odds(game.rules.read(options), dict(query)))


def rolls(dice):
    return Counter(tuple(sorted(roll)) for roll in product(range(1, 7), repeat=dice))


def five_card_hands():
    """Each mix of ranks with the number of hands it stands for, one-suited hands apart."""
    for ranks in combinations_with_replacement(RANKS, 5):
        counts = Counter(ranks)
        ways = prod(comb(4, count) for count in counts.values())
        if len(counts) == 5:
            yield tuple(rank + "H" for rank in ranks), len(SUITS)
            yield (ranks[0] + "S", *(rank + "H" for rank in ranks[1:])), ways - len(SUITS)
        elif ways:
            yield tuple(rank + s for rank, n in counts.items() for s in list(SUITS)[:n]), ways


@pytest.mark.parametrize(("dice", "count"), list(enumerate([4, 16, 60, 204, 600, 1080], 1)))
def test_farkle_rolls_that_score_nothing(dice, count):
    options = printed("farkle")
    assert sum(ways for roll, ways in rolls(dice).items() if not keeps(roll, options)) == count
    assert odds("farkle", {"dice": dice})["risk"] == pytest.approx(count / 6**dice)


def test_farkle_mean_turn():
    assert round(odds("farkle")["roll_value"], 2) == 576.76
    assert round(odds("farkle", straight=0, three_pairs=0)["roll_value"], 2) == 446.57


def test_poker_dice_kinds():
    kinds = Counter()
    for roll, ways in rolls(5).items():
        kinds[hand_of(roll, printed("poker-dice")).kind] += ways
    assert [kinds[kind] for kind in KINDS] == [720, 3600, 1800, 1200, 0, 300, 150, 6]


def test_ship_captain_crew():
    answer = odds("ship-captain-crew")
    assert (round(answer["score_chance"], 6), round(answer["mean"], 5)) == (0.539975, 4.08458)


def test_beetle():
    assert round(odds("beetle")["mean_rolls"], 4) == 48.9524
    assert round(odds("beetle", legs_need_head=False)["mean_rolls"], 4) == 44.2528


def test_pusoy_dos_small_combinations():
    options = printed("pusoy-dos")
    hands = (cards for size in (1, 2, 3, 4) for cards in combinations(DECK, size))
    kinds = Counter(play.kind for cards in hands if (play := combination(cards, options)))
    assert kinds == {"high-card": 52, "pair": 78, "three-of-a-kind": 52, "two-pair": 2808}


def test_pusoy_dos_five_card_combinations():
    kinds = Counter()
    for cards, ways in five_card_hands():
        play = combination(cards, printed("pusoy-dos"))
        kinds[play and play.kind] += ways
    assert kinds.total() == 2_598_960
    del kinds[None]
    assert kinds == {
        "straight": 9180,
        "flush": 5112,
        "full-house": 3744,
        "four-of-a-kind": 624,
        "straight-flush": 32,
        "royal-flush": 4,
    }


def test_tonk_deals():
    options = printed("tonk")
    tonks = (ways for cards, ways in five_card_hands() if tonk_strength(points(cards), options))
    assert sum(tonks) == 11_648


def test_mafia():
    chances = [town_wins(6, 1), town_wins(7, 1), town_wins(12, 2)]
    assert chances == [Fraction(7, 15), Fraction(3, 8), Fraction(244, 693)]
    assert odds("mafia", {"players": "12"}, mafia=2)["town_wins"] == 244 / 693
