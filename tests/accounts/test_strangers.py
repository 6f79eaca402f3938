"""A stranger who finds the site's public address gets no seat, and cannot spend the host's mail."""

import re
from datetime import timedelta
from importlib import import_module
from threading import Event

import pytest
from bs4 import BeautifulSoup
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from accounts import sign_in_mail
from accounts.guests import create_guest
from accounts.models import Service, SiteSettings, User
from accounts.names import for_strangers
from tests.accounts.steps import CODE, ask_for_code, outbox, set_site, sign_up, who
from tests.lobby.steps import browser, press, told, waiting_table
from tests.support.games import make_member, start_game
from tests.support.post import Post, heads
from tests.support.smtp import text_of
from tests.support.staff import make_admin

HOST = "cards.example.org"
FORMS = [("/accounts/login/", "login"), ("/sign-in-link/", "email")]
each_form = pytest.mark.parametrize(("page", "field"), FORMS)
SITE_SETTINGS = "/admin/accounts/sitesettings/"


@pytest.fixture(autouse=True)
def _public(db, settings):
    settings.BEHIND_HTTPS, settings.SITE_URL = True, f"https://{HOST}"
    settings.ALLOWED_HOSTS = [HOST, "localhost", "testserver"]


def visitor(user=None):
    """Through a tunnel, which arrives from 127.0.0.1."""
    client = Client(headers={"Host": HOST, "X-Forwarded-For": "93.184.216.34"})
    if user:
        client.force_login(user)
    return client


def words_of(response):
    return BeautifulSoup(response.text, "html.parser").main.get_text(" ", strip=True)


def plays_now(client):
    return client.post("/play/").status_code == 302


def test_a_public_site_is_by_invitation_until_it_is_opened(ani):
    assert not plays_now(visitor())
    assert visitor().post("/accounts/signup/", {"name": "Z", "login": "z@example.com"}).status_code == 403
    assert visitor().post(f"/join/{waiting_table(ani).invite}", {"name": "Mia"}).status_code == 302
    browser(make_admin("Olga")).post(SITE_SETTINGS, {"name": "Trashed", "open_signup": "on", "guests": "on"})
    assert plays_now(visitor())


@pytest.mark.parametrize(
    ("headers", "peer", "plays"),
    [
        ({}, "127.0.0.1", True),
        ({"X-Forwarded-For": "10.0.0.1"}, "127.0.0.1", False),
        ({"Tailscale-Funnel-Request": "?1", "X-Forwarded-Host": HOST}, "127.0.0.1", False),
        ({}, "93.184.216.34", False),
    ],
)
def test_only_a_direct_visit_plays_at_once(headers, peer, plays):
    assert plays_now(Client(headers={"Host": "localhost:8000", **headers}, REMOTE_ADDR=peer)) is plays


def test_saving_other_settings_at_home_does_not_open_the_site_for_later(settings):
    settings.BEHIND_HTTPS = False
    admin = browser(make_admin("Olga"))
    assert admin.get(SITE_SETTINGS).context["form"]["open_signup"].value() is True
    admin.post(SITE_SETTINGS, {"name": "Ours", "open_signup": "on", "guests": "on"})
    assert plays_now(visitor())
    settings.BEHIND_HTTPS = True
    assert (SiteSettings.load().name, plays_now(visitor())) == ("Ours", False)


@pytest.mark.parametrize(("boxes", "after"), [([], None), ([False, True], True), ([False], False)])
def test_an_upgrade_keeps_a_site_open_only_by_a_logged_choice(boxes, after):
    set_site(open_signup=True)
    admin = browser(make_admin("Olga"))
    for ticked in [True, *boxes]:
        admin.post(SITE_SETTINGS, {"name": "Open sign-up"} | ({"open_signup": "on"} if ticked else {}))
    import_module("accounts.migrations.0007_strangers").forget_unchosen_sign_up(apps, None)
    assert SiteSettings.load().open_signup is after


@pytest.mark.parametrize("open_signup", [None, False])
def test_a_guest_who_plays_here_may_become_a_member(ani, gus, open_signup):
    set_site(open_signup=open_signup)
    start_game(gus, ani)
    phone = visitor(gus)
    sign_up(phone, "gus@example.com")
    assert (who(phone), who(phone).is_guest) == (gus, False)


@each_form
@pytest.mark.parametrize("has_fault", [False, True])
def test_an_unknown_address_gets_no_mail_and_the_same_page(ani, page, field, has_fault):
    def answer_to(address):
        return words_of(visitor().post(page, {field: address}, follow=True)).replace(address, "")

    if has_fault:
        Service.MAIL.note_failure("Down")
    held = Event()
    sign_in_mail.background.submit(held.wait)  # The page must not wait for the mail server.
    pages = answer_to("nobody@example.com"), answer_to(ani.email)
    held.set()
    assert pages[0] == pages[1]
    assert ("We sent" in pages[0], "trouble sending email" in pages[0]) == (False, has_fault)
    assert [letter.to for letter in outbox()] == [[ani.email]]


