import pytest
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import ValidationError
from django.test import Client
from django.urls import reverse

from accounts import limits
from accounts.guests import GuestRefused, admit_guest
from accounts.models import User
from accounts.names import clean_name
from tests.accounts.steps import set_site, sign_up, who
from tests.lobby.steps import CHOICES, waiting_table


@pytest.fixture
def visit(rf, db):
    def new_request(address="192.0.2.1"):
        request = rf.post("/", REMOTE_ADDR=address)
        request.session, request.user = SessionStore(), AnonymousUser()
        return request

    return new_request


@pytest.mark.parametrize(
    "name",
    ['<b>Zoë</b> & "Աննա"', "=1+1", "%(x)s", "👨\u200d👩\u200d👧", "علی\u200cرضا", "❤\ufe0f", "ա" * 30],
)
def test_a_name_stays_as_typed(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [(" Ani \r\n B\t", "Ani B"), ("A\0n\x1bi", "Ani"), ("\u202eAni\u2066", "Ani"), ("Zoe\u0308", "Zoë")],
)
def test_controls_and_direction_overrides_are_removed(typed, name):
    assert clean_name(typed) == name


@pytest.mark.parametrize("typed", ["", " ", "\u200d", "\u3164", "\u202e", "a" * 31])
def test_a_blank_or_long_name_is_refused(typed):
    with pytest.raises(ValidationError, match="name"):
        clean_name(typed)


def test_a_guest_needs_only_a_name(db, client):
    client.post("/new/", CHOICES | {"name": " Gus "})
    guest = who(client)
    assert (guest.name, guest.is_guest, guest.email) == ("Gus", True, None)


def test_guests_can_be_turned_off(visit):
    set_site(guests=False)
    with pytest.raises(GuestRefused, match="need an account"):
        admit_guest(visit(), "Gus")


def test_an_invite_opens_an_invitation_only_site(visit, client, ani):
    set_site(open_signup=False)
    request = visit()
    with pytest.raises(GuestRefused, match="invite link"):
        admit_guest(request, "Gus")
    client.post(f"/join/{waiting_table(ani).invite}", {"name": "Gus"})
    guest = User.objects.get(name="Gus")
    sign_up(client, "gus@example.com")
    assert (who(client), who(client).is_guest) == (guest, False)


def test_new_guests_are_limited_by_network_address(visit, settings):
    assert all(limits.allow(visit(), "guest") for _ in range(120))
    with pytest.raises(GuestRefused, match="wait a while"):
        admit_guest(visit(), "Gus")
    assert limits.allow(visit("192.0.2.2"), "guest")
    settings.TRASHED_RATE_LIMITS = False
    assert limits.allow(visit(), "guest")


@pytest.mark.parametrize(("action", "most"), [("table", 60), ("invitation", 50)])
def test_one_player_does_not_use_up_a_classmates_share(visit, ani, ben, action, most):
    assert sum(limits.allow(visit(), action, user=ani) for _ in range(most + 5)) == most
    assert limits.allow(visit(), action, user=ben)


def test_a_classroom_can_sign_up_at_once(db):
    for number in range(30):
        client = Client()
        sign_up(client, f"pupil{number}@example.com", name=f"Pupil {number}")
        assert who(client).name == f"Pupil {number}"


@pytest.mark.parametrize("route", ["account_login", "email_sign_in_link"])
def test_one_mailbox_is_not_flooded(client, ani, mailoutbox, route):
    for _ in range(11):
        answer = client.post(reverse(route), {"login": ani.email, "email": ani.email}, follow=True)
    assert "five a day at most" in answer.text
    assert len(mailoutbox) == 5


def test_five_wrong_passwords_stop_further_tries(client, ani):
    ani.set_password("tin can tower")
    ani.save()
    for password in [*"abcde", "tin can tower"]:
        answer = client.post(reverse("account_login"), {"login": ani.email, "password": password})
    assert "wait a while" in answer.text
    assert who(client) is None
