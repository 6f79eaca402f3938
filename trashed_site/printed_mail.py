from collections.abc import Sequence

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend

RULE = "-" * 72


class PrintedMail(BaseEmailBackend):
    """Shows mail in the terminal as text. Django's console backend shows it encoded, which breaks links."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            heading = f"To: {', '.join(message.to)}\nSubject: {message.subject}"
            print(f"{RULE}\n{heading}\n\n{message.body.strip()}\n{RULE}", flush=True)
        return len(email_messages)
