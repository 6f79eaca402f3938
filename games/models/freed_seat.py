from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

FREED_SEAT_SHOWN = timedelta(days=3)


def end_of_showing() -> datetime:
    return timezone.now() + FREED_SEAT_SHOWN


class FreedSeat(models.Model):
    """The host freed somebody's seat before the deal. It is kept so that they can be told."""

    game = models.ForeignKey("games.Game", models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="freed_seats")
    created_at = models.DateTimeField(default=timezone.now)
    shown_until = models.DateTimeField(default=end_of_showing)

    def __str__(self) -> str:
        return f"Freed seat at {self.game_id}"
