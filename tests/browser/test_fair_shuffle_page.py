from playwright.sync_api import expect

from games.engine.record_reader import read_record
from games.engine.replay import verify
from games.engine.rules import PRESETS
from tests.support.browser import assert_accessible, sign_in
from tests.support.games import play_to_end, start_game


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def test_a_player_notes_the_fingerprint_and_checks_the_game_afterwards(live_site, new_page, ani, ben):
    game, page = start_game(ani, ben, bots=["easy"], rules=PRESETS["quick"]), new_page()
    sign_in(page, ani)
    page.goto(f"/games/{game.id}/fair-shuffle/")
    fingerprint = page.locator("#commitment").inner_text()
    assert_accessible(page)

    play_to_end(game)
    page.reload()
    expect(page.get_by_text("This game checks out.")).to_be_visible()
    page.get_by_text("See the first deal, face up").click()
    page.get_by_text("Check it without trusting this site").click()
    expect(page.locator(".first-deal .card:not(.back)")).to_have_count(30)
    assert_accessible(page)
    page.set_viewport_size({"width": 320, "height": 640})
    assert not scrolls_sideways(page)

    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    record = read_record(download.value.path().read_bytes())
    assert (record.commitment, verify(record).ended_by) == (fingerprint, "win")


def test_the_api_reference_works_under_the_sites_policy(live_site, new_page):
    page = new_page(viewport={"width": 320, "height": 640})
    page.goto("/api/v1/docs")
    page.get_by_role("link", name="NewMove").click()
    expect(page.get_by_role("heading", name="NewMove")).to_be_in_viewport()
    assert_accessible(page)
    assert not scrolls_sideways(page)
