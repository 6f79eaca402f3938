from datetime import UTC, datetime, timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from accounts.models import User
from games.actions import lobby, play, sweep
from games.actions.change import Change
from games.models import Game, Move
from games.queries.access import Visitor
from tests.support.games import arrange, current, make_move, run_sweep, start_game

DAY = timedelta(days=1)
SECOND = timedelta(seconds=1)
EMPTY = ". . . . . . . . . ."

pytestmark = pytest.mark.usefixtures("clock")


def dull_game(*players, **setup):
    """Every draw is a Stop, so every turn is one move."""
    game = start_game(*players, **setup)
    return arrange(game, *[EMPTY] * len(game.seats), draw_pile="S " * 30)


def miss(clock, game):
    clock.move_to(current(game).deadline, tick=False)
    run_sweep()
    return current(game)


def test_moves_within_a_turn_keep_its_deadline_and_the_next_turn_gets_a_new_one(clock, ani, ben):
    game = arrange(start_game(ani, ben), EMPTY, EMPTY, draw_pile="7 S")
    assert game.deadline == timezone.now() + DAY
    clock.shift(3600)
    assert make_move(game, "draw").deadline == game.deadline
    assert make_move(game, "place 7").deadline == timezone.now() + DAY


def test_a_new_round_renews_the_deadline_of_the_same_player(clock, ani, ben):
    game = arrange(start_game(ani, ben), "1 2 3 4 5 6 7 8 9 .", EMPTY, hand="10")
    clock.shift(3600)
    after = make_move(game, "place 10")
    assert (after.mover.name, after.deadline) == ("Ani", timezone.now() + DAY)


def test_a_turn_is_played_at_its_deadline_and_not_before(clock, ani, ben):
    game = dull_game(ani, ben)
    clock.shift(DAY - SECOND)
    run_sweep()
    sweep.expire(game_id=game.id)
    assert current(game) == game
    after = miss(clock, game)
    assert list(Move.objects.values_list("seat", "by")) == [(0, "timeout")]
    assert (after.mover.name, after.deadline, after.seats[0].misses) == ("Ben", timezone.now() + DAY, 1)
    assert after.seats[0].recap_from == 0


def test_under_forfeit_a_miss_counts_as_resigning(clock, ani, ben):
    over = miss(clock, dull_game(ani, ben, on_timeout="forfeit"))
    assert (over.ended_by, over.winner, over.seats[0].resigned, over.version) == ("forfeit", 1, True, 0)


def test_after_three_misses_a_bot_keeps_the_seat_warm_until_it_is_taken_back(clock, ani, ben):
    game = dull_game(ani, ben)
    for absent in (False, False, True):
        assert miss(clock, game).seats[0].absent is absent
        after = make_move(game, "draw")
    assert (after.mover.name, Move.objects.latest("number").by) == ("Ben", "bot")
    play.take_seat_back(game_id=game.id, visitor=Visitor(ani.pk))
    after = make_move(game, "draw")
    assert (after.mover.name, after.seats[0].absent, after.seats[0].misses) == ("Ani", False, 0)


def test_a_move_breaks_a_run_of_misses(clock, ani):
    game = dull_game(ani, bots=["easy"])
    miss(clock, game)
    miss(clock, game)
    make_move(game, "draw")
    assert miss(clock, game).seats[0].misses == 1


@pytest.fixture
def sleeping(clock, ani, ben):
    game = dull_game(ani, ben, bots=["easy"])
    for _ in range(6):
        game = miss(clock, game)
    return game


def test_a_game_sleeps_when_every_person_is_absent(sleeping):
    assert (sleeping.asleep, sleeping.status, sleeping.deadline) == (True, "playing", None)
    assert (sleeping.version, sleeping.mover.name) == (9, "Ani")
    assert sleeping.abandoned_at == timezone.now() + 60 * DAY


@pytest.mark.parametrize(("who", "version"), [("ani", 9), ("ben", 10)])
def test_whoever_comes_back_wakes_the_game_and_has_a_whole_turn(request, clock, sleeping, who, version):
    user = request.getfixturevalue(who)
    clock.shift(10 * DAY)
    awake = play.take_seat_back(game_id=sleeping.id, visitor=Visitor(user.pk)).table
    assert (awake.asleep, awake.mover.name, awake.version) == (False, user.name, version)
    assert awake.deadline == timezone.now() + DAY


