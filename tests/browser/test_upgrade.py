"""A page that was left open across an upgrade reloads, but only at a quiet moment, and only once."""

from itertools import cycle

import pytest
from playwright.sync_api import expect

from tests.support.browser import sign_in
from tests.support.environment import wait_until
from tests.support.games import start_game
from tests.support.table import open_table, skip_the_show, stop_the_clock, version_on, wait_for_version
from trashed_site import release

OLD, NEW = "a" * 12, "b" * 12
# Counts the page's questions about the release, and those whose answer it has had.
COUNT_QUESTIONS = """{
  const usual = fetch;
  window.questions = { asked: 0, answered: 0 };
  window.fetch = async (address, options) => {
    if (address !== "/healthz/release") return usual(address, options);
    questions.asked++;
    const text = await (await usual(address, options)).text();
    questions.answered++;
    return { text: async () => text };
  };
}"""


@pytest.fixture
def run(live_site, monkeypatch):
    """`run(name)` makes the site that release."""

    def run(name):
        monkeypatch.setattr(release, "name", lambda: name)

    run(OLD)
    return run


@pytest.fixture
def page(run, new_page, ani):
    page = stop_the_clock(new_page())
    page.add_init_script(COUNT_QUESTIONS)
    sign_in(page, ani)
    return page


def release_on(page):
    return page.locator("meta[name=release]")


def wait_for_answers(page):
    wait_until(lambda: page.evaluate("questions.asked === questions.answered"), "the release's name")
    return page.evaluate("questions.asked")


def come_back_to(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert wait_for_answers(page)


def assert_stays(page):
    """A page asks once more just before it reloads."""
    asked = wait_for_answers(page)
    page.clock.run_for(20_000)
    assert page.evaluate("questions.asked") == asked


def assert_reloads(page):
    loads = []
    page.on("load", lambda _: loads.append(1))
    wait_until(lambda: page.clock.run_for(1000) or loads, "a reload")


def test_an_open_table_reloads_after_an_upgrade(live_site, run, new_page, ani, ben):
    page = open_table(new_page(), ani, start_game(ani, ben))
    expect(release_on(page)).to_have_attribute("content", OLD)
    live_site.stop()
    run(NEW)
    live_site.start()
    expect(release_on(page)).to_have_attribute("content", NEW)
    expect(page.locator("#table")).to_be_visible()


def test_a_restart_reloads_nothing(live_site, page):
    page.goto("/rules/")
    live_site.stop()
    live_site.start()
    come_back_to(page)
    assert_stays(page)


def test_it_waits_for_typing_a_half_filled_form_and_a_finger(page, run):
    page.goto("/circles/new/")
    field = page.locator("[name=circle_name]")
    usual = field.input_value()
    field.focus()
    run(NEW)
    come_back_to(page)
    assert_stays(page)

    field.fill("The Petrosyans")
    field.blur()
    assert_stays(page)

    field.fill(usual)
    field.blur()
    page.locator("h1").hover()
    page.mouse.down()
    assert_stays(page)

    page.mouse.up()
    assert_reloads(page)
    expect(release_on(page)).to_have_attribute("content", NEW)


def test_it_waits_for_a_move_in_flight(page, run, ani, ben):
    game = start_game(ani, ben)
    page.goto(f"/games/{game.id}/")
    moves = []
    page.route("**/play/", lambda route: moves.append(route))
    page.clock.run_for(1000)
    page.click("#go")
    wait_until(lambda: page.title() and moves, "the move")
    run(NEW)
    come_back_to(page)
    assert_stays(page)

    moves[0].continue_()
    wait_for_version(page, 1)
    assert_reloads(page)
    assert (len(moves), version_on(page)) == (1, 1)


def test_turned_cards_are_saved_first(page, run, ani, ben):
    game = start_game(ben, ani, play_ahead=True, seed=0)
    page.goto(f"/games/{game.id}/")
    page.clock.run_for(1000)
    skip_the_show(page)
    before = version_on(page)
    page.locator("#table.turning #go").click()
    wait_for_version(page, before + 1)
    page.evaluate("localStorage.clear()")  # As when another game has been turned since, in another tab.
    saved_at_reload = []
    page.on("request", lambda request: request.is_navigation_request() and saved_at_reload.append(saves[:]))
    saves = []
    page.on("response", lambda response: response.url.endswith("/seen/") and saves.append(response.status))
    run(NEW)
    come_back_to(page)
    assert_reloads(page)
    assert saved_at_reload == [[204]]
    assert version_on(page) == before + 1


def test_the_answer_to_a_form_is_never_reloaded(page, run):
    page.goto("/circles/new/")
    page.locator("[name=circle_name]").evaluate(
        "(field) => { field.value = ''; field.form.noValidate = true; }"
    )
    with page.expect_navigation() as answer:
        page.get_by_role("button", name="Start the circle").click()
    assert answer.value.request.method == "POST"
    run(NEW)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert_stays(page)
    assert wait_for_answers(page) == 0


def test_two_releases_that_take_turns_make_no_loop(page):
    page.goto("/rules/")
    names = cycle([NEW, OLD])
    page.route(f"**{release.PATH}", lambda route: route.fulfill(body=next(names)))
    come_back_to(page)
    page.clock.run_for(20_000)
    assert wait_for_answers(page) == 2
    assert page.evaluate("sessionStorage.length") == 0

    names = cycle([NEW])  # At worst, the new process answers each question, and the old one draws each page.
    come_back_to(page)
    assert_reloads(page)
    expect(release_on(page)).to_have_attribute("content", OLD)
    come_back_to(page)
    assert_stays(page)
