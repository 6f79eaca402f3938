from django.conf import settings
from django.db import models


class Vacation(models.Model):
    """The dates of a vacation, which count against its player's yearly allowance.

    They never move. Clocks read `User.vacation_until`, which follows a jump of the machine's clock.
    """

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="vacations")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.starts_at:%Y-%m-%d} to {self.ends_at:%Y-%m-%d}"
