import pytest
from django.test import Client

from tests.support.games import current


class Player(Client):
    def see(self, game, page=""):
        return self.get(f"/games/{game.id}/{page}").text

    def send(self, game, action, *, htmx=True, **fields):
        headers = {"HX-Request": "true"} if htmx else {}
        fields.setdefault("version", current(game).version)
        return self.post(f"/games/{game.id}/{action}/", fields, headers=headers, follow=not htmx)


@pytest.fixture
def browser_of(db):
    def open_browser(user=None):
        client = Player()
        if user:
            client.force_login(user)
        return client

    return open_browser
