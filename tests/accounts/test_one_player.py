"""Signing in, signing up and confirming who you are never leave somebody with a second, empty self."""

from datetime import timedelta

import pytest
import time_machine
from django.core import mail
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.guests import create_guest
from accounts.models import User
from games.notices.push_services import public_key
from games.notices.pusher import usable_subscriptions
from tests.accounts.steps import ask_for_code, mailed_code, set_site, sign_in, sign_up, who
from tests.support.games import start_game

HOME = "home@example.com"
AGAIN = reverse("account_reauthenticate")


@pytest.fixture
def mailed(ben):
    """`mailed(name)` is a guest with a game, whose turn mail goes to HOME."""

    def make(name, address=HOME):
        guest = create_guest(name)
        User.objects.filter(pk=guest.pk).update(mail_to=address)
        start_game(guest, ben)
        return guest

    return make


def offered(client, page):
    return [player.name for player in client.get(page).context["players"]]


@pytest.mark.parametrize("open_signup", [True, False])
def test_a_code_to_a_guests_address_leads_to_their_games(client, mailed, device, open_signup):
    set_site(open_signup=open_signup)
    gran = mailed("Gran")
    tablet = device(gran)
    assert sign_in(client, "Home@Example.com", next="/rules/").url == "/rules/"
    assert (who(client), who(tablet), User.objects.count()) == (gran, gran, 2)


def test_guests_who_share_an_address_are_asked_which_and_stay_apart(client, mailed):
    lia, tom = mailed("Lia"), mailed("Tom")
    page = sign_in(client, HOME, next="/rules/").url
    assert (offered(client, page), who(client)) == (["Tom", "Lia"], None)
    assert client.post(page, {"player": lia.pk}).url == "/rules/"
    assert (who(client), lia.seats.count(), tom.seats.count()) == (lia, 1, 1)
    client.post(page, {"player": tom.pk})
    assert who(client) == lia


def test_only_a_fresh_code_opens_the_choice_and_only_among_that_address(client, mailed, gus, ben):
    lia, tom, page = mailed("Lia"), mailed("Tom"), reverse("choose_player")
    ask_for_code(client, HOME)
    client.post(page, {"player": lia.pk})
    sign_in(client, HOME)
    User.objects.filter(pk=tom.pk).update(mail_to="elsewhere@example.com")
    for other in [gus.pk, ben.pk, tom.pk, "", "x"]:
        client.post(page, {"player": other})
    with time_machine.travel(timezone.now() + timedelta(minutes=61)):
        client.post(page, {"player": lia.pk})
    assert who(client) is None


def test_signing_up_with_a_guests_address_asks_whose_account_it_is(mailed):
    gran, phone = mailed("Gran"), Client()
    phone.post(sign_up(phone, HOME, name="Granny").url, {"player": gran.pk})
    assert (who(phone), who(phone).email, User.objects.count()) == (gran, HOME, 2)


def test_a_parent_can_have_an_account_at_the_address_of_a_childs_mail(client, mailed):
    lia = mailed("Lia")
    client.post(sign_up(client, HOME, name="Mum").url, {"name": "Mum"})
    assert (who(client).name, who(client).seats.count(), lia.seats.count()) == ("Mum", 0, 1)
    other = Client()
    page = sign_in(other, HOME).url
    assert offered(other, page) == ["Mum", "Lia"]
    other.post(page, {"name": "Mum again"})
    assert (who(other), User.objects.count()) == (None, 3)


def test_a_guest_with_an_empty_account_from_before_can_make_one_of_the_two(client, mailed, ani):
    guest = mailed("Ani", ani.email)
    client.post(sign_in(client, ani.email).url, {"player": guest.pk})
    client.post(sign_up(client, ani.email).url, {"answer": "yes"})
    assert (who(client), ani.seats.count(), User.objects.count()) == (ani, 1, 2)


def test_a_guest_who_presses_sign_in_for_sign_up_stays_themself(gus, device):
    here = device(gus)
    here.post(sign_in(here, HOME).url, {"player": gus.pk})
    assert (who(here), who(here).email, User.objects.count()) == (gus, HOME, 1)


def test_a_guest_on_this_device_is_not_signed_out_unwarned(mailed, gus, device):
    mailed("Gran")
    here = device(gus)
    assert "will be signed out" in here.get(sign_in(here, HOME).url).text
    assert who(here) == gus


def test_a_second_tap_on_the_code_leads_where_the_first_did(client, mailed):
    mailed("Lia"), mailed("Tom")
    page = ask_for_code(client, HOME)
    first, second = (client.post(page, {"code": mailed_code()}) for _ in range(2))
    assert first.url == second.url


def test_is_it_really_you_confirms_only_the_present_person(ani, ben, device):
    ben.set_password("tin can tower")
    ben.save()
    client = device(ani)
    assert 'name="login"' not in client.get(AGAIN).text
    assert "isn’t your password" in client.post(AGAIN, {"login": ben.email, "password": "tin can tower"}).text
    sign_in(client, "new@example.com", "account_reauthenticate")
    assert (mail.outbox[-1].to, who(client), User.objects.count()) == ([ani.email], ani, 2)


def test_a_code_for_a_new_address_confirms_nobody(ani, device):
    client = device(ani)
    client.post(reverse("change_address"), {"email": "new@example.com"})
    with time_machine.travel(timezone.now() + timedelta(minutes=31)):
        client.post(reverse("account_confirm_login_code"), {"code": mailed_code()})
        assert client.get(reverse("api_tokens")).url.startswith(AGAIN)


@pytest.mark.parametrize("address", [HOME, "ani@example.com"], ids=["new account", "account from before"])
def test_notifications_come_along_into_an_account(gus, ani, ben, device, address):
    start_game(gus, ben)
    for endpoint, key in [("https://push.test/on", gus.access_key), ("https://push.test/revoked", "old")]:
        gus.push_subscriptions.create(endpoint=endpoint, access_key=key, site_key=public_key())
    here = device(gus)
    here.post(sign_up(here, address).url, {"answer": "yes"})
    assert (who(here).email, who(here).has_push) == (address, True)
    assert [each.endpoint for each in usable_subscriptions()] == ["https://push.test/on"]
