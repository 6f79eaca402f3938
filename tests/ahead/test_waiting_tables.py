"""Tables that ask before a bot plays a late turn, and results that are really a bot's."""

import re
from datetime import timedelta

import pytest
from django.test import Client

from accounts.tokens import create_token
from games.actions import notices, overdue, sweep
from games.actions.transaction import changing
from games.engine.rules import Rules
from games.errors import Forbidden, NotOverdue, Stale
from games.models import By, Game, Move, Seat
from games.queries.access import Visitor
from games.queries.standing import standing_of
from games.story.result import result_text, stand_in_text
from tests.lobby.steps import browser, press
from tests.support.games import arrange, current, make_move, play_to_end, play_turn, run_sweep, start_game
from tests.support.post import heads
from tests.support.reading import as_read
from tests.support.smtp import text_of
from tests.table.conftest import stretch_in

pytestmark = pytest.mark.usefixtures("clock")

EMPTY = ". . . . . . . . . ."
ANI_PLAYED = "(You|Ani) (drew|took|placed|put|stole|hit|discarded) "


@pytest.fixture
def game(ani, ben):
    return start_game(ani, ben, on_timeout="ask")


def play_overdue(game, user):
    return overdue.play_overdue(game_id=game.id, visitor=Visitor(user.pk), version=game.version).table


def run_out(clock, game):
    clock.move_to(current(game).deadline, tick=False)
    run_sweep()


def test_the_table_waits_and_tells_everyone_once(post, game):
    post.after(hours=23)
    assert sorted(heads(post.after(hours=1))) == [
        "ani: Time is up in your game with Ben",
        "ben: Time is up in your game with Ani",
    ]
    assert post.after(days=30) == []
    assert (current(game).version, current(game).overdue_since) == (0, game.deadline)
    post.after(days=24)
    notices.warn_idle_tables()
    assert heads(post.collect()) == ["ani: Your table closes soon", "ben: Your table closes soon"]
    post.after(days=7)
    assert current(game).ended_by == "abandoned"


def test_another_player_has_a_bot_play_that_one_turn(clock, game, ani, ben):
    run_out(clock, game)
    assert "Let a bot play this turn" not in browser(ani).get(game.get_absolute_url()).text
    assert "Let a bot play this turn" in browser(ben).get(game.get_absolute_url()).text
    with pytest.raises(Forbidden):
        play_overdue(game, ani)
    press(browser(ben), "play", game, do="overdue", version=0)
    with pytest.raises(Stale):
        play_overdue(game, ben)
    after = current(game)
    assert set(Move.objects.values_list("seat", "turn", "by")) == {(0, 1, "timeout")}
    assert (after.mover.name, after.overdue_since) == ("Ben", None)
    assert after.deadline == game.deadline + timedelta(days=1)


def test_the_late_player_can_still_play(clock, game, ben):
    run_out(clock, game)
    after = play_turn(game)
    with pytest.raises(NotOverdue):
        play_overdue(after, ben)


def test_the_api_refuses_until_the_time_is_up(clock, game, ben):
    def ask():
        headers = {"Authorization": f"Bearer {create_token(ben, 'bot')}"}
        url = f"/api/v1/games/{game.id}/play-overdue"
        return Client().post(url, {"version": 0}, "application/json", headers=headers)

    clock.move_to(game.deadline - timedelta(seconds=1), tick=False)
    run_sweep()
    assert (ask().status_code, ask().json()["error"]) == (409, "not_overdue")
    clock.shift(1)
    assert ask().json()["state"]["to_move"] == 1


@pytest.mark.parametrize("paused", [False, True])
def test_downtime_and_a_pause_make_nobody_overdue(clock, game, ben, paused):
    run_sweep()
    sweep.set_clocks_paused(paused=paused)
    clock.shift(timedelta(days=2))
    with pytest.raises(NotOverdue):
        play_overdue(game, ben)


@pytest.mark.parametrize("play_ahead", [False, True])
def test_a_stand_ins_result_says_so_and_counts_for_nobody(ani, ben, play_ahead):
    game = start_game(ani, ben, play_ahead=play_ahead, seed=2)
    with changing(game.id) as change:
        change.seats[0].absent = True
    game = play_to_end(game)
    assert [seat.stood_in for seat in game.seats] == [True, False]
    assert "for Ani, so this game doesn’t count" in stand_in_text(game)
    assert "You won" not in result_text(game, 0)
    assert not Game.objects.tallied().exists()
    assert standing_of(ben).outcomes == ()


def test_a_card_with_one_play_is_nobodys_choice(ani, ben):
    """Ani misses her one real choice. A Wild that was played ahead for her does not make up for it."""
    game = start_game(ani, ben, play_ahead=True, rules=Rules(rounds_to_win=1), seed=10)
    while game.mover:
        if game.mover.index:
            make_move(game)
        else:
            with changing(game.id) as change:
                change.finish_turn(By.TIMEOUT)
        game = current(game)
    assert Move.objects.filter(seat=0, by="autopilot", events__0__kind="placed", events__0__card="W").exists()
    assert game.seats[0].stood_in


def told_to(user, game):
    """All that the table, its animation and "Look back" say."""
    page = browser(user).get(f"/games/{game.id}/")
    moves = browser(user).get(f"/games/{game.id}/", headers={"HX-Request": "true", "Since": "0"})
    looking_back = browser(user).get(f"/games/{game.id}/replay/")
    return as_read(page.text + looking_back.text) + str(stretch_in(moves.text))


def test_a_missed_turn_never_reads_as_the_players_own(post, ani, ben):
    game = start_game(ani, ben)
    arrange(game, EMPTY, EMPTY, draw_pile="10 4")
    mails = post.after(days=1) + post.after(minutes=2)
    told = told_to(ani, game) + told_to(ben, game) + "".join(map(text_of, mails))
    assert "Your bot drew a 10." in told
    assert "Ani’s bot drew a 10." in told
    assert not re.search(ANI_PLAYED, told)


def test_nor_do_a_stand_ins_turns_or_its_win(post, ani, ben):
    game = start_game(ani, ben, rules=Rules(rounds_to_win=1))
    arrange(game, "1 2 3 4 5 6 7 8 9 .", EMPTY, draw_pile="10")
    with changing(game.id) as change:
        change.seats[0].absent = True
    assert current(game).winner == 0
    told = told_to(ani, game) + "".join(map(text_of, post.after(minutes=2)))
    assert "Your bot won the game!" in told
    assert not re.search(f"{ANI_PLAYED}|You won", told)


def test_one_missed_turn_still_counts(clock, ani, ben):
    game = start_game(ani, ben, rules=Rules(rounds_to_win=2))
    run_out(clock, game)
    assert stand_in_text(play_to_end(game)) == ""
    assert Game.objects.tallied().get().id == game.id


def test_my_games_shows_a_bot_in_my_seat_and_the_way_back(game, ani):
    Seat.objects.update(absent=True)
    Game.objects.update(asleep=True)
    player = browser(ani)
    assert "the game is asleep" in player.get("/games/").text
    assert "Take my seat back" in player.get("/games/").text
    press(player, "play", game, do="return")
    assert not current(game).asleep
    assert "Take my seat back" not in player.get("/games/").text
