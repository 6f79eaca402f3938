import json
from base64 import urlsafe_b64decode

import pytest
from django.test import Client
from django.urls import reverse
from py_vapid import Vapid

from accounts.cookies import PUSH_COOKIE
from accounts.guests import create_guest
from accounts.models import Service, User
from accounts.sessions import revoke_everything
from accounts.sign_in_links import one_time_link, personal_link
from games import tasks
from games.actions import reminders
from games.models import Notice, PushSubscription
from games.notices import push_services
from tests.support.games import current, make_member, play_turn, start_game
from tests.support.push import PushService


@pytest.fixture
def service(monkeypatch):
    service = PushService()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(push_services, "is_known", lambda endpoint: endpoint.startswith(f"{service.url}/"))
    yield service
    service.stop()


@pytest.fixture
def pushed_after(post, service):
    def pushed(**time):
        post.after(**time)
        before = len(service.pushes)
        tasks.sweep_pushes()
        return service.pushes[before:]

    return pushed


def subscribe(client, user, subscription):
    client.force_login(user)
    answer = client.post(reverse("push"), {"do": "on", **subscription})
    user.refresh_from_db()
    return answer


@pytest.fixture
def mia(db, client, service):
    guest = create_guest("<b>Mia</b>")
    assert subscribe(client, guest, service.subscription()).json() == {"on": True}
    return guest


def test_a_guests_turn_is_pushed_encrypted_and_signed(pushed_after, service, mia):
    game = start_game(mia, make_member('Zoë & "Աննա"', "zoe@example.com"))
    assert game.seats[0].gets_reminders
    assert pushed_after(seconds=119) == []
    (push,) = pushed_after(seconds=1)
    assert push["title"] == 'Your turn against Zoë & "Աննա"'
    assert push["url"].endswith(game.get_absolute_url())
    ((_, headers),) = service.calls
    assert Vapid.verify(headers["Authorization"])
    assert headers["Authorization"].endswith(push_services.public_key())
    assert headers["TTL"] == str(86_400 - 120)
    assert pushed_after(hours=1) == []


def test_nothing_stale_is_pushed_after_the_service_was_away(pushed_after, service, mia, ben):
    played, waiting = start_game(mia, ben), start_game(mia, ben)
    service.status = 503
    assert pushed_after(minutes=2) == []
    play_turn(played)
    service.status = 201
    assert [push["tag"] for push in pushed_after(seconds=5)] == [waiting.id]


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(pushed_after, service, mia, ben, status):
    game = start_game(mia, ben)
    service.status = status
    pushed_after(minutes=2)
    assert not PushSubscription.objects.exists()
    assert not current(game).seats[0].gets_reminders


def claims_of(headers):
    return json.loads(urlsafe_b64decode(headers["Authorization"].split(".")[1] + "=="))


def test_only_what_is_about_a_turn_is_urgent(pushed_after, service, mia, ben):
    start_game(mia, ben)
    pushed_after(minutes=2)
    start_game(ben, mia)
    pushed_after(minutes=2)
    pushed_after(hours=17, minutes=56)
    assert [headers["Urgency"] for _, headers in service.calls] == ["high", "normal", "high"]


def test_a_token_is_kept_for_over_an_hour_and_is_never_old(pushed_after, service, mia, ben):
    for wait in (2, 61, 12 * 60):
        start_game(mia, ben)
        pushed_after(minutes=wait)
    first, second, third = (headers for _, headers in service.calls)
    assert first["Authorization"] == second["Authorization"]
    assert claims_of(third)["exp"] - claims_of(first)["exp"] == (61 + 12 * 60) * 60
    assert (claims_of(first)["aud"], claims_of(first)["sub"]) == (service.url, push_services.contact())


@pytest.mark.parametrize(
    ("sender", "site", "contact"),
    [
        ("Cards <cards@example.net>", "http://localhost:8000", "mailto:cards@example.net"),
        ("trashed@localhost", "https://play.example.net:8443", "https://play.example.net"),
        ("trashed@localhost", "https://192.168.1.5", "mailto:trashed@example.org"),
        ("trashed@pi.local", "https://pi.local", "mailto:trashed@example.org"),
    ],
)
def test_the_contact_is_one_that_apple_takes(settings, sender, site, contact):
    settings.DEFAULT_FROM_EMAIL, settings.SITE_URL = sender, site
    assert push_services.contact() == contact


def test_a_new_secret_key_shows_push_as_off(client, settings, service, mia):
    old_key, settings.VAPID_PRIVATE_KEY = settings.VAPID_PRIVATE_KEY, "A" * 42 + "E"
    assert subscribe(client, mia, service.subscription() | {"do": "check"}).json() == {"on": False}
    tasks.tidy()
    assert not User.objects.get(pk=mia.pk).has_push
    settings.VAPID_PRIVATE_KEY = old_key
    tasks.tidy()
    assert User.objects.get(pk=mia.pk).has_push


# From github.com/Minishlink/web-push-php-example/issues/38 and github.com/web-push-libs/web-push/issues/947
@pytest.mark.parametrize(
    ("status", "reason", "stays_on"),
    [
        (
            403,
            "the VAPID credentials in the authorization header do not correspond to the credentials",
            False,
        ),
        (401, '{"code":401,"errno":109,"error":"Unauthorized","message":"VAPID public key mismatch"}', False),
        (403, '{"reason":"BadJwtToken"}', True),
    ],
)
def test_another_key_ends_a_subscription_and_a_bad_token_is_the_sites_fault(
    pushed_after, service, caplog, mia, ben, status, reason, stays_on
):
    start_game(mia, ben)
    service.status, service.reason = status, reason
    pushed_after(minutes=2)
    assert f"answered {status} {reason}" in caplog.text
    assert User.objects.get(pk=mia.pk).has_push == bool(Service.PUSH.fault()) == stays_on
    service.status = 201
    assert len(pushed_after(minutes=1)) == stays_on
    assert Service.PUSH.fault() is None


