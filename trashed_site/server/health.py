"""Whether the site can take moves: the web side's pulse, and `/healthz`."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import redis
from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.cache import cache
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.utils import timezone
from redis.backoff import NoBackoff
from redis.retry import Retry

from accounts.models import Service
from games.actions import clock_jumps
from games.actions.sweep import note_web_alive
from games.models import Pulse
from games.models.pulse import SHORTEST_OUTAGE
from games.queries.outbox import outbox_counts
from trashed_site.database import outage

from . import damage
from .refusals import unavailable
from .types import View
from .way_in import LastCheck, WayIn, count_last_request

logger = logging.getLogger(__name__)

PULSE_SECONDS = 1.5


class LastPulse:
    """Whether the last pulse could be written. Reading would miss a database that is full or locked."""

    failed = False


async def keep_pulsing() -> None:
    """Note every moment that players could move: clocks count only that time."""
    await asyncio.gather(
        repeat("pulse", write_pulse, PULSE_SECONDS),
        repeat("check of the way in", WayIn().look, 1),
        repeat("check of the database", damage.look_when_due, 1),
    )


async def repeat(name: str, step: Callable[[], None], seconds: float) -> None:
    # A thread of its own, so that busy requests don't make the site seem away.
    thread = ThreadPoolExecutor(1, name)
    while not damage.Damage.found:
        try:
            await sync_to_async(step, thread_sensitive=False, executor=thread)()
        except Exception:
            logger.exception("The %s failed.", name)
        await asyncio.sleep(seconds)


def write_pulse() -> None:
    try:
        close_old_connections()
        clock_jumps.follow_if_jumped()
        note_web_alive()
        count_last_request()
    except outage.OUTAGE_ERRORS:
        LastPulse.failed = True
        raise
    LastPulse.failed = False


def healthz(get_response: View) -> View:
    """Answer /healthz before host and https are checked: a load balancer asks by number, over plain http."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path != "/healthz":
            return get_response(request)
        if damage.Damage.found:
            response = damage.refusal(request)
        else:
            response = unavailable(request.path) if LastPulse.failed else JsonResponse(report())
        response["Cache-Control"] = "no-store"
        return response

    return middleware


def report() -> dict[str, str]:
    pulse = Pulse.load()
    return {
        "database": "ok",
        "sweep": sweep_state(pulse),
        "redis": redis_state(),
        "mail": mail_state(),
        "address": address_state(pulse),
    }


def address_state(pulse: Pulse) -> str:
    if pulse.way_in_is_down(timezone.now()):
        return "down"
    return "ok" if pulse.address and not LastCheck.stayed_inside else "unchecked"


def sweep_state(pulse: Pulse) -> str:
    if pulse.sweep_at is None or abs(timezone.now() - pulse.sweep_at) > SHORTEST_OUTAGE:
        return "stopped"
    return "paused" if pulse.clocks_paused else "ok"


def redis_state() -> str:
    if not settings.REDIS_URL:
        return "unused"
    no_waiting = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5, "retry": Retry(NoBackoff(), 0)}
    try:
        with redis.Redis.from_url(settings.REDIS_URL, **no_waiting) as client:
            client.ping()
    except redis.RedisError:
        return "away"
    return "ok"


def mail_state() -> str:
    if settings.MAIL_IS_PRINTED:
        return "printed"
    if Service.MAIL.fault():
        return "failing"
    # Counting a large outbox takes a moment, and anyone may ask.
    return "late" if cache.get_or_set("healthz.late", lambda: outbox_counts().late, timeout=2) else "ok"
