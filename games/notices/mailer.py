"""Sending notices by mail."""

from collections.abc import Sequence

from django.core.mail import get_connection
from django.core.mail.backends.base import BaseEmailBackend

from accounts import mail
from accounts.models import Service, SiteSettings
from accounts.sending.failures import Undelivered
from accounts.sending.mail_server import MailServer
from accounts.sending.refusals import compared_with_others

from .items import Item
from .letter import letter_of

SECONDS_TO_ANSWER = 60
SECONDS_TO_CONFIRM = 600  # As RFC 5321 asks, in 4.5.3.2.6: giving up sooner sends copies.


class Mailer(MailServer):
    """For one sweep. Nobody is waiting for it, so it is more patient than mail that a page sends."""

    service = Service.MAIL

    def __init__(self) -> None:
        super().__init__(get_connection(timeout=SECONDS_TO_ANSWER), seconds_to_confirm=SECONDS_TO_CONFIRM)

    def send(self, items: Sequence[Item]) -> None:
        letter = letter_of(items)
        with compared_with_others(letter.to[0]):
            self.deliver(letter)


def send_test_mail(
    address: str, *, connection: BaseEmailBackend | None = None, sender: str = ""
) -> tuple[bool, str]:
    """Whether the server took a test mail, and what it said. The other arguments try unsaved settings."""
    letter = mail.build("mail/test", {}, address, "en")
    if sender:
        letter.from_email = mail.with_site_name(sender, SiteSettings.load().name)
    try:
        answer = mail.deliver(letter, connection)
    except Undelivered as failure:
        return False, str(failure)
    return True, answer or "No mail server is set, so the mail was printed to the terminal."
