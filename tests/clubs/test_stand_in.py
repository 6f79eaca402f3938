from games.actions.lobby import Setup
from games.models import Game
from tests.lobby.steps import browser
from tests.support.clubs import dealt_club
from tests.support.games import current, start_game


def test_a_clubs_host_lets_a_bot_play_for_someone_who_has_not_come(ani):
    club = dealt_club(host=ani, names=["Mia", "Noah"], setup=Setup(seat_count=2, turn_seconds=None))
    game, host = Game.objects.get(), browser(ani)
    assert "a bot plays for Mia" in host.get(f"/clubs/{club.id}/").text
    for _tap in range(2):
        answer = host.post(f"/games/{game.id}/stand-in/", {"cover": game.seats.first().pk})
        assert answer.url == f"/clubs/{club.id}/#table-{game.id}"
    after = current(game)
    assert ([seat.absent for seat in after.seats], after.mover.name) == ([True, False], "Noah")


def test_another_host_cannot_hand_an_opponents_seat_to_a_bot(ani, ben):
    game = start_game(ani, ben)
    assert browser(ben).post(f"/games/{game.id}/stand-in/", {"cover": game.seats[0].id}).status_code == 403
    assert current(game) == game
