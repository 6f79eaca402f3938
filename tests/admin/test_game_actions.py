from datetime import timedelta

import pytest
from django.utils import timezone

from games.actions import play
from games.actions.moderation import games as moderation
from games.errors import Refused
from games.models import Game, Move
from games.queries.access import Visitor
from games.queries.audit import fault_of
from tests.support.games import arrange, current, make_move, play_to_end, play_turn, run_sweep, start_game
from tests.support.staff import ask, game_url, logged, text_of
from tests.support.threads import at_once

HOUR = timedelta(hours=1)

pytestmark = pytest.mark.usefixtures("clock")


def test_a_pause_keeps_the_time_that_was_left(as_moderator, game, clock):
    clock.shift(HOUR)
    assert "The clock is paused" in ask(as_moderator, game_url(game, "pause"))()
    clock.shift(100 * HOUR)
    run_sweep()
    assert current(game).version == 0
    assert "The clock runs again" in ask(as_moderator, game_url(game, "resume"))()
    assert current(game).deadline == timezone.now() + 23 * HOUR
    assert logged() == ["Paused the clock.", "Resumed the clock."]


def test_a_double_click_adds_time_once(as_moderator, game):
    press = ask(as_moderator, game_url(game, "add_time"))
    assert "The time is added" in press(extra=3600)
    assert press(extra=3600).count("The time is added") == 1
    assert "nothing was done" in press(extra=300)
    assert current(game).deadline == game.deadline + HOUR
    assert logged() == ["Added 1 hour to the clock."]


def test_playing_a_turn_plays_one_and_counts_no_miss(as_moderator, game):
    press = ask(as_moderator, game_url(game, "play_turn"))
    in_another_tab = ask(as_moderator, game_url(game, "play_turn"))
    assert "The turn is played" in press()
    assert "The turn is played" in press()
    assert "nothing was done" in in_another_tab()
    after = current(game)
    assert (after.mover.name, after.view.turn, after.seats[0].misses) == ("Ben", 2, 0)
    assert set(Move.objects.values_list("by", flat=True)) == {"bot"}


def test_a_seat_handed_to_a_bot_can_be_taken_back(as_moderator, game, ani):
    ask(as_moderator, game_url(game, "hand_to_bot"))(seat=0)
    assert (current(game).mover.name, current(game).seats[0].absent) == ("Ben", True)
    assert not play.take_seat_back(game_id=game.id, visitor=Visitor(ani.pk)).table.seats[0].absent


def test_an_ended_game_has_no_winner_and_no_more_buttons(as_moderator, game):
    assert "Ended the game. Mo" in ask(as_moderator, game_url(game, "end"))()
    assert (current(game).ended_by, current(game).winner) == ("abandoned", None)
    assert "End the game" not in text_of(as_moderator.get(game_url(game)))


def test_a_companion_can_be_renamed(as_moderator, ani):
    game = start_game(ani, companions=["Rude"])
    ask(as_moderator, game_url(game, "rename_companion"))(seat_id=game.seats[1].id, name="Kind")
    assert current(game).seats[1].name == "Kind"


@pytest.mark.parametrize(
    ("action", "typed"),
    [
        ("pause", {}),
        ("add_time", {"extra": 300}),
        ("play_turn", {}),
        ("hand_to_bot", {"seat": 1}),
        ("end", {}),
    ],
)
def test_an_action_that_comes_late_changes_nothing(as_admin, game, action, typed):
    press = ask(as_admin, game_url(game, action))
    moved_on = play_turn(game)
    assert "The game has moved on" in press(**typed)
    assert (current(game), logged()) == (moved_on, [])


@pytest.mark.parametrize("typed", [{}, {"extra": -3600}, {"extra": "x"}, {"extra": 300, "revision": "x"}])
def test_a_bad_form_changes_nothing(as_admin, game, typed):
    ask(as_admin, game_url(game, "add_time"))(**typed)
    assert (current(game), logged()) == (game, [])


