"""The strip under the viewer's cards: what the clock is doing, and one offer."""

from collections.abc import Hashable
from datetime import datetime
from functools import lru_cache

from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.queries.paused import all_clocks_paused
from games.story.times import day_text, moment_text, time_left_text
from games.templatetags.cards import moment, time_left

from .scene import Scene

TURNS_TO_SETTLE_IN = 2


def sign(scene: Scene) -> str:
    table, mover, zone = scene.table, scene.table.mover, timezone.get_current_timezone()
    if mover is None:
        return ""
    if table.paused or (table.deadline and all_clocks_paused()):
        return _("The clock is paused. You can still play.")
    if table.asleep:
        if table.abandoned_at:
            day = day_text(table.abandoned_at, zone)
            return _("Everyone is away, so the game is asleep. It ends on %(day)s.") % {"day": day}
        return _("Everyone is away, so the game is asleep.")
    if scene.me and scene.me.absent:
        return _("A bot is keeping your seat warm.")
    if scene.me and scene.me.resigned:
        return _("You resigned, so a bot plays your cards.")
    if mover.vacation_until:
        words = {"name": mover.name, "moment": moment_text(mover.vacation_until, zone)}
        return _("%(name)s is on vacation until %(moment)s.") % words
    if table.deadline:
        left, today = time_left_text(table.deadline), timezone.now().astimezone(zone).date()
        return _clock(table.deadline, left, zone, today, get_language())
    return _("No time limit")


@lru_cache(maxsize=1024)
def _clock(deadline: datetime, *all_else_that_it_depends_on: Hashable) -> str:
    """A turn has one deadline and many moves."""
    return format_html("<b>{}</b> {}", time_left(deadline), moment(deadline))


def offer(scene: Scene) -> str:
    """Which link or button stands beside the sign."""
    me, table = scene.me, scene.table
    if scene.viewer.is_host and table.mover and any(seat.asked_back for seat in table.seats):
        return "seat_asked"
    if me is None:
        return ""
    if table.mover and me.standing_order:
        return "stop"
    if not scene.viewer.belongs:
        return "sign_in"
    if not table.mover or not me.is_guest or me.gets_reminders or me.resigned or table.club_id:
        return ""
    waits_for_people = any(not seat.bot and seat.user_id != me.user_id for seat in table.seats)
    just_sat_down = scene.view.turn <= TURNS_TO_SETTLE_IN * len(table.seats)
    return "reminders" if waits_for_people and (just_sat_down or me.misses) else ""
