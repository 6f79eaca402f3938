"""Before iOS 17.2, a site that is added to the Home Screen starts there with no cookies."""

import pytest
from django.test import Client
from django.urls import reverse

from accounts.sessions import revoke_everything
from tests.accounts.steps import who

MANIFEST = reverse("manifest")


def start_url(browser):
    return browser.get(MANIFEST).json()["start_url"]


def test_a_guest_arrives_as_themself_after_one_tap(gus, device):
    safari, app = device(gus), Client()
    assert 'crossorigin="use-credentials"' in safari.get(reverse("settings")).text
    assert "private" in safari.get(MANIFEST)["Cache-Control"]
    start = start_url(safari)
    assert safari.session.session_key not in start
    assert ('Continue as <bdi translate="no">Gus' in app.get(start).text, who(app)) == (True, None)
    app.post(start)
    assert (who(app), app.get(start).url) == (gus, reverse("home"))


@pytest.mark.parametrize("ending", ["signed out", "revoked", "forged"])
def test_the_icon_is_no_way_in_afterwards(gus, device, ending):
    safari, app = device(gus), Client()
    start = start_url(safari) + ("0" if ending == "forged" else "")
    if ending == "signed out":
        safari.post(reverse("not_you"), {"confirmed": "1"})
    elif ending == "revoked":
        revoke_everything(gus)
    assert "Email me a code" in app.post(start, follow=True).text
    assert who(app) is None


def test_the_icon_does_not_displace_whoever_is_signed_in(gus, ani, device):
    app = device(ani)
    app.post(start_url(device(gus)))
    assert who(app) == ani


def test_a_member_is_asked_to_sign_in_and_not_offered_a_new_start(ani, device):
    assert Client().get(start_url(device(ani))).url.startswith(reverse("account_login"))
