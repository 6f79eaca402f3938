"""From a mail to a finished turn, and the pages on which a player chooses how to be told."""

import json

import httpx
from playwright.sync_api import expect

from accounts.guests import create_guest
from games import tasks
from games.notices import push_services
from tests.support.browser import assert_accessible, sign_in
from tests.support.environment import wait_until
from tests.support.games import start_game
from tests.support.post import html_of, links_in
from tests.support.push import PushService
from tests.support.table import click_turn


def test_two_taps_lead_from_the_mail_to_a_finished_turn_on_a_new_device(serve, smtp, new_page):
    site = serve(EMAIL_URL=smtp.url, TRASHED_MAIL_DELAY="0")
    token = site.run("adduser", "Ani", "--email", "ani@example.com", "--token")
    headers = {"Authorization": f"Bearer {token}"}
    with httpx.Client(base_url=f"{site.url}/api/v1", headers=headers, trust_env=False, timeout=60) as api:
        # With rotation the bot moves next, even if this deal lets Ani win a round at once.
        game = api.post("/games", json={"seats": 2, "bots": ["easy"], "rules": {"rotate": True}}).json()
        page = new_page()
        page.set_content(html_of(smtp.wait_for(to="ani@", subject="your turn")))

        page.get_by_role("link", name="Play now").click()
        page.wait_for_url(game["url"])
        click_turn(page)

        moves = api.get(f"/games/{game['id']}/record").json()["moves"]
    assert {move["by"] for move in moves} >= {"autopilot", "bot"}
    assert "/link/" not in site.output.replace("/link/[hidden]", "").replace("/link/admin/", "")


def test_a_guest_gives_an_address_chooses_and_unsubscribes(live_site, smtp, new_page, settings):
    settings.TRASHED_MAIL_DELAY = 0
    mia, page = create_guest("Mia"), new_page(timezone_id="Asia/Yerevan")
    mia.time_zone = "UTC"
    mia.save()
    start_game(mia, bots=["easy"])
    sign_in(page, mia)
    page.goto("/settings/reminders/")
    page.get_by_label("Your email address").fill("Mia@Example.com")
    page.get_by_role("button", name="Send me the button").click()

    inbox = new_page()
    inbox.set_content(html_of(smtp.wait_for(to="mia@example.com")))
    inbox.get_by_role("link", name="Yes, write to me").click()
    inbox.get_by_role("button", name="Yes, write to me").click()
    expect(inbox.get_by_role("heading", name="You’re all set")).to_be_visible()
    assert_accessible(inbox)
    tasks.sweep_notices()
    turn_mail = smtp.wait_for(subject="your turn")

    page.reload()
    page.get_by_label("Once a day", exact=True).check()
    page.get_by_label("Once a day means at").select_option("08:00")
    page.get_by_role("button", name="Use this device’s").click()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert_accessible(page)
    mia.refresh_from_db()
    assert (mia.mail_mode, mia.digest_hour, mia.time_zone) == ("digest", 8, "Asia/Yerevan")

    inbox.goto(links_in(turn_mail, "/link/stop/")[0])
    assert_accessible(inbox)
    inbox.get_by_role("button", name="Stop these emails").click()
    expect(inbox.get_by_role("heading", name="We’ve stopped")).to_be_visible()
    mia.refresh_from_db()
    assert mia.mail_mode == "none"


def test_a_push_reaches_the_service_worker(live_site, new_page, monkeypatch, settings, request, ani):
    """The browser's own push service is out of reach, so the test carries the message to the browser."""
    settings.TRASHED_MAIL_DELAY = 0
    service = PushService()
    request.addfinalizer(service.stop)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(push_services, "is_known", lambda endpoint: endpoint.startswith(f"{service.url}/"))
    keys = service.subscription()
    subscription = json.dumps({"endpoint": keys.pop("endpoint"), "keys": keys})
    page = new_page(permissions=["notifications"], service_workers="allow")
    page.add_init_script(
        f"PushManager.prototype.subscribe = async () => ({{toJSON: () => ({subscription})}})"
    )
    devtools, workers = page.context.new_cdp_session(page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", lambda news: workers.extend(news["registrations"]))
    devtools.send("ServiceWorker.enable")
    sign_in(page, ani)
    page.goto("/settings/reminders/")
    page.get_by_role("button", name="Turn on notifications").click()
    expect(page.get_by_text("Notifications are on.")).to_be_visible()

    start_game(ani, bots=["easy"])
    tasks.sweep_pushes()
    (push,) = service.pushes
    message = {
        "origin": live_site.url,
        "registrationId": workers[0]["registrationId"],
        "data": json.dumps(push),
    }
    # Polling getNotifications() would not do: it deletes a notification that is stored but not yet shown.
    shown = []
    devtools.on("BackgroundService.backgroundServiceEventReceived", shown.append)
    devtools.send("BackgroundService.setRecording", {"service": "notifications", "shouldRecord": True})
    devtools.send("BackgroundService.startObserving", {"service": "notifications"})
    devtools.send("ServiceWorker.deliverPushMessage", message)

    # Playwright hands over events only during a call.
    (news,) = wait_until(lambda: page.title() and shown, "a notification")
    event = news["backgroundServiceEvent"]
    assert event["eventName"] == "Notification displayed"
    assert {"key": "Title", "value": "Your turn against Tinny"} in event["eventMetadata"]
