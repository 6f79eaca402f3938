from datetime import datetime, timedelta

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.utils import timezone

from accounts.models import User

RENAMED = "Renamed."  # In the operators' log.
OPERATORS_NAME_STAYS = timedelta(days=7)


def name_fixed_until(user: User) -> datetime | None:
    """When a player whom an operator has renamed may choose a name again, or None if they may now."""
    now = timezone.now()
    latest = (
        LogEntry.objects.filter(
            content_type=ContentType.objects.get_for_model(User),
            object_id=str(user.pk),
            change_message=RENAMED,
            action_time__gt=now - OPERATORS_NAME_STAYS,
            action_time__lte=now,  # Or a wrong clock could fix the name for years.
        )
        .exclude(user=user)
        .order_by("action_time")
        .last()
    )
    return latest.action_time + OPERATORS_NAME_STAYS if latest else None
