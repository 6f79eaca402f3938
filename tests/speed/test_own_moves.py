"""A page gets its own move as the answer to its request, and everyone else's through its socket."""

import httpx
from django.conf import settings
from django.test import Client
from websockets.sync.client import connect

from tests.support.games import arrange, make_move, start_game
from tests.table.conftest import stretch_in

EMPTY = ". . . . . . . . . ."
CSRF = "c" * 32


def moves_in(html):
    return sorted({step["n"] for step in stretch_in(html)["steps"]})


def test_a_move_is_pushed_to_every_page_but_the_one_that_made_it(live_site, ani, ben):
    game = arrange(start_game(ani, ben), EMPTY, EMPTY, draw_pile="3 4")
    browser = Client()
    browser.force_login(ani)
    session = f"{settings.SESSION_COOKIE_NAME}={browser.session.session_key}"
    cookies = {"Cookie": f"{session}; {settings.CSRF_COOKIE_NAME}={CSRF}"}

    def socket(name):
        address = f"{live_site.url.replace('http', 'ws', 1)}/games/{game.id}/socket?page_name={name}"
        return connect(address, origin=live_site.url, additional_headers=cookies, proxy=None)

    with socket("this") as this_tab, socket("other") as other_tab:
        assert moves_in(this_tab.recv(60)) == moves_in(other_tab.recv(60)) == []
        answer = httpx.post(
            f"{live_site.url}/games/{game.id}/play/",
            data={"do": "draw", "version": 0, "csrfmiddlewaretoken": CSRF},
            headers=cookies | {"HX-Request": "true", "Page-Name": "this"},
            trust_env=False,
            timeout=60,
        )
        assert moves_in(answer.text) == moves_in(other_tab.recv(60)) == [1]
        make_move(game, "place 3")
        assert moves_in(this_tab.recv(60)) == moves_in(other_tab.recv(60)) == [2]
