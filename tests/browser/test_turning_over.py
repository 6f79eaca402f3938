"""Whole games that are played ahead, turned over card by card."""

from playwright.sync_api import expect

from games.engine.rules import Rules
from games.queries.positions import view_at
from games.queries.record import record_of
from tests.support.browser import assert_accessible
from tests.support.games import current, start_game
from tests.support.table import (
    click_move,
    is_over,
    open_table,
    skip_the_show,
    stop_the_clock,
    version_on,
    wait_for_version,
)

CARDS = """() => [...document.querySelectorAll(".seat [data-at] > [data-card]:not(.ghost)")]
  .map((card) => `${card.parentElement.dataset.at} ${card.dataset.card}`).sort()"""


def is_turning(page):
    return page.locator("#table.turning").count() == 1


def face_up(view):
    layouts = enumerate(view.layouts)
    return sorted(
        f"{seat}-{slot} {card}" for seat, cards in layouts for slot, card in enumerate(cards, 1) if card
    )


def test_two_people_turn_over_a_whole_game_each_at_their_own_pace(live_site, new_page, ani, ben):
    game = start_game(ani, ben, play_ahead=True, rules=Rules(rounds_to_win=2), seed=2)
    pages = [open_table(new_page(), player, game) for player in (ani, ben)]
    assert_accessible(pages[1])
    tapped = {}

    def tap(seat):
        page = pages[seat]
        skip_the_show(page)
        version = version_on(page)
        assert page.evaluate(CARDS) == face_up(view_at(game.id, version))
        tapped[version] = seat, page.locator("#go").get_attribute("value")
        click_move(page)

    def catch_up(seat):
        present = current(game)
        if present.seats[seat].has_cards_to_turn:
            expect(pages[seat].locator("#table.turning")).to_be_attached()
        while is_turning(pages[seat]):
            tap(seat)
        wait_for_version(pages[seat], present.version)
        assert current(game).version == present.version

    while mover := current(game).mover:
        catch_up(mover.index)
        tap(mover.index)
    for seat, page in enumerate(pages):
        assert is_over(page) != current(game).seats[seat].has_cards_to_turn
        catch_up(seat)
        expect(page.locator(".result h2")).to_contain_text("won the game!")

    assert tapped == {n: (move.seat, str(move.move)) for n, move in enumerate(record_of(game.id).moves)}


def test_the_table_starts_where_it_was_left_and_one_tap_skips(live_site, new_page, ani, ben):
    game = start_game(ani, ben, play_ahead=True, seed=0)
    page = open_table(stop_the_clock(new_page(reduced_motion="no-preference")), ben, game)
    page.clock.run_for(1000)
    expect(page.locator(".caption")).to_contain_text("Ani")
    expect(page.locator(".signs")).to_contain_text("These turns were already played.")
    page.clock.resume()
    page.get_by_role("button", name="Skip to now").click()
    wait_for_version(page, game.version)
    expect(page.locator("#go")).to_contain_text("Choose for me")
    assert current(game).version == game.version


def test_without_javascript_there_is_the_recap(live_site, new_page, ani, ben):
    game = start_game(ani, ben, play_ahead=True, seed=0)
    page = open_table(new_page(java_script_enabled=False), ben, game)
    expect(page.locator("#go")).to_contain_text("Choose for me")
    expect(page.locator(".news")).to_contain_text("You placed")
