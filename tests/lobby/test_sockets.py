"""The lists' sockets check what their pages check."""

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from accounts.sessions import revoke_everything
from games.actions.lobby import Setup
from tests.lobby.steps import browser
from tests.support.clubs import dealt_club
from tests.support.games import play_turn, start_game


def listen(site, path, user):
    cookies = "; ".join(f"{cookie.key}={cookie.value}" for cookie in browser(user).cookies.values())
    url = site.url.replace("http", "ws") + path
    return connect(url, origin=site.url, additional_headers={"Cookie": cookies}, proxy=None)


def test_only_the_host_hears_a_club_and_strangers_hear_nothing(live_site, ani, ben):
    club = dealt_club(host=ani, names=["Mia", "Sam"], setup=Setup(seat_count=2))
    path = f"/clubs/{club.id}/socket"
    with listen(live_site, path, ani) as socket:
        assert "Mia" in socket.recv(30)
    for refused, user in [(path, ben), (path, None), ("/games/socket", None)]:
        with pytest.raises(InvalidStatus, match="403"):
            listen(live_site, refused, user)


def test_signing_out_everywhere_ends_my_games(live_site, ani, ben):
    game = start_game(ben, ani)
    with listen(live_site, "/games/socket", ani) as socket:
        assert game.id in socket.recv(30)
        revoke_everything(ani)
        play_turn(game)
        with pytest.raises(ConnectionClosed):
            socket.recv(30)
