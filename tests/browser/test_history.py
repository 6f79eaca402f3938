import re
from itertools import product

import pytest
from playwright.sync_api import expect

from games.engine.rules import Rules
from games.queries.replay import round_starts
from tests.support.browser import assert_accessible, sign_in
from tests.support.fitting import with_large_type
from tests.support.games import make_member, play_to_end, play_turn, start_game

# What sticks out of the screen's side, or is cut off by its own box with no ellipsis.
TOO_WIDE = """async () => {
  await document.fonts.ready;
  const isCut = (box) => box.matches("dt, dd, th, td, a, button") && box.scrollWidth > box.clientWidth + 1;
  return [...document.querySelectorAll("body, body :not(.truncate *, .visually-hidden *)")]
    .filter((part) => part.checkVisibility() && !part.matches(".skip"))
    .filter((part) => part.getBoundingClientRect().right > 360.5 || isCut(part))
    .map((part) => part.outerHTML.slice(0, 80));
}"""


@pytest.fixture
def game(live_site, ani, ben):
    return play_to_end(start_game(ani, ben, rules=Rules(rounds_to_win=2)))


def expect_move(page, move):
    expect(page.locator("#position")).to_contain_text(f"move {move} of")


def test_a_replay_steps_plays_scrubs_jumps_turns_over_and_links(live_site, new_page, game, ani):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    sign_in(page, ani)
    page.goto(f"/games/{game.id}/replay/")
    page.get_by_role("link", name="Next").click(click_count=3)
    expect_move(page, 3)
    page.keyboard.press("ArrowLeft")
    expect_move(page, 2)

    page.get_by_role("slider").fill(str(game.version - 2))
    expect_move(page, game.version - 2)
    page.get_by_role("button", name="Play").click()
    expect_move(page, game.version)
    expect(page.locator("#play")).to_have_text("Play")

    second_round = round_starts(game)[1]
    page.get_by_role("link", name="Round 2", exact=True).click()
    expect_move(page, second_round)
    expect(page.get_by_role("link", name="Round 2", exact=True)).to_be_focused()
    page.get_by_label("Turn the face-down cards over").check()
    expect(page.locator(".layout .peek")).to_have_count(19)
    expect(page).to_have_url(re.compile(f"move={second_round}&peek=on"))
    assert_accessible(page)

    page.context.set_offline(True)
    page.get_by_role("link", name="Next").click()
    expect(page.get_by_role("alert")).to_be_visible()
    page.context.set_offline(False)
    page.get_by_role("link", name="Next").click()
    expect_move(page, second_round + 1)
    expect(page.get_by_role("alert")).to_be_hidden()

    page.get_by_role("button", name="Copy a link").click()
    expect(page.locator("#copied")).to_have_text("Copied!")
    page.goto(page.evaluate("navigator.clipboard.readText()"))
    expect_move(page, second_round + 1)
    expect(page.get_by_label("Turn the face-down cards over")).to_be_checked()


def test_a_replay_works_without_javascript(live_site, new_page, game, ani):
    page = new_page(java_script_enabled=False)
    sign_in(page, ani)
    page.goto(f"/games/{game.id}/replay/")
    expect(page.locator("#play")).to_be_hidden()
    page.get_by_label("Turn the face-down cards over").check()
    page.get_by_role("button", name="Show").last.click()
    expect(page.locator(".layout .peek")).to_have_count(20)
    page.get_by_role("link", name="Next").click()
    expect_move(page, 1)
    expect(page.get_by_label("Turn the face-down cards over")).to_be_checked()
    page.get_by_role("link", name="The end").click()
    expect_move(page, game.version)


def test_a_link_plays_what_was_missed_and_follows_a_game_that_goes_on(live_site, new_page, ani, ben):
    game = play_turn(play_turn(start_game(ani, ben)))
    page = new_page()
    sign_in(page, ani)
    page.goto(f"/games/{game.id}/replay/?move={game.version - 1}&play")
    expect_move(page, game.version)
    expect(page.locator("#play")).to_have_text("Play")
    expect(page).to_have_url(re.compile(f"move={game.version}$"))

    later = play_turn(game)
    page.locator("#turn-1").click()
    expect(page.locator("#position")).to_contain_text(f"move 1 of {later.version}")
    expect(page.locator("#board")).to_be_in_viewport()
    page.get_by_role("link", name="The latest move").click()
    expect_move(page, later.version)


def test_looking_back_and_my_record_fit_a_small_phone_with_large_type(live_site, new_page):
    names = ["Grandmother Rosalind", "Աննա Հովհաննիսյան", "W" * 30, "Leo"]
    players = [make_member(name, f"{index}@example.com") for index, name in enumerate(names)]
    for seats in (2, 4):
        game = play_to_end(start_game(*players[:seats], rules=Rules(rounds_to_win=1)))
    for language, percent in product(["en", "hy"], [150, 200]):
        page = with_large_type(new_page(locale=language), percent)
        sign_in(page, players[0])
        page.goto(f"/games/{game.id}/replay/?move={game.version}&peek=on")
        assert page.evaluate(TOO_WIDE) == []
        for control in ("#slider", "#previous", "#play", "#next"):
            expect(page.locator(control)).to_be_in_viewport(ratio=1)
        assert min(name.bounding_box()["width"] for name in page.locator(".who h2").all()) > 80
        page.goto("/record/")
        assert page.evaluate(TOO_WIDE) == []


def test_my_record_fills_up_and_leads_to_a_replay(live_site, new_page, ani, ben):
    page = new_page(viewport={"width": 320, "height": 568})
    sign_in(page, ani)
    page.goto("/rules/")
    page.locator(".menu summary").click()
    page.get_by_role("link", name="My record").click()
    expect(page.get_by_text("Nothing here yet")).to_be_visible()
    assert_accessible(page)

    games = [play_to_end(start_game(ani, ben, seed=seed, rules=Rules(rounds_to_win=1))) for seed in range(3)]
    wins = sum(game.winner == 0 for game in games)
    page.reload()
    scores = page.get_by_role("row", name="Ben").get_by_role("cell")
    expect(scores).to_have_text(["3", str(wins), str(3 - wins)])
    chart = page.get_by_role("img", name="A chart of your wins")
    expect(chart).to_have_accessible_description(re.compile(f"You won {wins} of your last 3 games"))
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert_accessible(page)
    page.get_by_role("link", name="Look back").first.click()
    expect(page).to_have_url(re.compile(games[-1].id))
