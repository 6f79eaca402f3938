"""A deal happens once, with real threads and connections."""

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from games.actions import people
from games.circles.actions.dealing import deal_first_games, next_game
from games.circles.actions.sweep import see_to
from games.circles.tasks import sweep_circles
from games.models import Circle, Game, Notice, Tally
from tests.circles.deals import begin, finish_all, games_of, quiet_circle
from tests.support.threads import at_once

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def due(ani, ben, cleo, dev):
    """Its first two games have ended, and its morning has come."""
    circle = begin(quiet_circle(ani, ben, cleo, dev, turn_seconds=86_400))
    finish_all(circle)
    Circle.objects.update(deals_at=timezone.now() - timedelta(seconds=1))
    yield circle
    assert Circle.objects.get().set_aside_for == ""


def test_two_taps_deal_the_first_games_once(ani, ben):
    circle = quiet_circle(ani, ben)
    at_once(*[partial(deal_first_games, circle_id=circle.id, by=ani)] * 3)
    assert Game.objects.count() == 1


def test_several_workers_deal_and_book_once(due):
    at_once(sweep_circles, sweep_circles, *[partial(see_to, circle_id=due.id)] * 2)
    assert Game.objects.unfinished().count() == 2
    assert sum(Tally.objects.values_list("wins", flat=True)) == 2
    assert Notice.objects.filter(game__status="playing", dealt_by=due).count() == 4


def test_everyones_next_game_and_the_morning_make_one_deal(due):
    seats = [seat for game in games_of(due) for seat in game.seats.select_related("user")]
    *ids, _ = at_once(
        *(partial(next_game, game_id=seat.game_id, user=seat.user) for seat in seats), sweep_circles
    )
    assert set(ids) == set(Game.objects.unfinished().values_list("pk", flat=True))
    assert len(set(ids)) == 2


def test_a_vacation_that_begins_with_the_deal_holds_every_turn_of_its_player(due, ani, ben, cleo, dev):
    at_once(
        sweep_circles, *(partial(people.start_vacation, user=user, days=5) for user in (ani, ben, cleo, dev))
    )
    assert not Game.objects.filter(due_at__lt=timezone.now() + timedelta(days=5)).exists()


def test_an_account_that_is_deleted_during_the_deal_is_left_in_no_game(due, ben):
    at_once(sweep_circles, partial(people.delete_account, user=ben))
    assert Game.objects.unfinished().exists()
    assert not Game.objects.unfinished().filter(seats__user=None).exists()
