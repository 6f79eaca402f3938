"""The result's story on a small phone, and its picture."""

import struct

from playwright.sync_api import expect

from games.actions.transaction import changing
from games.engine.rules import PRESETS, Rules
from games.models import By
from tests.support.browser import assert_accessible
from tests.support.fitting import OVERFLOWING, with_large_type
from tests.support.games import make_member, play_to_end, start_game
from tests.support.table import open_table

QUICK = Rules(rounds_to_win=1)
ODD_NAME = '<b>Zoë</b> & "Աննա" %(x)s'
ANI_WINS_WITH_EVERY_MOMENT = {"quick": 31, "marathon": 2}  # Seeds.
NOTE_THE_WRITING = """
  const { fillText } = CanvasRenderingContext2D.prototype;
  window.written = [];
  CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
    written.push(text);
    fillText.call(this, text, ...rest);
  };"""
# A phone's share sheet, whose browser has forgotten the first tap by the time that the picture is drawn.
SHARE_SHEET = """
  window.offered = [];
  navigator.canShare = () => true;
  navigator.share = async ({ files }) => {
    if (offered.push(files[0].type) === 1) throw new DOMException("", "NotAllowedError");
  };"""


def test_the_fullest_results_fit_a_small_phone(live_site, new_page):
    ani = make_member("W" * 30, "ani@example.com")
    pages = [new_page(), with_large_type(new_page(locale="hy"), 200)]
    for kind, seed in ANI_WINS_WITH_EVERY_MOMENT.items():
        game = start_game(ani, bots=["easy"] * 3, rules=PRESETS[kind], seed=seed)
        with changing(game.id) as change:  # At once, as a Marathon has hundreds of turns.
            while change.mover:
                change.finish_turn(By.AUTOPILOT)
                change.let_programs_answer()
        for page in pages:
            open_table(page, ani, game)
            expect(page.locator(".moments a, #sharper")).to_have_count(4)
            assert page.evaluate(OVERFLOWING) == []
    assert_accessible(page)
    page.locator(".moments a").first.click()
    expect(page.locator("#play")).to_have_text(page.locator("#play").get_attribute("data-pause"))


def test_without_a_share_sheet_the_picture_is_downloaded(live_site, new_page, ben):
    zoe = make_member(ODD_NAME, "zoe@example.com")
    game = play_to_end(start_game(zoe, ben, rules=QUICK))
    page, fetched = new_page(locale="hy"), []
    page.add_init_script(NOTE_THE_WRITING)
    page.on("request", lambda request: fetched.append(request.url))
    open_table(page, zoe, game)
    assert not [address for address in fetched if "picture" in address]
    with page.expect_download() as download:
        page.click("#share-result")
    picture = download.value.path().read_bytes()
    width, height = struct.unpack(">II", picture[16:24])
    assert (download.value.suggested_filename, picture[1:4], width) == ("trashed.png", b"PNG", 1080)
    assert height > 800
    assert {ODD_NAME, "Ben", page.locator(".moments b").first.text_content()} <= {*page.evaluate("written")}


def test_a_share_sheet_gets_the_picture_and_a_failure_is_told(live_site, new_page, ani, ben):
    page = new_page()
    page.add_init_script(SHARE_SHEET)
    open_table(page, ani, play_to_end(start_game(ani, ben, rules=QUICK)))

    def tap_until(text):
        """A tap that follows too closely on the last one counts for nothing."""
        while not page.evaluate(text):
            page.click("#share-result")

    page.route("**/star.*", lambda route: route.abort())
    page.click("#share-result")
    expect(page.locator("#copied")).to_contain_text("couldn’t be made")
    page.unroute("**/star.*")
    tap_until("offered.length")
    expect(page.locator("#copied")).to_contain_text("The picture is ready")
    tap_until("offered.length > 1")
    assert page.evaluate("offered") == ["image/png"] * 2
