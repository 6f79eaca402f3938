from django.conf import settings
from django.db import models
from django.utils import timezone

from .keys import new_id


class Club(models.Model):
    """A class or a club night: several tables that one host watches."""

    id = models.CharField(primary_key=True, max_length=10, default=new_id, editable=False)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="clubs")
    creation_key = models.CharField(max_length=64, blank=True, editable=False)
    # The guests made from the host's list. Only their personal links are the host's to print.
    players = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["host", "creation_key"],
                condition=~models.Q(creation_key=""),
                name="club_created_once",
            )
        ]

    def __str__(self) -> str:
        return self.id
