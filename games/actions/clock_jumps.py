"""Noticing that the machine's clock has jumped, so that deadlines can move along with it.

The time of the machine's boot, worked out from its clock and its uptime, changes only by a jump. That tells
a running site a jump from sleep. At a start there is only the last sweep to go by: a clock that is behind it
was set back, and one that is ahead of it means that the site was off.
"""

import logging
import secrets
import sys
import time
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path

from django.conf import settings
from django.core.cache import cache as rate_limits
from django.db import transaction
from django.utils import timezone

from games.models import Pulse
from games.models.pulse import LONG_OUTAGE, SHORTEST_OUTAGE

from . import deadlines, people

logger = logging.getLogger(__name__)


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
        people.restore_vacations()


def follow(pulse: Pulse) -> datetime:
    """Move the deadlines if the clock has jumped, and return the time. The caller saves the pulse."""
    now = timezone.now()
    booted_at = now.timestamp() - uptime()
    jump = _measure(pulse, now, booted_at)
    if abs(jump) > SHORTEST_OUTAGE:
        deadlines.move_for_jump(pulse, jump=jump, now=now)
        pulse.jumped_at, pulse.jumped_by = now, jump
        logger.warning("The clock jumped by %+d seconds. Deadlines moved with it.", jump.total_seconds())
        if not settings.REDIS_URL:  # Redis may hold more than this site's counts.
            rate_limits.clear()
    if pulse.sweep_at and now - pulse.sweep_at > LONG_OUTAGE:
        # This cannot wait for the sweep: one request with an expired session takes a guest's cookie away.
        deadlines.SESSIONS.move(now - pulse.sweep_at, since=pulse.sweep_at, now=now)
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


def _measure(pulse: Pulse, now: datetime, booted_at: float) -> timedelta:
    """How far the clock has jumped since the pulse was saved."""
    has_watched = Followed.booted_at is not None and pulse.boot_id == boot_id()
    jump = timedelta(seconds=booted_at - pulse.booted_at if has_watched else 0)
    gap = now - (pulse.sweep_at or now - jump)
    if gap < jump - SHORTEST_OUTAGE:  # The last sweep lies in the future, so the clock was set back.
        return gap
    # Two workers whose clocks disagree would otherwise move the deadlines back again and again.
    undoes_jump_back = pulse.jumped_by and gap > SHORTEST_OUTAGE > abs(gap + pulse.jumped_by)
    return gap if undoes_jump_back and settings.WATCH_MACHINE_CLOCK and not has_watched else jump
