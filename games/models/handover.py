from datetime import datetime, timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone

from .pulse import counted_until

TIME_TO_OBJECT = timedelta(days=3)


def end_of_time_to_object() -> datetime:
    return timezone.now() + TIME_TO_OBJECT


class HandoverQuerySet(models.QuerySet["Handover"]):
    def provisional(self) -> Self:
        return self.filter(final_at__gt=counted_until())


class Handover(models.Model):
    """A lost guest's seats have gone to whoever asked for them, on another player's word."""

    lost = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="handovers")
    taker = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    taker_is_new = models.BooleanField(help_text="The taker is a guest who was made for this.")
    approver = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    final_at = models.DateTimeField(default=end_of_time_to_object, help_text="It can be undone until then.")

    objects = HandoverQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Handover of guest {self.lost_id}"
