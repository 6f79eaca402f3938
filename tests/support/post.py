"""A site's mail, on a clock that a test moves."""

import re
from datetime import timedelta

from games import tasks
from tests.support.games import run_sweep
from tests.support.smtp import text_of


class Post:
    def __init__(self, server, clock):
        self.server, self.clock = server, clock

    def after(self, **time):
        """Let time pass on a site that stays up, and return the mail that then arrives."""
        self.clock.shift(timedelta(**time))
        run_sweep()
        return self.collect()

    def collect(self):
        before = len(self.server.messages)
        tasks.sweep_notices()
        return self.server.messages[before:]


def heads(messages):
    """Who got what: a list such as ["ani: Your turn against Ben"]."""
    return [f"{message['To'].partition('@')[0]}: {message['Subject']}" for message in messages]


def html_of(message):
    return message.get_body(("html",)).get_content()


def links_in(message, under):
    return re.findall(rf"https?://[^\s/]+{under}\S+", text_of(message))
