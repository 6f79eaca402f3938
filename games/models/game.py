from datetime import datetime

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.engine.rules import Rules
from games.engine.shuffle import commitment_of

from .keys import new_id, new_key, new_secret


class Status(models.TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"


class OnTimeout(models.TextChoices):
    AUTOPLAY = "autoplay"
    FORFEIT = "forfeit"


class EndedBy(models.TextChoices):
    WIN = "win"
    FORFEIT = "forfeit"
    ABANDONED = "abandoned"


class Game(models.Model):
    id = models.CharField(primary_key=True, max_length=10, default=new_id, editable=False)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="hosted_games"
    )
    # Made by the form, so that sending it twice makes one game.
    creation_key = models.CharField(max_length=64, blank=True, editable=False)
    rematch_of = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="rematch")
    club = models.ForeignKey("games.Club", models.SET_NULL, null=True, blank=True, related_name="games")
    invite = models.CharField(max_length=16, unique=True, default=new_key, editable=False)
    watch_key = models.CharField(max_length=16, unique=True, null=True, blank=True, editable=False)
    listed = models.BooleanField(default=False, help_text="Any member may join.")

    seat_count = models.PositiveSmallIntegerField()
    rules = models.JSONField()
    turn_seconds = models.PositiveIntegerField(null=True, blank=True)
    on_timeout = models.CharField(max_length=10, choices=OnTimeout, default=OnTimeout.AUTOPLAY)

    # These two hold the hidden cards. The moves are the truth, and `state` is their cache.
    secret = models.CharField(max_length=64, default=new_secret, editable=False)
    state = models.JSONField(null=True, editable=False)

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    version = models.PositiveIntegerField(default=0, help_text="Moves played.")
    revision = models.PositiveIntegerField(default=0, help_text="Rises with every change.")
    turn = models.PositiveIntegerField(default=0)
    to_move = models.PositiveSmallIntegerField(null=True, blank=True)
    chain = models.PositiveSmallIntegerField(default=0, help_text="Cards placed in this turn.")
    asleep = models.BooleanField(default=False, help_text="Every person is absent.")
    ended_by = models.CharField(max_length=10, choices=EndedBy, blank=True)
    winner = models.PositiveSmallIntegerField(null=True, blank=True)

    # The game's one clock: see games/actions/clock.py.
    due_at = models.DateTimeField(null=True, blank=True)
    clock_starts_at = models.DateTimeField(null=True, blank=True)
    paused_with = models.DurationField(null=True, blank=True, help_text="The time that was left.")
    credited = models.BooleanField(default=False, help_text="Downtime has moved this deadline.")
    set_aside_for = models.CharField(max_length=200, blank=True, help_text="The error that the sweep met.")

    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["host", "creation_key"], condition=~Q(creation_key=""), name="game_created_once"
            )
        ]
        indexes = [
            # No index starts with the status: SQLite would prefer it to a player's own few games.
            models.Index(fields=["created_at", "status"], name="game_created"),
            models.Index(fields=["created_at"], condition=~Q(set_aside_for=""), name="game_set_aside"),
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="game_due"),
            models.Index(fields=["created_at"], condition=Q(listed=True, status="waiting"), name="game_open"),
        ]

    def __str__(self) -> str:
        return self.id

    @property
    def house_rules(self) -> Rules:
        return Rules.from_json(self.rules)

    @property
    def commitment(self) -> str:
        return commitment_of(bytes.fromhex(self.secret))

    @property
    def is_timed(self) -> bool:
        """Whether the clock counts a turn's time, rather than the days until the table is abandoned."""
        return self.status == Status.PLAYING and self.turn_seconds is not None and not self.asleep

    @property
    def deadline(self) -> datetime | None:
        return self.due_at if self.is_timed else None
