"""Following the machine's clock when it jumps, by moving the stored times along with it.

The time of the machine's boot, worked out from its clock and its uptime, changes only by a jump. Across
a reboot there is only the last sweep to go by, and a jump forwards looks like downtime.
"""

import logging
import secrets
import sys
import time
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.cache import cache as rate_limits
from django.db import models, transaction
from django.db.models import F, Q
from django.utils import timezone

from games.models import Game, Pulse, Status
from games.models.pulse import SHORTEST_OUTAGE

logger = logging.getLogger(__name__)

# A longer absence may be a clock that came up wrong, so it holds everything and not only the games' clocks.
LONGEST_PLAIN_DOWNTIME = timedelta(days=1)

# These say when something happened, and stay as they are. Every other DateTimeField moves, a new one too.
HISTORY = {
    "accounts.ApiToken": {"created_at"},
    "accounts.AskedMail": {"sent_at"},
    "accounts.User": {"date_joined", "last_login"},  # One-time links are signed with the second.
    "admin.LogEntry": {"action_time"},
    "games.Club": {"created_at"},
    "games.ClubRound": {"dealt_at"},
    "games.Game": {"created_at", "changed_at", "started_at", "finished_at"},
    "games.Move": {"at"},
    "mfa.Authenticator": {"created_at", "last_used_at"},
}
# History that a limit still counts from, in these rows: an invite's days, a handover's tables, an idle guest.
STILL_COUNTED = [
    ("games.Game", "created_at", ~Q(status=Status.FINISHED)),
    ("accounts.User", "date_joined", Q(is_guest=True, seats=None)),
]
# A row with the present time in this field was written since the jump, so it is right already.
# After a jump back an older row can look the same. That only gives its player more time.
WRITTEN_AT = {"games.Game": "clock_starts_at", "games.Notice": "created_at"}


class Followed:
    """The time of the boot, by the clock that this process has followed."""

    booted_at: float | None = None


def follow_if_jumped() -> None:
    """Call this before work that reads the time. It asks the database only at the start and after a jump."""
    if not settings.WATCH_MACHINE_CLOCK:
        return
    booted_at = time.time() - uptime()
    if Followed.booted_at is None or abs(booted_at - Followed.booted_at) > SHORTEST_OUTAGE.total_seconds():
        with transaction.atomic():
            pulse = Pulse.locked()
            follow(pulse)
            pulse.save()
        Followed.booted_at = booted_at


def follow(pulse: Pulse) -> datetime:
    """Move the stored times if the clock has jumped, and return the time. The caller saves the pulse."""
    now = timezone.now()
    booted_at = now.timestamp() - uptime()
    jump = _measure(pulse, now, booted_at)
    if abs(jump) > SHORTEST_OUTAGE:
        _move_times(jump, now)
        pulse.refresh_from_db()
        for name in moving_fields(Pulse):  # The web side may have noted a time since the jump.
            setattr(pulse, name, getattr(pulse, name) and min(getattr(pulse, name), now))
        pulse.jumped_at, pulse.jumped_by = now, jump
        logger.warning("The clock jumped by %+d seconds. Stored times moved with it.", jump.total_seconds())
        if not settings.REDIS_URL:  # Redis may hold more than this site's counts.
            rate_limits.clear()
    if abs(booted_at - pulse.booted_at) > SHORTEST_OUTAGE.total_seconds() or pulse.boot_id != boot_id():
        pulse.boot_id, pulse.booted_at = boot_id(), booted_at
    return now


def uptime() -> float:
    """Seconds that no setting of the clock changes. They include sleep, which is downtime and no jump."""
    if sys.platform == "win32":
        return time.monotonic()
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


@cache
def boot_id() -> str:
    """Names the stretch for which `uptime` has counted. Only Linux tells, so elsewhere it is this process."""
    path = Path("/proc/sys/kernel/random/boot_id")
    return path.read_text().strip() if path.exists() else secrets.token_hex(16)


def moving_fields(model: type[models.Model]) -> list[str]:
    times = [field.name for field in model._meta.local_fields if isinstance(field, models.DateTimeField)]
    return [name for name in times if name not in HISTORY.get(model._meta.label, ())]


def _measure(pulse: Pulse, now: datetime, booted_at: float) -> timedelta:
    is_measured = settings.WATCH_MACHINE_CLOCK and pulse.boot_id == boot_id()
    jump = timedelta(seconds=booted_at - pulse.booted_at if is_measured else 0)
    gap = now - (pulse.sweep_at or now - jump)
    if gap < jump - SHORTEST_OUTAGE:  # The last sweep lies in the future, so the clock was set back.
        return gap
    if not settings.WATCH_MACHINE_CLOCK or (is_measured and Followed.booted_at is not None):
        return jump
    # This is a start, or another machine swept last.
    away = min(gap, now - (pulse.web_at or now - gap)) - jump
    # Two workers whose clocks disagree would otherwise move the times back again and again.
    undoes_jump_back = pulse.jumped_by and gap > SHORTEST_OUTAGE > abs(gap + pulse.jumped_by)
    return gap if away > LONGEST_PLAIN_DOWNTIME or undoes_jump_back else jump


def _move_times(jump: timedelta, now: datetime) -> None:
    for model in apps.get_models():
        if names := moving_fields(model):
            has_no_time = dict.fromkeys(names)
            rows = model._base_manager.exclude(**has_no_time)
            if stamp := WRITTEN_AT.get(model._meta.label):
                rows = rows.exclude(**{f"{stamp}__range": (now - SHORTEST_OUTAGE, now)})
            rows.update(**{name: F(name) + jump for name in names})
    for label, name, which in STILL_COUNTED:
        apps.get_model(label)._base_manager.filter(which).update(**{name: F(name) + jump})
    # As after downtime: a deadline may now fall in quiet hours, and open pages must show the new one.
    Game.objects.filter(due_at__isnull=False).update(credited=True, revision=F("revision") + 1)
