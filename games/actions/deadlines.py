"""The only stored times that ever move: for downtime, and for a jump of the machine's clock.

A time that is not named here stays as it was written. So a limit needs a deadline of its own in one of these
lists, or else has to be harmless when the date that it counts from is long ago or lies in the future.
A game's clock and a notice's wait have a start as well as an end, so the two functions below name them.
"""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import DurationField, ExpressionWrapper, F, Model, Q, Value
from django.db.models.functions import Greatest, Least

from accounts import waits
from accounts.models.user import GUEST_WITHOUT_GAMES_KEPT, User
from games.models import FreedSeat, Game, Handover, Notice, Pulse, Status, TelegramBot
from games.models.freed_seat import FREED_SEAT_SHOWN
from games.models.game import INVITE_OPENS_THE_SITE_FOR
from games.models.handover import TIME_TO_OBJECT
from games.models.notice import NoticeState
from games.models.pulse import SHORTEST_OUTAGE


@dataclass(frozen=True)
class Deadline:
    """A column that says when a period ends."""

    model: type[Model]
    column: str
    period: timedelta | None = None  # Its whole length, if that is always the same.
    rows: Q = field(default_factory=Q)
    matters_for: timedelta = timedelta()  # After it has passed, as a second period counts from it.

    def move(self, by: timedelta, *, since: datetime, now: datetime) -> None:
        """Move the deadlines that had not passed at `since`, and any that a jump back would revive."""
        running = {f"{self.column}__gt": min(since, since + by) - self.matters_for}
        moved = F(self.column) + by
        # A period that began during an outage gets no more than its whole length.
        capped = Least(moved, Value(now + self.period)) if self.period else moved
        self.model._default_manager.filter(self.rows, **running).update(**{self.column: capped})


# Periods in which somebody may act or object. Like the games' clocks, they count only while the site is up.
# Users come first, as whoever locks a user and a game takes them in that order.
WHILE_THE_SITE_IS_UP = [
    Deadline(User, "wait_ends_at", waits.LASTS, matters_for=waits.LAPSES_AFTER),
    Deadline(User, "kept_until", GUEST_WITHOUT_GAMES_KEPT, Q(is_guest=True)),
    Deadline(Game, "invite_ends_at", INVITE_OPENS_THE_SITE_FOR, Q(status=Status.WAITING)),
    Deadline(Handover, "final_at", TIME_TO_OBJECT),
    Deadline(FreedSeat, "shown_until", FREED_SEAT_SHOWN),
]
SESSIONS = Deadline(Session, "expire_date", timedelta(seconds=settings.SESSION_COOKIE_AGE))
# These run on while the site is down, and move only for a jump. A player is away whether it is up or not.
BY_THE_CALENDAR = [
    Deadline(User, "vacation_until"),
    Deadline(TelegramBot, "leased_until"),
    SESSIONS,
]
PULSE_TIMES = ["web_at", "sweep_at", "reached_at", "up_at", "counted_until"]


def move_for_downtime(pulse: Pulse, *, since: datetime, until: datetime) -> None:
    """Give back the time between two moments. The caller has locked the pulse, and saves it."""
    for deadline in WHILE_THE_SITE_IS_UP:
        deadline.move(until - since, since=since, now=until)
    # A clock that started during the outage, or when a vacation ended in it, lost only the rest of it.
    lost = ExpressionWrapper(Value(until) - Greatest("clock_starts_at", Value(since)), DurationField())
    Game.objects.filter(due_at__isnull=False, clock_starts_at__lt=until).update(
        due_at=F("due_at") + lost, credited=True, revision=F("revision") + 1
    )
    pulse.left_out += until - since


def move_for_jump(pulse: Pulse, *, jump: timedelta, now: datetime) -> None:
    """Leave everything the time that it had before the jump. The caller has locked the pulse and saves it."""
    before = now - jump
    # A vacation that is over must not seem to be running again.
    User.objects.filter(vacation_until__range=(now, before)).update(vacation_until=None)
    for deadline in BY_THE_CALENDAR:
        deadline.move(jump, since=before, now=now)
    for deadline in WHILE_THE_SITE_IS_UP:
        deadline.move(jump, since=pulse.counted_until or before, now=now)

    # What starts at the present time was written since the jump, so it is right already.
    # After a jump back an older row can look the same. That only gives its player more time.
    just_now = (now - SHORTEST_OUTAGE, now)
    Game.objects.filter(due_at__isnull=False).exclude(clock_starts_at__range=just_now, credited=False).update(
        **_moved(["clock_starts_at", "due_at"], jump), credited=True, revision=F("revision") + 1
    )
    unsent = Notice.objects.filter(state__in=[NoticeState.WAITING, NoticeState.FAILED])
    unsent.exclude(held_since__range=just_now).update(
        **_moved(["held_since", "due_at", "leased_until"], jump)
    )

    for name in PULSE_TIMES:
        if time := getattr(pulse, name):
            setattr(pulse, name, min(time + jump, now))  # The web side may have noted it since the jump.
    pulse.left_out += jump


def _moved(columns: list[str], by: timedelta) -> dict[str, object]:
    return {column: F(column) + by for column in columns}
