from accounts.tokens import create_token
from games.models import Seat
from tests.support.games import start_game


def test_a_program_takes_its_seat_back(client, ani, ben):
    game = start_game(ani, ben)
    Seat.objects.filter(user=ben).update(absent=True)
    url, headers = f"/api/v1/games/{game.id}", {"Authorization": f"Bearer {create_token(ben, 'bot')}"}
    assert client.get(url, headers=headers).json()["absent"] == [1]
    assert client.post(f"{url}/return", headers=headers).json()["absent"] == []
