"""Playing at the table in a browser."""

import json
import time

from playwright.sync_api import expect

from tests.support.browser import sign_in

# The amber button, or at a choice the card that the hint would show.
NEXT_MOVE = "#go[name=do], #table:has(#go.prompt) [data-hinted]"


def open_table(page, user, game):
    sign_in(page, user)
    page.goto(f"/games/{game.id}/")
    return page


def stop_the_clock(page):
    """From now on the page's timers run only by `page.clock.run_for`, so a busy machine changes nothing."""
    page.clock.install(time=time.time() - 3600)
    page.clock.pause_at(time.time())
    return page


def version_on(page):
    return int(page.locator("#table [name=version]").input_value())


def state_on(page):
    return json.loads(page.locator("#table > script").text_content())


def wait_for_version(page, version):
    expect(page.locator("#table [name=version]")).to_have_value(str(version))


def is_my_turn(page):
    return page.locator("#table.my-turn").count() == 1


def is_over(page):
    return page.locator("#table.over").count() == 1


def skip_the_show(page):
    """Get past moves that are being played out, and past a won round. The next tap need not wait."""
    page.keyboard.press("Escape")
    while page.locator("#table.playing").count():
        page.keyboard.press("Escape")


def click_move(page, button=None):
    """Wait for my turn, make the next move or press `button`, and wait for the answer."""
    expect(page.locator("#table.my-turn")).to_be_attached()
    skip_the_show(page)
    version = str(version_on(page))
    page.locator(button or NEXT_MOVE).click()
    expect(page.locator("#table [name=version]")).not_to_have_value(version)
    skip_the_show(page)


def click_turn(page):
    """Play a whole turn: "Skip ahead" wherever it is offered, and what the hint says at a choice."""
    expect(page.locator("#table.my-turn")).to_be_attached()
    turn = state_on(page)["turn"]
    while state_on(page)["turn"] == turn and is_my_turn(page):
        click_move(page, "#finish" if page.locator("[value=skip]").count() else None)


def click_to_the_end(*pages):
    """Play on the pages of all the people at one table, each waiting to see the others' moves."""
    while not is_over(pages[0]):
        mover = next(page for page in pages if is_my_turn(page))
        click_move(mover)
        for page in pages:
            wait_for_version(page, version_on(mover))
    for page in pages:
        skip_the_show(page)
