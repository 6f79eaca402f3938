"""The router gives the site a new address, and with it go every cookie and every link."""

import re

from bs4 import BeautifulSoup
from django.contrib.auth import get_user

from accounts.guests import create_guest
from games.models import SeatRequest
from tests.clubs.steps import new_club
from tests.lobby.steps import browser, told
from tests.support.games import start_game
from tests.support.staff import make_admin

REQUESTS = "/admin/games/seatrequest/"


def ask_as(name):
    phone = browser()
    link = BeautifulSoup(phone.get("/").text, "html.parser").find("a", string=re.compile("Played here"))
    phone.code = re.search(r'class="code">(\d+)', phone.post(link["href"], {"name": name}, follow=True).text)[
        1
    ]
    return phone


def test_the_operator_lets_everybody_back_in_from_one_page(db):
    family = [create_guest(name) for name in ("Տատիկ", "Papa")]
    games = [start_game(*family), start_game(family[0], bots=["easy"])]
    phones, admin = [ask_as("տատիկ"), ask_as("papa")], browser(make_admin("Olga"))
    for phone, guest in zip(phones, family, strict=True):
        buttons = BeautifulSoup(admin.get(REQUESTS).text, "html.parser").select("button[name=request]")
        [button] = [one for one in buttons if one.text == f"Let {phone.code} in as {guest.name}"]
        for _click in range(2):
            assert "can play on that device now" in told(admin.post(REQUESTS, {"request": button["value"]}))
        assert phone.get("/my-seat/").url == "/games/"
        assert get_user(phone) == guest
    assert [phones[0].get(game.get_absolute_url()).status_code for game in games] == [200, 200]
    assert "Nobody is asking" in admin.get(REQUESTS).text
    assert "no longer applies" in told(admin.post(REQUESTS, {"request": 0}))


def test_nobody_asks_by_name_alone_for_a_member_a_pupil_or_on_a_public_site(ani, settings):
    new_club(ani, ["Kai", "Lena"], deal=True)
    start_game(create_guest("Mia"), ani)
    ask_as("Ani"), ask_as("Kai")
    settings.BEHIND_HTTPS = True
    assert "Played here" not in browser().get("/").text
    assert browser().post("/my-seat/", {"name": "Mia"}).url == "/accounts/login/"
    assert not SeatRequest.objects.exists()
