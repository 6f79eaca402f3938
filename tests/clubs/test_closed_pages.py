"""A page is closed to pupils unless it is listed as open."""

import pytest
from django.http import HttpResponse
from django.urls import get_resolver, path

from games.clubs.middleware import OPEN_TO_PUPILS
from tests.clubs.steps import deal, new_club, pupil, win
from tests.lobby.steps import browser, press
from trashed_site import urls

urlpatterns = [path("a-new-page/", lambda request: HttpResponse("Hello"), name="new"), *urls.urlpatterns]


@pytest.mark.urls(__name__)
def test_a_new_page_refuses_pupils_and_nobody_else(ani):
    new_club(ani)
    refused = browser(pupil("A")).get("/a-new-page/")
    assert (refused.status_code, "club’s card can’t do that" in refused.text) == (403, True)
    assert [client.get("/a-new-page/").text for client in (browser(), browser(ani))] == ["Hello"] * 2


def test_every_open_route_exists():
    admin = get_resolver().namespace_dict["admin"][1].reverse_dict
    assert OPEN_TO_PUPILS - {*get_resolver().reverse_dict, *(f"admin:{name}" for name in admin)} == set()


@pytest.mark.parametrize("button", ["add_companion", "invite", "list_table", "watch_link", "invite_link"])
def test_a_pupil_brings_nobody_to_a_table(ani, button):
    [game] = deal(new_club(ani))
    win(game, "A")
    child = browser(pupil("A"))
    press(child, "rematch", game)
    answer = press(child, button, game.rematch, name="Kid", friend=ani.pk, watching="on", listed="yes")
    assert (answer.status_code, game.rematch.seats.count()) == (403, 1)
