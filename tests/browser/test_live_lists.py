"""What a live update must leave alone on My games, in the waiting room and at a club's meeting."""

import pytest
from playwright.sync_api import expect

from games.actions import lobby
from tests.browser.test_lobby import opened
from tests.clubs.steps import deal, new_club, send
from tests.lobby.steps import browser, press, waiting_table
from tests.support.browser import DESKTOP
from tests.support.games import play_turn, start_game


@pytest.mark.parametrize("way", ["socket", "polling"])
def test_the_waiting_room_keeps_what_the_host_is_doing(live_site, new_page, ani, ben, way):
    table, page = waiting_table(ani, seats=3), new_page()
    if way == "polling":
        page.route_web_socket("**/socket", lambda socket: None)
    page.add_init_script("delete Element.prototype.moveBefore")  # The oldest browsers lack it.
    opened(page, table.get_absolute_url(), ani).get_by_text("Other ways to fill a seat").click()
    page.get_by_label("The invitation’s language").select_option("hy")
    page.get_by_label("Invite by email").fill("half@")
    name = page.get_by_label("Someone here with me")
    name.fill("Ma")
    name.press("ArrowLeft")
    scrolled = page.evaluate("scrollY")

    lobby.join(invite=table.invite, user=ben, cut="cut")
    expect(page.get_by_text("2 of 3 seats taken")).to_be_visible()
    assert page.evaluate("scrollY") == scrolled > 0
    page.keyboard.type("i")
    expect(name).to_have_value("Mia")
    expect(page.get_by_label("Invite by email")).to_have_value("half@")
    expect(page.get_by_label("The invitation’s language")).to_have_value("hy")


def test_ticks_and_panels_last_for_one_round(live_site, new_page, ani):
    club = new_club(ani)
    deal(club)
    page = opened(new_page(viewport=DESKTOP), club.get_absolute_url(), ani)
    boxes = page.locator(".attendance input")
    page.get_by_text("Who is here for round 2?").click()
    boxes.nth(0).uncheck()
    boxes.nth(1).uncheck()
    boxes.nth(1).check()

    send(club, "club_end_round", round=1)
    expect(page.get_by_text("The round is over")).to_be_visible()
    assert [box.is_checked() for box in boxes.all()] == [False, True, True, True]
    expect(page.locator("[data-count]")).to_have_text("3")

    deal(club)
    expect(page.get_by_role("heading", name="Round 2", exact=True)).to_be_visible()
    assert [box.is_checked() for box in boxes.all()] == [True] * 4
    page.get_by_text("End the round").click()
    deal(club)
    expect(page.get_by_role("heading", name="Round 3", exact=True)).to_be_visible()
    expect(page.get_by_text("End it now")).to_be_hidden()


def test_the_focus_never_passes_to_a_button_that_does_something_else(live_site, new_page, ani):
    club = new_club(ani)
    [game] = deal(club)
    first, second, *_ = game.seats.exclude(index=game.to_move)
    page = opened(new_page(viewport=DESKTOP), club.get_absolute_url(), ani)
    cover = page.get_by_role("button", name=f"Cover: a bot plays for {first.name}")
    cover.focus()

    press(browser(ani), "stand_in", game, cover=second.id)
    expect(page.get_by_role("button", name="Undo")).to_have_count(1)
    expect(cover).to_be_focused()
    press(browser(ani), "stand_in", game, cover=first.id)
    expect(page.get_by_role("button", name="Undo")).to_have_count(2)
    expect(page.locator("button:focus")).to_have_count(0)


def test_a_touch_never_opens_the_game_that_slid_under_the_finger(live_site, new_page, ani, ben, cleo):
    games = {"Ben": start_game(ben, ani), "Cleo": start_game(cleo, ani)}
    page = opened(new_page(has_touch=True), "/games/", ani)
    links, visited = page.locator(".tile h2 a"), []
    upper, lower = links.all_inner_texts()
    page.on("request", lambda request: request.is_navigation_request() and visited.append(request.url))

    # These are a touch screen's events. On a slow machine, a real touch would become a long press.
    links.first.dispatch_event("pointerdown")
    play_turn(games[lower])
    expect(links).to_have_text([lower, upper])
    links.first.dispatch_event("click", {"detail": 1})
    links.last.tap()
    expect(page.locator("#table")).to_be_attached()
    assert visited == [live_site.url + games[upper].get_absolute_url()]


def test_an_answer_that_the_socket_overtook_is_ignored(live_site, new_page, ani, ben):
    game, page = start_game(ben, ani), new_page()
    page.clock.set_fixed_time("2027-01-04")
    old = opened(page, "/games/", ani).request.get("/games/").text()
    play_turn(game)
    expect(page.get_by_text("Your turn", exact=True)).to_be_visible()

    page.route("**/games/", lambda route: route.fulfill(body=old))
    shown = page.evaluate("""new Promise((done) => {
        const look = () => done(document.querySelector(".tile").textContent);
        addEventListener("heard", ({ detail }) => detail.includes("</html>") && queueMicrotask(look));
        dispatchEvent(new Event("online"));
    })""")
    assert "Your turn" in shown
