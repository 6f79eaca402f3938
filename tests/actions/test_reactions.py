import pytest

from games.actions.reactions import react
from games.errors import Forbidden
from games.models import Reaction, Seat
from games.queries.access import Visitor
from games.queries.passes import seat_pass
from tests.lobby.steps import waiting_table
from tests.support.games import arrange, start_game


def test_nobody_reacts_before_the_deal(ani):
    with pytest.raises(Forbidden):
        react(game_id=waiting_table(ani).id, visitor=Visitor(ani.pk), phrase="hello")


def test_a_seat_pass_does_not_speak_for_its_seat(ani, ben):
    game = start_game(ani, ben)
    passes = (seat_pass(Seat.objects.get(user=ani)),)
    with pytest.raises(Forbidden):
        react(game_id=game.id, visitor=Visitor(passes=passes), phrase="hello")
    react(game_id=game.id, visitor=Visitor(ben.pk, passes), phrase="hello")
    assert Reaction.objects.get().seat == 1


@pytest.mark.parametrize(("seconds", "said"), [(2, 1), (3, 2)])
def test_the_same_words_within_three_seconds_are_a_double_click(clock, ani, ben, seconds, said):
    game = start_game(ani, ben)
    for _ in range(2):
        react(game_id=game.id, visitor=Visitor(ani.pk), phrase="hello")
        clock.shift(seconds)
    assert Reaction.objects.count() == said


def test_each_player_has_their_own_say_and_a_companion_speaks_on_their_turn(ani, ben):
    game = arrange(start_game(ani, ben, companions=["Kid"]), ". .", ". .", ". .", to_move=2)
    for user in (ani, ben):
        react(game_id=game.id, visitor=Visitor(user.pk), phrase="hello")
    assert set(Reaction.objects.values_list("seat", flat=True)) == {0, 2}
