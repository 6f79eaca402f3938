"""Whole games, each played in a different way."""

from itertools import product

import pytest
from playwright.sync_api import expect

from games.actions import play
from games.engine.rules import Rules
from games.models import Move
from games.queries.access import Visitor
from tests.support.browser import DESKTOP, assert_accessible
from tests.support.games import arrange, current, make_member, play_turn, start_game
from tests.support.table import NEXT_MOVE, click_move, is_over, open_table, skip_the_show, version_on

QUICK = Rules(rounds_to_win=1)
# What sticks out of the screen, or out of the box that is meant to hold it.
OVERFLOWING = """async () => {
  await document.fonts.ready;
  const page = document.documentElement;
  const found = page.scrollHeight > innerHeight || page.scrollWidth > innerWidth ? ["the page"] : [];
  const parts = [[".controls > *", "body"], [".controls span", ".controls"], [".steal button", ".steal"],
    [".result > *", ".result"], [".news > *", ".news"], [".seat .card", ".seat"], [".aid > p", "body"]];
  for (const [part, box] of parts) for (const element of document.querySelectorAll(part)) {
    if (!element.checkVisibility()) continue;
    const [a, b] = [element, element.closest(box)].map((one) => one.getBoundingClientRect());
    if (Math.max(b.top - a.top, a.bottom - b.bottom, b.left - a.left, a.right - b.right) > 1) {
      found.push(part);
    }
  }
  const texts = ".controls button span, .signs > p, .piles small, .moments b";
  for (const label of document.querySelectorAll(texts)) {
    if (label.scrollHeight > label.clientHeight + 3) found.push(`cut: ${label.textContent}`);
  }
  for (const target of document.querySelectorAll(".steal button")) {
    if (Math.min(target.offsetWidth, target.offsetHeight) < 44) found.push("a small steal");
  }
  const box = (part) => document.querySelector(part)?.getBoundingClientRect();
  const [tip, cards, labels] = [".tip", ".near .layout", ".piles small"].map(box);
  if (tip?.bottom > cards.top + 3 || tip?.top < labels.bottom - 3) found.push("a tip in the way");
  return found;
}"""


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


def with_large_type(page, percent):
    """Set the size of type as the browser's own settings do."""
    sizes = {"standard": 16 * percent // 100}
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": sizes})
    return page


@pytest.mark.parametrize(("language", "type_size"), [("en", 100), ("hy", 150)])
def test_four_players_fit_a_small_phone(live_site, new_page, language, type_size):
    players = [make_member(letter * 30, f"{index}@example.com") for index, letter in enumerate("WԱMՇ")]
    game = start_game(*players, rules=QUICK, seed=2, turn_seconds=86400)
    page = open_table(with_large_type(new_page(locale=language), type_size), players[0], game)
    assert (
        page.evaluate("getComputedStyle(document.documentElement).fontSize") == f"{16 * type_size // 100}px"
    )
    assert page.locator("html").get_attribute("lang") == language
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

    page.goto("/rules/")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_every_state_of_the_table_is_accessible(live_site, new_page, ani, ben, cleo):
    game = start_game(ani, ben, cleo, turn_seconds=3600)
    others = ["1 2 . . . . . . . .", "W . 3 . . . . . . ."]
    arrange(game, "1 2 3 4 5 6 7 T . .", *others, discards="T", draw_pile="W S")
    page = open_table(new_page(), ani, game)
    expect(page.get_by_role("img", name="Slot 8: Trashed")).to_be_visible()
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
