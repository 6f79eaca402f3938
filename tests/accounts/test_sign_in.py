from datetime import timedelta

import pytest
import time_machine
from django.core import mail
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from tests.accounts.steps import ask_for_code, mailed_code, outbox, set_site, sign_in, sign_up, who
from tests.support.games import start_game

pytestmark = pytest.mark.django_db
LOGIN = reverse("account_login")


def test_signing_up_makes_a_member_with_a_confirmed_address(client):
    answer = sign_up(client, " Zoe@Example.COM ", name="Zoë", next="/rules/")
    zoe = who(client)
    assert (zoe.name, zoe.email, zoe.mail_to) == ("Zoë", "zoe@example.com", "zoe@example.com")
    assert not zoe.is_guest
    assert not zoe.has_usable_password()
    assert answer.url == "/rules/"


def test_nobody_is_made_until_the_code_comes_back(client):
    ask_for_code(Client(), "zoe@example.com", "account_signup", name="Squatter")
    ask_for_code(Client(), "zoe@example.com")
    assert not User.objects.exists()
    sign_up(client, "zoe@example.com", name="Zoë")
    assert who(client).name == "Zoë"


def test_two_sign_ups_for_one_address_give_one_account():
    phone, laptop = Client(), Client()
    page, code = ask_for_code(phone, "zoe@example.com", "account_signup", name="Zoë"), mailed_code()
    sign_up(laptop, "zoe@example.com", name="Zoe")
    phone.post(page, {"code": code})
    assert who(phone) == who(laptop) == User.objects.get()


def test_signing_up_with_a_known_address_signs_in(client, ani):
    sign_up(client, ani.email, name="Someone")
    assert (who(client), who(client).name) == (ani, "Ani")


@pytest.mark.parametrize(
    "retype", [str.lower, " ".join, lambda code: code.replace("-", ""), lambda code: f"\u200e{code}\xa0."]
)
def test_a_code_works_as_people_type_it(client, ani, retype):
    page = ask_for_code(client, "ANI@example.com")
    client.post(page, {"code": retype(mailed_code())})
    assert who(client) == ani


@pytest.mark.parametrize(("minutes", "works"), [(59, True), (61, False)])
def test_a_code_lasts_an_hour(client, ani, minutes, works):
    page = ask_for_code(client, ani.email)
    with time_machine.travel(timezone.now() + timedelta(minutes=minutes)):
        client.post(page, {"code": mailed_code()})
    assert (who(client) == ani) is works


def test_five_wrong_codes_end_the_try(client, ani):
    page = ask_for_code(client, ani.email, next="/rules/")
    for wrong in ["AAAA", "Աննա", "-", "\0"]:
        assert "errorlist" in client.post(page, {"code": wrong}).text
    answer = client.post(page, {"code": "AAAA"}, follow=True)
    assert "ask for a new one" in answer.text
    assert 'name="next" value="/rules/"' in answer.text
    client.post(page, {"code": mailed_code()})
    assert who(client) is None


def test_an_unknown_address_gets_a_code_and_is_then_asked_for_a_name(client, ani):
    assert ask_for_code(Client(), ani.email) == ask_for_code(Client(), "new@example.com")
    answer = sign_in(client, "new@example.com", next="/rules/")
    assert "Played here before?" in client.get(answer.url).text
    assert (who(client), User.objects.count()) == (None, 1)
    assert client.post(answer.url, {"name": "Nare"}).url == "/rules/"
    assert (who(client).name, who(client).email) == ("Nare", "new@example.com")


def test_a_guest_who_signs_up_keeps_their_games_and_loses_their_other_sessions(gus, ani, device):
    game = start_game(gus, ani)
    here, elsewhere = device(gus), device(gus)
    page = ask_for_code(here, "gus@example.com", "account_signup")
    assert here.get(page).context["user"] == gus
    here.post(page, {"code": mailed_code()})
    assert (who(here), who(here).is_guest, who(elsewhere)) == (gus, False, None)
    assert gus.seats.get().game_id == game.id


def test_a_password_is_optional(ani, device):
    here, elsewhere, client = device(ani), device(ani), Client()
    url = reverse("change_password")
    assert "too short" in here.post(url, {"password": "tin"}).text
    assert "too easy" in here.post(url, {"password": "password"}).text
    here.post(url, {"password": "tin can tower"})
    assert (who(here), who(elsewhere)) == (ani, None)
    assert "go together" in client.post(LOGIN, {"login": ani.email, "password": "wrong"}).text
    client.post(LOGIN, {"login": "Ani@Example.com", "password": "tin can tower"})
    assert (who(client), mail.outbox) == (ani, [])
    here.post(url, {"remove": "1"})
    assert not who(here).has_usable_password()


def test_a_banned_member_is_told_so(client, ani):
    User.objects.update(is_active=False)
    assert "account is closed" in client.get(sign_in(client, ani.email).url).text
    assert (who(client), User.objects.count()) == (None, 1)


def test_an_invitation_only_site_makes_no_account_for_a_stranger(client, ani):
    set_site(open_signup=False)
    assert (
        client.post(reverse("account_signup"), {"name": "Zoë", "login": "z@example.com"}).status_code == 403
    )
    page = ask_for_code(client, "z@example.com")
    assert outbox() == []
    client.post(page, {"code": "-"})
    assert (who(client), User.objects.count()) == (None, 1)
    sign_in(client, ani.email)
    assert who(client) == ani


@pytest.mark.parametrize("trouble", ["down", "refused"])
def test_mail_that_cannot_be_sent_gets_a_clear_page(smtp, gus, ani, device, trouble):
    client = device(gus)
    if trouble == "down":
        smtp.stop()
    smtp.refusals[ani.email] = "550 No such user"
    for route in ["account_login", "account_signup", "email_sign_in_link"]:
        answer = client.post(reverse(route), {"login": ani.email, "email": ani.email})
        assert answer.status_code == 503
        assert "didn’t go out" in answer.text
    assert who(client) == gus


def test_without_a_mail_server_the_pages_say_so_and_offer_guest_play(client, settings):
    settings.MAIL_IS_PRINTED = True
    for route in ["account_login", "account_signup"]:
        page = client.get(reverse(route)).text
        assert "can’t send email yet" in page
        assert "Play as a guest" in page
    assert "We sent" not in client.get(ask_for_code(client, "zoe@example.com")).text
    set_site(guests=False)
    assert "Play as a guest" not in client.get(LOGIN).text


@pytest.mark.parametrize("route", ["account_login", "account_signup", "email_sign_in_link"])
@pytest.mark.parametrize("address", ["", "ani", "a@b.c\nBcc: x@example.com", "a" * 300 + "@example.com"])
def test_a_bad_address_is_named_and_sends_nothing(client, route, address):
    answer = client.post(reverse(route), {"login": address, "email": address, "name": "Zoë"})
    assert "email address" in str(answer.context["form"].errors)
    assert (mail.outbox, User.objects.count()) == ([], 0)


def test_signing_in_never_leads_to_another_site(client, ani):
    assert sign_in(client, ani.email, next="https://example.org/").url == reverse("my_games")
    assert client.get(LOGIN, {"next": "//example.org/"}).url == reverse("my_games")


@pytest.mark.parametrize("path", ["password/reset/", "email/", "confirm-email/", "2fa/"])
def test_the_rest_of_allauth_is_off(client, path):
    assert client.get(f"/accounts/{path}").status_code == 404
