"""Visits under other addresses than SITE_URL, and handing a sign-in over from one."""

from urllib.parse import urlsplit

import pytest
from django.conf import settings as django_settings
from django.test import Client

from accounts.sessions import revoke_everything
from trashed_site import environment
from trashed_site.admin.setup import saving
from trashed_site.server import restart

PUBLIC = "https://cards.example.org"
HOME, LOOPBACK = "192.168.1.5:8000", "127.0.0.1:8000"
PROXIED = {"Host": "cards.example.org", "X-Forwarded-Proto": "https", "X-Forwarded-For": "203.0.113.7"}


@pytest.fixture(autouse=True)
def _at_home(db, changeable_settings, monkeypatch):
    monkeypatch.setenv(environment.LISTENING_AT, f"http://{HOME} http://laptop.local:8000")
    restart.request()


def go_public():
    saving.save({"SITE_URL": PUBLIC})
    restart.request()


def visitor(headers, user=None, **options):
    client = Client(headers={"Host": headers} if isinstance(headers, str) else headers, **options)
    if user:
        client.force_login(user)
    return client


def signed_in_as(client):
    return int(client.session.get("_auth_user_id", 0))


def hand_over_link(user, host=HOME):
    url = visitor(host, user, enforce_csrf_checks=True).post("/moved/", {"next": "/record/"}).url
    assert url.startswith(f"{PUBLIC}/link/moved/")
    return url.removeprefix(PUBLIC)


def test_a_wrong_host_is_led_to_the_right_one_and_logged_in_one_line(caplog):
    for _ in range(2):
        page = visitor("other.example").get("/rules/?a=1")
    assert page.status_code == 400
    assert f'href="http://{HOME}/rules/?a=1"' in page.text
    assert "other.example" not in page.text + page["Content-Security-Policy"]
    (line,) = [record for record in caplog.records if record.name != "django.request"]
    assert ("SITE_URL" in line.message, "other.example" in line.message, line.exc_info) == (True, True, None)


@pytest.mark.parametrize("host", ["cards.example.org", LOOPBACK])
def test_an_https_proxy_without_site_url_is_named_whether_or_not_it_passes_the_host(caplog, host):
    client = visitor(PROXIED | {"Host": host, "Origin": PUBLIC}, enforce_csrf_checks=True)
    page = client.post("/play/")
    assert page.status_code in (400, 403)
    assert f'href="http://{HOME}/"' in page.text
    assert "too old" not in page.text
    assert caplog.text.count("SITE_URL") == 1


def test_an_old_page_is_still_called_old():
    client = visitor({"Host": HOME, "Origin": f"http://{HOME}"}, enforce_csrf_checks=True)
    assert "too old" in client.post("/play/").text


def test_every_home_name_works_until_the_site_has_a_public_one():
    assert visitor("laptop.local:8000").get("/").status_code == 200
    go_public()
    assert f'href="{PUBLIC}/"' in visitor("laptop.local:8000").get("/").text
    assert visitor(HOME).get("/api/v1/games").json()["error"] == "wrong_host"
    assert visitor(HOME).get("/games/", headers={"HX-Request": "true"})["HX-Refresh"] == "true"


def test_loopback_stays_on_http_and_the_public_address_on_https():
    go_public()
    local, public = (visitor(headers).get("/accounts/login/") for headers in (LOOPBACK, PROXIED))
    assert local.status_code == public.status_code == 200
    assert [page.cookies[django_settings.CSRF_COOKIE_NAME]["secure"] for page in (local, public)] == [
        False,
        True,
    ]
    assert ["Strict-Transport-Security" in page for page in (local, public)] == [False, True]
    assert ['href="/moved/' in page.text for page in (local, public)] == [True, False]
    assert visitor("cards.example.org").get("/rules/").url == f"{PUBLIC}/rules/"
    # A visitor cannot get plain http out of the proxy by asking it for loopback.
    assert visitor(PROXIED | {"Host": LOOPBACK, "X-Forwarded-Proto": "http"}).get("/").url == f"{PUBLIC}/"


@pytest.mark.parametrize("old_host", [HOME, LOOPBACK, "former.example.org"])
def test_a_player_stays_themselves_at_the_new_address_by_a_link_that_works_once(ani, old_host):
    go_public()
    assert "Go there as" in visitor(old_host, ani).get("/moved/").text
    link, phone = hand_over_link(ani, old_host), visitor(PROXIED)
    assert ani.name in phone.get(link).text
    assert not signed_in_as(phone)
    assert phone.post(link).url == phone.post(link).url == "/record/"
    assert signed_in_as(phone) == ani.pk
    assert visitor(PROXIED).post(link).status_code == 410


def test_a_hand_over_does_not_make_an_old_sign_in_recent(ani, clock):
    go_public()
    old, phone = visitor(HOME, ani), visitor(PROXIED)
    clock.shift(3600)
    phone.post(urlsplit(old.post("/moved/").url).path)
    assert phone.get("/settings/password/").url.startswith("/accounts/login/again/")


@pytest.mark.parametrize("end", ["a minute", "signing out everywhere", "becoming staff"])
def test_what_ends_a_hand_over(ani, clock, end):
    go_public()
    link = hand_over_link(ani)
    if end == "a minute":
        clock.shift(61)
    elif end == "becoming staff":
        type(ani).objects.update(is_staff=True)
    else:
        revoke_everything(ani)
    assert visitor(PROXIED).post(link).status_code == 410


def test_a_hand_over_says_whom_it_would_sign_out(ani, ben):
    go_public()
    phone = visitor(PROXIED, ben)
    assert (
        f'<bdi translate="no">{ben.name}</bdi> is playing on this device'
        in phone.get(hand_over_link(ani)).text
    )
    assert signed_in_as(phone) == ben.pk


def test_an_admin_goes_on_working_at_home_and_is_never_handed_over(ani):
    ani.is_staff = ani.is_superuser = True
    ani.save()
    go_public()
    admin = visitor(HOME, ani)
    assert admin.get("/admin/").status_code == 200
    assert admin.post("/moved/").url == f"{PUBLIC}/"


@pytest.mark.parametrize("destination", ["https://evil.example/", "//evil.example", "@evil.example"])
def test_the_way_leads_only_to_the_site(destination):
    go_public()
    assert visitor(HOME).post("/moved/", {"next": destination}).url == f"{PUBLIC}/"
