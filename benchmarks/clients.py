"""Players, as generators that make one request at each step. They are lean, to leave the server the CPU."""

import gzip
import json
import re
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from itertools import count
from random import Random
from urllib.parse import urlencode

from django.conf import settings
from websockets.sync.client import connect

CSRF_SECRET = "b" * 32
AMBER_BUTTON = re.compile(r'id="go" class="primary" name="do" value="([^"]+)"')
HINTED_CARD = re.compile(r'name="do" value="([^"]+)"[^>]* data-hinted')
VERSION = re.compile(r'name="version" value="(\d+)"')


class Line(HTTPConnection):
    """One connection that is kept alive."""

    def __init__(self, site):
        super().__init__("127.0.0.1", site.port, timeout=60)

    def ask(self, path, headers, body=None):
        request = ("GET" if body is None else "POST", path, body and body.encode(), headers)
        try:
            self.request(*request)
            response = self.getresponse()
        except ConnectionError:  # The server closes a connection that has been idle.
            self.close()
            self.request(*request)
            response = self.getresponse()
        content = response.read()
        assert response.status == 200, f"{response.status} for {path}"
        return content


def program_headers(player):
    return {"Authorization": f"Bearer {player.token}", "Content-Type": "application/json"}


def browser_headers(player, language="en"):
    cookies = {settings.SESSION_COOKIE_NAME: player.session, settings.CSRF_COOKIE_NAME: CSRF_SECRET}
    return {
        "Cookie": "; ".join(map("=".join, cookies.items())),
        "Accept-Language": language,
        "Accept-Encoding": "gzip",
    }


def socket_address(site, game_id):
    return f"ws://127.0.0.1:{site.port}/games/{game_id}/socket"


def bare_moves(site, player, game_id):
    with closing(Line(site)) as line:
        for version in count():
            body = json.dumps({"move": "draw", "version": version})
            yield line.ask(f"/api/bare/{game_id}", program_headers(player), body)


def api_moves(site, players, game_id):
    """Plays to the end of the game, taking when it may and discarding only when it must."""
    lot, path = Random(0), f"/api/v1/games/{game_id}"
    with closing(Line(site)) as line:
        game = json.loads(line.ask(path, program_headers(players[0])))
        while legal := game["state"]["legal"]:
            move = "take" if "take" in legal else lot.choice([m for m in legal if m != "discard"] or legal)
            body = json.dumps({"move": move, "version": game["version"]})
            game = json.loads(
                line.ask(f"{path}/moves", program_headers(players[game["state"]["to_move"]]), body)
            )
            yield game


def page_moves(site, players, game_id, *, language="en", skips=False):
    """Every player has the table open. The mover makes the next move, or skips ahead. Yields the answers.

    A step ends when the others have been pushed the move, so no two moves share a push.
    """
    path = f"/games/{game_id}/"
    headers = [browser_headers(player, language) for player in players]
    form = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true", "Origin": site.url}
    with closing(Line(site)) as line, ExitStack() as stack:
        sockets = [
            stack.enter_context(
                connect(
                    f"{socket_address(site, game_id)}?page_name={seat}",
                    origin=site.url,
                    additional_headers=mine,
                    proxy=None,
                    max_queue=None,
                )
            )
            for seat, mine in enumerate(headers)
        ]
        shown = [socket.recv(60) for socket in sockets]
        while buttons := [
            (seat, move) for seat, html in enumerate(shown) if (move := _next_move(html, skips))
        ]:
            [(mover, move)] = buttons
            fields = {"csrfmiddlewaretoken": CSRF_SECRET, "do": move, "version": _version(shown[mover])}
            answer = line.ask(
                f"{path}play/", headers[mover] | form | {"Page-Name": str(mover)}, urlencode(fields)
            )
            shown[mover] = gzip.decompress(answer).decode()
            for seat, socket in enumerate(sockets):
                while _version(shown[seat]) < _version(shown[mover]):
                    shown[seat] = socket.recv(60)
            yield answer


def repeated(site, path, headers, body=None):
    with closing(Line(site)) as line:
        while True:
            yield line.ask(path, headers, body)


def _next_move(html, skips):
    if amber := AMBER_BUTTON.search(html):
        return "skip" if skips else amber[1]
    return (hinted := HINTED_CARD.search(html)) and hinted[1]


def _version(html):
    return int(VERSION.search(html)[1])
