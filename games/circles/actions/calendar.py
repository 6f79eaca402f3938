"""A circle's mornings and the ends of its months. The caller has locked the circle, and saves it."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from games.models import Circle
from games.notices.circles import tell_champions
from games.queries.circles import month_at, months_on, open_month

from .results import book_results

MORNING = time(8)


def next_morning(circle: Circle, now: datetime) -> datetime:
    today = now.astimezone(ZoneInfo(circle.time_zone)).date()
    mornings = (_moment(circle, day, MORNING) for day in (today, today + timedelta(days=1)))
    return next(morning for morning in mornings if morning > now)


def catch_up(circle: Circle, now: datetime) -> None:
    """Book the games that have ended, and then close the month if it is over."""
    book_results(circle)
    month = month_at(circle, now)
    if circle.month_ends_at and (closed := open_month(circle.month_ends_at)) < month:
        won = circle.pairings.filter(month__gte=closed, month__lt=month, winner__isnull=False)
        if last := won.order_by("-month").values_list("month", flat=True).first():
            tell_champions(circle, last)
    circle.month_ends_at = _end_of(circle, month)


def set_zone(circle: Circle, time_zone: str) -> None:
    """What has ended so far counts by the old zone."""
    now = timezone.now()
    if circle.deals_at:
        catch_up(circle, now)
    month, circle.time_zone = month_at(circle, now), time_zone
    if circle.deals_at:
        circle.month_ends_at = _end_of(circle, month)
        if circle.deals_at > now:  # A morning that is due keeps its deal.
            circle.deals_at = next_morning(circle, now)


def _end_of(circle: Circle, month: date) -> datetime:
    return _moment(circle, months_on(month, 1), time(0))


def _moment(circle: Circle, day: date, at: time) -> datetime:
    return datetime.combine(day, at, ZoneInfo(circle.time_zone)).astimezone(UTC)
