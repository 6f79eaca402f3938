"""The table on screen is the true one, and what is done at it shows at once."""

import re
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db.models import F
from playwright.sync_api import expect

from games.models import Game, Notice
from games.views.table.fragment import fragment
from tests.support.games import arrange, current, make_move, play_turn, seen_by, start_game
from tests.support.table import click_move, open_table, stop_the_clock, version_on, wait_for_version

EMPTY = ". . . . . . . . . ."
ONLY_STOPS = "S " * 12


def dull_game(*players, **setup):
    """Every turn is one move."""
    return arrange(start_game(*players, **setup), EMPTY, EMPTY, draw_pile=ONLY_STOPS)


def test_the_countdown_follows_a_jump_of_the_sites_clock(live_site, new_page, clock, ani, ben):
    game = dull_game(ani, ben, turn_seconds=3600)
    page = open_table(stop_the_clock(new_page()), ani, game)
    clock.shift(jump := timedelta(hours=-2))
    Game.objects.update(due_at=F("due_at") + jump, revision=F("revision") + 1)
    countdown = page.locator("#table [data-time-left]")
    expect(countdown).to_have_attribute("datetime", current(game).deadline.isoformat(timespec="milliseconds"))
    page.clock.run_for(2000)
    expect(countdown).to_have_text("59 min left")


def test_it_catches_up_after_going_offline_a_restart_and_back(live_site, new_page, ani, ben):
    game = dull_game(ani, ben)
    page = open_table(new_page(), ani, game)
    expect(page).to_have_title(re.compile("^Your turn!"))

    page.evaluate("() => { console.error = console.info; }")  # htmx logs each request that fails.
    page.context.set_offline(True)
    page.click("#go")
    expect(page.locator("#problem")).to_contain_text("That didn’t get through.")
    expect(page.locator("#offline")).to_contain_text("Offline")
    version = make_move(game).version
    expect(page.locator("#play [data-time-left]")).to_be_hidden()
    page.context.set_offline(False)
    wait_for_version(page, version)
    expect(page.locator("#offline")).to_be_empty()
    expect(page.locator("#play [data-time-left]")).to_be_visible()
    expect(page).to_have_title(re.compile("^Ani, Ben"))

    live_site.stop()
    expect(page.locator("#offline")).to_contain_text("Offline")
    version = make_move(game).version
    live_site.start()
    wait_for_version(page, version)
    expect(page.locator("link[rel=icon]")).to_have_attribute("href", re.compile("icon-turn"))
    click_move(page)
    expect(page.get_by_role("log").locator("p")).to_have_count(6)

    page.goto("/rules/")
    version = make_move(game).version
    page.go_back()
    wait_for_version(page, version)

    Session.objects.all().delete()
    page.click("#go")
    page.get_by_role("link", name="Open the table again").click()
    expect(page.get_by_role("link", name="Email me a sign-in link")).to_be_visible()


def test_it_ignores_old_updates_and_polls_without_a_socket(live_site, new_page, ani, ben):
    game = dull_game(ani, ben)
    oldest, old, new = (fragment(seen_by(make_move(game), ani)) for _ in range(3))
    page, sockets = new_page(), []
    page.route_web_socket(re.compile("socket"), lambda socket: sockets.append(socket))
    open_table(page, ani, game)
    while not sockets:
        page.evaluate("new Promise(requestAnimationFrame)")
    newest = fragment(seen_by(make_move(game), ani), since=3)
    for html in (oldest, newest, old, new):
        sockets[0].send(html)
    wait_for_version(page, 4)
    click_move(page)  # An older table would have made this move stale.
    assert current(game).version == 5

    sockets[0].close()
    wait_for_version(page, make_move(game).version)
    wait_for_version(page, make_move(game).version)


def test_a_page_over_the_cap_on_sockets_polls_and_does_not_knock_again(
    live_site, new_page, ani, ben, monkeypatch
):
    monkeypatch.setattr("games.sockets.shares.MOST_IN_ALL", 0)
    game, page, sockets = dull_game(ani, ben), new_page(), []
    page.clock.install()
    page.on("websocket", lambda socket: sockets.append(socket))
    open_table(page, ani, game)
    while not (sockets and sockets[0].is_closed()):
        page.evaluate("0")
    version = make_move(game).version
    page.clock.run_for(5000)
    wait_for_version(page, version)
    assert len(sockets) == 1


