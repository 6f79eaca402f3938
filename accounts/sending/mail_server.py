"""The one way by which every mail leaves: notices, sign-in codes and the test mail."""

import smtplib
from contextlib import suppress

import certifi
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.core.mail.backends.smtp import EmailBackend

from .failures import Declined, Outage, Rejected, Unconfirmed
from .replies import failure_of
from .wire import bytes_of, mailbox_of

FIRST_REFUSING_CODE = 300


class MailServer:
    """One connection, for any number of mails. Whatever goes wrong is raised as an `Undelivered`."""

    def __init__(self, connection: BaseEmailBackend, *, seconds_to_confirm: float) -> None:
        self.connection, self.seconds_to_confirm = connection, seconds_to_confirm
        self.outage = ""

    def open(self) -> None:
        """Connect and sign in, unless that is done. After one failure the server is left alone."""
        try:
            if not self.outage:
                self._trust_certifi()
                self.connection.open()
        except (OSError, ValueError) as error:  # SMTP's errors are OSErrors.
            self.outage = describe(error)
        if self.outage:
            raise Outage(self.outage)

    def deliver(self, letter: EmailMessage) -> str:
        """Send a mail to its one recipient. Returns the server's last answer, or "" if there is no server."""
        self.open()
        try:
            if isinstance(self.connection, EmailBackend) and self.connection.connection:
                return self._converse(self.connection.connection, letter)
            self.connection.send_messages([letter])
        except ValueError as error:
            raise Rejected(describe(error)) from None
        except smtplib.SMTPResponseException as refusal:
            self._start_over()
            # The server has not heard of the recipient when it refuses these.
            is_early = isinstance(refusal, smtplib.SMTPHeloError | smtplib.SMTPSenderRefused)
            raise (Declined if is_early else failure_of)(describe(refusal)) from None
        except OSError as error:
            self.close()
            raise Outage(describe(error)) from None
        return ""

    def close(self) -> None:
        with suppress(OSError):
            self.connection.close()

    def _trust_certifi(self) -> None:
        """As well as the system's authorities, of which the Python from python.org knows none on a Mac."""
        smtp = self.connection
        if isinstance(smtp, EmailBackend) and (smtp.use_tls or smtp.use_ssl) and not smtp.connection:
            smtp.ssl_context.load_verify_locations(certifi.where())

    def _converse(self, server: smtplib.SMTP, letter: EmailMessage) -> str:
        """Go step by step: Django's own way hides the last answer, and whether the text had been sent."""
        sender, recipient = (mailbox_of(name).addr_spec for name in (letter.from_email, *letter.to))
        text = bytes_of(letter)
        server.ehlo_or_helo_if_needed()
        code, answer = server.mail(sender)
        if code >= FIRST_REFUSING_CODE:
            raise smtplib.SMTPSenderRefused(code, answer, sender)
        code, answer = server.rcpt(recipient)
        if code < FIRST_REFUSING_CODE:
            code, answer = self._send_text(server, text)
        if code >= FIRST_REFUSING_CODE:
            raise smtplib.SMTPResponseException(code, answer)
        return _reply(code, answer)

    def _send_text(self, server: smtplib.SMTP, text: bytes) -> tuple[int, bytes]:
        assert server.sock
        server.sock.settimeout(self.seconds_to_confirm)
        try:
            code, answer = server.data(text)
        except smtplib.SMTPServerDisconnected as error:
            self.close()
            raise Unconfirmed(f"The server did not confirm the mail. {error}") from None
        server.sock.settimeout(server.timeout)
        return code, answer

    def _start_over(self) -> None:
        """Keep the connection if it still works, as providers limit how often a site may sign in."""
        server = self.connection.connection if isinstance(self.connection, EmailBackend) else None
        with suppress(OSError):
            if server and server.rset()[0] < FIRST_REFUSING_CODE:
                return
        self.close()


def describe(error: Exception) -> str:
    if isinstance(error, smtplib.SMTPResponseException):
        return _reply(error.smtp_code, error.smtp_error)
    return f"{type(error).__name__}: {error}"


def _reply(code: int, text: bytes | str) -> str:
    words = text.decode(errors="replace") if isinstance(text, bytes) else text
    return " ".join([str(code), *words.split()])
