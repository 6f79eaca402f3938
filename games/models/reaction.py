from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Phrase(models.TextChoices):
    """All that can be said at a table. There is no free text, because children play here."""

    HELLO = "hello", _("Hello!")
    NICE = "nice", _("Nice one!")
    OH_NO = "oh_no", _("Oh no!")
    HA_HA = "ha_ha", _("Ha ha!")
    CLOSE = "close", _("So close!")
    SORRY = "sorry", _("Sorry!")
    GOOD_GAME = "good_game", _("Good game")


class Reaction(models.Model):
    game = models.ForeignKey("games.Game", models.CASCADE, related_name="reactions", db_index=False)
    seat = models.PositiveSmallIntegerField()
    version = models.PositiveIntegerField(help_text="The move that it answers.")
    kind = models.CharField(max_length=12, choices=Phrase)
    at = models.DateTimeField(default=timezone.now)
    unheard_by = models.ManyToManyField("games.Seat", related_name="unheard_reactions")

    class Meta:
        indexes = [models.Index(fields=["game", "version"], name="reaction_since")]

    def __str__(self) -> str:
        return self.kind
