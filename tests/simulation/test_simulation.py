"""200 games by post, with dawdlers, vacations, outages and quota days.

The oracle checks each mail, each chat message and each turn.
"""

import os

import pytest
from django.db import connection

from accounts.models import Service, User
from games.models import Game, Notice
from tests.simulation.chats import NTFY_URL, TELEGRAM_URL
from tests.simulation.world import World


@pytest.mark.slow
@pytest.mark.timeout(1200)
def test_every_game_ends_and_every_turn_is_announced_as_its_player_chose(
    db, settings, time_machine, caplog, monkeypatch
):
    caplog.set_level("ERROR", "games.notices")
    settings.EMAIL_BACKEND = "tests.simulation.world.Mailboxes"
    settings.TRASHED_TELEGRAM_URL, settings.TRASHED_CHAT_HOSTS = TELEGRAM_URL, [NTFY_URL]
    settings.TRASHED_TELEGRAM_TOKEN = "1:token"
    # The timing rules are the same on PostgreSQL. Fewer games are enough to try its queries in every case.
    games = 200 if connection.vendor == "sqlite" else 50
    world = World(time_machine, seed=int(os.environ.get("SIMULATION_SEED", 1)), games=games)
    monkeypatch.setattr("requests.post", world.chats.post)
    world.run()

    oracle = world.oracle
    print(dict(oracle.counts, chat_refusals=world.chats.refusals))
    assert Game.objects.filter(status="finished", set_aside_for="").count() == games
    assert not Notice.objects.filter(state="failed").exists()
    assert oracle.counts["over_quota"] >= 5
    assert oracle.counts["chat_messages"] >= 5
    assert Service.MAIL.fault() is None
    if games == 200:  # Fewer games meet too few outages.
        assert world.chats.refusals >= 5
        assert oracle.counts["evening_reminder"] >= 5
        assert oracle.counts["owed_past_mail_outage"]
        assert oracle.counts["owed_past_chat_outage"]
        assert (Service.TELEGRAM.fault(), Service.CHAT.fault()) == (None, None)
    assert not User.objects.exclude(mail_refused_at=None).exists()
    for game in Game.objects.filter(ended_by="abandoned"):
        for seat in game.seats.filter(bot="", resigned=False):
            player = world.players[seat.user_id]
            assert player.mode == "none" or oracle.told["warning", game.id, player]
    for checked in ("owed", "timeouts", "reminder", "missed", "started", "ended", "warning", "several_games"):
        assert oracle.counts[checked] >= 5, f"Too few cases of {checked} to tell anything."
