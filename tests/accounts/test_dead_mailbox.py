"""A member whose address no longer works can still change it, or leave."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.core import mail
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from tests.accounts.steps import mailed_code, sign_in, who
from tests.support.staff import make_admin

WAIT, AGAIN, ADDRESS, DELETE = map(
    reverse, ["wait", "account_reauthenticate", "change_address", "delete_account"]
)


@pytest.fixture
def days_pass():
    with time_machine.travel(timezone.now()) as traveller:
        yield lambda days: traveller.shift(timedelta(days=days))


@pytest.fixture
def phone(ani, device, days_pass):
    """Ani's browser, which has just begun to wait."""
    client = device(ani)
    days_pass(1)
    assert WAIT in client.get(ADDRESS, follow=True).text
    client.post(WAIT, {"do": "begin"})
    return client


def is_let_in(client, page=ADDRESS):
    return client.get(page).status_code == 200


def test_a_password_stands_in_for_the_code(ani, device, days_pass):
    ani.set_password("tin can tower")
    ani.save()
    client = device(ani)
    days_pass(1)
    page = client.get(ADDRESS).url
    client.post(page, {"password": "wrong"})
    assert not is_let_in(client)
    assert client.post(page, {"password": "tin can tower"}).url == ADDRESS
    assert (is_let_in(client), mail.outbox) == (True, [])


def test_after_seven_days_the_address_can_change_once(phone, days_pass):
    days_pass(6.9)
    assert not is_let_in(phone)
    days_pass(0.2)
    assert "seven days are over" in phone.get(reverse("my_games")).text
    phone.post(phone.post(ADDRESS, {"email": "new@example.com"}).url, {"code": mailed_code()})
    assert (who(phone).email, is_let_in(phone)) == ("new@example.com", False)


def test_the_wait_opens_deleting_and_nothing_else_and_only_where_it_began(ani, device, phone, days_pass):
    tablet = device(ani)
    days_pass(8)
    tablet.post(WAIT, {"do": "begin"})
    assert not is_let_in(tablet)
    for route in ["change_password", "api_tokens", "mfa_activate_totp"]:
        assert not is_let_in(phone, reverse(route))
    phone.post(DELETE, {"sure": "on"})
    assert not User.objects.exists()


def test_an_unused_wait_lapses(phone, days_pass):
    days_pass(21.1)
    assert not is_let_in(phone)


def test_the_old_address_can_cancel_with_a_button(ani, phone, days_pass):
    [told] = mail.outbox
    link = re.search(r"http\S+/link/\S+", told.body)[0]
    assert told.to == [ani.email]
    assert Client().post(link[:-1] + "x").status_code == 410
    Client().get(link)
    days_pass(8)
    assert is_let_in(phone)
    assert "is cancelled" in Client().post(link + ".").text
    assert not is_let_in(phone)


@pytest.mark.parametrize("page", [WAIT, reverse("sign_out_everywhere")])
def test_another_session_is_told_and_can_cancel(ani, device, phone, days_pass, page):
    tablet = device(ani)
    assert "Was that you?" in tablet.get(reverse("my_games")).text
    assert "Was that you?" not in tablet.post(page, {"do": "cancel"}, follow=True).text
    days_pass(8)
    assert not is_let_in(phone)


def test_signing_out_everywhere_keeps_this_browsers_wait_and_tells_of_anothers(ani, device, phone, days_pass):
    page = reverse("sign_out_everywhere")
    assert "still counts" in phone.get(page).text
    phone.post(page)
    days_pass(8)
    assert is_let_in(phone)
    tablet = device(User.objects.get())
    assert "also cancels the seven-day wait" in tablet.get(page).text
    assert "The wait is cancelled" in tablet.post(page, follow=True).text


def test_signing_out_during_the_wait_asks_first(ani, phone):
    assert "only counts while you stay signed in" in phone.post(reverse("not_you")).text
    assert who(phone) == ani


@pytest.mark.parametrize(
    ("mail_is", "password", "warned"),
    [("refused", None, True), ("printed", None, True), ("refused", "secret", False), ("sent", None, False)],
)
def test_signing_out_warns_whoever_could_not_sign_in_again(ani, device, settings, mail_is, password, warned):
    settings.MAIL_IS_PRINTED = mail_is == "printed"
    ani.mail_refused_at = timezone.now() if mail_is == "refused" else None
    ani.set_password(password)
    ani.save()
    client, page = device(ani), reverse("account_logout")
    assert ("you have no password" in client.get(page).text) is warned
    client.post(page)
    assert (who(client) == ani) is warned
    client.post(page, {"confirmed": 1})
    assert who(client) is None


def test_a_mailbox_that_refuses_our_mail_does_not_stop_the_wait(smtp, ani, device):
    smtp.refusals[ani.email] = "550 No such user"
    assert "Stay signed in" in device(ani).post(WAIT, {"do": "begin"}, follow=True).text


def test_an_admin_changes_the_address_at_once(client, ani, ben, device):
    admin, old, page = device(make_admin("Olga")), device(ani), f"/admin/accounts/user/{ani.pk}/address/"
    assert "Another account has" in admin.post(page, {"address": ben.email}, follow=True).text
    admin.post(page, {"address": "New@example.com"})
    assert ([told.to for told in mail.outbox], who(old)) == ([[ani.email]], None)
    sign_in(client, "new@example.com")
    assert who(client) == ani
