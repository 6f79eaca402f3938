"""Whole games, each played in a different way."""

from itertools import product

import pytest
from playwright.sync_api import expect

from games.actions import play
from games.engine.rules import Rules
from games.models import Move
from games.queries.access import Visitor
from tests.support.browser import DESKTOP, assert_accessible
from tests.support.fitting import OVERFLOWING
from tests.support.games import arrange, current, make_member, play_turn, start_game
from tests.support.table import NEXT_MOVE, click_move, is_over, open_table, skip_the_show, version_on

QUICK = Rules(rounds_to_win=1)


def key_for(move):
    return {"draw": "d", "take": "t"}.get(move) or (
        move[-1] if move.startswith(("place", "steal")) else "Space"
    )


@pytest.mark.quick
def test_a_whole_game_by_keyboard_alone(live_site, new_page, ani):
    game = start_game(ani, bots=["easy"], rules=QUICK, seed=2)
    page = open_table(new_page(viewport=DESKTOP), ani, game)
    go = page.locator("#go")
    while page.evaluate("document.activeElement.id") != "go":
        page.keyboard.press("Tab")
    key = "Enter"
    while not is_over(page):
        version = str(version_on(page))
        skip_the_show(page)
        page.keyboard.press(key)
        expect(page.locator("[name=version]")).not_to_have_value(version)
        expect(go).to_be_focused()
        key = is_over(page) or key_for(page.locator(NEXT_MOVE).get_attribute("value"))

    expect(page.locator(".result h2")).to_contain_text("won the game!")
    heard = page.get_by_role("log").locator("p").all_text_contents()
    events = [event for move in Move.objects.filter(game_id=game.id) for event in move.events]
    assert len(heard) == len(events)


def test_a_whole_game_without_javascript(live_site, new_page, ani, ben):
    game = start_game(ani, ben, rules=QUICK, seed=2)
    page = open_table(new_page(java_script_enabled=False), ani, game)
    while mover := current(game).mover:
        if mover.user_id == ben.pk:
            play_turn(game)
            expect(page.locator("#go")).to_contain_text("Refresh")
        with page.expect_navigation():
            page.press(f"{NEXT_MOVE}, #go.waiting", "Enter")
    expect(page.locator(".result li")).to_have_count(2)


def test_four_long_names_fit_a_small_phone(live_site, new_page):
    players = [make_member(letter * 30, f"{index}@example.com") for index, letter in enumerate("WԱMՇ")]
    game = start_game(*players, rules=QUICK, seed=2, turn_seconds=86400)
    page = open_table(new_page(), players[0], game)
    while mover := current(game).mover:
        assert page.evaluate(OVERFLOWING) == []
        if mover.index == 0:
            click_move(page)
        else:
            expect(page.locator("[name=version]")).to_have_value(str(play_turn(game).version))
    assert page.evaluate(OVERFLOWING) == []

    for seats, theirs in product((2, 4), ["1 2 3 4 5 6 . . . .", "1 2 3 4 5 6 7 8 9 ."]):
        game = arrange(start_game(*players[:seats]), ". . . . . . . . . .", *[theirs] * (seats - 1), hand="T")
        page.goto(f"/games/{game.id}/")
        page.click("#ask-hint")
        assert page.evaluate(OVERFLOWING) == []
        expect(page.locator("#recap")).to_be_visible()


def test_every_state_of_the_table_is_accessible(live_site, new_page, ani, ben, cleo):
    game = start_game(ani, ben, cleo, turn_seconds=3600)
    others = ["1 2 . . . . . . . .", "W . 3 . . . . . . ."]
    arrange(game, "1 2 3 4 5 6 7 T . .", *others, discards="T", draw_pile="W S")
    page = open_table(new_page(), ani, game)
    expect(page.get_by_text("A Trashed is in slot 8.")).to_be_attached()
    page.click("#ask-hint")
    assert_accessible(page)
    click_move(page, "[data-at=discard]")
    assert_accessible(page)
    click_move(page, ".steal [value='steal 1 2']")
    page.set_viewport_size(DESKTOP)
    page.click("#more summary")
    assert_accessible(page)

    arrange(game, "1 2 3 4 5 6 7 8 9 .", *others, hand="W")
    page.reload()
    assert_accessible(page)
    page.click("#go")
    expect(page.locator(".caption")).to_have_text("You won round 1!")
    assert_accessible(page)
    skip_the_show(page)

    for path in ("replay/", "rules/", "resign/"):
        page.goto(f"/games/{game.id}/{path}")
        assert_accessible(page)
    play.resign(game_id=game.id, visitor=Visitor(ben.pk))
    page.get_by_role("button", name="Yes, resign").click()
    expect(page.locator(".result h2")).to_have_text("Cleo wins by forfeit.")
    assert_accessible(page)