@pytest.mark.parametrize(("action", "typed"), [("play_turn", {}), ("hand_to_bot", {"seat": 0})])
def test_a_moderator_cannot_play_for_staff(as_moderator, olga, ben, action, typed):
    game = start_game(olga, ben)
    assert "Only an admin" in ask(as_moderator, game_url(game, action))(**typed)
    assert current(game) == game


@pytest.mark.django_db(transaction=True)
def test_of_a_player_and_an_operator_one_plays_the_turn(olga, game, ani):
    arrange(game, *[". . . . . . . . . ."] * game.seat_count, draw_pile="S S")
    results = at_once(
        lambda: moderation.play_turn(operator=olga, game_id=game.id, version=0),
        lambda: play.skip_to_a_choice(game_id=game.id, visitor=Visitor(ani.pk), version=0),
    )
    assert sum(isinstance(result, Refused) for result in results) == 1
    assert current(game).view.turn == 2
    assert len(logged()) == (results[0] is None)


def break_and_sweep(game, clock):
    Game.objects.filter(pk=game.id).update(state={"key": "damaged"})
    clock.shift(25 * HOUR)
    run_sweep()


def test_a_set_aside_game_is_rebuilt_from_its_moves_and_goes_on(as_moderator, game, clock):
    before = make_move(play_turn(game))
    break_and_sweep(game, clock)
    assert "Games set aside after an error: 1" in text_of(as_moderator.get("/admin/"))
    assert game.id in text_of(as_moderator.get("/admin/games/game/?condition=set-aside"))

    assert "The table matches its moves" in ask(as_moderator, game_url(game, "repair"))()

    assert (current(game).view, current(game).deadline) == (before.view, timezone.now() + 24 * HOUR)
    assert play_to_end(game).ended_by == "win"
    assert fault_of(Game.objects.get()) == ""


def test_a_game_beyond_repair_says_so_and_can_be_ended(as_moderator, game, clock):
    play_turn(play_turn(game))
    Move.objects.filter(number=1).delete()
    break_and_sweep(game, clock)
    assert "cannot be repaired" in ask(as_moderator, game_url(game, "repair"))()
    assert "The game has ended" in ask(as_moderator, game_url(game, "end"))()
    assert (current(game).status, Game.objects.get().set_aside_for) == ("finished", "")


def test_pausing_all_clocks_keeps_their_time(as_admin, game, clock):
    run_sweep()
    assert "All clocks are paused" in ask(as_admin, "/admin/pause-clocks/")()
    clock.shift(48 * HOUR)
    run_sweep()
    press = ask(as_admin, "/admin/resume-clocks/")
    in_another_tab = ask(as_admin, "/admin/resume-clocks/")
    assert "The clocks run again" in press()
    assert "running already" in in_another_tab()
    assert (current(game).version, current(game).deadline) == (0, game.deadline + 48 * HOUR)
    assert logged() == ["Paused all clocks.", "Resumed all clocks."]


def test_nothing_counts_down_while_all_clocks_are_paused(as_admin, client, game, ani, clock):
    client.force_login(ani)
    pages = [(client, "/games/"), (client, game.get_absolute_url()), (as_admin, game_url(game))]
    run_sweep()
    ask(as_admin, "/admin/pause-clocks/")()
    assert current(game).revision > game.revision  # So pages that are open are redrawn.
    clock.shift(48 * HOUR)
    for reader, url in pages:
        page = reader.get(url)
        assert ("paused" in text_of(page).lower(), "data-time-left" in page.text) == (True, False), url
    assert "Paused with all clocks" in text_of(as_admin.get("/admin/games/game/?condition=paused"))
    assert game.id not in as_admin.get("/admin/games/game/?condition=overdue").text
    ask(as_admin, "/admin/resume-clocks/")()
    assert all("data-time-left" in reader.get(url).text for reader, url in pages)
