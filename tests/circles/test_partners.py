from collections import Counter
from itertools import combinations
from random import Random

import pytest

from games.circles.actions.partners import Past, Player, pair_up

SEEDS = range(20)


def after(*tables):
    past = Past()
    for table in tables:
        past.add(*table)
    past.unfinished.clear()
    return past


def dealt(players, past):
    """Every way in which the lot deals it."""
    deals = (pair_up(players, past, Random(seed)) for seed in SEEDS)
    return {tuple(sorted(tuple(sorted(table)) for table in deal)) for deal in deals}


def busy(number, going=1):
    return Player(number, is_free=False, going=going)


def test_the_free_play_whom_they_have_met_least():
    past = after((1, 2), (3, 4), (1, 3), (2, 4))
    assert dealt([Player(n) for n in (1, 2, 3, 4)], past) == {((1, 4), (2, 3))}


def test_a_free_partner_comes_before_a_busy_one_who_was_met_less():
    past = after((1, 2), (1, 4), (2, 4))
    assert dealt([Player(1), Player(2), busy(3)], past) == {((1, 2),)}


def test_the_odd_one_out_takes_the_least_met_of_those_with_a_single_game():
    past = after((1, 2), (2, 5), (1, 5))
    assert dealt([Player(1), busy(2), busy(3), busy(4, going=2)], past) == {((1, 3),)}


def test_the_same_two_do_not_meet_twice_running_while_anyone_else_can_play():
    players = [Player(1), Player(2), busy(3), busy(4)]
    assert dealt(players, after((1, 2), (3, 4))) == {((1, 3), (2, 4)), ((1, 4), (2, 3))}
    assert dealt([Player(1), Player(2), busy(3, going=2)], after((1, 2))) == {((1, 2),)}


def test_nobody_gets_a_third_game_or_goes_past_the_sites_limit():
    assert dealt([Player(1), busy(2, going=2), Player(3, going=2), Player(4, room=0)], Past()) == {()}


def test_the_past_is_left_as_it_was():
    past = after((1, 2))
    pair_up([Player(1), Player(2)], past, Random(0))
    assert past == after((1, 2))


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6, 7, 12, 24])
def test_everyone_plays_daily_and_meetings_and_first_seats_stay_even(size):
    past, lot = Past(), Random(size)
    for _ in range(3 * size):
        tables = pair_up([Player(n) for n in range(size)], past, lot)
        games = Counter(player for table in tables for player in table)
        assert sorted(games.values()) == [1] * (size - size % 2) + [2] * (size % 2)
        for table in tables:
            past.add(*table)
        past.unfinished.clear()
    pairs = list(combinations(range(size), 2))
    met = [past.met(*pair) for pair in pairs]
    assert min(met) >= 2
    assert max(met) - min(met) <= 2
    assert all(abs(past.tables[a, b] - past.tables[b, a]) <= 1 for a, b in pairs)
