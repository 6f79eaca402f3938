"""What a meeting's open pages do by themselves."""

from playwright.sync_api import expect

from accounts.sign_in_links import personal_link
from tests.browser.test_lobby import check, opened, tap
from tests.clubs.steps import deal, games_of, new_club, pupil, send, win
from tests.lobby.steps import names_at
from tests.support.browser import DESKTOP

FIRST_NAMES = ["Grace", "Maximiliana", "Ani", "Christopher", "Աննա", "Bo"]
LAST_NAMES = ["Okonkwo-Williams", "Featherstonehaugh", "Li", "Հովհաննիսյան"]
NAMES = [f"{first} {last}" for first in FIRST_NAMES for last in LAST_NAMES][:23]


def test_the_hosts_ticks_stay(live_site, new_page, ani):
    def expect_ticks(*names):
        expect(host.locator(".attendance label:has(:checked)")).to_have_text(list(names))
        expect(host.locator("[data-count]")).to_have_text(str(len(names)))

    club = new_club(ani, deal=True)
    host = opened(new_page(viewport=DESKTOP), club.get_absolute_url(), ani)
    host.get_by_text("Who is here for round 2?").click()
    host.get_by_role("checkbox", name="B").uncheck()
    win(*games_of(club), "A")
    expect(host.get_by_text("The round is over")).to_be_visible()
    expect_ticks("A", "C", "D")

    tap(host, "Nobody")
    host.get_by_role("checkbox", name="B").check()
    tap(host, "Deal the next round")
    expect(host.get_by_text("Tick at least two players.")).to_be_visible()
    opened(new_page(), "/games/", pupil("A"))
    expect(host.get_by_text("1 player is in")).to_be_visible()
    expect_ticks("B")

    deal(club)
    host.get_by_text("Who is here for round 3?").click()
    host.get_by_role("checkbox", name="C").uncheck()
    host.get_by_text("End the round").click()
    with host.expect_navigation():
        tap(host, "End it now")
    expect_ticks("A", "B", "D")


def test_each_child_at_a_shared_tab_is_taken_to_the_table_and_told_when_removed(live_site, new_page, ani):
    club, tab = new_club(ani, deal=True), new_page()
    [first] = games_of(club)
    for name in "ABB":
        tab.context.clear_cookies()
        tap(opened(tab, personal_link(pupil(name))), f"Continue as {name}")
        tab.wait_for_url(f"**/games/{first.id}/")
    win(first, "B")
    tab.click("#replay")  # Of the result. The news has a link of the same name until that comes.
    tab.wait_for_url("**/replay/")
    [second] = deal(club)
    tab.wait_for_url(f"**/games/{second.id}/")
    tab.go_back()
    expect(tab.get_by_role("link", name="Go to table 1")).to_be_visible()
    check(tab)
    tab.get_by_role("link", name="Go to table 1").click()
    expect(tab.locator("#table")).to_be_attached()
    send(club, "club_remove_player", player=pupil("B").pk)
    expect(tab.get_by_text("Your name was taken off the club’s list.")).to_be_visible()
    check(tab)


def test_a_projector_shows_a_class_with_whole_names(live_site, new_page, ani):
    club = new_club(ani, NAMES, deal=True)
    for game in games_of(club):
        win(game, names_at(game)[0])
    are_whole = "names => names.every(name => name.scrollWidth <= name.clientWidth)"
    size = {"width": 1280, "height": 720}
    host = opened(new_page(viewport=size, screen=size), f"/clubs/{club.id}/standings/", ani)
    tap(host, "Fill the screen")
    expect(host.locator(":fullscreen .standings bdi")).to_have_count(23)
    assert host.locator(".standings bdi").evaluate_all(are_whole)
    assert host.locator("#projector").evaluate("all => all.scrollHeight <= all.clientHeight")
