"""An operator and the site as a whole."""

from django.db import transaction

from accounts.models import User
from games.actions import notices, sweep
from games.errors import Stale
from games.models import Notice, Pulse

from .log import log


@transaction.atomic
def set_clocks_paused(*, operator: User, paused: bool) -> None:
    pulse = Pulse.objects.select_for_update().get_or_create(pk=1)[0]
    if pulse.clocks_paused == paused:
        raise Stale(f"The clocks are {'paused' if paused else 'running'} already.")
    sweep.set_clocks_paused(paused=paused)
    log(operator, pulse, "Paused all clocks." if paused else "Resumed all clocks.")


@transaction.atomic
def retry_notice(*, operator: User, notice: Notice) -> None:
    if not notices.retry(notice_id=notice.pk):
        raise Stale("This notice has been sent or dropped since you opened the page.")
    log(operator, notice, "Tried it again.")
