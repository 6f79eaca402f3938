import re

import pytest
from playwright.sync_api import expect

from accounts.guests import create_guest
from accounts.models import SiteSettings
from games.actions import lobby
from games.actions.rematch import rematch
from games.engine.rules import PRESETS
from games.models import Game
from tests.lobby.steps import ODD_NAME, invite_url, names_at, waiting_table
from tests.support.browser import assert_accessible, sign_in
from tests.support.games import current, play_to_end, play_turn, start_game
from tests.support.table import click_move


@pytest.fixture(autouse=True)
def _seeded_deals(monkeypatch):
    """These tables are dealt by their pages, whose cuts are random."""
    monkeypatch.setattr("games.actions.change.shuffle_key", lambda secret, cuts: bytes(32))


def tap(page, name):
    page.get_by_role("button", name=name).click()


def opened(page, url, user=None):
    if user:
        sign_in(page, user)
    page.goto(url)
    return page


def check(page):
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def at_the_table(*pages):
    for page in pages:
        expect(page.locator("#table")).to_be_attached()


def test_strangers_make_a_table_fill_it_and_start(live_site, new_page):
    host = opened(new_page(), "/new/")
    host.get_by_label("Your name").fill(ODD_NAME)
    expect(host.get_by_label("Player 3", exact=True)).to_be_hidden()
    host.get_by_role("radio", name="4", exact=True).check()
    expect(host.locator("#estimate")).to_contain_text("About 26 visits")
    expect(host.locator("#terms")).to_contain_text("Waits only for choices")
    expect(host.locator("#estimate")).to_be_in_viewport()
    host.get_by_role("radio", name="Now").check()
    expect(host.locator("#terms")).to_have_text("Standard · 3 rounds to win · No time limit")
    host.get_by_role("radio", name="Over days").check()
    host.get_by_text("Rules and clock").click()
    host.get_by_role("radio", name="No", exact=True).check()
    expect(host.locator("#estimate")).to_contain_text("About 103 turns")
    host.get_by_text("House rules").click()
    check(host)
    tap(host, "Make it Quick")
    expect(host.locator("#estimate")).to_contain_text("About 16 turns")
    expect(host.locator("#terms")).to_contain_text("Quick · 1 round to win · 1 day a turn")
    tap(host, "Make the table")
    link = host.get_by_label("Invite link").input_value()
    host.get_by_text("Other ways to fill a seat").click()
    host.get_by_label("Someone here with me").fill("Half typed")

    guest = opened(new_page(java_script_enabled=False), f"{link}.")
    guest.get_by_label("Your name").fill("Ben")
    guest.locator(".face-picker summary").click()
    guest.get_by_role("radio", name="Whale").check()
    tap(guest, "Join the game")
    expect(host.get_by_text("2 of 4 seats taken")).to_be_visible()
    expect(host.locator(".seats [src*=whale]").first).to_be_visible()
    expect(host.get_by_label("Someone here with me")).to_have_value("Half typed")
    check(host)

    late = opened(new_page(), link)
    late.get_by_label("Your name").fill("Cleo")
    late.locator(".face-picker summary").click()
    late.get_by_role("radio", name="Bee").check()
    expect(late.locator(".face-picker summary img")).to_have_attribute("src", re.compile("bee"))
    check(late)
    tap(late, "Join the game")
    tap(late, "Leave this table")
    tap(late, "Yes, leave")
    expect(late.get_by_text("No games yet")).to_be_visible()
    check(late)

    guest.get_by_text("Someone here wants to play too").click()
    guest.get_by_label("Someone here with me").fill("Mia")
    tap(guest, "Add")
    expect(host.get_by_role("button", name=re.compile("Free the seat.*Mia"))).to_be_visible()
    host.locator("#shuffle summary").click()
    host.get_by_label("Your own cut").fill("mine")
    tap(host, "Start with those")
    at_the_table(host, opened(guest, link))
    game = current(Game.objects.get())
    assert (names_at(game), game.seats[2].cut, game.rules) == (
        ["Ben", "Mia", ODD_NAME],
        "mine",
        PRESETS["quick"],
    )
    expect(opened(late, link).get_by_role("heading", name="This table is full")).to_be_visible()
    check(late)
    check(opened(late, "/join/unknown"))


