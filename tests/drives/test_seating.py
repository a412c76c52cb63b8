"""Tables, and who sits at them."""

import random
from collections import Counter
from itertools import combinations

import pytest

from companion.drives import seating


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(("people", "rounds"), [(24, 5), (32, 6), (100, 8)])
def test_no_pair_meets_twice(people, rounds, seed):
    players, earlier, shuffle = tuple(range(people)), [], random.Random(seed).shuffle
    for number in range(1, rounds + 1):
        tables = seating.mixed(
            players, [4] * (people // 4), earlier, shuffle, is_last=number == rounds
        )
        assert sorted(player for table in tables for player in table) == list(players)
        earlier += tables
    assert max(Counter(pair for t in earlier for pair in combinations(sorted(t), 2)).values()) == 1


def test_once_all_have_met_it_spreads_the_repeats():
    players, earlier = tuple(range(8)), []
    for _ in range(7):
        earlier += seating.mixed(players, [4, 4], earlier, random.Random(1).shuffle, is_last=True)
    met = Counter(pair for table in earlier for pair in combinations(sorted(table), 2))
    assert len(met) == 28
    assert max(met.values()) <= 4


@pytest.mark.parametrize(("size", "fewest"), [(2, 2), (3, 3), (4, 2), (4, 3), (6, 3), (8, 2)])
def test_the_fewest_even_tables_with_the_fewest_sitting_out(size, fewest):
    for people in range(fewest, 60):
        sizes = seating.table_sizes(people, size, fewest)
        assert fewest <= min(sizes) <= max(sizes) <= min(size, min(sizes) + 1)
        assert (len(sizes) - 1) * size < sum(sizes) <= people
        more = range(sum(sizes) + 1, people + 1)
        assert not any(t * fewest <= each <= t * size for each in more for t in range(1, 60))


def test_a_ladder_moves_winners_up_and_the_last_down():
    last = [{1: 1, 2: 2, 3: 3}, {4: 3, 5: 1, 6: 2}, {7: 2, 8: 3, 9: 1}]
    tables = seating.ladder(tuple(range(1, 10)), [3, 3, 3], last, random.Random(1).shuffle)
    assert list(map(set, tables)) == [{1, 2, 5}, {3, 6, 9}, {4, 7, 8}]


def test_on_a_ladder_a_latecomer_takes_a_leavers_seat_and_ties_are_drawn():
    last, seen = [{1: 1, 2: 2}, {3: 1, 4: 1}], set()
    for seed in range(20):
        first, second = seating.ladder((1, 3, 4, 5), [2, 2], last, random.Random(seed).shuffle)
        assert (1 in first, 5 in second) == (True, True)
        seen.add(frozenset(first))
    assert seen == {frozenset({1, 3}), frozenset({1, 4})}
