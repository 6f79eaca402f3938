"""From a list of names, through its preview, to a club."""

import pytest

from accounts.guests import create_guest
from accounts.models import User
from games.models import Club, Game
from tests.clubs.lists.page import ListPage
from tests.clubs.steps import CHOICES, new_club
from tests.lobby.steps import ODD_NAME, ODD_NAME_AS_HTML, browser
from tests.support.reading import as_read


def preview(client, names="", **fields):
    return client.post("/clubs/new/", CHOICES | {"names": names} | fields)


def kept(response):
    return ListPage(None, response).names


def players(club):
    return sorted(club.players.values_list("name", flat=True))


def test_the_preview_shows_every_long_or_repeated_name_and_stores_nothing(ani):
    long = ["Maximiliana Josephine Featherstonehaugh", "Bartholomew Alexander Montgomery Smith"]
    answer = preview(browser(ani), "\n".join([*long, "Mia", "mia"]))
    assert kept(answer) == ["Maximiliana Josephine F.", "Bartholomew Alexander M. S.", "Mia", "mia 2"]
    assert all(f"Shortened from “{name}”" in as_read(answer.text) for name in long)
    assert (User.objects.count(), Club.objects.count()) == (1, 0)


def test_the_club_is_made_of_the_corrected_rows_and_has_cards_before_any_deal(ani):
    host, rows = browser(ani), {"player": ["Name", ODD_NAME, "Ben", " "], "keep": [1, 2, 3]}
    cards = host.post("/clubs/new/", CHOICES | rows | {"step": "make", "club_name": "Owls"}, follow=True).text
    club = Club.objects.get()
    assert (club.name, {player.name for player in club.players.all()}) == ("Owls", {ODD_NAME, "Ben"})
    assert (f'<bdi translate="no">{ODD_NAME_AS_HTML}</bdi></h2>' in cards, Game.objects.count()) == (True, 0)


@pytest.mark.parametrize(("url", "warns"), [("http://127.0.0.1:8000", True), ("http://192.168.1.5", False)])
def test_cards_that_no_other_device_could_open_say_so(ani, settings, url, warns):
    settings.SITE_URL = url
    cards = browser(ani).get(f"/clubs/{new_club(ani).id}/cards/").text
    assert ("work only on this computer" in cards) == warns


def test_a_refused_preview_keeps_its_corrections(ani):
    answer = browser(ani).post("/clubs/new/", CHOICES | {"step": "make", "player": ["Al", "Bo"], "keep": [1]})
    assert (answer.status_code, "this list has 1" in answer.text, kept(answer)) == (422, True, ["Bo"])


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        (["Mia"], "this list has 1"),
        (["Mia"] * 101, "room for 100"),
        (["Mia", "y" * 31], "y”: That name is too"),
    ],
)
def test_a_wrong_list_says_why_and_is_kept(ani, names, reason):
    rows = {"step": "make", "player": names, "keep": range(len(names))}
    response = browser(ani).post("/clubs/new/", CHOICES | rows)
    assert (response.status_code, reason in as_read(response.text), kept(response)) == (422, True, names)
    assert User.objects.count() == 1


def test_a_list_without_names_asks_for_them(ani):
    response = preview(browser(ani), " ")
    assert (response.status_code, "type or paste" in response.text) == (422, True)


def test_a_guest_signs_up_before_making_a_club(db):
    assert preview(browser(create_guest("Mia")), "A\nB").url.startswith("/accounts/signup/")


def test_the_settings_outlast_the_questions(ani):
    page = ListPage.of(ani, "Ani\tSar\nBen\tLee", club_name="Owls", seats=3)
    page.choose([0], first_row=0).press("Make the club")
    club = Club.objects.get()
    assert (club.name, club.seat_count, players(club)) == ("Owls", 3, ["Ani", "Ben"])


def test_a_club_takes_the_whole_list_again_and_adds_only_the_new_names(ani):
    club = new_club(ani, ["Ben", "Cleo"])
    page = ListPage.of(ani, "Name;Class\nben;4A\nDev;4A\nEva;4B", at=f"/clubs/{club.id}/players/list/")
    assert (page.names, "in the club already" in page.text) == (["Dev", "Eva"], True)
    assert page.press("Add them").response.url == f"/clubs/{club.id}/cards/"
    assert page.press("Add them").response.status_code == 422
    assert players(club) == ["Ben", "Cleo", "Dev", "Eva"]


def test_a_list_is_added_whole_or_not_at_all(ani):
    club = new_club(ani, ["Ben", "Cleo"])
    page = ListPage.of(ani, "Dev\nEva", at=f"/clubs/{club.id}/players/list/")
    page = page.correct("Eva", "Cleo").press("Add them")
    assert ("Cleo is in the club already" in page.text, page.names) == (True, ["Dev", "Cleo"])
    assert players(club) == ["Ben", "Cleo"]
