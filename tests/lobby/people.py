"""People who do only what the pages offer, and remember which seats they have sat down in."""

import re

from django.urls import reverse

from games.models import Seat
from games.notices.links import confirmation_link
from tests.accounts.steps import sign_in, sign_up, who
from tests.lobby.steps import CHOICES, browser, button, soup, tap

MOST_PAGES = 8


class Person:
    def __init__(self, *spellings):
        self.spellings, self.address = spellings, f"{spellings[0].lower()}@example.com"
        self.phone, self.lost_phones = browser(), []
        self.seat_ids = set()
        self.numbers = set()  # What her screens have shown, which she reads out when she is called.

    def __repr__(self):
        return self.spellings[0]

    @property
    def player(self):
        return who(self.phone)

    @property
    def seats(self):
        """But for a second one that she gave up to become one player."""
        return Seat.objects.filter(pk__in=self.seat_ids).exclude(user=None).order_by("pk")

    def lose_phone(self):
        self.lost_phones.append(self.phone)
        self.phone = browser()

    def open(self, address):
        return self.go_on(self.phone.get(address, follow=True))

    def press(self, page, words, **typed):
        found = button(page, words)
        return self.go_on(tap(self.phone, found, **typed)) if found else None

    def go_on(self, page):
        """Answer truthfully until a page asks nothing more."""
        for _ in range(MOST_PAGES):
            assert page.status_code < 500
            self.numbers |= {each.text for each in soup(page).select("p.code")}
            found = self.answer_to(page)
            if found is None:
                return page
            page = tap(self.phone, found)
        raise AssertionError(f"{self} goes round in circles at {page.request['PATH_INFO']}")

    def answer_to(self, page):
        if page.request["PATH_INFO"] == reverse("both_are_me"):
            return button(page, "someone else" if "can’t give it up" in page.text else "Both are me")
        if page.request["PATH_INFO"] == reverse("choose_player"):
            others = soup(page).select(f"button[name=player]:not([value='{self.player and self.player.pk}'])")
            for each in others:
                each.page = page.request["PATH_INFO"]
            return others[0] if others else button(page, "Continue as")
        return button(page, "Continue as") or button(page, "Yes, that’s me")

    def make_table(self, name, seats):
        self.go_on(self.phone.post("/new/", CHOICES | {"name": name, "seats": seats}, follow=True))

    def follow_invite(self, game, name):
        """She looks for her own name only if she would now sit down under another."""
        page = self.open(reverse("join", args=[game.invite]))
        name = self.player.name if self.player else name
        for seat in self.seats.filter(game=game):
            if not seat.user.is_guest:
                return self.use_address()
            if seat.name != name:
                assert seat.user == self.player or self.press(page, f"I am {seat.name}")
                return None
        return self.press(page, "Join the game", name=name)

    def ask_at(self, game, name):
        return self.press(self.open(reverse("table", args=[game.id])), "Ask for my seat", name=name)

    def give_address(self):
        if self.player and self.player.is_guest:
            self.go_on(self.phone.post(confirmation_link(self.player, self.address), follow=True))

    def use_address(self, *, for_an_account=False):
        if not self.player or self.player.is_guest:
            enter = sign_up if for_an_account else sign_in
            self.open(enter(self.phone, self.address, name=self.spellings[0]).url)

    def answer_requests(self, people):
        """She calls round, and picks whoever has the number on their screen."""
        while card := soup(self.open("/games/")).select_one("form[id^=seat-request]"):
            number = re.search(r"\d{4}", card.p.text)[0]
            names = {each for person in people if number in person.numbers for each in person.spellings}
            # A button says "That’s Mia", or else the card is about one person.
            hers = [
                each
                for each in card.select("button[name=request]")
                if any(name in (each if each.bdi else card.b).bdi.text for name in names)
            ]
            self.go_on(tap(self.phone, hers[0] if hers else card.select_one("button[value=no]")))
