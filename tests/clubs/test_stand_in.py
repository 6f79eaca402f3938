from importlib import import_module

import pytest
from django.apps import apps
from django.db import transaction

from games.actions.lobby import Setup
from games.clubs.queries.standings import standings_of
from games.models import Game, Seat
from tests.clubs.steps import games_of, new_club, pupil
from tests.lobby.steps import browser, press
from tests.support.clubs import dealt_club
from tests.support.games import current, play_to_end, play_turn, start_game
from tests.support.reading import as_read


def test_a_clubs_host_lets_a_bot_play_for_someone_who_has_not_come(ani):
    club = dealt_club(host=ani, names=["Mia", "Noah"], setup=Setup(seat_count=2, turn_seconds=None))
    game, host = Game.objects.get(), browser(ani)
    assert "a bot plays for Mia" in host.get(f"/clubs/{club.id}/").text
    for _tap in range(2):
        answer = host.post(f"/games/{game.id}/stand-in/", {"cover": game.seats.first().pk})
        assert answer.url == f"/clubs/{club.id}/#table-{game.id}"
    after = current(game)
    assert ([seat.absent for seat in after.seats], after.mover.name) == ([True, False], "Noah")


def test_another_host_cannot_hand_an_opponents_seat_to_a_bot(ani, ben):
    game = start_game(ani, ben)
    assert browser(ben).post(f"/games/{game.id}/stand-in/", {"cover": game.seats[0].id}).status_code == 403
    assert current(game) == game


@pytest.mark.parametrize("is_from_an_earlier_release", [False, True])
def test_a_game_that_a_bot_finished_says_so_and_that_it_does_not_count(ani, is_from_an_earlier_release):
    club = new_club(ani, ["Mia", "Noah"], deal=True)
    [game] = games_of(club)
    with transaction.atomic():
        end = play_to_end(game)
        transaction.set_rollback(True)
    while current(game).view.turn < end.view.turn - 1:
        play_turn(game)
    winner = end.seats[end.winner]
    press(browser(ani), "stand_in", game, cover=winner.id)
    assert play_to_end(game).winner == winner.index
    if is_from_an_earlier_release:
        Seat.objects.update(stood_in=False)
        import_module("games.migrations.0017_end_clubs_and_cards").mark_covered_wins(apps, None)
    child = browser(pupil(winner.name))
    pages = f"/games/{game.id}/", "/games/", f"/games/{game.id}/replay/?move={end.version}"
    table, tiles, log = (as_read(child.get(page).text) for page in pages)
    overview = as_read(browser(ani).get(club.get_absolute_url()).text)
    told = f"A bot finished this game for {winner.name}, so it doesn’t count for them."
    assert (told in table, told in overview, 'class="crown"' in overview) == (True, True, False)
    assert ("A bot won" in tiles, "You won the game" in table + log, "You won!" in tiles) == (
        True,
        False,
        False,
    )
    assert [score.points for score in standings_of(club).scores] == [0, 0]
