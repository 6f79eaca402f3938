"""A circle's life, with a dawdler, a vanisher, vacations, a newcomer, outages and two workers.

The short form plays Quick games for 16 days. CIRCLE_DAYS=365 plays Standard ones for a year.
"""

import os

import pytest

from games.engine.rules import PRESETS
from games.models import Circle, Notice
from tests.circles.deals import seed_the_cards
from tests.circles.year.world import World

SHORT = 16
DAYS, SEED = int(os.environ.get("CIRCLE_DAYS", SHORT)), int(os.environ.get("SIMULATION_SEED", 1))


@pytest.mark.slow
@pytest.mark.timeout(3600)
@pytest.mark.parametrize(
    ("size", "zone"), [(2, "Europe/Berlin"), (5, "America/Los_Angeles"), (6, "Asia/Yerevan")]
)
def test_nobody_waits_no_deal_is_doubled_everyone_meets_and_the_scores_add_up(
    db, settings, time_machine, monkeypatch, size, zone
):
    settings.TRASHED_MAIL_DELAY = 0
    seed_the_cards(monkeypatch, SEED)
    rules = PRESETS["quick" if DAYS == SHORT else "standard"]
    world = World(time_machine, seed=SEED, size=size, zone=zone, days=DAYS, rules=rules)
    world.run()

    counts = world.oracle.counts
    print(size, dict(counts))
    assert Circle.objects.get().set_aside_for == ""
    assert not Notice.objects.filter(state="failed").exists()
    for checked in (
        "deals",
        "rests",
        "vacations",
        "outages",
        "champions",
        "crowns_told",
        "with_a_busy_partner",
    ):
        assert counts[checked], f"No case of {checked}, so that was not checked."
