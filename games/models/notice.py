from django.conf import settings
from django.db import models


class Notice(models.Model):
    """Something that a player is to be told."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="notices")
    game = models.ForeignKey("games.Game", models.CASCADE, related_name="notices")

    def __str__(self) -> str:
        return f"Notice {self.pk}"
