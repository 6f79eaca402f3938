"""A site's mail, on a clock that a test moves."""

import asyncio
import re
from datetime import timedelta

from games import tasks
from tests.support.games import run_sweep
from tests.support.smtp import SmtpServer, text_of


class MoodySmtpServer(SmtpServer):
    """Can also refuse the sender or the text, and dawdle before it answers."""

    sender_refusal = text_refusal = None
    seconds_to_confirm = 0

    def offer_sign_in(self):
        """From the next connection on. No password is right."""
        self.controller.SMTP_kwargs["auth_require_tls"] = False

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        envelope.mail_from = address
        return self.sender_refusal or "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.text_refusal:
            return self.text_refusal
        answer = await super().handle_DATA(server, session, envelope)
        await asyncio.sleep(self.seconds_to_confirm)
        return answer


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
