"""“Keep playing together”."""

from games.actions import play
from games.models import Circle, Notice
from games.queries.access import Visitor
from tests.circles.steps import link_of, names_in, organiser_of
from tests.lobby.steps import browser, press, soup
from tests.support.circles import make_circle
from tests.support.games import current, start_game
from tests.support.threads import at_once


def finished(*players, **setup):
    game = start_game(*players, **setup)
    for seat in game.seats:
        if seat.user_id and current(game).mover:
            play.resign(game_id=game.id, visitor=Visitor(seat.user_id), seat=seat.index)
    return game


def is_offered(user, game):
    return bool(soup(browser(user).get(game.get_absolute_url())).select("#keep-playing"))


def test_it_is_offered_after_a_second_game_with_the_same_people(ani, ben, cleo):
    finished(ani, ben, cleo)
    first = finished(ani, ben)
    assert not is_offered(ani, first)
    assert press(browser(ani), "keep_playing", first).status_code == 409
    second = finished(ben, ani)
    assert is_offered(ani, second)
    assert press(browser(cleo), "keep_playing", second).status_code == 404
    make_circle(cleo, ani, ben)
    assert not is_offered(ani, second)


def test_it_is_not_offered_against_bots(ani):
    assert not is_offered(ani, [finished(ani, bots=["easy"]) for _game in range(2)][-1])


def test_it_invites_the_others_who_bring_their_children(ani, ben):
    game = [finished(ani, ben, companions=["Lilit"]) for _game in range(2)][-1]
    press(browser(ani), "keep_playing", game)
    circle = Circle.objects.get()
    assert (circle.name, names_in(circle), organiser_of(circle)) == ("Ani & Ben", ["Ani"], "Ani")
    assert Notice.objects.filter(reader=ben).exists()
    assert link_of(circle) in browser(ben).get("/games/").text
    assert (is_offered(ani, game), is_offered(ben, game)) == (False, True)
    browser(ben).post(link_of(circle))
    assert names_in(circle) == ["Ani", "Ben", "Lilit"]
    assert not is_offered(ben, game)


def test_both_pressing_at_once_make_one_circle(transactional_db, ani, ben):
    game = [finished(ani, ben) for _game in range(2)][-1]
    clients = [browser(user) for user in (ani, ani, ben)]
    at_once(*(lambda client=client: press(client, "keep_playing", game) for client in clients))
    assert sorted(names_in(Circle.objects.get())) == ["Ani", "Ben"]
