"""Sending notices by mail."""

from collections.abc import Sequence
from datetime import timedelta

from django.core.mail import get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

from accounts import mail, mail_budget
from accounts.models import AskedMail, Service, SiteSettings, User
from accounts.sending.failures import TooFast, Unconfirmed, Undelivered
from accounts.sending.mail_server import MailServer
from accounts.sending.refusals import compared_with_others

from .items import Item
from .letter import letter_of

UNTIL_THERE_MAY_BE_ROOM = timedelta(hours=1)
SECONDS_TO_ANSWER = 60
SECONDS_TO_CONFIRM = 600  # As RFC 5321 asks, in 4.5.3.2.6: giving up sooner sends copies.


class Mailer(MailServer):
    """For one sweep. Nobody is waiting for it, so it is more patient than mail that a page sends."""

    service = Service.MAIL

    def __init__(self) -> None:
        super().__init__(get_connection(timeout=SECONDS_TO_ANSWER), seconds_to_confirm=SECONDS_TO_CONFIRM)

    def send(self, items: Sequence[Item]) -> None:
        letter = letter_of(items)
        counted = _count_if_new(letter.to[0]) if items[0].notice.user is None else None
        try:
            with compared_with_others(letter.to[0]):
                self.deliver(letter)
        except Undelivered as failure:
            if counted and not isinstance(failure, Unconfirmed):
                counted.delete()  # The next try counts again.
            raise


def _count_if_new(address: str) -> AskedMail | None:
    """An invitation to a new address waits in the outbox until the day's budget has room."""
    if User.objects.reached_at(address).exists():
        return None
    if counted := mail_budget.spend():
        return counted
    raise TooFast("Today’s mails to new addresses are used up.", timezone.now() + UNTIL_THERE_MAY_BE_ROOM)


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
