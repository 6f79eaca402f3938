"""The counts of a transaction include the two statements that mark it."""

from types import SimpleNamespace

import pytest
from django.conf import settings
from django.test import Client

from accounts.models import SiteSettings
from games.actions import lobby
from games.engine.rules import Rules
from games.sockets.pages import TableConsumer
from tests.support.api import Program
from tests.support.games import arrange, play_to_end, play_turn, start_game

EMPTY = ". . . . . . . . . ."
# The game, its seats, the update, the move, and the transaction.
A_MOVE = 6
# The seat's recap, the notices overtaken and the notices owed.
PASSING_THE_TURN = 3
# The moves to play out, the reactions, and whether all clocks are paused.
A_FRAGMENT = 3
A_TOKEN, A_SESSION = 1, 2

draws = pytest.mark.parametrize(("card", "cost"), [("3", A_MOVE), ("S", A_MOVE + PASSING_THE_TURN)])


def browser(user):
    client = Client()
    client.force_login(user)
    client.get("/games/")
    return client


@draws
def test_a_move_through_the_api(ani, ben, card, cost, django_assert_num_queries):
    game, program = arrange(start_game(ani, ben), EMPTY, EMPTY, draw_pile=f"{card} 4"), Program(ani)
    with django_assert_num_queries(A_TOKEN + cost):
        assert program.move(game.id, "draw", 0).json()["version"] == 1


@draws
def test_a_move_on_the_page(ani, ben, card, cost, django_assert_num_queries):
    game, page = arrange(start_game(ani, ben), EMPTY, EMPTY, draw_pile=f"{card} 4"), browser(ani)
    with django_assert_num_queries(A_SESSION + cost + A_FRAGMENT):
        answer = page.post(
            f"/games/{game.id}/play/", {"do": "draw", "version": 0}, headers={"HX-Request": "true"}
        )
    assert 'name="version" value="1"' in answer.text


def test_a_push(ani, ben, django_assert_num_queries):
    game, socket = play_turn(start_game(ani, ben)), TableConsumer()
    socket.follower = SimpleNamespace(version=0)
    cookie = f"{settings.SESSION_COOKIE_NAME}={browser(ben).session.session_key}".encode()
    socket.scope = {
        "path": "/",
        "headers": [(b"cookie", cookie)],
        "url_route": {"kwargs": {"game_id": game.id}},
    }
    with django_assert_num_queries(A_SESSION + 2 + A_FRAGMENT):
        assert socket.snapshot().revisions == {game.id: game.revision}


@pytest.mark.parametrize(
    ("path", "cost"),
    [("/games/", 15), ("/open/", 9), ("/record/", 7), ("/games/{}/replay/?move=9", 13)],
)
def test_a_list_costs_the_same_short_or_long(ani, ben, path, cost, django_assert_num_queries):
    SiteSettings.objects.create(pk=1, open_tables=True)
    page = browser(ani)
    for more in (1, 3):
        for _ in range(more):
            start_game(ani, ben)
            lobby.create_table(host=ben, setup=lobby.Setup(seat_count=2, listed=True))
        game = start_game(ani, ben, rules=Rules(rounds_to_win=min(more, 2)))
        play_to_end(game)
        with django_assert_num_queries(cost):
            assert page.get(path.format(game.id)).status_code == 200
