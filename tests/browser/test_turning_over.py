"""Games that are played ahead, turned over card by card in the browser."""

from itertools import cycle

import pytest
from playwright.sync_api import expect

from games.actions import reactions, turning
from games.engine.rules import Rules
from games.models import Reaction
from games.queries.access import Visitor
from games.queries.moves import moves_between
from games.queries.positions import view_at
from games.queries.record import record_of
from games.story.sentences import tell_moves
from games.views.table.fragment import fragment
from tests.support.browser import DESKTOP, assert_accessible
from tests.support.games import current, make_move, seen_by, start_game
from tests.support.table import (
    NEXT_MOVE,
    click_move,
    open_table,
    skip_the_show,
    stop_the_clock,
    version_on,
    wait_for_version,
)

CARDS = """() => [...document.querySelectorAll(".seat [data-at] > [data-card]:not(.ghost)")]
  .map((card) => `${card.parentElement.dataset.at} ${card.dataset.card}`).sort()"""
# All that a table shows or says, of the one on the screen or of the given HTML.
AS_DRAWN = """(html) => {
  const page = html ? new DOMParser().parseFromString(html, "text/html") : document;
  const parts = `h1, .seat, .score, i, b, summary, small, input, button, [data-at], .card,
    bdi, .needs, .changes, #piles-said`;
  return [...page.querySelector("#table").querySelectorAll(parts)].map((part) => {
    const named = ["aria-label", "aria-hidden", "translate"].map((name) => part.getAttribute(name));
    const text = part.matches(".seat, [data-at]") ? "" : part.textContent.replace(/\\s+/g, "");
    return [part.tagName, [...part.classList].sort(), { ...part.dataset }, part.value, named, text];
  });
}"""
BENS_CHOICE_COMES_LATE = 0  # Seeds.


def is_turning(page):
    return page.locator("#table.turning").count() == 1


def face_up(view):
    layouts = enumerate(view.layouts)
    return sorted(
        f"{seat}-{slot} {card}" for seat, cards in layouts for slot, card in enumerate(cards, 1) if card
    )


def posts_of(page):
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url.split("/")[-2]))
    return posts


def test_a_whole_game_on_two_devices_with_a_cut_connection_and_double_taps(live_site, new_page, ani, ben):
    game = start_game(ani, ben, play_ahead=True, rules=Rules(rounds_to_win=2), seed=2)
    devices = {0: cycle([new_page(), new_page(viewport=DESKTOP)]), 1: cycle([new_page()])}
    seen = {}

    def look(page, seat):
        skip_the_show(page)
        version = version_on(page)
        assert page.evaluate(CARDS) == face_up(view_at(game.id, version))
        if page.locator("#table.my-turn").count():
            seen[version] = seat, page.locator(NEXT_MOVE).get_attribute("value")

    def visit(seat):
        """Turn the cards with the connection cut, make the choices, and leave by the way back."""
        page = open_table(next(devices[seat]), [ani, ben][seat], game)
        while True:
            version = current(game).version
            page.context.set_offline(True)
            while look(page, seat) or is_turning(page):
                card = page.locator("#go")
                is_last_of_a_chain = not page.locator("[data-at=hand] .card").count()
                card.click() if is_last_of_a_chain else card.dblclick()
                assert current(game).version == version
            page.context.set_offline(False)
            wait_for_version(page, version)
            if not page.locator("#table.my-turn").count():
                break
            click_move(page)
        result = page.locator(".result h2").all_text_contents()
        with page.expect_navigation():
            page.click(".bar .back")
        return result

    while mover := current(game).mover:
        visit(mover.index)
    for seat in (0, 1):
        assert "won the game!" in visit(seat)[0]
    assert not any(seat.has_cards_to_turn for seat in current(game).seats)
    played = {number: (move.seat, str(move.move)) for number, move in enumerate(record_of(game.id).moves)}
    assert seen.items() <= played.items()
    # A double tap turns a second card only if that is a number, or a card with one place to go.
    assert all(played[unseen][1].startswith(("place", "steal")) for unseen in played.keys() - seen.keys())


@pytest.mark.parametrize("setup", [{"seed": 11}, {"seed": 3, "companions": ["Kid"]}])
def test_the_browser_draws_each_table_as_the_server_would(live_site, new_page, ani, ben, setup):
    game = start_game(ani, ben, play_ahead=True, rules=Rules(rounds_to_win=4, wilds=2, trashed=1), **setup)
    while game.mover.user_id == ben.pk:
        game = make_move(game)
    page = new_page()
    page.add_init_script("localStorage['tip-start'] = localStorage['tip-number'] = 'seen'")
    page.route_web_socket("**/socket*", lambda socket: None)
    open_table(page, ani, game)
    assert_accessible(page)
    tables = 0
    while is_turning(page):
        version = version_on(page)
        click_move(page)
        turning.turn_over(game_id=game.id, visitor=Visitor(ani.pk), version=version + 1)
        assert page.evaluate(AS_DRAWN) == page.evaluate(AS_DRAWN, fragment(seen_by(game, ani)))
        tables += 1
    assert tables > 8


