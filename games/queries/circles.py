"""Who in a circle can be dealt a game, and which month it is there. Notices ask too, so it is in the core."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from games.models import Circle, Member

LONGER_THAN_A_MONTH = timedelta(days=33)


def can_play(member: Member, now: datetime) -> bool:
    """A parent's vacation holds for the child, who also waits while the parent's device is lost."""
    user = member.user
    if user is None or not user.is_active or member.left_at or member.sits_out or member.rests:
        return False
    return (user.vacation_until or now) <= now and not (member.is_child and member.is_provisional)


def is_asleep(members: Iterable[Member], now: datetime) -> bool:
    return sum(can_play(member, now) for member in members) < 2


def month_at(circle: Circle, moment: datetime) -> date:
    """The first day of the month that a moment counts in.

    A month that has closed never opens again, though a new time zone may turn the calendar back a few hours.
    """
    by_calendar = moment.astimezone(ZoneInfo(circle.time_zone)).date().replace(day=1)
    ends_at = circle.month_ends_at
    if ends_at is None or ends_at > moment + LONGER_THAN_A_MONTH:  # The latter was set by a wrong clock.
        return by_calendar
    return open_month(ends_at) if moment < ends_at else max(by_calendar, months_on(open_month(ends_at), 1))


def open_month(ends_at: datetime) -> date:
    """The month that ends at this midnight, in whichever zone."""
    return (ends_at.astimezone(UTC) - timedelta(days=2)).date().replace(day=1)


def months_on(month: date, count: int) -> date:
    year, index = divmod(month.year * 12 + month.month - 1 + count, 12)
    return date(year, index + 1, 1)