def test_a_redirect_is_not_followed(pushed_after, service, mia, ben):
    start_game(mia, ben)
    service.status = 307
    pushed_after(minutes=2)
    assert [path for path, _ in service.calls] == ["/phone"]
    assert Notice.objects.get(state="failed").last_error.endswith("answered with a redirect")


def test_a_dead_service_is_tried_again_and_its_endpoint_is_not_shown(pushed_after, service, mia, ben):
    start_game(mia, ben)
    service.stop()
    pushed_after(minutes=2)
    notice = Notice.objects.get(channel="push", kind="turn")
    assert (notice.state, notice.attempts) == ("waiting", 1)
    assert notice.last_error == f"{service.url.removeprefix('http://')}: ConnectionError"


def test_push_keeps_quiet_hours_but_not_the_mail_mode(pushed_after, mia, ben):
    User.objects.filter(pk=mia.pk).update(quiet_from=11, quiet_until=13, mail_mode="none")
    start_game(mia, ben)
    assert pushed_after(minutes=59) == []
    assert len(pushed_after(minutes=1)) == 1


def test_subscribing_during_a_turn_brings_its_reminder_once(pushed_after, client, service, ani, ben):
    start_game(ani, ben)
    for wish in ("on", "off", "on", "on"):
        subscribe(client, ani, {**service.subscription(), "do": wish})
    assert [push["title"] for push in pushed_after(hours=18)] == ["Reminder: your game with Ben is waiting"]


def test_signing_out_everywhere_silences_the_browser(pushed_after, mia, ben):
    start_game(mia, ben)
    revoke_everything(mia)
    assert pushed_after(minutes=2) == []
    assert not User.objects.get(pk=mia.pk).has_push


def test_a_shared_browser_belongs_to_whoever_subscribed_last(client, service, mia, ben):
    subscribe(client, ben, service.subscription())
    assert list(User.objects.filter(has_push=True)) == [ben]


def test_unreadable_keys_are_refused(client, service, ani):
    for wrong in ({"p256dh": "A" * 87}, {"auth": "short"}, {"p256dh": ""}):
        assert subscribe(client, ani, service.subscription() | wrong).status_code == 422


# These are only ever compared as text. Nothing in these two tests sends anything.
@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/a:b",
        "https://updates.push.services.mozilla.com/wpush/v2/a",
        "https://web.push.apple.com/a",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2b",
    ],
)
def test_the_browsers_services_are_known(endpoint):
    assert push_services.is_known(endpoint)


def test_any_other_endpoint_is_refused_and_not_stored(client, ani):
    for endpoint in (
        "https://push.example/a",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com.example/a",
        "https://fcm.googleapis.com@push.example/a",
        "https://fcm.googleapis.com:8443/a",
        "https://push.example/.push.apple.com/a",
        "https://fcm.googleapis.com/a\n",
        "",
    ):
        answer = subscribe(client, ani, {"endpoint": endpoint})
        assert "push service" in answer.json()["error"]
    assert not PushSubscription.objects.exists()


def test_the_site_can_be_installed(client, db):
    manifest = client.get(reverse("manifest")).json()
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    assert client.get(reverse("service_worker"))["Content-Type"] == "text/javascript"


def test_a_player_keeps_their_ten_newest_browsers_and_can_turn_off_just_one(service, ani):
    for device in range(11):
        reminders.subscribe(user=ani, **service.subscription(device))
    reminders.end_subscription(user=ani, endpoint=f"{service.url}/10")
    kept = set(PushSubscription.objects.values_list("endpoint", flat=True))
    assert kept == {f"{service.url}/{device}" for device in range(1, 10)}


def test_turning_push_on_owes_one_reminder_for_each_own_turn_that_has_any(service, ani, ben):
    mine = start_game(ani, ben)
    start_game(ben, ani)
    start_game(ani, ben, turn_seconds=60)
    by_mail = Notice.objects.count()
    for _ in range(2):
        reminders.subscribe(user=ani, **service.subscription())
        reminders.end_subscription(user=ani, endpoint=None)
    assert (Notice.objects.count(), User.objects.get(pk=ani.pk).has_push) == (by_mail + 1, False)
    assert list(Notice.objects.filter(channel="push").values_list("game", "kind")) == [(mine.id, "reminder")]


@pytest.mark.parametrize("leaving", ["sign out", "another's link", "not their games", "a member's"])
def test_leaving_a_shared_browser_ends_its_pushes_and_no_others(
    pushed_after, client, service, mia, ani, leaving
):
    phone = service.subscription("own")
    subscribe(Client(), mia, phone)
    start_game(mia, ani)
    if leaving == "sign out":
        answer = client.post(reverse("account_logout"), {"confirmed": 1})
    elif leaving == "another's link":
        answer = client.post(client.post(personal_link(create_guest("Gus"))).url, {"answer": "no"})
    elif leaving == "a member's":
        User.objects.update(is_guest=False)
        gus = create_guest("Gus")
        start_game(gus, bots=["easy"])
        answer = client.post(personal_link(gus))
    else:
        answer = client.post(client.post(one_time_link(ani)).url, {"answer": "no"})
    assert "Clear-Site-Data" not in answer
    assert [each.endpoint for each in PushSubscription.objects.all()] == [phone["endpoint"]]
    assert len(pushed_after(minutes=2)) == 1


def test_a_browser_that_subscribed_before_the_cookie_is_told_to_drop_its_subscription(client, mia):
    del client.cookies[PUSH_COOKIE]
    assert client.post(reverse("account_logout"))["Clear-Site-Data"] == '"storage"'