def test_play_now_then_a_table_for_one_device(live_site, new_page):
    page = opened(new_page(), "/")
    page.get_by_role("button", name="Play now").first.dblclick()
    click_move(page)
    assert Game.objects.count() == 1
    page.goto("/new/")
    page.get_by_role("radio", name="3", exact=True).check()
    page.get_by_label("Player 2", exact=True).select_option("Someone here with me")
    page.get_by_label("Name of player 2").fill("Mia")
    page.get_by_label("Player 3", exact=True).select_option("Sharp bot")
    tap(page, "Make the table")
    at_the_table(page)
    assert names_at(Game.objects.latest("created_at"))[1:] == ["Mia", "Tinny"]


def test_my_games_follows_turns_rematches_and_invitations(live_site, new_page, ani, ben, cleo):
    over = play_to_end(start_game(ani, ben, rules=PRESETS["quick"]))
    going = start_game(cleo, ani, bots=["easy"], companions=["Mia"])
    mine = opened(new_page(), "/games/", ani)
    expect(mine.get_by_text("Cleo to play")).to_be_visible()
    play_turn(going)
    expect(mine.locator(".tile").first).to_contain_text(re.compile(r"Your turn\s+23 h left"))

    theirs = opened(new_page(), over.get_absolute_url(), ben)
    tap(theirs, "Rematch")
    expect(mine.get_by_text("Ben wants a rematch!")).to_be_visible()
    check(mine)
    tap(mine, "Join the game")
    at_the_table(mine, theirs)

    opened(mine, "/games/")
    opened(theirs, "/games/").get_by_role("link", name="Ani").last.click()
    tap(theirs, "Make the table")
    tap(mine, "No thanks")
    expect(theirs.get_by_text("Ani said no thanks.")).to_be_visible()
    theirs.get_by_text("Other ways to fill a seat").click()
    theirs.get_by_label("Invite by email").fill(cleo.email)
    tap(theirs, "Send")
    expect(theirs.get_by_text(f"{cleo.email} has been asked.")).to_be_visible()
    tap(theirs, "Cancel this table")
    tap(theirs, "Yes, cancel it")
    expect(theirs.get_by_role("heading", name="This table was cancelled")).to_be_visible()
    check(theirs)


def test_five_tiles_fit_a_small_phone(live_site, new_page, ani, ben, cleo):
    mia = create_guest("Mia")
    for others in ([ani], [ani, ben], [ani, ben, cleo], [ben], [cleo]):
        start_game(mia, *others, play_ahead=True)
    expect(opened(new_page(), "/games/", mia).locator(".tile").nth(4)).to_be_in_viewport(ratio=1)


def test_a_rematch_shows_who_is_asked_and_their_request_for_a_seat(live_site, new_page, ani):
    over = play_to_end(start_game(create_guest("Mia"), ani, rules=PRESETS["quick"]))
    table = rematch(game_id=over.id, user=ani).table
    host = opened(new_page(), table.get_absolute_url(), ani)
    expect(host.get_by_text("Mia has been asked.")).to_be_in_viewport()
    expect(host.get_by_label("Invite link")).to_be_hidden()
    lost = opened(new_page(), invite_url(table))
    tap(lost, "I am Mia")
    tap(host, "Let them back in")
    tap(lost, "Join the game")
    at_the_table(host, lost)


def test_a_guest_gets_their_seat_back(live_site, new_page, ani):
    game = start_game(create_guest("Mia"), ani)
    host, lost = opened(new_page(), game.get_absolute_url(), ani), opened(new_page(), invite_url(game))
    tap(lost, "I am Mia")
    code = lost.locator(".code").inner_text()
    check(lost)
    host.get_by_role("link", name="asks for their seat back").click()
    expect(host.get_by_text(f"the number {code}")).to_be_visible()
    check(host)
    tap(host, "Let them back in")
    click_move(lost)
    assert current(game).version == 1


def test_an_open_table_is_watched_and_joined(live_site, new_page, ani, ben, cleo):
    SiteSettings.objects.create(pk=1, open_tables=True)
    table = waiting_table(ani, seats=3)
    host = opened(new_page(), table.get_absolute_url(), ani)
    host.get_by_text("Other ways to fill a seat").click()
    tap(host, "Let any member")
    host.get_by_role("link", name="Let someone watch").click()
    tap(host, "Make a link")
    watcher = opened(new_page(), host.get_by_label("Link for watching").input_value())
    check(host)
    member = opened(new_page(), "/open/", ben)
    check(member)
    tap(member, "Join the game")
    expect(watcher.get_by_text("2 of 3 seats taken")).to_be_visible()
    lobby.join(invite=table.invite, user=cleo)
    at_the_table(member, watcher)
    tap(host, "Turn the link off")
    expect(watcher.get_by_role("alert")).to_contain_text("This watch link doesn’t work")
