from django.db import models
from django.utils import timezone


class Reaction(models.Model):
    game = models.ForeignKey("games.Game", models.CASCADE, related_name="reactions")
    seat = models.PositiveSmallIntegerField()
    version = models.PositiveIntegerField()
    kind = models.CharField(max_length=12)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.kind
