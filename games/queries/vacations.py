from datetime import timedelta

from django.utils import timezone

from accounts.models import User

VACATION_A_YEAR = timedelta(days=30)


def vacation_days_left(user: User) -> int:
    """Whole days, out of the allowance for any 365 days."""
    now = timezone.now()
    year_ago = now - timedelta(days=365)
    # One that starts in the future was dated by a wrong clock, and must not use up the years until then.
    recent = user.vacations.filter(ends_at__gt=year_ago, starts_at__lte=now)
    used = sum((vacation.ends_at - max(vacation.starts_at, year_ago) for vacation in recent), timedelta())
    return max((VACATION_A_YEAR - used).days, 0)
