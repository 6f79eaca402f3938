import asyncio
import email
import email.policy

from aiosmtpd.controller import Controller

from tests.support.environment import free_port, wait_until


class SmtpServer:
    """A real mail server on loopback that keeps what it gets. It can stop, refuse and dawdle."""

    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.messages = []
        self.envelopes = []
        self.refusals = {}  # address -> reply, such as "550 No such user"
        self.sender_refusal = self.text_refusal = None
        self.seconds_to_confirm = 0
        self.hangs_up_on = None  # An address whose mail is kept, but never confirmed.
        self.controller = None

    def start(self):
        self.controller = Controller(self, "127.0.0.1", self.port, server_hostname="sink", ready_timeout=60)
        self.controller.start()

    def stop(self):
        if self.controller:
            self.controller.stop()
            self.controller = None

    def offer_sign_in(self):
        """From the next connection on. No password is right."""
        self.controller.SMTP_kwargs["auth_require_tls"] = False

    def find(self, *, to="", subject=""):
        return [m for m in self.messages if to in m["To"] and subject.lower() in m["Subject"].lower()]

    def wait_for(self, *, to="", subject=""):
        """The newest matching message, once there is one."""
        return wait_until(lambda: self.find(to=to, subject=subject), f"mail to {to!r} on {subject!r}")[-1]

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        envelope.mail_from = address
        return self.sender_refusal or "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.text_refusal:
            return self.text_refusal
        self.envelopes.append(envelope)
        self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        if self.hangs_up_on in envelope.rcpt_tos:
            server.transport.close()
        await asyncio.sleep(self.seconds_to_confirm)
        return "250 OK"


def text_of(message):
    return message.get_body(("plain",)).get_content()
