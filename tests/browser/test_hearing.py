"""The table as a screen reader gets it: Chromium's accessibility tree, the live regions and the focus."""

import pytest
from playwright.sync_api import expect

from games.actions import reactions
from games.engine.rules import Rules
from games.queries.access import Visitor
from games.queries.moves import moves_between
from games.queries.positions import view_at
from games.story.position import needs_text
from games.story.sentences import tell_moves
from tests.support.browser import assert_accessible
from tests.support.games import arrange, current, make_move, start_game
from tests.support.table import click_move, is_over, open_table, skip_the_show, version_on, wait_for_version

# Notes what is added to each live region.
LISTEN = """() => {
  window.heard = { "so-far": [], spoken: [] };
  for (const [id, lines] of Object.entries(heard)) {
    new MutationObserver((changes) => {
      for (const { addedNodes } of changes) addedNodes.forEach((node) => lines.push(node.textContent.trim()));
    }).observe(document.getElementById(id), { childList: true });
  }
}"""


def tree(page):
    """The role and name of all that Chromium itself hands to a screen reader."""
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    return [(node["role"]["value"], node["name"]["value"]) for node in nodes if not node["ignored"]]


def named(page, role):
    return [name for each, name in tree(page) if each == role]


def press(page, **key):
    page.locator("body").dispatch_event("keydown", key)


@pytest.mark.parametrize("ahead", [False, True])
def test_over_a_game_each_move_is_said_once_and_the_layouts_are_those_shown(live_site, new_page, ani, ahead):
    game = start_game(ani, bots=["easy"] * 3, rules=Rules(rounds_to_win=1), play_ahead=ahead, seed=1)
    page = open_table(new_page(), ani, game)
    skip_the_show(page)
    start = version_on(page)
    page.evaluate(LISTEN)
    me = next(seat.index for seat in game.seats if not seat.bot)
    while not is_over(page):
        layouts = view_at(game.id, version_on(page)).layouts
        told = " ".join(page.locator("#table").aria_snapshot().split())
        for seat, cards in zip(game.seats, layouts, strict=True):
            assert told.count(needs_text(cards, None if seat.index == me else seat.name)) == 1
        assert told.count("- img") == 4  # The scores.
        click_move(page)
        expect(page.locator("#go")).to_be_focused()
    heard, game = page.evaluate("heard"), current(game)
    moves = moves_between(game.id, after=start, until=game.version)
    assert heard["so-far"] == [line.text for line in tell_moves(moves, game.seats, me)]
    turns = [text for text in heard["spoken"] if text.startswith("Your turn!")]
    assert turns
    assert all(text.startswith("Your turn! You need ") for text in turns)
    assert len(turns) <= len({move.turn for move in moves if move.seat == me})


def test_a_choice_is_made_by_named_buttons_and_a_redraw_keeps_the_focus(live_site, new_page, ani, ben):
    game = arrange(start_game(ani, ben), ". W T 4 5 6 7 8 9 10", "1 . 3 4 . . . . . .", hand="W")
    page = open_table(new_page(), ani, game)
    assert named(page, "image") == ["0 of 3 rounds won"] * 2
    assert [name for name in named(page, "button") if "slot" in name] == [
        "Place it in slot 1",
        "Place it in slot 3",
    ]
    assert_accessible(page)
    slot = page.get_by_role("button", name="Place it in slot 3")
    slot.focus()
    reactions.react(game_id=game.id, visitor=Visitor(ben.pk), phrase="hello")
    expect(page.locator(".news")).to_contain_text("Hello")
    expect(slot).to_be_focused()

    arrange(game, ". W T 4 5 6 7 8 9 10", "1 . . 4 . . . . . .", hand="T")
    page.reload()
    steals = [name for name in named(page, "button") if name.startswith("Steal")]
    assert steals == ["Steal the 1 from Ben. You need it.", "Steal the 4 from Ben"]
    assert_accessible(page)


def test_whoever_waits_keeps_the_very_same_focus(live_site, new_page, ani, ben):
    game = arrange(start_game(ani, ben), *[". . . . . . . . . ."] * 2, hand="W")
    page = open_table(new_page(), ben, game)
    page.evaluate("(window.link = document.getElementById('go')).focus()")
    reactions.react(game_id=game.id, visitor=Visitor(ani.pk), phrase="hello")
    expect(page.locator(".news")).to_contain_text("Hello")
    assert page.evaluate("document.activeElement === link")
    while (game := make_move(game)).mover.user_id == ani.pk:
        wait_for_version(page, game.version)
        assert page.evaluate("document.activeElement === link")
    wait_for_version(page, game.version)
    expect(page.locator("button#go")).to_be_focused()


@pytest.mark.parametrize("layout", ["sh?", "ыр?", "սհ՞"])
def test_the_keys_work_on_any_keyboard(live_site, new_page, ani, ben, layout):
    game = arrange(start_game(ani, ben), ". 2 3 . 5 W .", "1 . 3", hand="4", discards="9")
    page = open_table(new_page(), ani, game)
    page.evaluate(LISTEN)
    say, hint, question = layout
    for _again in range(2):
        press(page, key=say, code="KeyS")
    said = "You need 1, 4 and 7. A Wild is in slot 6. Ben needs 2. In hand: 4. Top discard: 9."
    assert [" ".join(text.split()) for text in page.evaluate("heard.spoken")] == [said, said]
    press(page, key=hint, code="KeyH")
    expect(page.locator("#spoken")).to_contain_text("Place the 4.")
    press(page, key=question, code="Slash", shiftKey=True)
    expect(page.get_by_text("Tell a screen reader what everyone needs")).to_be_visible()


def test_looking_back_and_the_practice_turn(live_site, new_page, ani, ben):
    page = new_page()
    page.goto("/")
    page.get_by_role("button", name="Try a turn").click()
    told = page.locator("[aria-live]").aria_snapshot()
    assert ("You need 2, 3, 5, 6, 8 and 10." in told, "img" in told) == (True, False)

    game = start_game(ani, ben)
    open_table(page, ben, game).goto(f"/games/{game.id}/replay/")
    assert named(page, "image") == ["0 rounds won"] * 2
    page.keyboard.press("s")
    expect(page.locator("#spoken")).to_contain_text("9 and 10. You need 1, 2,")
