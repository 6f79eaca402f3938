from django.db import models

from .circle import Circle, Member


class Pairing(models.Model):
    """A game that a circle dealt. Only these score."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="pairings")
    game = models.OneToOneField("games.Game", models.CASCADE, related_name="pairing")
    first = models.ForeignKey(Member, models.CASCADE, related_name="+", help_text="In seat 0.")
    second = models.ForeignKey(Member, models.CASCADE, related_name="+", help_text="In seat 1.")

    def __str__(self) -> str:
        return f"Game {self.game_id} of circle {self.circle_id}"
