"""A tap does what was on the screen. The page's clock stands still, so the gaps are exact under any load."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.engine.cards import NUMBERS
from games.engine.events import Kind
from games.engine.rules import Rules
from games.models import Game
from games.queries.moves import moves_between
from tests.support.games import arrange, current, start_game
from tests.support.table import open_table, stop_the_clock, version_on, wait_for_version

EMPTY = ". . . . . . . . . ."
STOPS = "S " * 6
GAPS_MS = (50, 200, 450, 700)
# Between them they show every control that plays, and one tap leads to a choice or a turn under the finger.
POSITIONS = [
    (EMPTY, {"draw_pile": "W"}),
    (EMPTY, {"draw_pile": STOPS}),
    (EMPTY, {"discards": "4", "draw_pile": "T"}),
    (EMPTY, {"hand": "T", "draw_pile": STOPS}),
    ("(W) (W) . . . . . . . .", {"hand": "1", "draw_pile": STOPS}),
    ("(T) . . . . . . . . .", {"hand": "W", "draw_pile": STOPS}),
]
# The index of one button of each kind: ten open slots are one kind. A sheet may cover others.
KINDS_OF_BUTTON = """(buttons) => {
  const kinds = buttons.map((button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    const onTop = button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    return onTop && `${button.id} ${button.value.split(" ")[0]}`;
  });
  return [...new Set(kinds)].filter(Boolean).map((kind) => kinds.indexOf(kind));
}"""
# Counts the requests that taps send and those still on their way, and keeps the version that each names.
COUNT_REQUESTS = """
  window.requests = { sent: 0, open: 0, versions: [] };
  addEventListener("htmx:beforeSend", ({ detail }) => {
    requests.sent++, requests.open++;
    requests.versions.push(Number(detail.requestConfig.parameters.version));
  });
  addEventListener("htmx:afterRequest", () => requests.open--);
