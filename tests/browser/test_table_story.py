"""Catching up on a game, and going on to the next."""

import re

from playwright.sync_api import expect

from tests.support.games import arrange, make_member, make_move, play_turn, start_game
from tests.support.table import click_move, open_table, stop_the_clock

EMPTY = ". . . . . . . . . ."
NEARLY = "1 2 3 4 5 6 7 8 9 ."
# At each deal, how many cards each seat was given and what the pile then says.
NOTE_DEALS = """() => {
  window.deals = [];
  const cards = (seat) => document.querySelectorAll(`.seat-${seat} [data-at] > .ghost`).length;
  const pile = () => parseInt(document.querySelector(".counting").textContent);
  const note = () => deals.push([cards(0), cards(1), pile()]);
  addEventListener("stepped", () => document.querySelector(".caption.dealt") && setTimeout(note));
}"""


def test_missed_round_ends_are_played_out_with_the_right_cards(live_site, new_page, ani, ben):
    game = arrange(start_game(ani, ben), NEARLY, EMPTY, hand="10")
    page = stop_the_clock(new_page(reduced_motion="no-preference"))
    page.route_web_socket(re.compile("socket"), lambda socket: None)
    open_table(page, ani, game).evaluate(NOTE_DEALS)
    first = make_move(game).view
    second = play_turn(arrange(game, "1 2 3 4 5 6 7 8 .", EMPTY, draw_pile="9")).view
    deals = [[*map(len, view.layouts), view.draw_count] for view in (first, second)]
    page.clock.run_for(5000)
    expect(page.locator("#table.playing h1")).to_have_text("Round 1")
    while page.locator("#table.playing").count():
        page.keyboard.press("Escape")
        page.clock.run_for(50)
    assert page.evaluate("deals") == deals
    expect(page.locator("#table h1")).to_have_text("Round 3")


def test_a_long_recap_opens(live_site, new_page, ani):
    others = [make_member(letter * 30, f"{letter}@example.com") for letter in "WMO"]
    game = start_game(ani, *others, seed=2)
    for _ in range(4):
        game = play_turn(game)
    page = open_table(new_page(), ani, game)
    page.click("#recap .is-cut")
    assert page.locator("#recap[open] span").evaluate("text => text.scrollHeight <= text.clientHeight + 3")


def test_next_game_appears_without_a_reload(live_site, new_page, ani, ben):
    here = arrange(start_game(ani, ben), EMPTY, EMPTY, draw_pile="S S")
    page = open_table(new_page(), ani, here)
    expect(page.locator(".bar .onward")).to_be_hidden()
    other = start_game(ani, ben)
    click_move(page)
    page.click("#onward")
    page.wait_for_url(f"**/games/{other.id}/")
