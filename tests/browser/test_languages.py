"""Each language on a small phone with large type: nothing is in English, cut, or off the screen."""

import re
from datetime import UTC, datetime
from itertools import product
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.utils import translation
from playwright.sync_api import expect

from games import tasks
from games.actions.lobby import Setup
from games.engine.rules import Rules
from games.models import Game
from tests.circles.deals import seed_the_cards, seed_the_ids
from tests.languages.english import english_in, english_in_html
from tests.support.browser import sign_in
from tests.support.clubs import dealt_club
from tests.support.fitting import CUT_WORDS, OVERFLOWING, with_large_type
from tests.support.games import arrange, current, make_member, play_turn, start_game
from tests.support.post import html_of
from tests.support.smtp import text_of
from tests.support.table import NEXT_MOVE, is_over, skip_the_show, version_on

CODES = list(dict(settings.LANGUAGES))
# A link's preview is in its sender's language, and a nudge in its reader's.
FOR_OTHERS = re.compile(r'<meta property="og:[^>]*>|data-(?:share|copy)="[^"]*"|<b lang=.*?</b>')
NAMES = ["Անի", "Արամ", "Лиля", "Давид"]


class Reader:
    """Somebody with a phone and a mailbox, who notes what is wrong wherever they look."""

    def __init__(self, new_page, smtp, language, address):
        self.page = with_large_type(new_page(locale=language, timezone_id="Asia/Yerevan"), 150)
        self.smtp, self.language, self.address, self.faults = smtp, language, address, set()

    def say(self, english):
        with translation.override(self.language):
            return translation.gettext(english)

    def look(self):
        page = self.page
        page.wait_for_load_state()
        expect(page.locator("html")).to_have_attribute("lang", self.language)
        faults = page.evaluate(CUT_WORDS)
        if page.locator("#table").count():
            faults += page.evaluate(OVERFLOWING)
        if self.language != "en":
            faults += english_in_html(FOR_OTHERS.sub("", page.content()), self.language)
        self.faults |= {f"{urlsplit(page.url).path}: {fault}" for fault in faults}

    def visit(self, *urls):
        for url in urls:
            self.page.goto(url)
            self.look()

    def fill(self, label, text):
        self.page.get_by_label(self.say(label), exact=True).fill(text)

    def press(self, label, role="button"):
        with self.page.expect_navigation():
            self.page.get_by_role(role, name=self.say(label), exact=True).first.click()
        self.look()

    def open_the_newest_mail(self):
        self.page.goto("about:blank")
        tasks.sweep_notices()
        message = self.smtp.find(to=self.address)[-1]
        self.smtp.messages.remove(message)
        if self.language != "en":
            self.faults |= set(english_in(f"{message['Subject']} {text_of(message)}", self.language))
        self.page.set_content(html_of(message))
        self.look()
        self.page.locator("h1 ~ * a").first.click()

    def play_what_waits(self):
        page = self.page
        expect(page.locator("#play.scripted")).to_be_attached()
        while True:
            skip_the_show(page)
            self.look()
            if not page.locator("#table:is(.turning, .my-turn)").count():
                return
            version = str(version_on(page))
            page.locator(NEXT_MOVE).click()
            expect(page.locator("#table [name=version]")).not_to_have_value(version)


@pytest.fixture(autouse=True)
def _the_same_day_and_mail_that_goes_at_once(settings, time_machine):
    time_machine.move_to(datetime(2027, 9, 28, 12, tzinfo=UTC))  # A month with a long name.
    settings.TRASHED_MAIL_DELAY = 0


