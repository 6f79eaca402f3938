from django.db import models
from django.utils import timezone


class SeatRequest(models.Model):
    """A guest who has lost their device's session asks the host for their seat back."""

    seat = models.ForeignKey("games.Seat", models.CASCADE, related_name="requests")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Request for seat {self.seat_id}"
