"""When a notice may go, by the game's clock and the player's choices."""

from datetime import datetime, timedelta

from django.conf import settings

from accounts.models import MailMode, User
from games.models import Game
from games.models.notice import Channel, Notice, NoticeKind

SHORTEST_LIMIT_WITH_REMINDER = 3600
REMINDER_WITHOUT_LIMIT = timedelta(days=3)
WARNING_AHEAD = timedelta(days=7)
TIME_TO_ANSWER = timedelta(minutes=15)
TIME_AWAKE = timedelta(hours=1)  # To play in, before quiet hours and after them.

# These wait a little, as the player may be at the table already.
DELAYED = (NoticeKind.TURN, NoticeKind.STARTED, NoticeKind.MISSED, NoticeKind.ENDED)


def has_reminders(game: Game) -> bool:
    return game.turn_seconds is None or game.turn_seconds >= SHORTEST_LIMIT_WITH_REMINDER


def after_quiet_hours(user: User, deadline: datetime) -> datetime:
    """A deadline in the player's quiet hours, or just after them, moves to an hour after they end."""
    morning = user.quiet_ends(deadline) or user.quiet_ends(deadline - TIME_AWAKE)
    return morning + TIME_AWAKE if morning else deadline


def reminder_time(game: Game, user: User | None) -> datetime | None:
    """When the mover is reminded of the deadline.

    None while the game is paused. During a vacation the clock's start lies ahead, and so does this.
    """
    if game.due_at is None or game.clock_starts_at is None:
        return None
    if game.turn_seconds is None:
        return game.clock_starts_at + REMINDER_WITHOUT_LIMIT
    moment = max(game.due_at - timedelta(seconds=game.turn_seconds / 4), game.clock_starts_at)
    # If waiting for the morning would use up most of its time, it goes on the evening before.
    if user and (morning := user.quiet_ends(moment)) and morning - moment > game.due_at - morning:
        evening = _quiet_began(user, moment) - TIME_AWAKE
        return evening if evening > game.clock_starts_at else moment
    return moment


def delay_of(kind: str) -> timedelta:
    waits = kind in DELAYED or kind == NoticeKind.JOINED  # A family joins all at once, and hears of it once.
    return timedelta(seconds=settings.TRASHED_MAIL_DELAY if waits else 0)


def held_until(notice: Notice, user: User, since: datetime, now: datetime) -> datetime:
    """When the player's digest and quiet hours let through a notice that has been owed `since` then."""
    game = notice.game
    deadline = game.deadline if game and notice.kind == NoticeKind.REMINDER else None
    if game and deadline and game.credited:
        # Downtime may have pushed the deadline into quiet hours, and the sweep will move it beyond them.
        deadline = after_quiet_hours(user, deadline)
    moment = max(since, now)
    if notice.channel == Channel.MAIL and user.mail_mode == MailMode.DIGEST:
        digest = next_digest(user, max(since, notice.held_since or since))
        # A reminder joins the digest only if that leaves half of its time.
        if deadline is None or digest <= since + (deadline - since) / 2:
            moment = max(digest, now)
            if moment < digest + timedelta(hours=1):
                return moment  # The hour that they chose counts for more than their quiet hours.
    morning = user.quiet_ends(moment)
    if morning and (deadline is None or morning + TIME_TO_ANSWER <= deadline):
        return morning
    return moment


def next_digest(user: User, since: datetime) -> datetime:
    today = since.astimezone(user.zone).replace(
        hour=user.digest_hour, minute=0, second=0, microsecond=0, fold=0
    )
    days = (day.astimezone(since.tzinfo) for day in (today, today + timedelta(days=1)))
    return next(digest for digest in days if digest >= since)


def _quiet_began(user: User, moment: datetime) -> datetime:
    local = moment.astimezone(user.zone)
    start = local.replace(hour=user.quiet_from or 0, minute=0, second=0, microsecond=0, fold=0)
    return (start if start <= local else start - timedelta(days=1)).astimezone(moment.tzinfo)
