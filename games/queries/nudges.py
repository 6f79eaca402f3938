from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.names import as_is

from .access import Visit

BETWEEN_NUDGES = timedelta(days=1)


def why_not_nudge(visit: Visit) -> str:
    """A sentence for the player, or "" if they may nudge whoever is to move."""
    table, viewer = visit
    mine = [table.seats[index] for index in viewer.own_seats if not table.seats[index].resigned]
    if not mine:
        return _("Only a player who is signed in can nudge.")
    if table.mover is None or table.mover.index in viewer.seats or table.asleep:
        return _("There is nobody to nudge right now.")
    if table.paused:
        return _("This game is paused.")
    if table.mover.vacation_until:
        return _("%(name)s is on vacation.") % {"name": as_is(table.mover.name)}
    now = timezone.now()  # A nudge that lies in the future was made by a clock that has been set back since.
    if any(seat.nudged_at and seat.nudged_at <= now < seat.nudged_at + BETWEEN_NUDGES for seat in mine):
        return _("You can nudge once a day.")
    return ""