"""


def page_with_a_still_clock(new_page, motion="no-preference"):
    page = new_page(reduced_motion=motion)
    page.add_init_script(COUNT_REQUESTS)
    return stop_the_clock(page)


def middle_of(page, control):
    box = page.locator(control).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_again_and_again(page, control, version):
    """Tap a control, wait for the table at `version`, and tap the same spot at each gap after that."""
    spot = middle_of(page, control)
    page.mouse.click(*spot)
    assert page.evaluate("requests.sent"), control
    wait_for_answer(page, version)
    tap_at_each_gap(page, spot)


def wait_for_answer(page, version):
    """The page draws an answer on a timer, which a still clock holds back."""
    while page.evaluate("requests.open") or version_on(page) < version:
        page.clock.run_for(0)


def tap_at_each_gap(page, spot):
    for earlier, gap in zip((0, *GAPS_MS), GAPS_MS, strict=False):
        page.clock.run_for(gap - earlier)
        sent = page.evaluate("requests.sent")
        page.mouse.click(*spot)
        for version in page.evaluate("requests.versions")[sent:]:
            wait_for_answer(page, version + 1)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_second_tap_on_any_control_plays_no_choice_and_no_turn(live_site, new_page, ani, motion):
    page = page_with_a_still_clock(new_page, motion)
    # With less motion nothing is played out, so the next person's turn is there at once.
    rival = {"companions": ["Lily"]} if motion == "reduce" else {"bots": ["easy"]}

    def open_position(mine, piles):
        game = arrange(start_game(ani, **rival), mine, "1 2 3 4 5 6 7 8 . .", **piles)
        open_table(page, ani, game).clock.run_for(1000)
        return game

    tapped = set()
    for mine, piles in POSITIONS:
        game = open_position(mine, piles)
        for index in page.locator("#table button[name=do]").evaluate_all(KINDS_OF_BUTTON):
            if current(game).version:
                game = open_position(mine, piles)
            control = f"#table button[name=do] >> nth={index}"
            tapped.add(do := page.locator(control).get_attribute("value"))
            tap_again_and_again(page, control, 1)
            for version in page.evaluate("requests.versions")[1:]:
                move = moves_between(game.id, after=version, until=version + 1)[0]
                played = (move.turn, move.events[0].kind, move.events[0].card in NUMBERS)
                assert played == (game.view.turn, Kind.PLACED, True), (do, piles)
    assert {do.split()[0] for do in tapped} == {"draw", "take", "place", "steal", "discard", "skip"}


def test_a_second_tap_does_not_undo_a_switch_or_fall_through_a_menu(live_site, new_page, ani):
    game = arrange(start_game(ani, bots=["easy"] * 3), EMPTY, *["1 2 3 4 5 6 7 8 9 ."] * 3, hand="T")
    page = open_table(page_with_a_still_clock(new_page), ani, game)
    for switch, is_on in [
        (".speaker", ".speaker[aria-pressed=true]"),
        ("#ask-hint", "#hint[open]"),
        ("#more summary", "#more[open]"),
        ("#reactions summary", "#reactions[open]"),
    ]:
        page.clock.run_for(1000)
        spot = middle_of(page, switch)
        page.mouse.click(*spot)
        page.clock.run_for(GAPS_MS[-1])
        page.mouse.click(*spot)
        expect(page.locator(is_on)).to_be_attached()

    phrase = "#reactions button >> nth=4"
    spot = middle_of(page, phrase)
    assert page.evaluate("([x, y]) => document.elementsFromPoint(x, y).some((it) => it.name === 'do')", spot)
    tap_again_and_again(page, phrase, game.version)
    assert page.evaluate("requests.sent") == 1
    assert current(game).version == game.version


def test_a_second_tap_plays_nothing_after_catching_up(live_site, new_page, ani, ben):
    page = page_with_a_still_clock(new_page)
    ahead = start_game(ani, ben, play_ahead=True, seed=0)
    open_table(page, ben, ahead).keyboard.press("Escape")
    tap_again_and_again(page, "#finish", ahead.version)
    assert page.evaluate("requests.sent") == 1

    late = start_game(ani, ben, on_timeout="ask", seed=3)
    Game.objects.filter(pk=late.id).update(overdue_since=timezone.now())
    open_table(page, ben, late).clock.run_for(1000)
    tap_again_and_again(page, "#play-overdue", 1)
    assert page.evaluate("requests.sent") == 1


@pytest.mark.parametrize("scripts", [True, False])
def test_a_second_tap_on_next_game_plays_nothing_there(live_site, new_page, ani, ben, scripts):
    here, there = start_game(ben, ani), start_game(ani, ben)
    page = open_table(new_page(java_script_enabled=scripts), ani, here)
    page.locator("#onward").click(trial=True)
    spot = middle_of(page, "#onward")
    if scripts:  # The new page stays at its first moment.
        page.add_init_script("performance.now = () => 0; setTimeout = () => 0")
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    with page.expect_navigation(url=f"**/{there.id}/"):
        page.mouse.click(*spot)
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    page.mouse.click(*spot)
    page.reload()
    assert (posts, current(there).version) == ([], 0)


def test_go_on_does_not_turn_into_rematch_under_the_finger(live_site, new_page, ani):
    game = start_game(ani, bots=["easy"], rules=Rules(rounds_to_win=1))
    page = page_with_a_still_clock(new_page)
    open_table(page, ani, arrange(game, "1 2 3 4 5 6 7 8 9 .", EMPTY, hand="10"))
    tap_again_and_again(page, "#go", 1)
    expect(page.locator(".cue")).to_have_text("Go on")
    page.clock.run_for(100)
    tap_again_and_again(page, "#go", 1)
    expect(page.locator("#table.over:not(.playing) #go")).to_be_disabled()
    assert Game.objects.count() == 1

    page.clock.run_for(1000)
    with page.expect_navigation():
        page.click("#go")
    assert Game.objects.count() == 2


def test_a_tap_means_what_it_did_when_the_finger_came_down(live_site, new_page, ani):
    game = arrange(start_game(ani, bots=["easy"]), EMPTY, EMPTY, draw_pile=STOPS)
    page = open_table(page_with_a_still_clock(new_page), ani, game)
    page.clock.run_for(1000)
    page.focus("#finish")
    page.keyboard.press("Space")
    wait_for_version(page, 2)
    expect(page.locator("#go")).to_be_focused()

    page.clock.run_for(1000)
    expect(page.locator("#finish")).to_be_disabled()
    page.mouse.click(*middle_of(page, "#finish"))
    page.mouse.move(*middle_of(page, "#go"))
    page.mouse.down()  # On "Go on".
    page.clock.run_for(10_000)
    expect(page.locator("#go")).to_have_text("Draw")
    page.mouse.up()
    assert page.evaluate("requests.sent") == 1


def test_a_chain_is_played_as_fast_as_the_taps_come(live_site, new_page, ani):
    game = arrange(start_game(ani, bots=["easy"]), "(2) (3) (W) . . . . . . .", EMPTY, draw_pile="1")
    page = open_table(page_with_a_still_clock(new_page), ani, game)
    page.clock.run_for(1000)
    for version in (1, 2, 3, 4):
        page.mouse.click(*middle_of(page, "#go"))
        while version_on(page) < version:
            page.clock.run_for(0)
    assert page.evaluate("requests.sent") == 4


def test_a_move_whose_answer_is_lost_is_not_called_lost(live_site, new_page, ani, ben):
    game = arrange(start_game(ani, ben), EMPTY, EMPTY, draw_pile="4")
    page = open_table(new_page(), ani, game)
    page.evaluate("() => { console.error = console.info; }")  # htmx logs each request that fails.
    page.route("**/play/", lambda route: route.abort(), times=1)
    page.click("#go")
    expect(page.locator("#problem")).to_contain_text("That didn’t get through.")

    page.route("**/play/", lambda route: (route.fetch(), route.abort()))
    page.click("#go")
    wait_for_version(page, 1)
    expect(page.locator("#problem")).to_be_empty()


def test_nor_is_a_reaction_and_the_keys_work_after_it(live_site, new_page, ani, ben):
    game = arrange(start_game(ani, ben), EMPTY, EMPTY, draw_pile="4")
    page = open_table(new_page(), ani, game)
    page.evaluate("() => { console.error = console.info; }")
    page.route("**/react/", lambda route: (route.fetch(), route.abort()))
    page.click("#reactions summary")
    with page.expect_response(lambda answer: answer.request.resource_type == "fetch"):
        page.get_by_role("button", name="Hello!").click()
    expect(page.locator(".bubble")).to_have_text("Hello!")
    expect(page.locator("#problem")).to_be_empty()
    expect(page.locator("[value=draw]").first).to_be_enabled()
    page.keyboard.press("d")
    wait_for_version(page, 1)
