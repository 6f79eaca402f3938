"""Everything happens once and a race has one winner, with real threads and connections."""

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from accounts.guests import create_guest
from games.actions import handovers, people, play, sweep
from games.actions.joining import join_players
from games.actions.rematch import rematch
from games.errors import Refused, Stale
from games.models import Game, Move, Pulse, Seat, SeatRequest
from games.queries.access import Visitor
from tests.lobby.asking import request_seat
from tests.lobby.steps import browser, press
from tests.support.games import arrange, current, make_member, start_game
from tests.support.threads import at_once

EMPTY = ". . . . . . . . . ."

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def overdue(ani, ben):
    game = arrange(start_game(ani, ben), EMPTY, EMPTY)
    Game.objects.update(due_at=timezone.now() - timedelta(seconds=1))
    sweep.note_web_alive()
    assert sweep.sweep() == [game.id]
    return game


def draw(game, user):
    return partial(play.make_move, game_id=game.id, visitor=Visitor(user.pk), move="draw", version=0)


def test_copies_of_a_move_apply_once(overdue, ani):
    results = at_once(*[draw(overdue, ani)] * 6)
    assert sum(isinstance(result, Stale) for result in results) == 5
    assert Move.objects.count() == 1


def test_a_move_and_two_workers_give_one_turn(overdue, ani):
    expire = partial(sweep.expire, game_id=overdue.id)
    moved, *_ = at_once(draw(overdue, ani), expire, expire)
    assert Move.objects.get().by == ("timeout" if isinstance(moved, Stale) else "player")
    assert Game.objects.get().set_aside_for == ""


def test_two_beats_give_downtime_back_once(ani, ben):
    game, now = start_game(ani, ben), timezone.now()
    Game.objects.update(clock_starts_at=now - timedelta(hours=2))
    Pulse.objects.create(pk=1, web_at=now, counted_until=now - timedelta(hours=1))
    at_once(sweep.sweep, sweep.sweep, sweep.sweep)
    assert current(game).deadline == game.deadline + timedelta(hours=1)


def test_a_vacation_that_begins_as_the_turn_arrives_holds_it(ani, ben):
    game = arrange(start_game(ani, ben), EMPTY, EMPTY)
    at_once(draw(game, ani), partial(people.start_vacation, user=ben, days=5))
    assert current(game).deadline - ben.vacation_until > timedelta(hours=23)


def test_two_admins_cannot_both_leave():
    admins = [make_member(name, is_staff=True, is_superuser=True) for name in ("Ani", "Ben")]
    results = at_once(*(partial(people.delete_account, user=admin) for admin in admins))
    assert sum(isinstance(result, Refused) for result in results) == 1


@pytest.fixture
def mia():
    return create_guest("Mia")


@pytest.mark.parametrize("together", [True, False])
def test_undoing_a_handover_during_the_takers_rematch_leaves_them_no_seat(mia, ani, together):
    game = start_game(mia, ani)
    play.resign(game_id=game.id, visitor=Visitor(ani.pk))
    taker = handovers.hand_over(lost=mia, approver=ani).taker
    calls = partial(handovers.take_back, user=mia), partial(rematch, game_id=game.id, user=taker)
    for some in [calls] if together else zip(calls):
        at_once(*some)
    assert {seat.user for seat in Seat.objects.all()} == {mia, ani}


def test_approving_while_deleting_ones_account_is_answered_cleanly(mia, ani):
    game, laptop = start_game(mia, ani), browser(ani)
    request_seat(game.seats[0], "phone")
    fields = {"request": SeatRequest.objects.get().pk, "answer": "yes"}
    approve = partial(press, laptop, "answer_seat_request", game, **fields)
    page, _ = at_once(approve, partial(people.delete_account, user=ani))
    assert page.status_code in (302, 403, 404)
    assert Seat.objects.get(index=0).user.name == "Mia"


def test_a_page_whose_player_is_deleted_under_it_refuses_cleanly(mia, monkeypatch):
    rename = people.rename

    def rename_too_late(*, user, name):
        people.delete_account(user=mia)
        rename(user=user, name=name)

    monkeypatch.setattr(people, "rename", rename_too_late)
    page = browser(mia).post("/settings/name/", {"name": "Mimi"})
    assert (page.status_code, "has just left this site" in page.text) == (409, True)


def test_two_taps_on_both_are_me_make_one_player(mia, ani, ben):
    start_game(mia, ben)
    copies = [type(mia).objects.get(pk=user.pk) for user in (mia, ani, mia, ani)]
    at_once(*(partial(join_players, one=copies[n], other=copies[n + 1]) for n in (0, 2)))
    assert [seat.user for seat in Seat.objects.all()] == [ani, ben]
