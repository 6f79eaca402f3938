"""Uses the small site as its players would, and keeps what it hands them: links, codes and cookies.

tests/backup/test_released_links.py tries them on every later release.
"""

import json
import re
import sqlite3
from contextlib import closing
from datetime import timedelta

import time_machine
from django.conf import settings
from django.core import mail
from django.db import connection
from django.test import Client, override_settings
from django.utils import timezone

from accounts.guests import create_guest
from accounts.models import SiteSettings, User
from games.actions import lobby
from games.chat.polling import Poller
from games.models import Circle, Club, Game, SeatRequest
from games.notices.sending import send_due
from tests.support.chat import Telegram
from tests.support.games import make_member, run_sweep, start_game

RECORDING = {
    "EMAIL_BACKEND": "django.core.mail.backends.locmem.EmailBackend",
    "MAIL_IS_PRINTED": False,
    "WATCH_MACHINE_CLOCK": False,  # Or each shift of time would be taken for a wrong clock.
}


def save_handed_out(folder):
    """Write handed_out.json, and in handed_out.sql the rows that it needs and the saved database lacks."""
    # Whole seconds, as the test's copy of a row keeps no microseconds and a one-time link signs a time.
    start = timezone.now().replace(microsecond=0) + timedelta(minutes=1)
    mail.outbox = []
    with time_machine.travel(start, tick=False) as clock, override_settings(**RECORDING):
        kept = Keeper(clock).keep_all() | {"at": timezone.now().isoformat()}
    (folder / "handed_out.json").write_text(json.dumps(kept, indent=2) + "\n")
    with closing(sqlite3.connect(f"file:{folder / 'trashed.sqlite3'}?immutable=1", uri=True)) as saved:
        old = set(saved.iterdump())
    new = [row for row in connection.connection.iterdump() if row not in old and "sqlite_sequence" not in row]
    rows = "".join(row.replace("INSERT", "REPLACE", 1) + "\n" for row in new)
    (folder / "handed_out.sql").write_text(rows, encoding="utf-8")


def browser(user=None):
    client = Client(headers={"host": settings.SITE_URL.partition("//")[2]})
    if user:
        client.force_login(user)
    return client


def link_in(text, start):
    return re.search(rf"{start}[^\s\"<]+", text)[0]


def mail_to(address):
    return [message.body for message in mail.outbox if address in message.to[0]][-1]


def code_mailed_to(address):
    return re.search(r"^\s*([0-9A-Z][0-9A-Z -]{4,8}[0-9A-Z])\s*$", mail_to(address), re.MULTILINE)[1]


