"""An operator and the site as a whole."""

from django.db import transaction

from accounts.models import SiteSettings, User
from games.actions import notices, reminders, sweep, waiting
from games.errors import Stale
from games.models import Notice, Pulse
from games.models.notice import Channel

from .log import log


@transaction.atomic
def set_clocks_paused(*, operator: User, paused: bool) -> None:
    pulse = Pulse.locked()
    if pulse.clocks_paused == paused:
        raise Stale(f"The clocks are {'paused' if paused else 'running'} already.")
    waiting.give_up()
    sweep.set_clocks_paused(paused=paused)
    log(operator, pulse, "Paused all clocks." if paused else "Resumed all clocks.")


@transaction.atomic
def retry_notice(*, operator: User, notice: Notice) -> None:
    if not notices.retry(notice_id=notice.pk):
        raise Stale("This notice has been sent or dropped since you opened the page.")
    if notice.channel == Channel.MAIL and notice.user and notice.user.mail_refused_at:
        reminders.try_address_again(user=notice.user)  # Or the notice would be dropped as unwanted.
    log(operator, notice, "Tried it again.")


@transaction.atomic
def try_addresses_again(*, operator: User) -> None:
    refused = list(User.objects.exclude(mail_refused_at=None).order_by("pk"))
    if not refused:
        raise Stale("No address is marked as refused.")
    for user in refused:
        reminders.try_address_again(user=user)
    log(operator, SiteSettings.load(), f"Tried refused addresses again: {len(refused)}.")
