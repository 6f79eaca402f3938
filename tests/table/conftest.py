import json
import re

import pytest
from django.test import Client

from tests.support.games import current
from tests.support.reading import as_read


def stretch_in(html):
    return json.loads(re.search(r'<script id="stretch".*?>(.*?)</script>', as_read(html))[1])


class Player(Client):
    def see(self, game, page=""):
        return as_read(self.get(f"/games/{game.id}/{page}").text)

    def sees_at_once(self, game, page=""):
        """The page without the stretch, which its scripts show only card by card."""
        return re.sub(r'<script id="stretch".*?</script>', "", self.see(game, page))

    def stretch(self, game, since=None):
        headers = {"HX-Request": "true"} | ({} if since is None else {"Since": str(since)})
        return stretch_in(self.get(f"/games/{game.id}/", headers=headers).text)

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
