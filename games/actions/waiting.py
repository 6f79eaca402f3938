"""Holding clocks and notices after a restore or a loss of settings, until players can get in and be told.

The clocks are held by the pause of all clocks, so the operator ends the wait by resuming them.
"""

import logging
from collections.abc import Callable, Collection
from contextlib import closing
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.models import Service, User
from accounts.models.chat import ChatApp
from accounts.models.site_settings import KeptSetting
from accounts.sending.failures import Outage
from games.models import Pulse
from games.notices.leases import FIRST_RETRY
from games.notices.mailer import Mailer
from games.queries.paused import awaited_settings

from . import sweep

logger = logging.getLogger(__name__)

SLOWEST_RETRY = timedelta(minutes=5)


def _way_in_works() -> bool:
    is_unchecked = not settings.TRASHED_ADDRESS_CHECK
    return settings.SITE_URL_IS_SET and (is_unchecked or Pulse.load().address == settings.SITE_URL)


def _mail_works() -> bool:
    """Connect and sign in. Tries grow rarer, as providers lock out whoever repeats a wrong password."""
    if settings.MAIL_IS_PRINTED:
        return False
    if fault := Service.MAIL.fault():
        pause = min(FIRST_RETRY + (fault.latest_at - fault.since), SLOWEST_RETRY)
        if abs(timezone.now() - fault.latest_at) < pause:
            return False
    try:
        with closing(Mailer()) as mailer:
            mailer.open()
    except Outage as outage:
        Service.MAIL.note_failure(str(outage))
        return False
    Service.MAIL.note_success()
    return True


def _telegram_reaches_its_players() -> bool:
    """Without the token their notices would be dropped, and most of them get no mail."""
    told_there = User.objects.filter(chat_app=ChatApp.TELEGRAM).exclude(chat_address="")
    return bool(settings.TRASHED_TELEGRAM_TOKEN) or not told_there.exists()


WORKS: dict[str, Callable[[], bool]] = {
    "SITE_URL": _way_in_works,
    "EMAIL_URL": _mail_works,
    "TRASHED_TELEGRAM_TOKEN": _telegram_reaches_its_players,
}


@transaction.atomic
def begin(names: Collection[str]) -> None:
    """Wait for those of these kept settings that players depend on."""
    needed = WORKS.keys() & names
    if _telegram_reaches_its_players():
        needed.discard("TRASHED_TELEGRAM_TOKEN")
    if not (rows := KeptSetting.objects.filter(name__in=needed)).exists():
        return
    pulse = Pulse.locked()
    rows.update(is_awaited=True)
    if not pulse.clocks_paused or KeptSetting.objects.filter(paused_the_clocks=True).exists():
        rows.update(paused_the_clocks=True)
    # Nothing is counted here, so the pause reaches back to when the site last ran.
    pulse.clocks_paused = True
    if "SITE_URL" in needed:  # That it once worked, perhaps on another computer, proves nothing.
        pulse.address, pulse.reached_at = "", None
    pulse.save()


def end_if_all_works() -> None:
    if working := [name for name in awaited_settings() if WORKS[name]()]:
        stop_waiting_for(working)
        if not awaited_settings():
            logger.warning("Players can get in and be told, so the wait is over.")


def give_up() -> None:
    """The operator says go. A site can do without a public address, so a lost one is asked for no more."""
    stop_waiting_for(WORKS)
    if "SITE_URL" in KeptSetting.lost():
        forget("SITE_URL")


@transaction.atomic
def forget(name: str) -> None:
    """The operator does without this setting."""
    stop_waiting_for([name])
    KeptSetting.objects.filter(name=name).delete()


@transaction.atomic
def stop_waiting_for(names: Collection[str]) -> None:
    """After the last of them, notices go and the clocks get the time back."""
    Pulse.locked()
    KeptSetting.objects.filter(name__in=names).update(is_awaited=False)
    pausing = KeptSetting.objects.filter(paused_the_clocks=True)
    if not awaited_settings() and pausing.update(paused_the_clocks=False):
        sweep.set_clocks_paused(paused=False)
