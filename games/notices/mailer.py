"""Talking to the mail server, and telling its refusals apart."""

import re
import smtplib
from collections.abc import Sequence
from contextlib import suppress
from email.utils import parseaddr

from django.conf import settings
from django.core.mail import get_connection
from django.core.mail.backends.smtp import EmailBackend

from accounts import mail

from .failures import NoSuchAddress, NotNow, Outage, Rejected, Unconfirmed, Undelivered
from .items import Item
from .letter import letter_of

SIGN_IN_CODES = (530, 534, 535, 538)
MAILBOX_FULL = re.compile(r"^552 |\b5\.2\.2\b")
# Servers answer "RCPT TO" with these too, though it is the site's settings that they refuse.
OUR_FAULT = re.compile(r"\b5\.7\.\d|\b5\.1\.[78]\b|relay(?! recipient)|authenticat|sender|\bhelo\b", re.I)


class Mailer:
    """One connection for one sweep. A server that fails is left alone until the next."""

    def __init__(self) -> None:
        self.connection = get_connection()
        self.outage = ""

    def open(self) -> None:
        try:
            if not self.outage:
                self.connection.open()
        except (OSError, ValueError) as error:
            self.outage = describe(error)
        if self.outage:
            raise Outage(self.outage)

    def send(self, items: Sequence[Item]) -> None:
        letter = letter_of(items)
        try:
            self.connection.send_messages([letter])
        except OSError as error:  # SMTP's errors are OSErrors.
            self.close()
            failure = _failure(error)
            if isinstance(failure, Unconfirmed):
                self.outage = str(failure)
            raise failure from None
        except ValueError as error:
            raise Rejected(describe(error)) from None

    def close(self) -> None:
        with suppress(OSError):
            self.connection.close()


def send_test_mail(address: str) -> tuple[bool, str]:
    """Whether the server took a test mail, and what it said."""
    letter = mail.build("mail/test", {}, address, "en")
    mailer = Mailer()
    try:
        mailer.open()
        if not (isinstance(mailer.connection, EmailBackend) and (server := mailer.connection.connection)):
            mailer.connection.send_messages([letter])
            return True, "No mail server is set, so the mail was printed to the terminal."
        # Step by step, because smtplib's own way keeps the last answer to itself.
        server.ehlo_or_helo_if_needed()
        code, text = server.mail(parseaddr(settings.DEFAULT_FROM_EMAIL)[1])
        if code < 400:
            code, text = server.rcpt(address)
        if code < 400:
            code, text = server.data(letter.message().as_bytes().replace(b"\n", b"\r\n"))
        return code < 400, _reply(code, text)
    except Outage as outage:
        return False, str(outage)
    except (OSError, ValueError) as error:
        return False, describe(error)
    finally:
        mailer.close()


def describe(error: Exception) -> str:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return _reply(*next(iter(error.recipients.values())))
    if isinstance(error, smtplib.SMTPResponseException):
        return _reply(error.smtp_code, error.smtp_error)
    return f"{type(error).__name__}: {error}"


def _failure(error: OSError) -> Undelivered:
    text = describe(error)
    if not isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPResponseException):
        return Unconfirmed(text)
    code = int(text.split()[0])
    if code in SIGN_IN_CODES or code == 421 or isinstance(error, smtplib.SMTPSenderRefused):
        return Outage(text)
    if code < 500 or MAILBOX_FULL.search(text):
        return NotNow(text)
    if not isinstance(error, smtplib.SMTPRecipientsRefused):
        return Rejected(text)
    # The reply often quotes the address, whose own letters say nothing.
    return Outage(text) if OUR_FAULT.search(re.sub(r"\S+@\S+", "", text)) else NoSuchAddress(text)


def _reply(code: int, text: bytes | str) -> str:
    return f"{code} {text.decode(errors='replace') if isinstance(text, bytes) else text}"
