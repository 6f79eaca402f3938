from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import User

from .seat import Seat


class NoticeKind(models.TextChoices):
    """What a notice tells. When a game has several notices in one message, the first of these leads."""

    ENDED = "ended", "Game over"
    OVERDUE = "overdue", "Time is up"
    TURN = "turn", "Turn"
    REMINDER = "reminder", "Reminder"
    NUDGE = "nudge", "Nudge"
    WARNING = "warning", "Idle table"
    MISSED = "missed", "Missed turn"
    STARTED = "started", "Game started"
    SEAT_ASKED = "seat_asked", "Seat request"
    INVITATION = "invitation", "Invitation"
    HANDOVER = "handover", "Seat handed over"
    FREED = "freed", "Seat freed"
    RESTING = "resting", "Resting in a circle"
    JOINED = "joined", "Joined a circle"
    ORGANISER = "organiser", "Organiser of a circle"
    CHAMPION = "champion", "Champion of a circle"


# These are true only while one turn waits.
ABOUT_A_TURN = (NoticeKind.TURN, NoticeKind.REMINDER, NoticeKind.NUDGE)


class Channel(models.TextChoices):
    MAIL = "mail"
    PUSH = "push"
    CHAT = "chat"


class NoticeState(models.TextChoices):
    WAITING = "waiting"
    SENT = "sent"
    DROPPED = "dropped"  # No longer true, or seen on the site.
    UNWANTED = "unwanted"  # The player has no address or device for it, or chose not to get it.
    FAILED = "failed"  # Set aside for the operator.


class NoticeQuerySet(models.QuerySet["Notice"]):
    def waiting(self) -> Self:
        return self.filter(state=NoticeState.WAITING)

    def overtaken(self, *, by_turn_of: Seat | None) -> Self:
        """Untried notices that the end of a turn makes needless. A turn's notice stands for the start's."""
        needless = Q(kind__in=ABOUT_A_TURN) | Q(kind=NoticeKind.STARTED, seat=by_turn_of)
        return self.filter(needless, state=NoticeState.WAITING, attempts=0)


class Notice(models.Model):
    """Something that a player is to be told. Its words and its address are worked out when it is sent."""

    game = models.ForeignKey("games.Game", models.CASCADE, null=True, blank=True, related_name="notices")
    seat = models.ForeignKey("games.Seat", models.CASCADE, null=True, blank=True, related_name="notices")
    invitation = models.ForeignKey(
        "games.Invitation", models.CASCADE, null=True, blank=True, related_name="notices"
    )
    freed_seat = models.ForeignKey(
        "games.FreedSeat", models.CASCADE, null=True, blank=True, related_name="notices"
    )
    dealt_by = models.ForeignKey(
        "games.Circle",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="It tells of this circle’s deal, and goes with the rest of that.",
    )
    # A circle's own news has these in place of a game.
    reader = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    member = models.ForeignKey(
        "games.Member", models.CASCADE, null=True, blank=True, related_name="+", help_text="Whom it is about."
    )
    month = models.DateField(null=True, blank=True, help_text="Whose champion it tells.")
    kind = models.CharField(max_length=10, choices=NoticeKind)
    channel = models.CharField(max_length=4, choices=Channel)
    turn = models.PositiveIntegerField(default=0, help_text="The game's turn when this was written.")
    version = models.PositiveIntegerField(default=0, help_text="The game's version when this was written.")

    state = models.CharField(max_length=10, choices=NoticeState, default=NoticeState.WAITING)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(help_text="When it is next looked at.")
    leased_until = models.DateTimeField(null=True, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True, help_text="When it stopped waiting.")
    held_since = models.DateTimeField(
        null=True, blank=True, help_text="When it was written or its player chose anew. A digest comes after."
    )
    attempts = models.PositiveIntegerField(default=0)
    unconfirmed = models.PositiveSmallIntegerField(
        default=0, help_text="How often the server took it without saying so."
    )
    last_error = models.CharField(max_length=300, blank=True)
    message_id = models.CharField(max_length=32, blank=True, help_text="Set once it may have gone out.")

    objects = NoticeQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(name="notice_state_is_known", condition=Q(state__in=NoticeState.values)),
            models.CheckConstraint(
                name="notice_is_for_one_person",
                condition=Q(seat__isnull=False, invitation=None, freed_seat=None)
                | Q(seat=None, invitation__isnull=False, freed_seat=None)
                | Q(seat=None, invitation=None, freed_seat__isnull=False)
                | Q(seat=None, invitation=None, freed_seat=None, reader__isnull=False),
            ),
            models.CheckConstraint(
                name="notice_is_of_a_game_or_a_circle",
                condition=Q(game__isnull=False, member=None, reader=None)
                | Q(game=None, member__isnull=False, reader__isnull=False),
            ),
            models.CheckConstraint(
                name="notice_waits_or_is_closed",
                condition=Q(state=NoticeState.WAITING) ^ Q(closed_at__isnull=False),
            ),
        ]
        # No index starts with the state: SQLite would prefer it to a game's own few notices.
        indexes = [
            models.Index(fields=["due_at"], condition=Q(state="waiting"), name="notice_due"),
            models.Index(fields=["closed_at"], condition=Q(state="failed"), name="notice_failed"),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} notice {self.pk}"

    @property
    def user(self) -> User | None:
        """Whoever has the seat now, has just lost it, or was invited. None for an unknown address."""
        if self.reader:
            return self.reader
        if self.invitation:
            return self.invitation.user or User.objects.filter(email=self.invitation.address.lower()).first()
        if self.freed_seat:
            return self.freed_seat.user
        if self.seat and self.kind == NoticeKind.HANDOVER:
            return self.seat.handover.lost if self.seat.handover else None
        return self.seat.user if self.seat else None

    @property
    def topic(self) -> str:
        """The id of its game, or else of its circle."""
        return self.member.circle_id if self.member else str(self.game_id)

    @property
    def address(self) -> str:
        if user := self.user:
            return user.mail_to
        return self.invitation.address if self.invitation else ""


class NoInvitations(models.Model):
    """An address that wants no more invitations. Only a keyed hash of it is kept."""

    digest = models.CharField(primary_key=True, max_length=64)

    def __str__(self) -> str:
        return self.digest

    @staticmethod
    def digest_of(address: str) -> str:
        return salted_hmac("no invitations", address.strip().lower(), algorithm="sha256").hexdigest()

    @classmethod
    def covers(cls, address: str) -> bool:
        return cls.objects.filter(pk=cls.digest_of(address)).exists()
