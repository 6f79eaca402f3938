"""What `changing` writes, and what the steps of a change leave behind."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import publishing
from games.actions import clock as game_clock
from games.actions import lobby, people, play
from games.actions.transaction import changing
from games.engine.bots import BOTS
from games.engine.moves import Draw
from games.models import By, EndedBy, Game, Seat
from games.queries.access import Visitor
from tests.support.games import arrange, current, make_move, play_turn, start_game

EMPTY = ". . . . . . . . . ."


def test_a_change_that_does_nothing_writes_nothing_and_leaves_an_idle_table_idle(clock, ani, ben):
    game = start_game(ani, ben, turn_seconds=None)
    clock.shift(60)
    with changing(game.id):
        pass
    assert current(game) == game


@pytest.mark.parametrize(
    "act",
    [
        pytest.param(lambda change: setattr(change, "shows", True), id="shows"),
        pytest.param(lambda change: setattr(change, "touched", True), id="touched"),
        pytest.param(lambda change: setattr(change.game, "listed", True), id="game"),
        pytest.param(lambda change: setattr(change.seats[0], "misses", 1), id="seat"),
    ],
)
def test_any_one_difference_makes_a_revision_and_keeps_the_deadline(clock, ani, ben, act):
    game = start_game(ani, ben)
    clock.shift(60)
    with changing(game.id) as change:
        act(change)
    after = current(game)
    assert (after.revision, after.changed_at) == (game.revision + 1, timezone.now())
    assert after.deadline == game.deadline


def test_a_change_that_raises_writes_nothing(ani, ben):
    def move_and_fail():
        with changing(game.id) as change:
            change.play(Draw(), By.PLAYER)
            change.seats[1].delete()
            raise LookupError

    game = start_game(ani, ben)
    with pytest.raises(LookupError):
        move_and_fail()
    assert current(game) == game


def test_those_who_come_and_go_hear_of_it_and_so_does_a_host_with_no_seat(
    ani, ben, cleo, monkeypatch, django_capture_on_commit_callbacks
):
    table, heard = lobby.create_table(host=ani, setup=lobby.Setup(seat_count=3)).table, []
    Game.objects.update(host=cleo)
    monkeypatch.setattr(publishing, "publish", lambda _, users: heard.append(set(users)))
    with django_capture_on_commit_callbacks(execute=True):
        lobby.join(invite=table.invite, user=ben)
        play.resign(game_id=table.id, visitor=Visitor(ben.pk))
    assert heard == [{ani.pk, ben.pk, cleo.pk}] * 2


def test_the_deal_is_dated(clock, ani, ben):
    start_game(ani, ben)
    assert Game.objects.get().started_at == timezone.now()


def test_a_shorter_chain_leaves_the_longest_standing(ani, ben):
    game = arrange(start_game(ani, ben), "(2) . . . . . . . . .", EMPTY, hand="1")
    play_turn(game)
    make_move(arrange(game, EMPTY, EMPTY, hand="5"), "place 5")
    assert Seat.objects.get(user=ani).longest_chain == 2


def test_only_a_steal_counts_as_one(ani, ben):
    play_turn(arrange(start_game(ani, ben), EMPTY, EMPTY, draw_pile="7"))
    assert Seat.objects.get(user=ani).steals == 0


def test_the_recap_covers_the_turns_that_a_standing_order_went_on_to_play(ani):
    game = arrange(start_game(ani, bots=["easy"]), EMPTY, EMPTY, draw_pile="S S S S W")
    play.set_straight_to_choices(user=ani, on=True)
    assert (current(game).version, current(game).seats[0].recap_from) == (5, 0)


def test_a_seat_that_is_given_up_is_no_longer_kept_warm_or_under_orders(ani, ben, cleo):
    game = start_game(ani, ben, cleo)
    Seat.objects.filter(user=ben).update(absent=True, standing_order=True)
    people.ban(user=ben)
    seat = current(game).seats[1]
    assert (seat.resigned, seat.absent, seat.standing_order) == (True, False, False)


def test_a_game_ends_once_when_all_its_seats_leave_together(ani):
    game = start_game(ani, companions=["Kid"])
    people.ban(user=ani)
    over = current(game)
    assert (over.ended_by, over.winner, over.seats[1].resigned) == ("forfeit", 1, False)


@pytest.mark.parametrize("paused_with", [None, timedelta(hours=1)])
def test_an_ended_game_is_not_asleep_paused_set_aside_or_on_the_clock(ani, ben, paused_with):
    game = start_game(ani, ben)
    if paused_with:
        Game.objects.update(due_at=None, clock_starts_at=None)
    Game.objects.update(asleep=True, paused_with=paused_with, credited=True, set_aside_for="KeyError")
    with changing(game.id) as change:
        change.end(EndedBy.ABANDONED)
    over = Game.objects.get()
    assert (over.asleep, over.credited, over.set_aside_for) == (False, False, "")
    assert (over.due_at, over.clock_starts_at, over.paused_with) == (None, None, None)


def test_a_new_turn_gives_the_sweep_another_try_at_a_game_that_was_set_aside(ani, ben):
    game = start_game(ani, ben)
    Game.objects.update(set_aside_for="KeyError")
    play_turn(game)
    assert Game.objects.get().set_aside_for == ""


def test_resigning_shows_that_the_player_is_there(clock, ani, ben, cleo):
    game = start_game(ani, ben, cleo, turn_seconds=None)
    clock.shift(60)
    after = play.resign(game_id=game.id, visitor=Visitor(cleo.pk)).table
    assert after.abandoned_at == timezone.now() + game_clock.ABANDONED_AFTER


def test_orders_change_nothing_after_resigning_or_after_the_end(ani, ben, cleo):
    game = start_game(ani, ben, cleo)
    resigned = play.resign(game_id=game.id, visitor=Visitor(ben.pk)).table
    play.set_straight_to_choices(user=ben, on=True)
    assert current(game).seats == resigned.seats
    Seat.objects.filter(user=cleo).update(absent=True)
    over = play.resign(game_id=game.id, visitor=Visitor(ani.pk)).table
    play.set_straight_to_choices(user=cleo, on=True)
    assert play.take_seat_back(game_id=game.id, visitor=Visitor(cleo.pk)).table == over


def test_a_player_who_is_not_absent_has_no_seat_to_take_back(ani, ben):
    game = start_game(ani, ben)
    assert play.take_seat_back(game_id=game.id, visitor=Visitor(ani.pk)).table == game


def test_each_bot_plays_at_its_own_level_and_a_stand_in_plays_sharp(ani, monkeypatch):
    asked = []
    for level in ("easy", "sharp"):
        monkeypatch.setitem(BOTS, level, lambda view, lot, level=level: asked.append(level) or Draw())
    play_turn(arrange(start_game(ani, bots=["easy", "sharp"]), EMPTY, EMPTY, EMPTY))
    assert asked == ["sharp", "easy", "sharp"]
