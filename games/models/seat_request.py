from django.db import models
from django.utils import timezone
from django.utils.crypto import get_random_string


def new_code() -> str:
    return get_random_string(4, "23456789")


class SeatRequest(models.Model):
    """A guest who has lost their device's session asks the host for their seat back."""

    seat = models.ForeignKey("games.Seat", models.CASCADE, related_name="requests")
    key = models.CharField(max_length=64, unique=True, editable=False)  # Held by the browser that asked.
    code = models.CharField(max_length=4, default=new_code, help_text="Tells the host who is asking.")
    answered = models.BooleanField(default=False)
    granted_pass = models.CharField(max_length=80, blank=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Request for seat {self.seat_id}"
