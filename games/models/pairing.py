from django.db import models
from django.db.models import Q

from .circle import Circle, Member


class Pairing(models.Model):
    """A game that a circle dealt. Only these score.

    A game's end cannot lock its circle, so the circle books the result a moment later.
    """

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="pairings")
    game = models.OneToOneField("games.Game", models.CASCADE, related_name="pairing")
    first = models.ForeignKey(Member, models.CASCADE, related_name="+", help_text="In seat 0.")
    second = models.ForeignKey(Member, models.CASCADE, related_name="+", help_text="In seat 1.")

    month = models.DateField(null=True, blank=True, help_text="The one that it counts in, once booked.")
    winner = models.ForeignKey(
        Member, models.CASCADE, null=True, blank=True, related_name="+", help_text="Never a stand-in’s seat."
    )

    class Meta:
        indexes = [
            models.Index(fields=["circle", "month", "winner"], name="pairing_by_month"),
            models.Index(fields=["circle"], condition=Q(month=None), name="pairing_unbooked"),
        ]

    def __str__(self) -> str:
        return f"Game {self.game_id} of circle {self.circle_id}"

    @property
    def member_ids(self) -> tuple[int, int]:
        """In the order of their seats."""
        return self.first_id, self.second_id

    def rival_of(self, member_id: int) -> int:
        return self.second_id if member_id == self.first_id else self.first_id


class Tally(models.Model):
    """One member's booked wins against another, added up so that no page counts the years."""

    winner = models.ForeignKey(Member, models.CASCADE, related_name="+")
    loser = models.ForeignKey(Member, models.CASCADE, related_name="+")
    wins = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["winner", "loser"], name="one_tally_a_pair")]

    def __str__(self) -> str:
        return f"Wins of member {self.winner_id} against {self.loser_id}"
