from datetime import datetime, timedelta
from typing import Self

from django.db import models
from django.db.models.functions import Coalesce
from django.dispatch import receiver
from django.utils import timezone

from accounts.site_time import asking_for_count

SHORTEST_OUTAGE = timedelta(seconds=15)
# After a longer one, players have stopped looking. So each running turn begins anew, with a new notice.
LONG_OUTAGE = timedelta(days=1)


class Pulse(models.Model):
    """When the site was last known to work. There is at most one row."""

    web_at = models.DateTimeField(null=True, blank=True)
    sweep_at = models.DateTimeField(null=True, blank=True)
    # The last moment at which players could move. Unlike the next, it goes on while all clocks are paused.
    up_at = models.DateTimeField(null=True, blank=True)
    # Clocks have run, or been given their time back, up to here. Only deadlines before it are enforced.
    counted_until = models.DateTimeField(null=True, blank=True)
    # All downtime, pauses of all clocks and jumps up to there, added up: see accounts/site_time.py.
    left_out = models.DurationField(default=timedelta)
    clocks_paused = models.BooleanField(default=False)

    # The public address, once the site has reached itself there, and when that way in last worked.
    address = models.TextField(blank=True)
    reached_at = models.DateTimeField(null=True, blank=True)
    # The site's address when it was last up, and so that of the links which players hold.
    links_lead_to = models.TextField(blank=True)

    # The machine's clock as it was last seen: see games/actions/clock_jumps.py.
    boot_id = models.CharField(max_length=64, blank=True)
    booted_at = models.FloatField(default=0, help_text="Unix time less uptime, which only a jump changes.")
    jumped_at = models.DateTimeField(null=True, blank=True)
    jumped_by = models.DurationField(null=True, blank=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(pk=1), name="one_pulse")]

    def __str__(self) -> str:
        return f"Counted until {self.counted_until}"

    @classmethod
    def load(cls) -> Self:
        return next(iter(cls.objects.all()), None) or cls(pk=1)

    @classmethod
    def locked(cls) -> Self:
        return cls.objects.select_for_update().get_or_create(pk=1)[0]

    def way_in_is_down(self, now: datetime) -> bool:
        return self.reached_at is not None and now - self.reached_at > SHORTEST_OUTAGE

    def was_long_down(self, now: datetime) -> bool:
        return self.up_at is not None and now - self.up_at > LONG_OUTAGE

    def stopped_since(self, now: datetime) -> datetime | None:
        """When the clocks stopped, if an outage or the operator has stopped them."""
        if self.counted_until and (self.clocks_paused or now - self.counted_until > SHORTEST_OUTAGE):
            return self.counted_until
        return None


def counted_until() -> Coalesce:
    """`site_time.counted_until` as part of a query, which saves one."""
    return Coalesce(models.Subquery(Pulse.objects.values("counted_until")), models.Value(timezone.now()))


@receiver(asking_for_count)
def _tell_count(**_signal: object) -> tuple[datetime, timedelta]:
    pulse = Pulse.load()
    return pulse.counted_until or timezone.now(), pulse.left_out