@pytest.mark.parametrize("language", CODES)
def test_a_game_by_mail_at_four_seats(live_site, new_page, smtp, language):
    players = [
        make_member(name, f"{index}@example.com", language=language, time_zone="Asia/Yerevan")
        for index, name in enumerate(NAMES)
    ]
    me = Reader(new_page, smtp, language, players[0].email)
    game = start_game(*players, rules=Rules(rounds_to_win=1), seed=2, turn_seconds=86400, play_ahead=True)
    while not is_over(me.page):
        me.page.goto("about:blank")
        while (mover := current(game).mover) and mover.index != 0:
            play_turn(game)
        me.open_the_newest_mail()
        me.play_what_waits()

    sign_in(me.page, players[0])
    for seats, theirs in product((2, 4), ["1 2 3 4 5 6 . . . .", "1 2 3 4 5 6 7 8 9 ."]):
        steal = arrange(
            start_game(*players[:seats]), ". . . . . . . . . .", *[theirs] * (seats - 1), hand="T"
        )
        me.visit(f"/games/{steal.id}/")
        me.page.click("#ask-hint")
        me.look()
    me.visit(*(f"/games/{game.id}/{page}/" for page in ("replay", "rules", "fair-shuffle")))
    me.visit("/games/", "/new/", "/record/", "/settings/", "/settings/reminders/", "/rules/")
    assert not me.faults, "\n".join(sorted(me.faults))


@pytest.mark.parametrize("language", CODES)
def test_a_circles_first_deal_in_two_languages(live_site, new_page, smtp, monkeypatch, language):
    seed_the_cards(monkeypatch)
    seed_the_ids(monkeypatch)
    organiser = Reader(new_page, smtp, CODES[CODES.index(language) - 1], None)
    me = Reader(new_page, smtp, language, "aram@example.com")
    organiser.visit("/")
    organiser.press("Start a circle", "link")
    organiser.fill("The circle’s name", "Մերոնք")
    organiser.fill("Your name", NAMES[0])
    organiser.press("Start the circle")

    me.visit(organiser.page.get_by_label(organiser.say("The circle’s link")).input_value())
    for code, name in settings.LANGUAGES:
        if code != language:
            expect(me.page.get_by_role("button", name=name).first).to_be_in_viewport(ratio=1)
    me.fill("Your name", NAMES[1])
    me.press("Join the circle")
    me.fill("Your email address", me.address)
    me.press("Remind me by email")
    me.open_the_newest_mail()
    me.press("Yes, write to me")

    organiser.press("Deal the first games")
    game = Game.objects.get()
    me.page.goto("about:blank")
    while current(game).mover.name != NAMES[1]:
        play_turn(game)
    me.open_the_newest_mail()
    me.play_what_waits()
    me.visit("/")
    organiser.press("Circle settings", "link")
    faults = me.faults | organiser.faults
    assert not faults, "\n".join(sorted(faults))


@pytest.mark.parametrize("language", CODES)
def test_a_clubs_pages(live_site, new_page, smtp, language):
    host, me = make_member(NAMES[0], "host@example.com"), Reader(new_page, smtp, language, None)
    names = ["Яков", "Ёжик", "Константин", "Екатерина"]
    club = dealt_club(host=host, names=names, name="Մերոնք", setup=Setup(seat_count=2, turn_seconds=None))
    sign_in(me.page, host)
    me.visit(f"/clubs/{club.id}/")
    me.page.locator(".place", has_text="Константин").locator("[name=cover]").click()
    expect(me.page.locator("[name=uncover]")).to_be_visible()
    me.look()
    for page in ("standings", "cards", "settings", "players"):
        me.page.goto(f"/clubs/{club.id}/{page}/")
        me.page.evaluate("document.querySelectorAll('main details').forEach((fold) => (fold.open = true))")
        me.look()
    assert not me.faults, "\n".join(sorted(me.faults))
    fields = me.page.locator(".one-line [name=name]").all()
    assert min(field.bounding_box()["width"] for field in fields) > 200


def test_a_page_fetches_only_the_letters_of_its_language(live_site, new_page):
    for language, scripts in {"de": [], "ru": ["cyrillic"], "hy": ["armenian"]}.items():
        page = new_page(locale=language)
        page.goto("/")
        fetched = page.evaluate(
            "document.fonts.ready.then(() => performance.getEntries().map((one) => one.name))"
        )
        assert set(re.findall(r"(\w+)-\d+-normal", " ".join(fetched))) == {"latin", *scripts}