def test_progress_is_saved_now_and_then_and_outlasts_a_reload(live_site, new_page, ani, ben):
    game = start_game(ani, ben, play_ahead=True, seed=BENS_CHOICE_COMES_LATE)
    page = open_table(stop_the_clock(new_page()), ben, game)
    posts = posts_of(page)
    for _card in range(3):
        click_move(page)
    assert posts == []
    with page.expect_response("**/seen/"):
        page.clock.run_for(30_000)
    assert current(game).seats[1].turned_to == version_on(page)

    page.route("**/seen/", lambda route: route.abort())
    click_move(page)
    further = version_on(page)
    page.reload()
    wait_for_version(page, further)


def test_a_device_that_is_behind_follows_the_other(live_site, new_page, ani, ben):
    game = start_game(ani, ben, play_ahead=True, seed=BENS_CHOICE_COMES_LATE)
    phone, laptop = (open_table(new_page(), ben, game) for _ in range(2))
    click_move(phone)
    for _card in range(4):
        click_move(laptop)
    ahead = version_on(laptop)
    laptop.click(".bar .back")
    wait_for_version(phone, ahead)
    with phone.expect_navigation():
        phone.click(".bar .back")
    assert current(game).seats[1].turned_to == ahead


def test_the_table_starts_where_it_was_left_and_one_tap_skips(live_site, new_page, ani, ben):
    game = start_game(ani, ben, play_ahead=True, seed=BENS_CHOICE_COMES_LATE)
    page = open_table(stop_the_clock(new_page(reduced_motion="no-preference", viewport=DESKTOP)), ben, game)
    told = [
        line.text for line in tell_moves(moves_between(game.id, after=0, until=game.version), game.seats, 1)
    ]
    so_far = page.locator("#so-far p")
    expect(so_far).to_have_text(told[:1])
    page.clock.run_for(1000)
    expect(page.locator(".caption")).to_have_text(told[so_far.count() - 1])
    page.clock.resume()
    page.get_by_role("button", name="Skip ahead").click()
    expect(page.locator(".signs")).to_contain_text("Take me straight to my choices")
    expect(so_far).to_have_text(told)
    page.click("#go")
    assert version_on(page) == current(game).version == game.version


def test_steady_taps_go_on_turning_cards_after_a_choice(live_site, new_page, ani, ben):
    game = start_game(ani, ben, play_ahead=True, seed=BENS_CHOICE_COMES_LATE)
    page = open_table(stop_the_clock(new_page()), ben, game)
    page.keyboard.press("Escape")
    while is_turning(page):
        page.keyboard.press("Escape")
        page.keyboard.press("Space")
    while not current(game).seats[1].turned_to < current(game).seats[1].played_ahead_to > game.version:
        make_move(game)
    expect(page.locator("#table.turning")).to_be_attached()
    version = version_on(page)
    for _tap in range(3):
        page.clock.run_for(600)
        page.keyboard.press("Space")
    assert version_on(page) > version


def test_a_reaction_comes_with_the_card_that_it_answers(live_site, new_page, ani, ben):
    game = start_game(ani, ben, play_ahead=True, seed=BENS_CHOICE_COMES_LATE)
    about = game.version - 2
    reactions.react(game_id=game.id, visitor=Visitor(ani.pk), phrase="ha_ha", about=about)
    page = open_table(stop_the_clock(new_page()), ben, game)
    while version_on(page) < about:
        assert not page.locator(".bubble").count()
        click_move(page)
    expect(page.locator(".bubble[data-phrase=ha_ha]")).to_have_text("Ha ha!")
    with page.expect_navigation():
        page.click(".bar .back")
    assert not Reaction.objects.get().unheard_by.exists()


def test_without_javascript_each_card_is_a_request(live_site, new_page, ani, ben):
    game = start_game(ani, ben, play_ahead=True, seed=BENS_CHOICE_COMES_LATE)
    page = open_table(new_page(java_script_enabled=False), ben, game)
    page.press("#go", "Enter")
    expect(page.locator(".news")).to_contain_text("You drew")
    page.press("#finish", "Enter")
    expect(page.locator("#go")).to_contain_text("Tap a card for your Wild")
