"""Every link, code and cookie that a release handed out still does its job, and an altered one does not.

Each release recorded its own (tests/support/handed_out.py). They are tried as a browser would, on that
release's stored site, at the moment when they were recorded.
"""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.core import mail
from django.core.management import call_command
from django.db import transaction
from django.test import Client

from accounts.models import SiteSettings, User
from games.chat.polling import Poller
from games.models import Club, Game, Handover, Seat, SeatRequest
from games.notices.sending import send_due
from tests.support.chat import Telegram
from tests.support.environment import ROOT, clean_environment
from tests.support.games import run_sweep

RELEASES = sorted((Path(__file__).parent / "releases").glob("*/"))
UPGRADE = """
import sys, django
from django.core.management import call_command
django.setup()
call_command("migrate", verbosity=0)
django.apps.apps.get_model("auth.Group").objects.all().delete()  # The test database numbers its own.
call_command("dumpdata", "accounts", "games", "sessions", output=sys.argv[1])
"""


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def each_release_with(kind, name):
    """A release has no test of a thing that came after it."""
    folders = [folder for folder in RELEASES if name in read(folder / "handed_out.json")[kind]]
    assert RELEASES[-1] in folders
    return pytest.mark.parametrize("release", [folder.name for folder in folders])


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """By release, a file of its rows as today's migrations leave them."""
    files = {}
    for folder in RELEASES:
        data = tmp_path_factory.mktemp("release")
        with closing(sqlite3.connect(shutil.copy(folder / "trashed.sqlite3", data))) as database:
            database.executescript((folder / "handed_out.sql").read_text(encoding="utf-8"))
        environment = clean_environment(
            DJANGO_SETTINGS_MODULE="trashed_site.settings",
            TRASHED_DATA_DIR=data,
            SECRET_KEY=read(folder / "facts.json")["secret_key"],
        )
        files[folder.name] = data / "rows.json"
        subprocess.run(
            [sys.executable, "-c", UPGRADE, data / "rows.json"], env=environment, cwd=ROOT, check=True
        )
    return files


@pytest.fixture
def old(release, upgraded, db, settings, time_machine):
    """What the release handed out, with its site in the test database."""
    folder = RELEASES[0].parent / release
    kept = SimpleNamespace(**read(folder / "handed_out.json"))
    settings.SECRET_KEY = read(folder / "facts.json")["secret_key"]
    time_machine.move_to(datetime.fromisoformat(kept.at), tick=False)
    call_command("loaddata", upgraded[release], verbosity=0)
    return kept


def browser(old, name, change=str):
    """The start of a cookie's name comes from the key at start-up, so test_releases.py checks that."""
    client, start = Client(), settings.SESSION_COOKIE_NAME.removesuffix("session")
    for cookie, value in old.cookies[name].items():
        client.cookies[re.sub(r"^trashed_[0-9a-f]{6}_", start, cookie)] = change(value)
    return client


def signed_in(name):
    client = Client()
    client.force_login(player(name))
    return client


def player(name):
    return User.objects.get(name=name)


def who_is(client):
    user = client.get("/rules/").wsgi_request.user
    return user.name if user.is_authenticated else None


def altered(text):
    """With another character near the end of each part. The very last may be base64's padding."""
    secret = text.partition("?")[0]
    return re.sub(r"[^./](?=[^./]{2}(\.|/?$))", lambda found: "3" if found[0] == "2" else "2", secret)


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def check(link, does_its_job, endings=".)"):
    """`endings` are what a link picks up from the sentence around it."""
    tries = {link: True, altered(link): False} | {link.rstrip("/") + end: True for end in endings}
    for tried, works in tries.items():
        with undone():
            assert does_its_job(tried) is works, tried


def press(client, link):
    """Open a link, and press the button of the page that it leads to."""
    page = client.get(link, follow=True)
    return client.post(page.request["PATH_INFO"], follow=True) if page.status_code == 200 else page


def signs_in(name):
    def does_its_job(link):
        press(client := Client(), link)
        return who_is(client) == name

    return does_its_job


def sees(client, game_id):
    return client.get(f"/games/{game_id}/rules/").status_code == 200


def can_move(client, game_id):
    return "my-turn" in client.get(f"/games/{game_id}/", follow=True).text


@each_release_with("links", "personal")
def test_a_personal_link_signs_its_guest_in(old):
    check(old.links["personal"], signs_in("Gus"))


