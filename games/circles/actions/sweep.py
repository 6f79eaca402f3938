"""What circles do by themselves. It all follows from stored rows, so a sweep may run twice or never."""

import logging
import time
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError
from django.db.models import Q
from django.utils import timezone

from games.errors import NotFound, kind_and_place
from games.models import Circle, Pairing, Pulse, Status
from games.queries.circles import LONGER_THAN_A_MONTH

from . import calendar
from .dealing import deal, dealing

logger = logging.getLogger(__name__)

SECONDS_OF_WORK = 5
UNTIL_THE_NEXT_TRY = timedelta(hours=1)
LONGER_THAN_A_DAY = timedelta(days=2)  # A morning that far off was set by a clock that has since gone back.


def sweep() -> None:
    stop_at = time.monotonic() + SECONDS_OF_WORK
    for circle_id in due_circles():
        see_to(circle_id=circle_id)
        if time.monotonic() > stop_at:
            return


def due_circles() -> list[str]:
    """Those whose morning has come, whose month is over, or one of whose games has ended."""
    if Pulse.load().clocks_paused:
        return []
    now = timezone.now()
    ended = Pairing.objects.filter(month=None, game__status=Status.FINISHED).values("circle")
    to_book = Q(pk__in=ended) | Q(month_ends_at__lte=now) | Q(month_ends_at__gt=now + LONGER_THAN_A_MONTH)
    to_deal = Q(deals_at__lte=now) | Q(deals_at__gt=now + LONGER_THAN_A_DAY)
    due = Circle.objects.filter(to_deal | (to_book & Q(set_aside_for="")))
    return list(due.order_by("deals_at").values_list("pk", flat=True))


def see_to(*, circle_id: str) -> None:
    """Do what is due, if it still is. A circle that raises is set aside for a while."""
    try:
        with dealing(circle_id) as circle:
            _do_what_is_due(circle, timezone.now())
    except NotFound:
        pass  # It has just been deleted.
    except (OperationalError, InterfaceError):
        raise  # The database's fault, not this circle's: the next sweep tries again.
    except Exception as error:
        cause, again_at = kind_and_place(error), timezone.now() + UNTIL_THE_NEXT_TRY
        logger.error("Circle %s is set aside: %s", circle_id, cause)
        Circle.objects.filter(pk=circle_id).update(set_aside_for=cause, deals_at=again_at)


def _do_what_is_due(circle: Circle, now: datetime) -> None:
    if circle.deals_at and circle.deals_at <= now and not circle.paused:
        deal(circle, now)
    else:
        calendar.catch_up(circle, now)
    # From now, and not from the morning that was due, so that a month of downtime brings one deal.
    if circle.deals_at and not now < circle.deals_at <= now + LONGER_THAN_A_DAY:
        circle.deals_at, circle.set_aside_for = calendar.next_morning(circle, now), ""
