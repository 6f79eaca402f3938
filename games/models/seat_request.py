from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.models.user import MAX_NAME_LENGTH, User


def new_code() -> str:
    return get_random_string(4, "23456789")


class SeatRequest(models.Model):
    """A browser asks for a guest's seat, or their place in a circle.

    If it may mean several, each has a row with the same key.
    """

    seat = models.ForeignKey("games.Seat", models.CASCADE, null=True, blank=True, related_name="requests")
    member = models.ForeignKey("games.Member", models.CASCADE, null=True, blank=True, related_name="requests")
    key = models.CharField(max_length=64, db_index=True, editable=False)  # Held by the browser that asked.
    code = models.CharField(max_length=4, default=new_code, help_text="Tells the host who is asking.")
    typed_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, help_text="If it isn't the seat's.")
    asker = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Who was signed in on that browser.",
    )
    answered = models.BooleanField(default=False)
    approved = models.BooleanField(default=False)
    # The token of the personal link that the browser may now sign in with.
    granted_sign_in = models.CharField(max_length=80, blank=True, editable=False)
    # What a yes gave in release 0.1.0: a pass to the one seat.
    granted_pass = models.CharField(max_length=80, blank=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["seat", "key"], name="seat_asked_for_once"),
            models.UniqueConstraint(fields=["member", "key"], name="member_asked_for_once"),
            models.CheckConstraint(
                name="request_is_for_one_place",
                condition=Q(seat=None, member__isnull=False) | Q(seat__isnull=False, member=None),
            ),
        ]

    def __str__(self) -> str:
        return f"Request for seat {self.seat_id}" if self.seat_id else f"Request for member {self.member_id}"

    @property
    def player(self) -> User | None:
        """Whoever now has what is asked for."""
        place = self.seat or self.member
        return place.user if place else None
