"""A computer that sleeps, is switched off, and has its clock set."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.db import models
from django.utils import timezone

from games.actions import clock_jumps, sweep
from games.models import Game, Pulse

SECOND, MINUTE, HOUR, DAY = (timedelta(**{unit: 1}) for unit in ("seconds", "minutes", "hours", "days"))
YEAR = 365 * DAY

# Every other stored time is history.
MAY_MOVE = {
    "FreedSeat": "shown_until",
    "Game": "clock_starts_at due_at invite_ends_at",
    "Handover": "final_at",
    "Notice": "due_at held_since leased_until",
    "Pulse": "counted_until jumped_at reached_at sweep_at up_at web_at",
    "Session": "expire_date",
    "TelegramBot": "leased_until",
    "User": "kept_until vacation_until wait_ends_at",
}


class Machine:
    """A computer with a site on it. Its uptime follows the time that really passes."""

    def __init__(self, clock):
        self.clock, self.boots, self.uptime = clock, 1, 1000.0

    def tick(self):
        clock_jumps.follow_if_jumped()
        sweep.note_web_alive()
        for game_id in sweep.sweep():
            sweep.expire(game_id=game_id)

    def sleep(self, time):
        """It wakes, and the sweep has yet to run."""
        self.clock.shift(time)
        self.uptime += time.total_seconds()

    def run(self, time):
        """As if the site had pulsed and swept all along."""
        self.sleep(time)
        now = timezone.now()
        Pulse.objects.update(sweep_at=now, up_at=now)
        Pulse.objects.filter(clocks_paused=False, counted_until__lt=now).update(counted_until=now)
        self.tick()

    def reboot(self):
        clock_jumps.Followed.booted_at = None
        self.boots, self.uptime = self.boots + 1, 30.0

    def jump(self, size, how="running"):
        self.clock.shift(size)
        if how == "restart":
            clock_jumps.Followed.booted_at = None
        elif how == "reboot":
            self.reboot()
        self.tick()

    def be_away(self, time, how):
        if how == "off":
            self.jump(time, "reboot")
        elif how == "asleep":
            self.sleep(time)
            self.tick()
        else:
            assert how == "unreachable"
            Pulse.objects.update(reached_at=timezone.now())
            for _ in range(4):
                self.sleep(time / 4)
                self.tick()
            Pulse.objects.update(reached_at=timezone.now())
            self.tick()
            Pulse.objects.update(reached_at=None)


@pytest.fixture
def machine(db, clock, settings, monkeypatch):
    settings.WATCH_MACHINE_CLOCK, machine = True, Machine(clock)
    monkeypatch.setattr(clock_jumps, "uptime", lambda: machine.uptime)
    monkeypatch.setattr(clock_jumps, "boot_id", lambda: str(machine.boots))
    monkeypatch.setattr(clock_jumps.Followed, "booted_at", None)
    machine.tick()
    return machine


def left(game):
    return Game.objects.get(pk=game.id).due_at - timezone.now()


def history():
    """Every stored date of something that has happened, by model, row and column."""
    dates = {}
    for model in apps.get_models():
        for field in model._meta.concrete_fields:
            may_move = field.name in MAY_MOVE.get(model.__name__, "").split()
            if isinstance(field, models.DateTimeField) and not may_move:
                rows = model._base_manager.exclude(**{field.name: None}).values_list("pk", field.name)
                dates |= {(model.__name__, pk, field.name): at for pk, at in rows}
    return dates
