"""What `scripts/screenshots` runs: guests, a circle and a club play on a real `trashed serve`."""

import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.support.browser import DESKTOP, PHONE
from tests.support.serve import Serve
from tests.support.table import click_move, is_my_turn, version_on, wait_for_version

PUPILS = ["Ani", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gor"]
BROWSER = {"viewport": PHONE, "device_scale_factor": 1.5, "locale": "en-GB", "reduced_motion": "reduce"}
MARGIN = 8  # Around a cropped picture, in CSS pixels.
# Measured in one step, as a live page may replace an element at any moment.
BOXES = """selectors => {
  scrollTo(0, 0);
  return selectors.map((selector) => document.querySelector(selector).getBoundingClientRect().toJSON());
}"""


def tap(page, button):
    page.get_by_role("button", name=button).click()


def settle(page):
    page.reload(wait_until="networkidle")
    expect(page.locator("#table [aria-disabled]")).to_have_count(0)
    page.mouse.move(0, 0)


def crop(page, path, *selectors):
    """Picture the smallest rectangle that holds the first match of each selector."""
    boxes = page.evaluate(BOXES, list(selectors))
    left = max(min(box["left"] for box in boxes) - MARGIN, 0)
    top = max(min(box["top"] for box in boxes) - MARGIN, 0)
    right = max(box["right"] for box in boxes) + MARGIN
    bottom = max(box["bottom"] for box in boxes) + MARGIN
    clip = {"x": left, "y": top, "width": right - left, "height": bottom - top}
    page.screenshot(path=path, quality=85, clip=clip, full_page=True)


def make_table(site, ani, *, seats, play_ahead):
    """Returns the invite link."""
    ani.goto(f"{site.url}/new/")
    ani.get_by_label("Your name").fill("Ani")
    ani.get_by_role("radio", name=str(seats), exact=True).check()
    ani.get_by_text("Rules and clock").click()
    ani.get_by_role("radio", name=play_ahead, exact=True).check()
    tap(ani, "Make the table")
    invite = ani.get_by_label("Invite link").input_value()
    site.seed_waiting_tables(2)
    return invite


def join(page, invite, name):
    page.goto(invite)
    page.get_by_label("Your name").fill(name)
    page.locator("[name=cut]").evaluate("field => field.value = 'seeded'")
    tap(page, "Join the game")


def play_until(pages, moment):
    """`moment` is a selector on the first page."""
    version = version_on(pages[-1])
    while True:
        for page in pages:
            wait_for_version(page, version)
        if version > 24 and pages[0].locator(moment).count():
            return
        mover = next(filter(is_my_turn, pages))
        click_move(mover)
        version = version_on(mover)


def picture_a_game(site, new_page, folder):
    ani, *others = (new_page() for _ in range(4))
    invite = make_table(site, ani, seats=4, play_ahead="No")  # So that all pages are in step.
    for name, page in zip(["Ben", "Cleo", "Dev"], others, strict=True):
        join(page, invite, name)
    play_until([ani, *others], "#table.my-turn .near .ringed")
    for name, size in {"desktop": DESKTOP, "phone": PHONE}.items():
        ani.set_viewport_size(size)
        settle(ani)
        ani.screenshot(path=folder / f"{name}.jpg", quality=85)


def picture_a_game_by_post(site, new_page, folder):
    """Ani invites Ben, turns her cards over, and lets him back in on a new phone."""
    ani, ben, new_phone = (new_page() for _ in range(3))
    invite = make_table(site, ani, seats=2, play_ahead="Yes")
    settle(ani)
    crop(ani, folder / "invite.jpg", "[aria-labelledby=invite-title]")

    join(ben, invite, "Ben")
    expect(ani.locator("#table")).to_be_visible()
    settle(ani)
    expect(ani.get_by_role("button", name="Skip ahead")).to_be_visible()
    ani.locator(".tip").click()  # A newcomer's tip lies on her name.
    expect(ani.locator(".tip")).to_be_hidden()
    crop(ani, folder / "played-ahead.jpg", ".near", ".controls")

    new_phone.goto(invite)
    tap(new_phone, "I am Ben")
    expect(new_phone.get_by_role("heading", name="Tell them this number")).to_be_visible()
    ani.goto(f"{site.url}/games/", wait_until="networkidle")
    crop(ani, folder / "seat-request.jpg", "form:has([name=answer])")


def picture_a_circle(site, new_page, folder):
    mum, *others = (new_page() for _ in range(5))
    mum.goto(f"{site.url}/circles/new/")
    mum.locator("[name=circle_name]").fill("The Hakobyans")
    mum.get_by_label("Your name").fill("Mum")
    tap(mum, "Start the circle")
    link = mum.locator("input[value*='/link/circle/']").first.input_value()
    for name, page in zip(["Gran", "Leo", "Mila", "Dad"], others, strict=True):
        page.goto(link)
        page.get_by_label("Your name").first.fill(name)
        tap(page, "Join the circle")
        page.wait_for_url("**/circles/**")
    settle(mum)
    tap(mum, "Deal the first games")
    expect(mum.locator(".tile").first).to_be_visible()
    settle(mum)
    mum.screenshot(path=folder / "circle.jpg", quality=85)


def picture_a_club(site, new_page, folder):
    host = new_page(viewport={"width": 720, "height": 800})
    host.goto(site.run("adduser", "Teacher", "--email", "teacher@example.org").split()[-1])
    tap(host, "Continue as Teacher")
    host.wait_for_url(lambda url: "/link/" not in url)
    host.goto(f"{site.url}/clubs/new/")
    host.get_by_label("The club’s name").fill("Class 3")
    host.get_by_label("Who is playing?").fill("\n".join(PUPILS))
    tap(host, "Check the names")
    tap(host, "Make the club")
    expect(host.locator(".player-cards h2")).to_have_text(PUPILS)
    for name, card in zip(PUPILS, host.locator(".player-cards code").all_inner_texts(), strict=True):
        pupil = new_page()
        pupil.goto(card)
        tap(pupil, f"Continue as {name}")
        expect(pupil.get_by_text("this page takes you to your table")).to_be_visible()
        pupil.close()

    host.get_by_role("link", name="On to the tables").click()
    host.wait_for_load_state("networkidle")
    tap(host, "Everyone")
    host.get_by_role("checkbox", name=PUPILS[-1]).uncheck()  # A latecomer.
    tap(host, "Deal the next round")
    expect(host.get_by_role("heading", name="Round 1", exact=True)).to_be_visible()
    settle(host)
    crop(host, folder / "club-round.jpg", "#round-1")


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    expect.set_options(timeout=30_000)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = Serve(Path(scratch)).start()
        try:
            for take_pictures in (picture_a_game, picture_a_game_by_post, picture_a_circle, picture_a_club):
                with playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser:
                    take_pictures(site, partial(browser.new_page, **BROWSER), folder)
        finally:
            site.stop()


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else "docs/pictures"))
