from datetime import datetime, timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Exists, F, OuterRef, Prefetch, Q
from django.utils import timezone

from accounts.models import User
from games.engine.rules import Rules
from games.engine.shuffle import commitment_of

from .keys import new_id, new_key, new_secret
from .pulse import counted_until
from .seat import HAS_CARDS_TO_TURN, Seat

INVITE_OPENS_THE_SITE_FOR = timedelta(days=30)


def end_of_invite() -> datetime:
    return timezone.now() + INVITE_OPENS_THE_SITE_FOR


class Status(models.TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"


class OnTimeout(models.TextChoices):
    AUTOPLAY = "autoplay"
    FORFEIT = "forfeit"
    ASK = "ask"


class EndedBy(models.TextChoices):
    WIN = "win"
    FORFEIT = "forfeit"
    ABANDONED = "abandoned"


class GameQuerySet(models.QuerySet["Game"]):
    def unfinished(self) -> Self:
        return self.exclude(status=Status.FINISHED)

    def inviting(self) -> Self:
        """The tables whose invite still lets a newcomer into a site that is by invitation."""
        return self.filter(status=Status.WAITING, invite_ends_at__gt=counted_until())

    def played_by(self, user_id: int) -> Self:
        """The games in which a user has a seat, each once."""
        return self.filter(pk__in=Seat.objects.filter(user_id=user_id).values("game_id"))

    def of(self, user: User) -> Self:
        """The games that a user plays in or hosts."""
        return self.filter(Q(pk__in=user.seats.values("game")) | Q(host=user))

    def tallied(self, *, reader_id: int | None = None, turned: str = "") -> Self:
        """The results that count in a score: those in which no stand-in made most of anyone's choices.

        With `reader_id`, a game whose last cards that user has yet to turn over is left out too,
        unless it is `turned`: the one whose result they are about to see.
        """
        unturned = Q(user_id=reader_id) & HAS_CARDS_TO_TURN & ~Q(game=turned)
        uncounted = Q(stood_in=True) | (unturned if reader_id else Q())
        seats = Seat.objects.filter(uncounted, game=OuterRef("pk"))
        return self.filter(~Exists(seats), status=Status.FINISHED, started_at__isnull=False)

    def due_by(self, moment: datetime) -> Self:
        """The games whose clock had run out by then, but for those that the sweep has set aside."""
        return self.filter(due_at__lte=moment, set_aside_for="")

    def with_seats(self) -> Self:
        """Reads every game's seats and their users in one more query."""
        return self.prefetch_related(Prefetch("seats", Seat.objects.select_related("user")))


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
    invite_ends_at = models.DateTimeField(
        default=end_of_invite, editable=False, help_text="Until then, the invite also opens a closed site."
    )
    watch_key = models.CharField(max_length=16, unique=True, null=True, blank=True, editable=False)
    listed = models.BooleanField(default=False, help_text="Any member may join.")

    seat_count = models.PositiveSmallIntegerField()
    rules = models.JSONField()
    turn_seconds = models.PositiveIntegerField(null=True, blank=True)
    on_timeout = models.CharField(max_length=10, choices=OnTimeout, default=OnTimeout.AUTOPLAY)
    play_ahead = models.BooleanField(default=False, help_text="Turns with no choice are played at once.")
    play_ahead_chosen = models.BooleanField(
        default=False, help_text="The host chose it, so it holds whoever sits down."
    )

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
    ended_by_operator = models.BooleanField(default=False)
    winner = models.PositiveSmallIntegerField(null=True, blank=True)

    # The game's one clock: see games/actions/clock.py.
    due_at = models.DateTimeField(null=True, blank=True)
    clock_starts_at = models.DateTimeField(null=True, blank=True)
    paused_with = models.DurationField(null=True, blank=True, help_text="The time that was left.")
    credited = models.BooleanField(default=False, help_text="Downtime has moved this deadline.")
    owed_fresh_turn = models.BooleanField(
        default=False, help_text="After a long outage or a new address, until the sweep renews the turn."
    )
    quiet_hours = models.CharField(
        max_length=80, blank=True, help_text="The mover’s when the turn began, until a vacation uses them."
    )
    overdue_since = models.DateTimeField(
        null=True, blank=True, help_text="When the turn’s time ran out, at a table that waits."
    )
    set_aside_for = models.CharField(max_length=200, blank=True, help_text="The error that the sweep met.")

    created_at = models.DateTimeField(default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    objects = GameQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["host", "creation_key"], condition=~Q(creation_key=""), name="game_created_once"
            ),
            models.CheckConstraint(name="game_has_two_to_four_seats", condition=Q(seat_count__range=(2, 4))),
            models.CheckConstraint(
                name="game_fits_its_status",
                condition=Q(
                    status=Status.WAITING, started_at=None, to_move=None, finished_at=None, ended_by=""
                )
                | Q(
                    status=Status.PLAYING,
                    started_at__isnull=False,
                    to_move__isnull=False,
                    finished_at=None,
                    ended_by="",
                )
                | Q(
                    status=Status.FINISHED,
                    to_move=None,
                    finished_at__isnull=False,
                    ended_by__in=EndedBy.values,
                ),
            ),
            models.CheckConstraint(name="game_mover_has_a_seat", condition=Q(to_move__lt=F("seat_count"))),
            models.CheckConstraint(
                name="game_has_a_winner_if_won",
                condition=Q(winner=None, ended_by__in=["", EndedBy.ABANDONED])
                | Q(
                    winner__isnull=False,
                    winner__lt=F("seat_count"),
                    ended_by__in=[EndedBy.WIN, EndedBy.FORFEIT],
                ),
            ),
            models.CheckConstraint(
                name="game_clock_runs_or_stands",
                condition=Q(due_at=None, clock_starts_at=None)
                | Q(due_at__isnull=False, clock_starts_at__isnull=False, paused_with=None, finished_at=None),
            ),
        ]
        indexes = [
            # No index starts with the status: SQLite would prefer it to a player's own few games.
            models.Index(fields=["created_at", "status"], name="game_created"),
            models.Index(fields=["created_at"], condition=~Q(set_aside_for=""), name="game_set_aside"),
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="game_due"),
            models.Index(fields=["due_at"], condition=Q(owed_fresh_turn=True), name="game_owed_fresh_turn"),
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
        is_waiting_on = self.asleep or self.overdue_since is not None
        return self.status == Status.PLAYING and self.turn_seconds is not None and not is_waiting_on

    @property
    def deadline(self) -> datetime | None:
        return self.due_at if self.is_timed else None
