"""The product from end to end, against the real process that `scripts/serve` starts."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.accounts.steps import CODE
from tests.support.environment import ROOT, wait_until
from tests.support.serve import Serve
from tests.support.smtp import text_of
from tests.support.table import click_move, click_to_the_end, is_my_turn, version_on, wait_for_version


class ScriptsServe(Serve):
    def launch(self):
        self.command = [ROOT / "scripts/serve", "--port", str(self.port)]
        super().launch()


@pytest.fixture
def site(tmp_path, smtp):
    # On a fresh clone the first run installs the dependencies, which takes as long as it takes.
    subprocess.run([ROOT / "scripts/serve", "--help"], check=True, capture_output=True)
    process = ScriptsServe(tmp_path, EMAIL_URL=smtp.url, TRASHED_MAIL_DELAY=0)
    try:
        yield process.start()
    finally:
        process.stop()
        print(process.output)


def sign_up(page, site, smtp):
    page.goto(f"{site.url}/accounts/signup/")
    page.get_by_label("Your name").fill("Ani")
    page.get_by_label("Your email address").fill("Ani@Example.com")
    page.get_by_role("button", name="Email me a code").click()
    page.get_by_label("Code").fill(CODE.search(text_of(smtp.wait_for(subject="code")))[0])
    page.get_by_role("button", name="Continue").click()


def make_table(page, site):
    page.goto(f"{site.url}/new/")
    page.get_by_text("Rules and clock").click()
    page.get_by_role("radio", name="Standard").check()
    page.get_by_role("radio", name="1 minute").check()
    page.get_by_role("button", name="Make the table").click()
    invite = page.get_by_label("Invite link").input_value()
    site.seed_waiting_tables(7)
    return invite


def join_as_guest(page, invite):
    page.goto(invite)
    page.get_by_label("Your name").fill("Ben")
    page.locator("[name=cut]").evaluate("field => field.value = 'seeded'")
    page.get_by_role("button", name="Join the game").click()


def play_a_turn(mover, other):
    while is_my_turn(mover):
        click_move(mover)
    wait_for_version(other, version_on(mover))


@pytest.mark.timeout(900)
def test_two_people_play_a_whole_game(site, smtp, new_page):
    ani, ben = new_page(), new_page()
    sign_up(ani, site, smtp)
    join_as_guest(ben, make_table(ani, site))
    wait_for_version(ben, 0)
    wait_for_version(ani, 0)
    table = ani.url

    ani.goto("about:blank")
    while is_my_turn(ben):
        click_move(ben)
    ben.goto("about:blank")
    assert "Ben" in text_of(smtp.wait_for(to="ani@example.com", subject="your turn"))

    wait_until(lambda: site.sql("SELECT 1 FROM games_move WHERE \"by\" = 'timeout'"), "the deadline", 180)
    for page in (ani, ben):
        page.goto(table)
        page.evaluate("window.neverReloaded = true")
    assert is_my_turn(ben)
    play_a_turn(ben, ani)

    site.restart()
    play_a_turn(ani, ben)
    click_to_the_end(ani, ben)
    for page in (ani, ben):
        expect(page.locator(".result")).to_be_visible()
        assert page.evaluate("window.neverReloaded")
    assert site.sql("SELECT ended_by, rules ->> 'rounds_to_win' FROM games_game") == [("win", 3)]

    admin, game_id = new_page(), table.split("/")[-2]
    admin.goto(re.findall(r"http\S+/link/admin/\S+", site.output)[-1])
    admin.get_by_label("Your name").fill("Cleo")
    admin.get_by_label("Your email address").fill("cleo@example.com")
    admin.get_by_role("button", name="Make me the admin").click()
    admin.goto(f"{site.url}/admin/games/game/?q=Ben")
    admin.get_by_role("link", name=game_id).click()
    expect(admin.locator("#content")).to_contain_text("Ani")
