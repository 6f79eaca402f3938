"""Pings keep a quiet socket open through a proxy."""

from queue import Queue

from websockets.frames import Opcode
from websockets.sync.client import ClientConnection, connect

from accounts.tokens import create_token
from tests.support.games import start_game
from trashed_site.web import server


def test_a_quiet_socket_is_pinged_again_and_again(live_site, monkeypatch, ani, ben):
    monkeypatch.setattr(server, "PING_SECONDS", 1)
    kinds = Queue()

    class Listener(ClientConnection):
        def process_event(self, event):
            super().process_event(event)
            kinds.put(getattr(event, "opcode", "handshake"))

    address = f"{live_site.url.replace('http', 'ws', 1)}/api/v1/games/{start_game(ani, ben).id}/live"
    headers = {"Authorization": f"Bearer {create_token(ani, 'Bot')}"}
    with connect(address, additional_headers=headers, proxy=None, create_connection=Listener):
        heard = [kinds.get(timeout=60) for _ in range(4)]
    assert heard[-2:] == [Opcode.PING, Opcode.PING]
