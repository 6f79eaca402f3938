"""Enforcing clocks, and giving back the time that the site was away."""

import logging
import time
from datetime import datetime
from itertools import chain

from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F
from django.utils import timezone

from games.errors import kind_and_place
from games.models import By, EndedBy, Game, OnTimeout, Pulse, Status
from games.models.pulse import SHORTEST_OUTAGE
from games.queries.paused import awaited_settings

from . import clock, clock_jumps, deadlines
from .change import Change
from .transaction import changing

logger = logging.getLogger(__name__)

BATCH = 500
SECONDS_OF_WORK = 0.8
MISSES_UNTIL_ABSENT = 3


def note_web_alive() -> None:
    if not Pulse.objects.filter(pk=1).update(web_at=timezone.now()):
        Pulse.objects.get_or_create(pk=1, defaults={"web_at": timezone.now()})


def enforce_deadlines() -> None:
    """Expire the games that are due, and renew the turns that a long outage or a new address interrupted.

    Beat asks every second. A backlog is left for the next sweep, as a late one would count as downtime.
    """
    due, stop_at = sweep(), time.monotonic() + SECONDS_OF_WORK
    for game_id in due:
        expire(game_id=game_id)
        if time.monotonic() > stop_at:
            return


def sweep() -> list[str]:
    """Account for the time since the last sweep, and return the ids of the games to see to, oldest first."""
    with transaction.atomic():
        pulse = Pulse.locked()
        pulse.sweep_at = now = clock_jumps.follow(pulse)
        # A time from just before a jump back can be written after it, and would be proof for days to come.
        pulse.reached_at = pulse.reached_at and min(pulse.reached_at, now)
        # Time counts only as far as players could have moved: the web side was alive, and the way in open.
        if pulse.web_at:
            up_at = min(now, pulse.web_at, pulse.reached_at or now)
            if not (pulse.clocks_paused and awaited_settings()):  # Waiting for those is an outage too.
                _note_up(pulse, up_at, now)
            if not pulse.clocks_paused:
                _count(pulse, until=up_at)
        pulse.save()
    if pulse.counted_until is None or pulse.web_at is None or pulse.clocks_paused:
        return []
    # On another machine, the web side may set deadlines by a clock that is behind this one.
    due = Game.objects.due_by(min(now, pulse.web_at, pulse.counted_until))
    # Renewing comes last. It can wait, as a turn that is owed it cannot run out.
    to_renew = Game.objects.filter(owed_fresh_turn=True, set_aside_for="")
    batches = [games.order_by("due_at").values_list("id", flat=True)[:BATCH] for games in (due, to_renew)]
    return list(dict.fromkeys(chain(*batches)))


def expire(*, game_id: str) -> None:
    """Do what a game's clock calls for, if it still does. A game that raises is set aside."""
    try:
        with changing(game_id) as change:
            if change.game.owed_fresh_turn:
                _renew_turn(change)
            elif _is_due(change):
                _run_out(change)
    except (OperationalError, InterfaceError):
        raise  # The database's fault, not this game's: the next sweep tries again.
    except Exception as error:
        cause = kind_and_place(error)
        logger.error("Game %s is set aside: %s", game_id, cause)
        Game.objects.filter(pk=game_id).update(set_aside_for=cause)


@transaction.atomic
def set_clocks_paused(*, paused: bool) -> None:
    """Pause or resume every clock.

    The time is given back as after an outage. But however long the pause is, it renews no turn.
    """
    pulse, now = Pulse.locked(), timezone.now()
    if pulse.clocks_paused != paused:
        _count(pulse, until=now)
        pulse.clocks_paused = paused
        pulse.save()
        # Open pages watch the revision, and so stop or restart their countdown.
        Game.objects.filter(due_at__isnull=False).update(revision=F("revision") + 1)


def _note_up(pulse: Pulse, up_at: datetime, now: datetime) -> None:
    """Mark the turns that a long outage or a new address interrupted. Later sweeps renew a few at a time."""
    turns = Game.objects.filter(due_at__isnull=False, status=Status.PLAYING, asleep=False, overdue_since=None)
    if pulse.was_long_down(up_at):
        turns.filter(clock_starts_at__lt=up_at - SHORTEST_OUTAGE).update(owed_fresh_turn=True)
    pulse.up_at = max(up_at, pulse.up_at or up_at)
    # An address that the site has only while nobody can get in, as before the Wi-Fi is up, is no new one.
    if now - up_at <= SHORTEST_OUTAGE:
        if pulse.links_lead_to not in ("", settings.SITE_URL):
            turns.update(owed_fresh_turn=True)
        pulse.links_lead_to = settings.SITE_URL


def _renew_turn(change: Change) -> None:
    change.game.owed_fresh_turn = False
    clock.fill_up(change.game, change.seats, change.now)
    change.news.turn_renewed = True


def _count(pulse: Pulse, *, until: datetime) -> None:
    if (since := pulse.stopped_since(until)) and since < until:
        deadlines.move_for_downtime(pulse, since=since, until=until)
    pulse.counted_until = max(until, pulse.counted_until or until)


def _is_due(change: Change) -> bool:
    due_at, pulse = change.game.due_at, Pulse.load()
    return bool(due_at and pulse.counted_until and due_at <= pulse.counted_until and not pulse.clocks_paused)


def _run_out(change: Change) -> None:
    game, seat = change.game, change.mover
    if game.credited:
        clock.avoid_quiet_hours(game, change.seats)
        if not _is_due(change):
            return
    if not (seat and game.is_timed):
        change.end(EndedBy.ABANDONED)
        return
    if game.on_timeout == OnTimeout.ASK:
        game.overdue_since = game.due_at
        clock.restart(game, change.seats, change.now)
        change.news.fell_overdue = True
        return
    change.news.missed.append(seat)
    if game.on_timeout == OnTimeout.FORFEIT:
        change.resign(seat)
    else:
        change.finish_turn(By.TIMEOUT)
        seat.misses += 1
        seat.absent = seat.misses >= MISSES_UNTIL_ABSENT
