"""Refusals that come before Django: sizes, slowness and origins."""

from socket import create_connection

import httpx
import pytest
from django.test import Client
from websockets.exceptions import ConnectionClosedError, InvalidStatus
from websockets.sync.client import connect

from tests.clubs.lists.files import with_a_picture
from tests.clubs.steps import CHOICES, new_club
from tests.support.api import Program, refusal
from tests.support.games import play_turn, start_game
from trashed_site.server import slow_requests


def test_a_body_over_64_kb_is_refused_however_it_is_sent(live_site, ani):
    program = Program(ani, live_site.url)
    fits = b'{"seats": 2}'.ljust(64 * 1024)
    assert program.post("/games", fits).status_code == 201
    assert refusal(program.post("/games", fits + b" ")) == (413, "too_large")
    assert refusal(program.http.post("/api/v1/games", content=iter([fits, b" "]))) == (413, "too_large")
    page = httpx.post(f"{live_site.url}/accounts/login/", content=fits * 2, trust_env=False)
    assert (page.status_code, page.headers["Content-Type"]) == (413, "text/html; charset=utf-8")


def test_only_a_lists_file_may_be_bigger(live_site, settings, ani):
    def send(path, size, **fields):
        host, token = Client(), "a" * 32
        host.force_login(ani)
        cookies = {name: cookie.value for name, cookie in host.cookies.items()} | {
            settings.CSRF_COOKIE_NAME: token
        }
        return httpx.post(
            live_site.url + path,
            data=CHOICES | fields | {"csrfmiddlewaretoken": token},
            files={"file": ("class.xlsx", with_a_picture(size))},
            cookies=cookies,
            trust_env=False,
        )

    for path in "/clubs/new/", f"/clubs/{new_club(ani).id}/players/list/":
        assert 'value="Zoë"' in send(path, 1_000_000).text
    just_over = send("/clubs/new/", 1024 * 1024, club_name="Owls")
    assert ("file is over 1 MB" in just_over.text, 'value="Owls"' in just_over.text) == (True, True)
    for refused in send("/clubs/new/", 1100 * 1024), send("/clubs/new/", 0, names="a" * 65_536):
        assert (refused.status_code, "can be up to 1 MB" in refused.text) == (413, True)
    assert send("/accounts/login/", 65_536).status_code == 413


@pytest.mark.parametrize("server_limit", [4096, 2**24], ids=["our server", "stock uvicorn"])
def test_a_socket_message_over_4_kb_closes_the_socket(live_site, ani, ben, server_limit):
    live_site.stop()
    live_site.start(ws_max_size=server_limit)
    with Program(ani, live_site.url).follow(start_game(ani, ben).id) as socket:
        socket.recv()
        socket.send("x" * 4096)
        assert socket.ping().wait(60)
        socket.send("x" * 4097)
        with pytest.raises(ConnectionClosedError, match="1009"):
            socket.recv()


def test_a_connection_that_stalls_is_closed_but_not_a_quiet_websocket(live_site, ani, ben, monkeypatch):
    game = start_game(ani, ben)
    whole = b"GET /api/v1/games HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"
    half_a_body = b"POST /api/v1/games HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 9\r\n\r\n{"

    def stall(sent):
        connection = create_connection(("127.0.0.1", live_site.port), timeout=60)
        connection.sendall(sent)
        return connection

    monkeypatch.setattr(slow_requests, "SECONDS_TO_SEND", 1)
    with Program(ani, live_site.url).follow(game.id) as quiet:
        quiet.recv(60)
        stalled = [stall(sent) for sent in (b"", whole[:-2], half_a_body, whole)]
        assert stalled[3].recv(12) == b"HTTP/1.1 401"
        stalled[3].sendall(whole[:-2])
        answers = []
        for connection in stalled:
            with connection, connection.makefile("rb") as until_closed:
                answers.append(until_closed.read()[:12])
        assert answers[:3] == [b"", b"", b"HTTP/1.1 408"]
        play_turn(game)
        assert quiet.recv(60)


def test_only_our_own_pages_can_open_a_socket(live_site, settings, ani, ben):
    client = Client()
    client.force_login(ani)
    name = settings.SESSION_COOKIE_NAME
    cookie = {"Cookie": f"{name}={client.cookies[name].value}"}
    path = f"/games/{start_game(ani, ben).id}/socket"

    def opens(origin, path=path):
        address = f"ws://127.0.0.1:{live_site.port}{path}"
        try:
            with connect(address, origin=origin, additional_headers=cookie, proxy=None, open_timeout=60):
                return True
        except InvalidStatus as refused:
            return refused.response.status_code

    assert opens(live_site.url) is True
    strangers = [None, "null", "http://other.example", f"http://127.0.0.1:{live_site.port + 1}"]
    assert [opens(origin) for origin in strangers] == [403] * 4
    assert opens(live_site.url, "/no/such/socket") == 403


def test_an_unknown_host_is_refused(client):
    assert refusal(client.get("/api/v1/games", headers={"Host": "other.example"})) == (400, "wrong_host")
    assert client.get("/", headers={"Host": "other.example"}).status_code == 400
