from django.db import models
from django.utils import timezone


class AskedMail(models.Model):
    """A mail that somebody had the site send, by typing an address. It is kept for a day, to be counted."""

    mailbox = models.CharField(max_length=64, db_index=True, help_text="A keyed hash, for a sign-in mail.")
    to_new_address = models.BooleanField()
    sent_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Mail of {self.sent_at:%Y-%m-%d}"