@each_release_with("codes", "card")
def test_a_printed_card_signs_its_pupil_in_by_its_link_or_its_code(old, release):
    def typing(code):
        page = Client().post("/card/", {"code": code})
        return page.status_code == 302 and signs_in("Mia")(page.url)

    check(read(RELEASES[0].parent / release / "facts.json")["club"]["cards"]["Mia"], signs_in("Mia"))
    check(old.codes["card"], typing, endings="")


@each_release_with("links", "circle")
def test_a_circles_link_takes_a_newcomer_in(old):
    def joins(link):
        press(signed_in("Sona"), link)
        return player("Sona").memberships.exists()

    check(old.links["circle"], joins)


@each_release_with("links", "one-time")
def test_a_one_time_link_signs_in_once(old, time_machine):
    link = old.links["one-time"]
    check(link, signs_in("Sona"))
    time_machine.shift(timedelta(days=2))
    assert signs_in("Sona")(link)
    assert not signs_in("Sona")(link)


@each_release_with("links", "home screen")
def test_a_home_screen_starts_as_its_guest(old):
    check(old.links["home screen"], signs_in("Gus"), endings="")


@each_release_with("links", "cancel wait")
def test_a_wait_belongs_to_its_browser_and_the_mailed_link_cancels_it(old):
    def cancels(link):
        press(Client(), link)
        return player("Wanda").wait_ends_at is None

    check(old.links["cancel wait"], cancels)
    assert "Stay signed in on this device" in browser(old, "waiting").get("/settings/wait/").text


@each_release_with("links", "seat")
def test_the_link_of_a_turn_opens_its_seat_until_it_expires(old, time_machine):
    def opens(link):
        (client := Client()).get(link, follow=True)
        return can_move(client, old.games["Tigran"])

    run_sweep()
    check(old.links["seat"], opens, endings=".)>")
    time_machine.shift(timedelta(days=100))
    run_sweep(after_outage=True)
    assert opens(old.links["seat"])
    time_machine.shift(timedelta(days=15))
    run_sweep()
    assert not opens(old.links["seat"])


@each_release_with("links", "unsubscribe")
def test_unsubscribing_works_years_later(old, time_machine):
    def stops_mail(link):
        assert player("Tigran").gets_mail
        press(Client(), link)
        return not player("Tigran").gets_mail

    time_machine.shift(timedelta(days=3000))
    check(old.links["unsubscribe"], stops_mail, endings=".)>")


@each_release_with("links", "confirm address")
def test_a_guests_address_is_confirmed(old):
    def confirms(link):
        press(Client(), link)
        return player("Gus").mail_to == "gus@example.com"

    check(old.links["confirm address"], confirms, endings=".)>")


@each_release_with("links", "refuse invitations")
def test_invitations_can_be_refused_and_stay_so(old):
    def is_written_to(address):
        host = signed_in("Ani")
        waiting = player("Ani").seats.get(game__status="waiting").game_id
        assert host.post(f"/games/{waiting}/invite/", {"address": address}).status_code == 302
        send_due("mail")
        return any(address in message.to for message in mail.outbox)

    def refuses(link):
        mail.outbox.clear()
        press(Client(), link)
        return not is_written_to("gran@example.com")

    check(old.links["refuse invitations"], refuses, endings=".)>")
    assert not is_written_to("grump@example.com")


@each_release_with("links", "invite")
def test_an_invite_gives_a_seat(old):
    def seats(link):
        Client().post(link, {"name": "Gran"})
        return Seat.objects.filter(game=old.games["invite"], user__name="Gran").exists()

    check(old.links["invite"], seats)


@each_release_with("links", "watch")
def test_a_watch_link_shows_its_table(old):
    def shows(link):
        (client := Client()).get(link, follow=True)
        return sees(client, old.games["Vera"])

    check(old.links["watch"], shows)


@each_release_with("links", "co-host")
def test_a_clubs_link_makes_a_co_host(old):
    def makes_co_host(link):
        press(signed_in("Ben"), link)
        return Club.objects.filter(co_hosts__name="Ben").exists()

    check(old.links["co-host"], makes_co_host, endings="")


@each_release_with("cookies", "passes")
def test_the_cookie_of_passes_opens_a_seat_and_shows_a_table(old):
    for change, works in ((str, True), (altered, False)):
        phone = browser(old, "passes", change)
        assert can_move(phone, old.games["Tigran"]) is works
        assert sees(phone, old.games["Vera"]) is works
        assert not can_move(phone, old.games["Vera"])


