from django.conf import settings
from django.db import models
from django.utils import timezone


class Arrival(models.Model):
    """The guest that a stranger's form has just made, so that a second copy of it makes no other."""

    form_key = models.CharField(primary_key=True, max_length=64)
    guest = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Arrival of guest {self.guest_id}"
