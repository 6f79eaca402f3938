"""On Reminders, neither button throws away what was typed for the other."""

import pytest
from django.core import mail
from django.urls import reverse
from playwright.sync_api import expect

from accounts.guests import create_guest
from accounts.models import User
from tests.support.browser import sign_in

PAGE = reverse("reminders")
CHOICES = {"mail_mode": "instant", "digest_hour": 18, "time_zone": "Asia/Yerevan", "invitations": "on"}


@pytest.fixture
def guest(client, db):
    client.force_login(guest := create_guest("Gus"))
    return guest


@pytest.mark.parametrize("button", ["choose", "address"])
def test_either_button_takes_both_parts(client, guest, button):
    page = client.post(PAGE, {**CHOICES, "do": button, "address": "Gus@example.com"}, follow=True)
    assert "Tap its button" in page.text
    assert ([sent.to for sent in mail.outbox], User.objects.get().time_zone) == (
        [["gus@example.com"]],
        "Asia/Yerevan",
    )


@pytest.mark.parametrize("fault", [{"address": "gus@"}, {"address": "gus@example.com", "quiet_from": 21}])
def test_a_fault_in_either_part_saves_nothing_and_keeps_what_was_typed(client, guest, fault):
    page = client.post(PAGE, {**CHOICES, "do": "choose", **fault}, follow=True).text
    assert ("Saved." in page, f'value="{fault["address"]}"' in page) == (False, True)
    assert (mail.outbox, User.objects.get().time_zone) == ([], "")


def test_players_who_share_an_address_are_told_so(client, guest, ani):
    assert "uses this address too" not in client.get(PAGE).text
    User.objects.update(mail_to=ani.email)
    assert "uses this address too" in client.get(PAGE).text


def test_a_browser_sends_the_address_with_save(live_site, new_page, settings):
    page = new_page()
    sign_in(page, create_guest("Gus"))
    page.goto(settings.SITE_URL + PAGE)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    page.get_by_label("Your email address").fill("gus@example.com")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("We sent an email to gus@example.com")).to_be_visible()
    page.get_by_label("From", exact=True).select_option("22")
    page.get_by_label("Until").select_option("8")
    page.get_by_label("Your email address").press("Enter")
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert User.objects.get().quiet_from == 22
