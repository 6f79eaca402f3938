"""Downtime, pauses and vacations each keep the time that was left."""

from datetime import timedelta

import pytest
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from accounts.models import User
from games.actions import clock as game_clock
from games.actions import people, sweep
from games.actions.transaction import changing
from games.models import Game, Pulse, Vacation
from tests.support.games import current, play_turn, run_sweep, start_game

HOUR = timedelta(hours=1)
DAY = timedelta(days=1)


@pytest.fixture
def game(clock, ani, ben):
    run_sweep()
    return start_game(ani, ben)


def pause(game):
    with changing(game.id) as change:
        game_clock.pause(change.game, change.now)


def resume(game):
    with changing(game.id) as change:
        game_clock.resume(change.game, change.seats, change.now)


def left(game):
    return current(game).deadline - timezone.now()


def test_downtime_is_given_back_once_before_anything_is_enforced(clock, game):
    clock.shift(DAY)
    run_sweep(after_outage=True)
    run_sweep(after_outage=True)
    after = current(game)
    assert (after.version, after.revision, left(game)) == (0, game.revision + 1, DAY)


@pytest.mark.parametrize(("gap", "credit"), [(15, 0), (16, 16)])
def test_only_a_gap_of_over_15_seconds_is_downtime(clock, game, gap, credit):
    clock.shift(gap)
    run_sweep(after_outage=True)
    assert current(game).deadline == game.deadline + timedelta(seconds=credit)


def test_nothing_is_enforced_while_the_web_side_is_down(clock, game):
    clock.shift(DAY - timedelta(seconds=2))
    run_sweep()
    for _ in range(3):
        clock.shift(10)
        assert sweep.sweep() == []
        sweep.expire(game_id=game.id)
    run_sweep(after_outage=True)
    assert (current(game).version, left(game)) == (0, timedelta(seconds=2))


def test_a_turn_that_began_while_the_sweep_was_down_gets_only_its_share(clock, game):
    clock.shift(5 * HOUR)
    play_turn(game)
    clock.shift(2 * HOUR)
    run_sweep(after_outage=True)
    assert left(game) == DAY


def test_downtime_does_not_push_a_deadline_into_the_night(clock, game, ani):
    User.objects.filter(pk=ani.pk).update(quiet_from=22, quiet_until=7)
    clock.shift(12 * HOUR)
    run_sweep(after_outage=True)
    clock.shift(DAY)
    run_sweep()
    assert (current(game).version, left(game)) == (0, 8 * HOUR)
    clock.shift(8 * HOUR)
    run_sweep()
    assert current(game).mover.name == "Ben"


def test_a_turn_that_begins_during_a_pause_gets_its_whole_time_afterwards(clock, game):
    clock.shift(HOUR)
    run_sweep()
    pause(game)
    after = play_turn(game)
    assert (after.paused, after.deadline) == (True, None)
    clock.shift(90 * DAY)
    run_sweep()
    resume(game)
    assert left(game) == DAY


def add_time(game, extra):
    with changing(game.id) as change:
        game_clock.adjust(change.game, change.seats, change.now, extra)


def test_time_added_during_a_pause_joins_what_was_left(clock, game):
    clock.shift(HOUR)
    run_sweep()
    pause(game)
    add_time(game, 3 * HOUR)
    resume(game)
    assert left(game) == 26 * HOUR


def test_time_added_to_an_overdue_turn_counts_from_now(clock, ani, ben):
    game = start_game(ani, ben)
    clock.shift(2 * DAY)
    add_time(game, HOUR)
    assert left(game) == HOUR


def test_resuming_a_running_clock_changes_nothing(game):
    resume(game)
    assert current(game) == game


def test_a_pause_that_begins_during_an_outage_keeps_the_time_from_before_it(clock, game):
    clock.shift(HOUR)
    pause(game)
    run_sweep(after_outage=True)
    resume(game)
    assert left(game) == DAY


HOLDS = ["pause", "vacation", "outage", "all clocks"]


@pytest.mark.slow
@settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(st.sampled_from(HOLDS), st.integers(1, 200)), max_size=10))
def test_the_time_left_is_exact_however_holds_overlap(clock, ani, ben, steps):
    for model in (Game, Vacation, Pulse):
        model.objects.all().delete()
    User.objects.update(vacation_until=None)
    run_sweep()
    game, holding, expected = start_game(ani, ben, turn_seconds=7 * 86_400), set(), 7 * DAY

    def toggle(hold):
        holding.symmetric_difference_update({hold})
        begins = hold in holding
        if hold == "pause":
            (pause if begins else resume)(game)
        elif hold == "vacation":
            people.start_vacation(user=ani, days=20) if begins else people.end_vacation(user=ani)
        elif hold == "all clocks":
            sweep.set_clocks_paused(paused=begins)
        elif not begins:
            run_sweep(after_outage=True)

    for hold, minutes in steps:
        toggle(hold)
        clock.shift(minutes * 60)
        if not holding:
            expected -= timedelta(minutes=minutes)
        if "outage" not in holding:
            run_sweep()
    for hold in sorted(holding):
        toggle(hold)
    assert left(game) == expected
