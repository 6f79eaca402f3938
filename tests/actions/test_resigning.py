import pytest

from games.actions import lobby, play
from games.engine.rules import Rules
from games.errors import Forbidden
from games.models import Move, Seat
from games.queries.access import Visitor
from games.queries.passes import seat_pass
from tests.support.games import arrange, current, make_move, start_game

EMPTY = ". . . . . . . . . ."


def resign(game, user, **options):
    return play.resign(game_id=game.id, visitor=Visitor(user.pk), **options).table


def test_resigning_ends_a_game_of_two(ani, ben):
    over = resign(start_game(ani, ben), ben)
    assert (over.status, over.ended_by, over.winner) == ("finished", "forfeit", 0)
    assert (over.view.to_move, over.view.legal, over.view.winner, over.deadline) == (None, (), 0, None)


def test_a_bot_plays_on_until_only_two_seats_are_left(ani, ben, cleo):
    game = arrange(start_game(ani, ben, cleo), EMPTY, EMPTY, EMPTY)
    assert resign(game, ani).mover.name == "Ben"
    assert list(Move.objects.values_list("seat", "by")) == [(0, "bot")]
    over = resign(game, cleo)
    assert (over.ended_by, over.winner) == ("forfeit", 1)


def test_whoever_resigned_ranks_last_even_if_their_bot_wins(ani, ben, cleo):
    game = start_game(ani, ben, cleo, rules=Rules(rounds_to_win=1))
    arrange(game, "1 2 3 4 5 6 7 8 9 .", EMPTY, EMPTY, hand="10")
    over = resign(game, ani)
    assert (over.ended_by, over.winner) == ("win", 0)
    assert [seat.name for seat in over.ranking] == ["Ben", "Cleo", "Ani"]
    assert Seat.objects.get(user=ani).longest_chain == 0


def test_a_game_is_abandoned_when_only_bots_are_left(ani):
    over = resign(start_game(ani, bots=["easy", "easy"]), ani)
    assert (over.ended_by, over.winner, over.version) == ("abandoned", None, 0)


def test_resigning_again_or_after_the_end_changes_nothing(ani, ben, cleo):
    game = start_game(ani, ben, cleo)
    assert resign(game, ben) == resign(game, ben)
    assert resign(game, cleo) == resign(game, ani)


def test_resigning_leaves_the_movers_clock_alone(clock, ani, ben, cleo):
    game = start_game(ani, ben, cleo)
    clock.shift(600)
    assert resign(game, cleo).deadline == game.deadline


def test_a_parent_resigns_their_own_seat_unless_they_name_the_childs(ani, ben, cleo):
    game = start_game(ani, cleo, ben, companions=["Kid"])
    assert [seat.name for seat in resign(game, ben).seats if seat.resigned] == ["Ben"]
    assert [seat.name for seat in resign(game, ben, seat=3).seats if seat.resigned] == ["Ben", "Kid"]
    with pytest.raises(Forbidden):
        resign(game, ben, seat=0)


def test_a_seat_pass_moves_but_cannot_resign(ani, ben):
    game = start_game(ani, ben)
    holder = Visitor(passes=(seat_pass(Seat.objects.get(user=ani)),))
    with pytest.raises(Forbidden):
        play.resign(game_id=game.id, visitor=holder, seat=0)
    assert play.make_move(game_id=game.id, visitor=holder, move="draw", version=0).table.version == 1
    assert make_move(game).status == "playing"


def test_whoever_resigns_still_belongs_and_whoever_leaves_does_not(ani, ben):
    game = start_game(ani, ben)
    assert play.resign(game_id=game.id, visitor=Visitor(ani.pk)).viewer.own_seats == (0,)
    waiting = lobby.create_table(host=ani, setup=lobby.Setup(seat_count=3)).table
    lobby.join(invite=waiting.invite, user=ben)
    assert not play.resign(game_id=waiting.id, visitor=Visitor(ben.pk)).viewer.belongs


def test_before_the_deal_a_player_leaves_and_a_host_cancels(ani, ben):
    game = lobby.create_table(host=ani, setup=lobby.Setup(seat_count=3)).table
    lobby.join(invite=game.invite, user=ben)
    assert [(seat.index, seat.name) for seat in resign(game, ben).seats] == [(0, "Ani")]
    assert current(game).status == "waiting"
    assert resign(game, ani).is_cancelled
