import pytest
from django.test import Client
from django.urls import reverse

from accounts.cookies import PASSES_COOKIE
from accounts.guests import create_guest
from accounts.sessions import revoke_everything
from accounts.sign_in_links import personal_link
from tests.accounts.steps import sign_in, who
from tests.support.games import start_game


@pytest.fixture
def game(gus, ben):
    return start_game(gus, ben)


def test_a_member_is_asked_before_a_guests_games_move(gus, ani, game, device):
    here, elsewhere = device(gus), device(gus)
    question = sign_in(here, ani.email, next="/rules/").url
    assert "Both are me" in here.get(question).text
    assert (who(here), ani.seats.count()) == (ani, 0)
    assert here.post(question, {"answer": "yes"}).url == "/rules/"
    assert (ani.seats.get().game_id, who(elsewhere)) == (game.id, None)


def test_saying_no_hands_back_the_guests_link(gus, ani, game, device):
    here, tablet = device(gus), Client()
    question = sign_in(here, ani.email).url
    tablet.post(here.post(question, {"answer": "no"}).context["link"])
    here.post(question, {"answer": "yes"})
    assert (who(tablet), ani.seats.count()) == (gus, 0)


def test_joining_never_gives_two_seats_at_a_table(gus, ben, game, device):
    here = device(gus)
    question = sign_in(here, ben.email).url
    assert "Nobody can have two seats" in here.get(question).text
    here.post(question, {"answer": "yes"})
    assert ben.seats.count() == 1


def test_a_guest_who_signed_out_everywhere_cannot_be_joined(gus, ani, game, device):
    here = device(gus)
    question = sign_in(here, ani.email).url
    revoke_everything(gus)
    here.post(question, {"answer": "yes"})
    assert not ani.seats.exists()


def test_a_new_address_at_sign_in_does_not_take_over_the_guest(gus, game, device):
    here = device(gus)
    page = sign_in(here, "mum@example.com").url
    assert "Are both of these you?" in here.post(page, {"name": "Mum"}, follow=True).text
    gus.refresh_from_db()
    assert gus.is_guest


def test_a_guest_without_games_raises_no_question(gus, ani, device):
    here = device(gus)
    assert sign_in(here, ani.email, next="/rules/").url == "/rules/"


@pytest.mark.parametrize("route", ["not_you", "account_logout"])
def test_leaving_forgets_the_session_and_the_seat_passes(ani, device, route):
    client = device(ani)
    client.cookies[PASSES_COOKIE] = "1-2-3"
    client.get(reverse(route))
    assert (who(client), client.cookies[PASSES_COOKIE].value) == (ani, "1-2-3")
    assert client.post(reverse(route), {"next": "/rules/"}).url == "/rules/"
    assert (who(client), client.cookies[PASSES_COOKIE].value) == (None, "")


def test_a_guest_with_games_gets_their_link_before_leaving(gus, game, device):
    client = device(gus)
    assert personal_link(gus) in client.post(reverse("not_you")).text
    assert who(client) == gus
    client.post(reverse("not_you"), {"confirmed": "1"})
    assert who(client) is None


def test_another_players_link_warns_the_guest_who_is_here(gus, device):
    assert "will be signed out" in device(gus).get(personal_link(create_guest("Nare"))).text
