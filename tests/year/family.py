"""What the family does, all of it in a browser. Olga runs the site, and Nana is a guest without mail."""

import json
import re

from django.db import connection

from tests.support.post import links_in
from tests.year.computer import LOCALHOST, Browser

MEMBERS, GUEST = ["Ani", "Ben", "Cleo"], "Nana"
PANEL = "main form.panel"


def sql(statement, *values):
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return cursor.fetchall() if cursor.description else None


def turn_on(page):
    return json.loads(page.select_one("#table > script").string)["turn"]


def mailbox(name):
    return f"{name.lower()}@example.com"


class Family:
    def __init__(self, computer, smtp, counts):
        self.computer, self.smtp, self.counts = computer, smtp, counts
        self.browsers = {name: Browser(computer) for name in ["Olga", GUEST, *MEMBERS]}
        self.mail_program, self.guest_has_played = Browser(computer), False
        computer.command("adduser", "Olga", "--email", mailbox("Olga"), "--admin")
        for name in MEMBERS:
            computer.command("adduser", name, "--email", mailbox(name))

    def admin(self, path):
        browser, link = self.browsers["Olga"], self.computer.command("signin", mailbox("Olga"))
        browser.open(link.replace(self.computer.address, LOCALHOST))
        browser.submit_and_leave(PANEL)
        browser.open(LOCALHOST + path)
        return browser

    def give_the_mail_password(self):
        smtp = self.smtp
        typed = {"provider": "other", "host": "127.0.0.1", "port": smtp.port, "scheme": "smtp+tls"}
        typed |= {"address": smtp.user, "password": smtp.password, "recipient": mailbox("Olga")}
        fields = {f"mail-{name}": value for name, value in typed.items()}
        assert "Saved." in self.admin("/admin/setup/").submit("#mail form", **fields).text

    def signed_in(self, name, path):
        """Their browser at that page. After a new address, they first have to get back in."""
        browser, home = self.browsers[name], self.computer.address
        if home not in browser.cookies:
            if name != GUEST:
                browser.open(f"{home}/sign-in-link/")
                browser.submit(PANEL, email=mailbox(name))
                browser.open(links_in(self.smtp.find(to=mailbox(name))[-1], "/link/in/")[0])
                browser.submit_and_leave(PANEL)
            elif self.guest_has_played:
                number, olga = self.ask_for_the_seat(), self.admin("/admin/games/seatrequest/")
                [button] = [
                    button for button in olga.page.select("button") if f"Let {number} in" in button.text
                ]
                olga.submit_and_leave("form.box", request=button["value"])
                browser.follow("Look again")
                self.counts["let in by the admin"] += 1
        browser.open(home + path)
        return browser

    def ask_for_the_seat(self):
        browser = self.browsers[GUEST]
        browser.open(f"{self.computer.address}/")
        browser.follow("Played here before?")
        return browser.submit(".panel form", name=GUEST).select_one(".code").text

    def give_the_guest_a_new_phone(self, host):
        self.browsers[GUEST] = Browser(self.computer)
        number, browser = self.ask_for_the_seat(), self.signed_in(host, "/games/")
        assert number in browser.page.text
        browser.submit("form[id^=seat-request]", answer="yes")
        self.browsers[GUEST].follow("Look again")

    def take_a_vacation(self, name, days):
        self.signed_in(name, "/settings/vacation/").submit(PANEL, days=days)

    def deal(self, host, other, pace, secret):
        """Returns the game's id."""
        browser, seconds = self.signed_in(host, "/new/"), int(pace.total_seconds())
        choices = {"seats": 2, "preset": "quick", "pace": seconds, "on_timeout": "forfeit"}
        page = browser.submit("#new-table", play_ahead=False, cut="seeded", **choices)
        game = browser.url.split("/")[-2]
        sql("UPDATE games_game SET secret = %s WHERE id = %s", f"{secret:064x}", game)
        invite = re.search(rf"{self.computer.address}(/join/[\w-]+)", str(page))[1]
        self.signed_in(other, invite).submit_and_leave("#sitting", name=other, cut="seeded")
        self.guest_has_played |= other == GUEST
        return game

    def play(self, name, game, link):
        if name == GUEST:
            browser = self.signed_in(name, f"/games/{game}/")
        else:
            browser = self.mail_program
            browser.cookies.clear()  # So that only the link lets them in.
            browser.open(link)
        assert browser.page.select("#table.my-turn")
        turn = turn_on(browser.page)
        while browser.page.select("#table.my-turn") and turn_on(browser.page) == turn:
            hinted = browser.page.select_one("#table:has(#go.prompt) [data-hinted]")
            browser.submit("#play", do=hinted["value"] if hinted else "skip")