@pytest.mark.parametrize("open_signup", [None, True])
def test_a_stranger_sends_an_address_five_mails_a_day_and_shuts_nobody_out(ani, clock, open_signup):
    set_site(open_signup=open_signup)
    for page, field in FORMS * 6:
        cache.clear()  # As a restart does.
        assert visitor().post(page, {field: ani.email}, follow=True).status_code == 200
    links = [re.search(r"/link/in/\S+", letter.body)[0] for letter in outbox()]
    assert [visitor().get(link).status_code for link in links] == [200] * 5
    clock.shift(60)
    phone = visitor()
    phone.post(links[0])
    assert who(phone) == ani
    clock.shift(60)
    for _ in range(2):  # That sign-in ended the other links, so her laptop gets a new one.
        ask_for_code(visitor(), ani.email)
    assert len(outbox()) == 6
    clock.shift(timedelta(days=1))
    ask_for_code(visitor(), ani.email)
    assert len(outbox()) == 7


def test_a_stranger_shuts_no_newcomer_out_of_an_open_site(ani):
    set_site(open_signup=True)
    pages = []
    for address in "new@example.com", ani.email:
        for _ in range(6):
            page = visitor().post("/accounts/login/", {"login": address}, follow=True)
        pages.append(words_of(page).replace(address, ""))
    assert pages[0] == pages[1]
    phone = visitor()
    sign_up(phone, "new@example.com", name="Nare")
    assert who(phone).name == "Nare"


def test_the_last_code_still_works_after_asking_too_often(ani):
    phone = visitor()
    for _ in range(7):
        page = ask_for_code(phone, ani.email)
    phone.post(page, {"code": CODE.search(outbox()[-1].body)[0]})
    assert (who(phone), len(outbox())) == (ani, 5)
    assert phone.session.get_expiry_age() == 365 * 86_400


def test_a_strangers_session_is_not_kept_for_a_year(clock):
    ask_for_code(visitor(), "nobody@example.com")
    assert Session.objects.get().expire_date == timezone.now() + timedelta(days=1)


def test_tries_during_an_outage_use_up_no_mails(smtp, ani):
    set_site(open_signup=True)
    smtp.stop()
    assert {visitor().post("/sign-in-link/", {"email": ani.email}).status_code for _ in range(7)} == {503}


def test_new_addresses_share_one_budget(smtp, clock, ani, ben, gus):
    set_site(open_signup=True)
    for number in range(47):
        ask_for_code(visitor(), f"new{number}@example.com")
    host, table = visitor(ani), waiting_table(ani, 4)

    def type_addresses(tag):
        return [
            host.post("/settings/address/", {"email": f"a{tag}@example.com"}),
            visitor(gus).post("/settings/reminders/", {"do": "address", "address": f"b{tag}@example.com"}),
            press(host, "invite", table, address=f"c{tag}@example.com"),
        ]

    type_addresses(1)
    Post(smtp, clock).after(minutes=5)
    assert len(smtp.messages) == 50
    address, reminders, invitation = type_addresses(2)
    sign_up_page = visitor().post("/accounts/login/", {"login": "late@example.com"}, follow=True)
    for said in address.text, reminders.text, sign_up_page.text:
        assert "can’t write to any more new addresses today" in said
    assert "can only go tomorrow" in told(invitation)
    assert "are used up" in browser(make_admin("Op")).get("/admin/").text
    press(host, "invite", table, address=ben.email)
    assert heads(Post(smtp, clock).after(minutes=5)) == ["ben: Ani invites you to play Trashed"]
    assert len(smtp.messages) == 51

    browser(make_admin("Olga")).post(
        SITE_SETTINGS, {"name": "T", "open_signup": "on", "new_address_mails": 51}
    )
    for address in "raised@example.com", "again@example.com":
        ask_for_code(visitor(), address)
    clock.shift(timedelta(days=1))
    ask_for_code(visitor(), "tomorrow@example.com")
    Post(smtp, clock).after(minutes=1)
    later = [message["To"].partition("@")[0] for message in smtp.messages[51:]]
    assert later == ["raised", "tomorrow", "c2"]


@pytest.mark.parametrize("name", ["Ani", "Zoë O’Brien-Lee", "Dr. Անի Ս.", "علی\u200cرضا"])
def test_a_plain_name_is_shown_to_strangers(name):
    assert for_strangers(name) == name


@pytest.mark.parametrize(
    "name", ["Claim prize at prize.example", "prize。example", "Call 5550100", "a b c d"]
)
def test_a_name_carries_no_message_to_a_typed_address(smtp, clock, name):
    member, guest = make_member(name, "m@example.com"), create_guest(name)
    press(visitor(member), "invite", waiting_table(member), address="one@example.com")
    visitor(guest).post("/settings/reminders/", {"do": "address", "address": "two@example.com"})
    assert heads(Post(smtp, clock).after(minutes=5)) == ["one: Someone invites you to play Trashed"]
    assert [name in text_of(message) for message in smtp.messages] == [False, False]
    assert User.objects.filter(name=name).count() == 2