def test_tables_that_nobody_touches_for_60_days_are_abandoned(clock, sleeping, ani, ben):
    waiting = lobby.create_table(host=ani, setup=lobby.Setup(seat_count=2)).table
    games = [sleeping, waiting, dull_game(ani, ben, turn_seconds=None)]
    clock.shift(60 * DAY - SECOND)
    run_sweep()
    assert [current(game).ended_by for game in games] == ["", "", ""]
    clock.shift(SECOND)
    run_sweep()
    assert [current(game).ended_by for game in games] == ["abandoned"] * 3


def test_any_touch_gives_a_table_without_a_limit_its_60_days_again(clock, ani, ben):
    game = arrange(start_game(ani, ben, turn_seconds=None), EMPTY, EMPTY, draw_pile="7 S")
    clock.shift(50 * DAY)
    after = make_move(game, "draw")
    assert (after.deadline, after.abandoned_at) == (None, timezone.now() + 60 * DAY)


@pytest.mark.parametrize(
    ("start", "seconds", "deadline"),
    [
        ("2027-01-04 16:59", 3600, "2027-01-04 17:59"),
        ("2027-01-04 20:00", 3600, "2027-01-05 07:00"),
        ("2027-01-05 02:00", 3600, "2027-01-05 07:00"),
        ("2027-01-05 04:59", 3600, "2027-01-05 07:00"),
        ("2027-01-05 05:00", 3600, "2027-01-05 07:00"),
        ("2027-01-05 05:03", 3600, "2027-01-05 07:00"),
        ("2027-01-05 06:00", 3600, "2027-01-05 07:00"),
        ("2027-01-05 06:01", 3600, "2027-01-05 07:01"),
        ("2027-01-04 23:00", 3599, "2027-01-04 23:59:59"),
        ("2027-03-26 23:00", 86_400, "2027-03-28 06:00"),  # Summer time begins that night.
        ("2027-10-29 23:00", 86_400, "2027-10-31 07:00"),  # And here it ends.
    ],
)
def test_a_deadline_in_quiet_hours_moves_to_an_hour_after_them(clock, ani, ben, start, seconds, deadline):
    User.objects.filter(pk=ani.pk).update(time_zone="Europe/Berlin", quiet_from=22, quiet_until=7)
    ani.refresh_from_db()
    clock.move_to(datetime.fromisoformat(start).replace(tzinfo=UTC), tick=False)
    game = start_game(ani, ben, turn_seconds=seconds)
    assert game.deadline == datetime.fromisoformat(deadline).replace(tzinfo=UTC)


def test_changing_quiet_hours_does_not_dodge_a_deadline(clock, ani, ben):
    game = dull_game(ani, ben)
    User.objects.filter(pk=ani.pk).update(quiet_from=11, quiet_until=13)
    assert miss(clock, game).mover.name == "Ben"


def test_a_backlog_goes_oldest_first_in_bounded_batches(clock, ani, ben, monkeypatch):
    monkeypatch.setattr(sweep, "BATCH", 2)
    games = [dull_game(ani, ben, turn_seconds=seconds) for seconds in (30, 10, 20)]
    clock.shift(60)
    run_sweep()
    assert [current(game).version for game in games] == [0, 1, 1]


def test_a_sweep_that_is_out_of_time_leaves_the_rest_to_the_next(clock, ani, ben, monkeypatch):
    monkeypatch.setattr(sweep, "SECONDS_OF_WORK", -1)
    games = [dull_game(ani, ben, turn_seconds=seconds) for seconds in (12, 11)]
    run_sweep()
    clock.shift(13)
    sweep.note_web_alive()
    for played in ([0, 1], [1, 1]):
        sweep.enforce_deadlines()
        assert [current(game).version for game in games] == played


def test_a_game_that_raises_is_set_aside_and_blocks_no_other(clock, ani, ben, caplog):
    broken, sound = dull_game(ani, ben, turn_seconds=10), dull_game(ani, ben, turn_seconds=20)
    state = Game.objects.get(pk=broken.id).state
    Game.objects.filter(pk=broken.id).update(state=state | {"draw_pile": "7 hidden"})
    clock.shift(20)
    run_sweep()
    assert current(sound).version == 1
    cause = Game.objects.get(pk=broken.id).set_aside_for
    assert cause.startswith("Damaged in ")
    assert "hidden" not in cause + caplog.text
    assert sweep.sweep() == []


def test_a_database_failure_sets_no_game_aside(clock, ani, ben, monkeypatch):
    def fail(*_):
        raise OperationalError

    game = dull_game(ani, ben)
    monkeypatch.setattr(Change, "finish_turn", fail)
    with pytest.raises(OperationalError):
        miss(clock, game)
    assert sweep.sweep() == [game.id]
