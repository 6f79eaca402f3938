"""A player with many games and many tabs takes only their share of the server."""

import json
from contextlib import ExitStack

import httpx
import pytest
from django.conf import settings
from django.test import Client
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from accounts.cookies import PASSES_COOKIE
from games.models import Seat
from games.queries import personal_data
from games.queries.passes import seat_pass
from games.sockets import shares
from games.sockets.pages import MyGamesConsumer
from tests.support.api import Program
from tests.support.environment import wait_until
from tests.support.games import make_move, play_turn, start_game


def session_of(user):
    client = Client()
    client.force_login(user)
    return f"{settings.SESSION_COOKIE_NAME}={client.session.session_key}"


def page_socket(site, path, cookie):
    address = site.url.replace("http", "ws") + path
    return connect(
        address, origin=site.url, additional_headers={"Cookie": cookie}, proxy=None, open_timeout=60
    )


def is_served(socket):
    try:
        return bool(socket.recv(60))
    except ConnectionClosed:
        assert socket.close_code == 4429
        assert "too many sockets" in socket.close_reason
        return False


@pytest.mark.parametrize("who", ["signed in", "seat pass", "token"])
def test_the_twenty_first_socket_on_a_table_is_closed_until_another_goes(live_site, ani, ben, who):
    game, program = start_game(ani, ben), Program(ani, live_site.url)
    path = f"/games/{game.id}/socket"
    passed = f"{PASSES_COOKIE}={seat_pass(Seat.objects.get(user=ani))}"
    cookie = passed if who == "seat pass" else session_of(ani)
    with ExitStack() as stack:

        def another():
            opened = program.follow(game.id) if who == "token" else page_socket(live_site, path, cookie)
            return stack.enter_context(opened)

        sockets = [another() for _ in range(21)]
        assert list(map(is_served, sockets)) == [True] * 20 + [False]
        assert is_served(stack.enter_context(page_socket(live_site, path, session_of(ben))))
        sockets[0].close()
        wait_until(lambda: is_served(another()), "room for one more")


def test_pages_and_programs_share_one_cap_on_all_of_a_players_sockets(live_site, ani, ben, monkeypatch):
    monkeypatch.setattr(shares, "MOST_IN_ALL", 2)
    game, program = start_game(ani, ben), Program(ani, live_site.url)
    with (
        program.follow(game.id) as table,
        page_socket(live_site, "/games/socket", session_of(ani)) as my_games,
        program.socket("/api/v1/live") as third,
    ):
        assert list(map(is_served, [table, my_games, third])) == [True, True, False]


def test_my_games_rests_after_a_push_while_the_table_goes_on(live_site, ani, ben, monkeypatch):
    monkeypatch.setattr(MyGamesConsumer, "seconds_between_pushes", 3600)
    game, cookie = start_game(ani, ben), session_of(ani)
    with (
        page_socket(live_site, "/games/socket", cookie) as my_games,
        page_socket(live_site, f"/games/{game.id}/socket", cookie) as table,
    ):
        for socket in my_games, table:
            socket.recv(60)
        for _ in range(4):
            make_move(game)
            table.recv(60)
        assert game.id in my_games.recv(60)
        with pytest.raises(TimeoutError):
            my_games.recv(0)


def test_the_download_is_sent_in_parts_and_holds_every_seat(live_site, ani, ben, monkeypatch):
    monkeypatch.setattr(personal_data, "SEATS_AT_A_TIME", 2)
    games = [play_turn(start_game(ani, ben)) for _ in range(5)]
    address, headers = f"{live_site.url}/settings/my-data/", {"Cookie": session_of(ani)}
    answer = httpx.get(address, headers=headers, trust_env=False, timeout=60)
    assert answer.headers["Transfer-Encoding"] == "chunked"
    seats = json.loads(answer.text)["seats"]
    assert [(seat["game"].split("/")[-2], len(seat["moves"])) for seat in seats] == [
        (game.id, game.version) for game in games
    ]
