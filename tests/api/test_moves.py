import pytest

from games.models import Move
from tests.support.api import Program, refusal
from tests.support.games import arrange, start_game

EMPTY = ". . . . . . . . . ."


def test_a_move_answers_with_the_game_after_the_bots(ani):
    game = arrange(start_game(ani, bots=["sharp"]), EMPTY, EMPTY, draw_pile="S S S")
    after = Program(ani).move(game.id, "draw", 0).json()
    assert (after["version"], after["state"]["to_move"], after["state"]["draw_count"]) == (2, 0, 1)
    moves = Program(ani).get(f"/games/{game.id}/record").json()["moves"]
    assert [(move["seat"], move["by"]) for move in moves] == [(0, "player"), (1, "bot")]


@pytest.mark.parametrize("move", ["place 3", "dance", "", "draw\0", "place 99999999999999999999"])
def test_refusals_come_in_order_and_change_nothing(ani, ben, move):
    game, mover, waiter = start_game(ani, ben), Program(ani), Program(ben)
    before = waiter.get(f"/games/{game.id}").json()
    for version in (1, -1, 10**30):
        stale = waiter.move(game.id, move, version)
        assert (refusal(stale), stale.json()["game"]) == ((409, "stale"), before)
    assert refusal(waiter.move(game.id, move, 0)) == (403, "not_your_turn")
    assert refusal(mover.move(game.id, move, 0)) == (422, "illegal_move")
    assert waiter.get(f"/games/{game.id}").json() == before
    assert not Move.objects.exists()


def test_it_is_nobodys_turn_before_the_start_or_after_the_end(ani, ben):
    program = Program(ani)
    waiting, ended = program.create(seats=2)["id"], start_game(ani, ben).id
    Program(ben).post(f"/games/{ended}/resign")
    for game_id in (waiting, ended):
        assert refusal(program.move(game_id, "draw", 0)) == (403, "not_your_turn")
