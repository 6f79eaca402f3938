from itertools import chain, combinations
from math import comb
from random import Random

import pytest

from games.clubs.actions.mixing import fewest_seats, in_order, make_room, mix, table_sizes
from games.clubs.actions.players import MOST_PLAYERS


@pytest.mark.parametrize("wanted", [2, 3, 4])
def test_tables_are_even_and_nobody_is_alone(wanted):
    for players in range(2, MOST_PLAYERS + 1):
        sizes = table_sizes(players, wanted)
        assert sum(sizes) == players
        assert 2 <= min(sizes) <= max(sizes) <= min(min(sizes) + 1, max(wanted, 3))


def repeated_pairs(tables):
    pairs = [frozenset(pair) for table in tables for pair in combinations(table, 2)]
    return len(pairs) - len(set(pairs))


def ten_rounds(players, wanted, most_absent, seed):
    """The repeated pairs of our seating, and of seating by lot."""
    lot, mixed, by_lot = Random(seed), [], []
    for _round in range(10):
        present = lot.sample(range(players), players - lot.randint(0, most_absent))
        tables = mix(present, wanted, mixed, lot)
        assert sorted(chain(*tables)) == sorted(present)
        mixed += tables
        by_lot += in_order(present, wanted)
    return repeated_pairs(mixed), repeated_pairs(by_lot)


@pytest.mark.parametrize(("players", "wanted", "most_absent"), [(23, 4, 4), (23, 3, 0), (30, 4, 0)])
def test_ten_rounds_repeat_at_most_half_as_many_pairs_as_random_seating(players, wanted, most_absent):
    mixed, by_lot = zip(*(ten_rounds(players, wanted, most_absent, seed) for seed in range(5)), strict=True)
    assert sum(mixed) <= sum(by_lot) / 2


@pytest.mark.parametrize("seed", range(3))
def test_a_class_that_runs_out_of_new_pairs_repeats_few_more_than_it_must(seed):
    unavoidable = 10 * sum(comb(size, 2) for size in table_sizes(23, 4)) - comb(23, 2)
    mixed, by_lot = ten_rounds(23, 4, 0, seed)
    assert mixed - unavoidable <= (by_lot - unavoidable) / 10


def test_latecomers_keep_tables_within_one_seat_and_move_nobody_who_has_begun():
    lot = Random(0)
    for _meeting in range(500):
        present = lot.randint(2, 20)
        tables = dict(enumerate(in_order(range(present), lot.randint(2, 4)), 1))
        sizes, begun = {number: len(table) for number, table in tables.items()}, set()
        for latecomer in range(present, present + 8):
            begun |= {number for number in tables if lot.random() < 0.15}
            dealt = make_room(latecomer, {n: table for n, table in tables.items() if n not in begun}, sizes)
            tables |= dealt
            fewest = fewest_seats((sizes | {n: len(table) for n, table in dealt.items()}).values())
            sizes |= {number: max(len(table), fewest) for number, table in dealt.items()}
            assert begun.isdisjoint(dealt)
            assert sorted(chain(*tables.values())) == list(range(latecomer + 1))
            assert max(sizes.values()) <= min(min(sizes.values()) + 1, 4)
