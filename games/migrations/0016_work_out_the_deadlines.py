from datetime import timedelta

from django.db import migrations
from django.db.models import F, Max, OuterRef, Subquery
from django.db.models.functions import Coalesce, Greatest

DAY = timedelta(days=1)


def work_out_deadlines(apps, schema_editor):
    """Until release 0.2.0, each of these limits counted from the date of something that had happened."""
    games, seats, handovers, freed_seats, notices = (
        apps.get_model("games", name).objects for name in ("Game", "Seat", "Handover", "FreedSeat", "Notice")
    )
    games.update(invite_ends_at=F("created_at") + 30 * DAY)
    handovers.update(final_at=F("created_at") + 3 * DAY)
    freed_seats.update(shown_until=F("created_at") + 3 * DAY)
    seats.filter(game__created_at__lte=F("handover__created_at")).update(came_by_handover=True)
    notices.filter(held_since=None).update(held_since=F("created_at"))
    handed_over = handovers.filter(lost=OuterRef("pk")).values("lost").annotate(last=Max("created_at"))
    idle_since = Greatest("date_joined", Coalesce(Subquery(handed_over.values("last")), "date_joined"))
    apps.get_model("accounts", "User").objects.update(kept_until=idle_since + 30 * DAY)


def carry_pulse_on(apps, schema_editor):
    pulse = apps.get_model("games", "Pulse").objects
    pulse.filter(clocks_paused=False).update(up_at=F("counted_until"))
    pulse.filter(clocks_paused=True).update(up_at=F("sweep_at"))
    # Release 0.2.0 noted a jump whenever the site had been off for over a day.
    pulse.filter(jumped_by__gt=DAY).update(jumped_at=None, jumped_by=None)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0010_keep_a_guest_until"), ("games", "0015_give_limits_deadlines")]

    operations = [
        migrations.RunPython(work_out_deadlines, migrations.RunPython.noop),
        migrations.RunPython(carry_pulse_on, migrations.RunPython.noop),
    ]
