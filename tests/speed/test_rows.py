"""The plain SQL of `accounts.rows` does what the ORM would."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import rows
from accounts.backends import Backend, SessionStore
from accounts.models import User
from games.engine.events import Event
from games.models import By, Game, Move, Seat
from games.queries.moves import PlayedMove, moves_between
from tests.support.games import play_turn, start_game


def typed(row):
    return [(type(value), value) for value in (getattr(row, f.attname) for f in row._meta.concrete_fields)]


@pytest.mark.parametrize("model", [Game, Seat, Move, User])
def test_reading(ani, model):
    play_turn(start_game(ani, bots=["easy"]))
    Game.objects.update(paused_with=timedelta(seconds=1.5))
    read = rows.select(model, "ORDER BY id", lock=True)
    assert read
    assert list(map(typed, read)) == list(map(typed, model.objects.order_by("id")))
    assert {(row._state.db, row._state.adding) for row in read} == {("default", False)}


def test_played_moves_are_the_stored_ones(ani, ben):
    game = start_game(ani, ben)
    play_turn(game)
    stored = [
        PlayedMove(m.number, m.turn, m.seat, m.move, m.by, tuple(map(Event.from_json, m.events)), m.at)
        for m in Move.objects.order_by("number")
    ]
    assert len(stored) > 1
    assert moves_between(game.id, after=0, until=len(stored)) == stored


def test_a_related_row_comes_along_if_there_is_one(ani, django_assert_num_queries):
    start_game(ani, bots=["easy"])
    stored = User.objects.get()
    with django_assert_num_queries(1):
        person, bot = rows.select_with(Seat, "user", 'ORDER BY "index"')
        assert (typed(person.user), bot.user) == (typed(stored), None)


def test_an_update_writes_the_named_fields_of_one_row(ani, ben):
    game, other = (Game.objects.get(pk=start_game(ani, ben).id) for _ in range(2))
    game.state, game.host, game.paused_with, game.set_aside_for = None, ani, timedelta(days=2), "%s ' Աննա"
    game.turn = 99
    rows.update(game, ["state", "host_id", "paused_with", "set_aside_for"])
    game.turn = 1
    assert typed(Game.objects.get(pk=game.pk, state__isnull=True)) == typed(game)
    assert typed(Game.objects.get(pk=other.pk)) == typed(other)


def test_an_insert_of_several_batches(ani, ben):
    numbers, now = list(range(2 * rows.ROWS_IN_AN_INSERT + 1)), timezone.now()
    same = {"game_id": start_game(ani, ben).id, "turn": 1, "seat": 0, "by": By.BOT, "events": [{}], "at": now}
    rows.insert([Move(number=number, **same) for number in numbers])
    assert list(Move.objects.filter(**same).order_by("id").values_list("number", flat=True)) == numbers


def test_an_expired_session_is_empty(db):
    session = SessionStore()
    session["name"] = "Ani"
    session.save()
    assert SessionStore(session.session_key).load() == {"name": "Ani"}
    Session.objects.update(expire_date=timezone.now())
    expired = SessionStore(session.session_key)
    assert (expired.load(), expired.session_key) == ({}, None)


def test_a_banned_user_is_not_found(ani):
    assert Backend().get_user(ani.pk) == ani
    User.objects.update(is_active=False)
    assert Backend().get_user(ani.pk) is None