def test_moves_are_played_out_and_never_hold_up_a_tap(live_site, new_page, ani):
    game = start_game(ani, bots=["sharp"])
    arrange(game, "(2) . . . . . . . . .", "1 2 3 4 5 6 7 8 9 .", draw_pile="1 10")
    page = open_table(stop_the_clock(new_page(reduced_motion="no-preference")), ani, game)
    page.get_by_role("button", name="Sound").click()
    page.clock.run_for(1000)

    page.dblclick("#go")
    page.clock.run_for(700)
    wait_for_version(page, 1)
    page.clock.run_for(400)
    expect(page.locator(".tip")).to_contain_text("It goes here.")
    for version in (2, 5):
        page.keyboard.press("Space")
        wait_for_version(page, version)
        expect(page.locator("#table.playing")).to_be_attached()

    caption = page.locator(".caption")
    expect(page.locator(".cue")).to_have_text("Go on")
    page.clock.run_for(800)
    expect(caption).to_have_text("A Stop! Your turn is over.")
    page.click("#go")
    expect(caption).to_contain_text("won round 1.")
    expect(page.locator(".champion .ghost:not(.back)")).to_have_count(10)
    page.clock.run_for(5000)
    expect(page.locator(".cue")).to_have_text("Next round")
    page.click("#go")
    page.clock.run_for(2000)
    expect(page.locator(".ghost")).to_have_count(0)
    assert version_on(page) == current(game).version == 5


def test_a_hint_a_reaction_and_a_watcher(live_site, new_page, ani, ben):
    game = arrange(start_game(ani, ben), EMPTY, EMPTY, discards="4")
    Game.objects.update(watch_key="key123")
    page, other, watcher = open_table(new_page(), ani, game), open_table(new_page(), ben, game), new_page()
    watcher.goto("/watch/key123/")

    page.keyboard.press("h")
    expect(page.locator("#hint p")).to_have_text("Take the 4. You need it, and a draw is only a chance.")
    other.click("#reactions summary")
    other.get_by_role("button", name="Hello!").click()
    expect(page.locator(".news")).to_contain_text("Ben: “Hello!”")
    expect(page.get_by_role("log")).to_have_text("Ben: “Hello!”")
    expect(page.locator("#hint p")).to_be_visible()

    click_move(page, "#finish")
    expect(watcher.locator('.seat [data-slot="4"][data-card="4"]')).to_be_visible()
    expect(watcher.locator("#table button")).to_have_count(0)


def test_coming_back_to_a_recap(live_site, new_page, ani, ben):
    game = start_game(ani, ben, seed=3)
    game = [play_turn(game), play_turn(game)][-1]
    owed = Notice.objects.filter(seat__user=ani, kind="turn", turn=game.view.turn, state="waiting")
    page = open_table(stop_the_clock(new_page()), ani, game)
    page.clock.run_for(1000)
    expect(page.locator(".tip")).to_have_text("Tap the card that glows!")
    expect(page.locator("#spoken")).not_to_contain_text("glows")
    assert owed.exists()

    with page.expect_response("**/seen/"):
        page.click("#recap")
        page.clock.run_for(10_000)
    assert not owed.exists()
    expect(page.locator(".seat-1 .dot")).to_have_count(1)
    page.reload()
    expect(page.get_by_text("Tap the card that glows!")).to_have_count(0)


def test_a_shared_device_shows_one_turn_out_before_the_next_player_comes_to_the_front(
    live_site, new_page, ani
):
    game = dull_game(ani, companions=["Lily"])
    first, second = (seat.name for seat in game.seats)
    page = open_table(stop_the_clock(new_page(reduced_motion="no-preference")), ani, game)
    page.clock.run_for(1000)
    page.keyboard.press("d")
    expect(page.locator(".cue")).to_have_text("Go on")
    expect(page.locator(".near h2")).to_have_text(first)
    page.clock.run_for(800)
    page.click("#go")
    expect(page.locator(".near h2")).to_have_text(second)
    expect(page.locator(".news")).to_contain_text(f"Over to you, {second}!")
    assert current(game).version == 1


def test_a_tip_is_only_for_whoever_is_to_play(live_site, new_page, ani, ben):
    game = arrange(start_game(ani, ben), EMPTY, EMPTY, hand="4")
    page = stop_the_clock(new_page())
    assert open_table(page, ben, game).locator(".tip, .teaching").count() == 0
    expect(open_table(page, ani, game).locator(".teaching .tip")).to_be_visible()
    page.clock.resume()
    click_move(page)
    assert page.locator(".tip, .teaching").count() == 0


def test_a_move_that_a_waking_site_plays_late_is_shown(live_site, new_page, ani, ben):
    page, held = stop_the_clock(new_page()), []
    open_table(page, ani, dull_game(ani, ben))
    page.clock.run_for(1000)
    page.route("**/play/", lambda route: (held.append(route.request), route.abort()))
    page.evaluate("() => { console.error = console.info; }")  # htmx logs each request that fails.
    page.click("#go")
    page.clock.run_for(1000)
    expect(page.locator("#problem")).not_to_be_empty()
    assert page.request.fetch(held[0]).ok
    wait_for_version(page, 1)
    expect(page.locator("#problem")).to_be_empty()
