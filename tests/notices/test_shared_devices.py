"""A turn mail opened where others play too."""

from datetime import timedelta

from django.test import Client

from accounts.cookies import PASSES_COOKIE
from games.models import Seat
from games.queries.passes import seat_pass
from tests.accounts.steps import CODE
from tests.support.games import play_turn, start_game
from tests.support.post import heads, links_in
from tests.support.smtp import text_of


def may_move(browser, game):
    return "my-turn" in browser.get(f"/games/{game.id}/").text


def link_of(user):
    return f"/link/seat/{seat_pass(Seat.objects.get(user=user, is_companion=False))}/"


def test_signing_in_ends_the_last_persons_pass(post, ani, ben):
    game, tablet = start_game(ani, ben), Client()
    tablet.get(link_of(ani))
    assert may_move(tablet, game)
    page = tablet.post("/accounts/login/", {"login": ben.email}).url
    tablet.post(page, {"code": CODE.search(text_of(post.server.messages[-1]))[0]})
    assert tablet.get(f"/games/{game.id}/").status_code == 200
    assert not may_move(tablet, game)


def test_on_an_opponents_device_a_pass_lasts_half_an_hour(clock, ani, ben):
    game, tablet = start_game(ani, ben), Client()
    tablet.force_login(ben)
    tablet.get(link_of(ani))
    assert may_move(tablet, game)
    clock.shift(timedelta(minutes=30))
    assert not may_move(tablet, game)


def test_a_new_pass_replaces_the_last_one_for_its_seat(clock, ani, ben):
    start_game(ani, ben)
    phone = Client()
    for link in (link_of(ben), link_of(ani), clock.shift(60) or link_of(ani)):
        phone.get(link)
    assert len(phone.cookies[PASSES_COOKIE].value.split(".")) == 2


def test_a_parents_link_goes_on_to_the_childs_turn(post, ani, ben):
    game, phone = play_turn(start_game(ben, ani, companions=["Kid"])), Client()
    (mail,) = [mail for mail in post.after(minutes=2) if "ani" in mail["To"]]
    phone.get(links_in(mail, "/link/seat/")[0])
    assert play_turn(game).mover.name == "Kid"
    assert may_move(phone, game)
    assert heads(post.after(minutes=2)) == ["ani: For Kid: Your turn against Ben"]
