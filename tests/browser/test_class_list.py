"""A teacher's file, from its spelling and its columns to the cards."""

from playwright.sync_api import expect

from games.models import Club
from tests.browser.test_lobby import opened, tap
from tests.support.browser import assert_accessible

SAVED = "Nowak;Łukasz;Nut allergy\nLis;Paweł;\nSowa;Ola;Glasses\nTotal;;3".encode("cp1250")


def test_the_names_follow_each_tap_and_keep_what_was_typed(live_site, new_page, ani):
    page = opened(new_page(), "/clubs/new/", ani)
    file = {"name": "class.csv", "mimeType": "text/csv"}
    page.get_by_label("Or choose a file").set_input_files(file | {"buffer": bytes(2**20 + 1)})
    expect(page.get_by_role("alert")).to_contain_text("This file is over 1 MB")
    page.get_by_label("Or choose a file").set_input_files(file | {"buffer": SAVED})
    tap(page, "Check the names")
    expect(page.locator(".follows-taps")).to_be_visible()
    page.get_by_text("Central European").click()
    page.get_by_text("Ola", exact=True).click()
    page.get_by_label("The first player is in row 1").check()

    first = page.get_by_label("Name of player 1")
    expect(first).to_have_value("Łukasz")
    first.fill("Łuki")
    first.press("Enter")
    expect(page.get_by_label("Name of player 2")).to_be_focused()
    page.get_by_label("Column 1 has names").check()
    page.get_by_text("One name, turned round").click()
    page.get_by_role("radio", name="No", exact=True).check()
    assert_accessible(page)
    assert Club.objects.count() == 0
    tap(page, "Make the club")
    expect(page.locator(".player-cards h2")).to_have_count(3)
    assert {player.name for player in Club.objects.get().players.all()} == {"Łuki", "Paweł Lis", "Ola Sowa"}
    page.go_back()
    expect(page.get_by_role("link", name="3 players")).to_be_visible()
