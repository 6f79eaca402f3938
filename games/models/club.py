from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from .game import OnTimeout
from .keys import new_id, new_key

MAX_CLUB_NAME_LENGTH = 60


class ClubQuerySet(models.QuerySet["Club"]):
    def run_by(self, user_id: int) -> Self:
        """The clubs of which a member is the host or a co-host."""
        shared = Club.co_hosts.through.objects.filter(user=user_id).values("club")
        return self.filter(Q(host=user_id) | Q(pk__in=shared))

    def open(self) -> Self:
        return self.exclude(host=None)

    def closed(self) -> Self:
        """Those that were deleted, and are still being erased."""
        return self.filter(host=None)


class Club(models.Model):
    """A class or a club: the same players, dealt to new tables round after round."""

    id = models.CharField(primary_key=True, max_length=10, default=new_id, editable=False)
    name = models.CharField(max_length=MAX_CLUB_NAME_LENGTH, blank=True)
    # A club gives up its host when it is deleted, as erasing it may outlast the host's account.
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="clubs")
    co_hosts = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="co_hosted_clubs")
    # In the link that makes a member a co-host. It is replaced whenever one comes or goes.
    co_host_key = models.CharField(max_length=16, default=new_key, editable=False)
    creation_key = models.CharField(max_length=64, blank=True, editable=False)
    # The guests made from the host's list. Only their personal links are the host's to print.
    players = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    # What the next round is dealt with.
    seat_count = models.PositiveSmallIntegerField(default=4, help_text="The size of table to aim for.")
    rules = models.JSONField(default=dict)
    turn_seconds = models.PositiveIntegerField(null=True, blank=True)
    on_timeout = models.CharField(max_length=10, choices=OnTimeout, default=OnTimeout.AUTOPLAY)

    objects = ClubQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["host", "creation_key"], condition=~Q(creation_key=""), name="club_created_once"
            )
        ]

    def __str__(self) -> str:
        return self.name or gettext("Our club")

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.id])

    def replace_co_host_key(self) -> None:
        self.co_host_key = new_key()
        self.save(update_fields=["co_host_key"])


class ClubRound(models.Model):
    """One deal of a whole club. Only its games score: rematches don't."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    dealt_at = models.DateTimeField(default=timezone.now)
    holds_clocks = models.BooleanField(default=False, help_text="Timed, and waiting for the host's word.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["club", "number"], name="round_dealt_once")]

    def __str__(self) -> str:
        return f"Round {self.number} of club {self.club_id}"


class ClubTable(models.Model):
    """A game's place in a round."""

    round = models.ForeignKey(ClubRound, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    game = models.OneToOneField("games.Game", models.CASCADE, related_name="club_table")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="table_numbered_once")]

    def __str__(self) -> str:
        return f"Table {self.number} of round {self.round_id}"


class CardEnd(models.TextChoices):
    REPLACED = "replaced"
    REMOVED = "removed"
    CLUB_DELETED = "club_deleted"
    STOPPED = "stopped"  # By an operator's ban, of the pupil or of someone who has seen the card.


class EndedCard(models.Model):
    """Why a pupil's card stopped working. It names nobody, and only the card's holder can find it."""

    link_digest = models.CharField(primary_key=True, max_length=64)
    code_digest = models.CharField(max_length=64, db_index=True)
    why = models.CharField(max_length=12, choices=CardEnd)

    def __str__(self) -> str:
        return f"Ended card {self.link_digest[:8]}"
