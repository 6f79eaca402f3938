import pytest
from django.urls import reverse

from accounts.models import User
from games.actions import lobby
from games.engine.record_reader import read_record
from games.engine.replay import verify
from games.engine.rules import PRESETS
from games.models import Game, Move
from games.queries.access import Visitor
from tests.support.api import Program
from tests.support.games import play_to_end, play_turn, start_game

QUICK = PRESETS["quick"]
NO_CUT = "Nobody cut the deck after the fingerprint was shown."
COULD_NOT_PICK = "The site couldn’t pick the deal"


@pytest.fixture
def get(client, ani):
    client.force_login(ani)
    return lambda route, game: client.get(reverse(route, args=[game.id]))


def secret_of(game):
    return Game.objects.get(pk=game.id).secret


def test_during_play_there_is_the_commitment_but_no_secret(get, ani, ben):
    game = play_turn(start_game(ani, ben))
    for route in ("fair_shuffle", "download_record"):
        assert game.commitment in get(route, game).text
        assert secret_of(game) not in get(route, game).text
    assert "checks out" not in get("fair_shuffle", game).text


def test_a_finished_game_is_replayed_and_explained(get, ani, ben):
    game = play_to_end(start_game(ani, ben, rules=QUICK))
    page = get("fair_shuffle", game).text
    for words in ("This game checks out.", f"replayed {game.version} moves", secret_of(game), COULD_NOT_PICK):
        assert words in page
    assert "That nobody peeked." in page
    assert NO_CUT not in page


def test_the_page_says_when_no_cut_followed_the_commitment(get, ani):
    setup = lobby.Setup(seat_count=2, bots=["easy"], rules=QUICK)
    game = play_to_end(lobby.create_table(host=ani, setup=setup, cut="early").table)
    page = get("fair_shuffle", game).text
    assert NO_CUT in page
    assert COULD_NOT_PICK not in page


def test_a_game_changed_in_the_database_does_not_check_out(get, ani, ben):
    game = play_to_end(start_game(ani, ben, rules=QUICK))
    Move.objects.filter(number=3).update(move="steal 3 1")
    page = get("fair_shuffle", game).text
    assert "This game does not check out." in page
    assert "move 3 " in page
    assert "What the check proves" not in page


def test_a_cancelled_table_has_nothing_to_replay(get, ani):
    game = lobby.create_table(host=ani, setup=lobby.Setup(seat_count=2)).table
    lobby.cancel(game_id=game.id, visitor=Visitor(ani.pk))
    assert "no cards were dealt" in get("fair_shuffle", game).text


def test_the_download_is_the_apis_record_and_names_stay_text(get, ani, ben):
    name = '<b>Zoë</b> & "Աննա"'
    User.objects.filter(pk=ben.pk).update(name=name)
    game = play_to_end(start_game(ani, ben, rules=QUICK))
    download = get("download_record", game)
    assert download["Content-Disposition"] == f'attachment; filename="trashed-{game.id}.json"'
    assert download.json() == Program(ani).get(f"/games/{game.id}/record").json()
    assert download.json()["seats"][1]["name"] == name
    assert verify(read_record(download.content)).winner == game.winner
    assert "&lt;b&gt;Zoë&lt;/b&gt; &amp; &quot;Աննա&quot;" in get("fair_shuffle", game).text


@pytest.mark.parametrize("route", ["fair_shuffle", "download_record"])
def test_a_stranger_gets_neither(get, ben, cleo, route):
    assert get(route, start_game(ben, cleo)).status_code == 404