class Keeper:
    """Each kind has players of its own, so that using one thing spoils no other."""

    def __init__(self, clock):
        self.clock, self.host = clock, make_member("Hasmik")
        self.links, self.codes, self.browsers, self.games = {}, {}, {}, {}

    def keep_all(self):
        for name in vars(Keeper):
            if name.startswith("of_"):
                getattr(self, name)()
        cookies = {
            name: {cookie.key: cookie.value for cookie in client.cookies.values() if cookie.value}
            for name, client in self.browsers.items()
        }
        return {"links": self.links, "codes": self.codes, "cookies": cookies, "games": self.games}

    def start(self, player):
        game = start_game(player, self.host)
        self.games[player.name] = game.id
        return game

    def send_mail(self):
        for _ in range(2):
            self.clock.shift(timedelta(minutes=15))
            run_sweep()
            send_due("mail")

    def of_a_turn(self):
        self.start(make_member("Tigran"))
        self.send_mail()
        self.links["seat"] = link_in(mail_to("tigran@"), "/link/seat/")
        self.links["unsubscribe"] = link_in(mail_to("tigran@"), "/link/stop/")

    def of_invitations(self):
        table = lobby.create_table(host=self.host, setup=lobby.Setup(seat_count=4)).table
        self.games["invite"] = table.id
        for address in ("gran@example.com", "grump@example.com"):
            browser(self.host).post(f"/games/{table.id}/invite/", {"address": address})
        self.send_mail()
        self.links["invite"] = link_in(mail_to("gran@"), "/join/")
        self.links["refuse invitations"] = link_in(mail_to("gran@"), "/link/no-invitations/")
        browser().post(link_in(mail_to("grump@"), "/link/no-invitations/"))
        SiteSettings.objects.update_or_create(pk=SiteSettings.load().pk, defaults={"open_signup": False})
        self.browsers["invited"] = browser()
        self.browsers["invited"].get(self.links["invite"])
        SiteSettings.objects.update(open_signup=True)

    def of_watching(self):
        page = f"/games/{self.start(make_member('Vera')).id}/watch-link/"
        shown = browser(self.host).post(page, {"watching": "on"}, follow=True).text
        self.links["watch"] = link_in(shown, "/watch/")
        self.browsers["passes"] = phone = browser()
        phone.get(self.links["seat"])
        phone.get(self.links["watch"])

    def of_a_guest(self):
        self.browsers["guest"] = phone = browser(create_guest("Gus"))
        self.links["personal"] = link_in(phone.get("/settings/personal-link/").text, "/link/me/")
        phone.post("/settings/reminders/", {"do": "address", "address": "gus@example.com"}, follow=True)
        self.links["confirm address"] = link_in(mail_to("gus@"), "/link/write-here/")

    def of_signing_in(self):
        browser(make_member("Sona"))
        browser().post("/sign-in-link/", {"email": "sona@example.com"})
        self.links["one-time"] = link_in(mail_to("sona@"), "/link/in/").partition("?")[0]

    def of_a_shared_device(self):
        self.start(guest := create_guest("Gor"))
        make_member("Maro")
        self.browsers["offered guest"] = tablet = browser(guest)
        tablet.post("/sign-in-link/", {"email": "maro@example.com"})
        tablet.post(link_in(mail_to("maro@"), "/link/in/"))

    def of_lost_seats(self):
        for name, state in {"Lusine": "asking", "Levon": "told yes", "Lilit": "let back in"}.items():
            game = self.start(guest := create_guest(name))
            invite = f"/join/{Game.objects.get(pk=game.id).invite}"
            self.links[state] = invite
            self.browsers[state] = phone = browser()
            phone.post(f"{invite}/my-seat/", {"name": name})
            asked = SeatRequest.objects.get(seat__user=guest)
            if state != "asking":
                answer = {"request": asked.pk, "answer": "yes"}
                browser(self.host).post(f"/games/{game.id}/seat-request/", answer)
            if state == "let back in":
                phone.get(invite, follow=True)

    def of_a_language(self):
        self.browsers["Armenian"] = browser()
        self.browsers["Armenian"].post("/language/", {"language": "hy"})

    def of_push(self):
        page = browser(self.host).get("/settings/reminders/").text
        self.codes["push key"] = re.search(r'"(B[\w-]{86})"', page)[1]

    def of_a_home_screen(self):
        manifest = self.browsers["guest"].get("/manifest.webmanifest")
        self.links["home screen"] = json.loads(manifest.text)["start_url"]

    def of_a_wait(self):
        self.browsers["waiting"] = browser(make_member("Wanda"))
        self.browsers["waiting"].post("/settings/wait/", {"do": "begin"})
        self.links["cancel wait"] = link_in(mail_to("wanda@"), "/link/no-change/")

    def of_a_club(self):
        club = Club.objects.get()
        self.links["co-host"] = link_in(
            browser(club.host).get(f"/clubs/{club.id}/settings/").text, "/link/club/"
        )
        self.codes["card"] = User.objects.get(name="Mia").card_code

    def of_a_circle(self):
        circle = Circle.objects.get()
        page = browser(circle.members.get(is_organiser=True).user).get(f"/circles/{circle.id}/").text
        self.links["circle"] = link_in(page, "/link/circle/")

    def of_mailed_codes(self):
        make_member("Karen")
        self.browsers["signing in"] = browser()
        self.browsers["signing in"].post("/accounts/login/", {"login": "karen@example.com"})
        self.codes["sign in"] = code_mailed_to("karen@")
        self.browsers["moving"] = browser(make_member("Nune"))
        self.browsers["moving"].post("/settings/address/", {"email": "nune@example.org"})
        self.codes["new address"] = code_mailed_to("nune@example.org")

    def of_telegram(self):
        def start_code(name):
            page = browser(make_member(name)).get("/settings/reminders/").text
            return link_in(page, r"\?start=").removeprefix("?start=")

        with (
            Telegram() as telegram,
            override_settings(TRASHED_TELEGRAM_URL=telegram.url, TRASHED_TELEGRAM_TOKEN=telegram.token),
        ):
            poller = Poller(telegram.token.partition(":")[0])
            assert poller.take_lease()
            poller.poll()
            telegram.say(7, f"/start {start_code('Tatev')}")
            poller.poll()
            self.codes["telegram"] = start_code("Taron")