@each_release_with("cookies", "guest")
def test_a_guest_is_still_signed_in_months_later(old, time_machine):
    time_machine.shift(timedelta(days=300))
    assert who_is(browser(old, "guest")) == "Gus"
    assert who_is(browser(old, "guest", altered)) is None


@each_release_with("cookies", "offered guest")
def test_a_member_is_still_offered_the_games_of_the_guest_before_them(old):
    browser(old, "offered guest").post("/accounts/guest-games/", {"answer": "yes"})
    assert [seat.game_id for seat in player("Maro").seats.all()] == [old.games["Gor"]]


@each_release_with("cookies", "invited")
def test_a_browser_that_opened_an_invite_joins_a_closed_site(old, release):
    SiteSettings.objects.update(open_signup=False)
    phone = browser(old, "invited")
    assert Client().post("/accounts/signup/").status_code == 403
    # The first release did not note which invite it was, so nothing says that it still holds.
    assert phone.post("/accounts/signup/").status_code == (403 if release == "0.1.0" else 200)
    phone.post(old.links["invite"], {"name": "Gran"})
    assert who_is(phone) == "Gran"


@each_release_with("cookies", "asking")
def test_a_request_for_a_seat_can_still_be_answered(old):
    link, game_id, phone = old.links["asking"], old.games["Lusine"], browser(old, "asking")
    asked = SeatRequest.objects.get(seat__game=game_id)
    assert f'class="code">{asked.code}</p>' in phone.get(f"{link}/my-seat/").text
    signed_in("Hasmik").post(f"/games/{game_id}/seat-request/", {"request": asked.pk, "answer": "yes"})
    for client, works in ((browser(old, "asking", altered), False), (phone, True)):
        client.get(link, follow=True)
        assert can_move(client, game_id) is works


@each_release_with("cookies", "told yes")
def test_a_yes_that_was_not_yet_collected_opens_the_seat(old):
    for change, works in ((altered, False), (str, True)):
        (phone := browser(old, "told yes", change)).get(old.links["told yes"], follow=True)
        assert can_move(phone, old.games["Levon"]) is works


@each_release_with("cookies", "let back in")
def test_a_browser_that_was_let_back_in_keeps_the_seat(old):
    assert not can_move(browser(old, "let back in", altered), old.games["Lilit"])
    assert can_move(browser(old, "let back in"), old.games["Lilit"])


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_limits_end_when_they_would_have(old, release):
    """These releases stored no such deadlines, so a migration works them out."""
    assert {game.invite_ends_at - game.created_at for game in Game.objects.all()} == {timedelta(days=30)}
    assert player("Gus").kept_until == player("Gus").date_joined + timedelta(days=30)
    assert Handover.objects.exists() is (release != "0.1.0")
    for handover in Handover.objects.all():
        assert handover.final_at == handover.created_at + timedelta(days=3)
        assert handover.lost.kept_until == handover.created_at + timedelta(days=30)
        assert {seat.came_by_handover for seat in handover.seats.all()} == {True}


@each_release_with("cookies", "Armenian")
def test_a_browser_keeps_its_language(old):
    assert browser(old, "Armenian").get("/rules/").headers["Content-Language"] == "hy"


@each_release_with("codes", "sign in")
def test_a_mailed_code_signs_in_or_changes_the_address(old):
    def signs_karen_in(code):
        (phone := browser(old, "signing in")).post("/accounts/login/code/confirm/", {"code": code})
        return who_is(phone) == "Karen"

    def moves_nune(code):
        browser(old, "moving").post("/settings/address/confirm/", {"code": code})
        return player("Nune").email == "nune@example.org"

    check(old.codes["sign in"], signs_karen_in, endings="")
    check(old.codes["new address"], moves_nune, endings="")


@each_release_with("codes", "telegram")
def test_a_start_code_links_a_chat_and_a_linked_chat_stays_so(old, settings, time_machine):
    def links(code):
        telegram.updates.clear()  # Or the last try is fetched again, now that it has been undone.
        telegram.say(8, f"/start {code}")
        assert poller.poll()
        return player("Taron").has_chat

    with Telegram() as telegram:
        settings.TRASHED_TELEGRAM_URL, settings.TRASHED_TELEGRAM_TOKEN = telegram.url, telegram.token
        time_machine.shift(timedelta(minutes=5))  # The release's poller has lost its lease.
        telegram.next_id = 1000
        poller = Poller(telegram.token.partition(":")[0])
        assert poller.take_lease()
        check(old.codes["telegram"], links, endings="")
    assert player("Tatev").has_chat
