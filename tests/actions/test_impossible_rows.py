from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import IntegrityError, connection
from django.utils import timezone

from games.actions.moderation import games as moderation
from games.models import Game, Notice
from tests.support.games import WON, play_turn, start_game


@pytest.mark.parametrize(
    ("model", "values", "constraint"),
    [
        (Game, {"seat_count": 5}, "game_has_two_to_four_seats"),
        (Game, {"status": "lost"}, "game_fits_its_status"),
        (Game, {"status": "waiting"}, "game_fits_its_status"),
        (Game, {"status": "finished"}, "game_fits_its_status"),
        (Game, {"to_move": None}, "game_fits_its_status"),
        (Game, {"to_move": 2}, "game_mover_has_a_seat"),
        (Game, {"winner": 0}, "game_has_a_winner_if_won"),
        (Game, WON | {"winner": None}, "game_has_a_winner_if_won"),
        (Game, WON | {"winner": 2}, "game_has_a_winner_if_won"),
        (Game, {"clock_starts_at": None}, "game_clock_runs_or_stands"),
        (Game, {"paused_with": timedelta(hours=1)}, "game_clock_runs_or_stands"),
        (Notice, {"state": "lost", "closed_at": timezone.now()}, "notice_state_is_known"),
        (Notice, {"seat": None}, "notice_is_for_one_person"),
        (Notice, {"state": "sent"}, "notice_waits_or_is_closed"),
        (Notice, {"closed_at": timezone.now()}, "notice_waits_or_is_closed"),
    ],
)
def test_the_database_refuses(ani, ben, model, values, constraint):
    start_game(ani, ben)
    with pytest.raises(IntegrityError, match=constraint):
        model.objects.update(**values)


@pytest.fixture
def unchecked(db):
    """The table of games as the first release had it."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA ignore_check_constraints = ON")
            yield
            cursor.execute("PRAGMA ignore_check_constraints = OFF")
        else:
            for name in ("game_fits_its_status", "game_mover_has_a_seat"):
                cursor.execute(f"ALTER TABLE games_game DROP CONSTRAINT {name}")
            yield


@pytest.mark.parametrize("to_move", [None, 3])
def test_a_damaged_game_survives_the_upgrade_and_can_be_repaired(unchecked, ani, ben, to_move):
    game = play_turn(start_game(ani, ben))
    Game.objects.update(to_move=to_move, ended_by="win", winner=0)

    import_module("games.migrations.0002_refuse_impossible_rows").mend_damaged_games(apps, None)

    moderation.repair(operator=ani, game_id=game.id, revision=game.revision)
    assert Game.objects.values_list("to_move", "winner", "set_aside_for").get() == (1, None, "")
