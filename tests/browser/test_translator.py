"""The pages under a stand-in for the browser's own translator."""

from playwright.sync_api import expect

from games.actions import lobby
from games.engine.rules import Rules
from tests.support.browser import DESKTOP, sign_in
from tests.support.games import arrange, current, make_move, start_game
from tests.support.table import (
    click_move,
    is_over,
    open_table,
    skip_the_show,
    stop_the_clock,
    wait_for_version,
)
from tests.support.translator import translated

NUMERALS = """() => [...document.querySelectorAll("#table .card:not(.special) b")]
  .every((b) => b.textContent === (b.parentElement.dataset.card ?? b.parentElement.dataset.slot))"""


def test_a_game_is_played_to_its_end_with_names_and_numerals_as_they_are(live_site, new_page, ani, ben):
    game = start_game(ani, ben, play_ahead=True, rules=Rules(rounds_to_win=1), seed=2)
    while (game := current(game)).mover and game.mover.user_id == ben.pk:
        make_move(game)
    page = open_table(translated(new_page(viewport=DESKTOP)), ani, game)
    while not is_over(page):
        if page.locator("#table.my-turn").count():
            click_move(page)
        else:
            make_move(game)
            expect(page.locator("#table [name=version]")).not_to_have_value(str(game.version))
            skip_the_show(page)
        game = current(game)
        text = page.locator("main").text_content()
        assert ("Ben" in text, "BEN" in text, "ANI" in text) == (True, False, False)
        assert page.evaluate(NUMERALS)
    expect(page.locator("#so-far")).to_contain_text("Ben DREW")
    expect(page.locator(".result h2")).to_contain_text("WON THE GAME!")


def test_a_table_that_has_not_changed_is_not_drawn_or_ticked_again(live_site, new_page, ani, ben):
    page = open_table(translated(stop_the_clock(new_page())), ben, game := start_game(ani, ben))
    page.clock.run_for(1000)
    page.evaluate("window.words = document.querySelector('[data-time-left] font')")
    page.clock.run_for(2000)
    with page.expect_response(f"**/{game.id}/") as asked:
        page.keyboard.press("Escape")
        page.click("#go font")
    asked.value.finished()
    page.evaluate("fetch(location.href).then((answer) => answer.text())")  # The first has been dealt with.
    assert page.evaluate("window.words.isConnected")


def test_a_tip_goes_at_a_tap_and_a_round_is_not_given_away(live_site, new_page, ani, ben):
    game = arrange(
        start_game(ani, ben, rules=Rules(rounds_to_win=4)),
        "1 2 . 4 5 6 7 8 9 10",
        ". . . . . . . . . .",
        hand="3",
    )
    page = open_table(translated(stop_the_clock(new_page(reduced_motion="no-preference"))), ani, game)
    page.click(".tip font")
    expect(page.locator(".tip")).to_have_count(0)
    page.clock.run_for(1000)
    page.keyboard.press("Escape")
    page.keyboard.press("Space")
    wait_for_version(page, 1)
    score = page.locator(".seat-0 .score")
    expect(score).to_have_text("0/4")
    skip_the_show(page)
    expect(score).to_have_text("1/4")


def test_a_live_list_is_redrawn_rightly_and_keeps_the_focus(live_site, new_page, ani, ben):
    table = lobby.create_table(host=ani, setup=lobby.Setup(seat_count=3)).table
    page = translated(new_page())
    sign_in(page, ani)
    page.goto(table.get_absolute_url())
    copy = page.get_by_role("button", name="COPY THE LINK")
    copy.focus()
    lobby.join(invite=table.invite, user=ben)
    expect(page.locator(".seats")).to_contain_text("Ben")
    expect(copy).to_be_focused()
    redrawn = page.locator(".seats").inner_text()
    page.reload()
    expect(page.locator(".seats")).to_have_text(redrawn, use_inner_text=True)
