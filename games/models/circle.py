from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext

from accounts.faces import MAX_FACE_LENGTH, Face
from accounts.models.user import MAX_NAME_LENGTH

from .keys import new_id, new_key

MAX_CIRCLE_NAME_LENGTH = 60
MOST_MEMBERS = 24
A_DAY = 24 * 60 * 60


class Circle(models.Model):
    """A family: the same people, dealt a game whenever they are free."""

    id = models.CharField(primary_key=True, max_length=10, default=new_id, editable=False)
    name = models.CharField(max_length=MAX_CIRCLE_NAME_LENGTH)
    key = models.CharField(max_length=16, default=new_key, editable=False)  # The secret part of its link.
    # Each makes sure that a circle is started once: by a form, or from a game's result.
    creation_key = models.CharField(max_length=64, blank=True, editable=False)
    began_with = models.OneToOneField("games.Game", models.SET_NULL, null=True, blank=True, related_name="+")
    invited = models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="circle_invitations")
    time_zone = models.CharField(max_length=64, default="UTC")
    created_at = models.DateTimeField(default=timezone.now)
    revision = models.PositiveIntegerField(default=0, help_text="Rises with every change.")

    paused = models.BooleanField(default=False)
    deals_at = models.DateTimeField(
        null=True, blank=True, db_index=True, help_text="The next morning. None until the first deal."
    )
    month_ends_at = models.DateTimeField(null=True, blank=True, help_text="Of the month that is still open.")
    set_aside_for = models.CharField(max_length=200, blank=True, help_text="The error that the sweep met.")

    # What its games are dealt with.
    rules = models.JSONField(default=dict)
    turn_seconds = models.PositiveIntegerField(null=True, blank=True, default=A_DAY)
    play_ahead = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("circle", args=[self.id])

    @property
    def invite(self) -> str:
        """What its link ends with. It holds the id, so that a replaced link still offers the way back."""
        return self.id + self.key


class MemberQuerySet(models.QuerySet["Member"]):
    def present(self) -> Self:
        return self.filter(left_at=None)

    def adults(self) -> Self:
        """Those who are present, and play as themselves."""
        return self.filter(left_at=None, is_child=False)


class Member(models.Model):
    """One person of a circle. The row outlasts their leaving, so that the others' scores stay whole."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="members")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="memberships",
        help_text="For a child, the parent on whose device she plays.",
    )
    is_child = models.BooleanField(default=False)
    # An adult has their user's name and face.
    child_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    child_face = models.CharField(max_length=MAX_FACE_LENGTH, choices=Face, blank=True)
    handover = models.ForeignKey(
        "games.Handover",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="members",
        help_text="Until it is final, an adult may go back to the lost guest, and a child stays there.",
    )

    is_organiser = models.BooleanField(default=False)
    sits_out = models.BooleanField(default=False)
    rests = models.BooleanField(default=False, help_text="They let a game pass without a move.")
    back_at = models.DateTimeField(null=True, blank=True, help_text="Earlier misses are forgiven.")
    joined_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True, blank=True)

    objects = MemberQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["circle", "user"], condition=Q(is_child=False), name="member_joins_once"
            ),
            models.UniqueConstraint(fields=["circle"], condition=Q(is_organiser=True), name="one_organiser"),
        ]

    def __str__(self) -> str:
        return self.name

    @cached_property
    def name(self) -> str:
        if self.user is None:
            return gettext("Former player")
        return self.child_name if self.is_child else self.user.name

    @property
    def face(self) -> str:
        return self.child_face if self.is_child or self.user is None else self.user.face

    @property
    def is_provisional(self) -> bool:
        return self.handover_id is not None
