import json
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.core import mail
from django.core.serializers.json import DjangoJSONEncoder
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from accounts.sign_in_links import one_time_link
from accounts.tokens import create_token, user_for_token
from games.models import Game, Move
from games.queries.passes import opens, seat_named_by, seat_pass
from games.queries.personal_data import account_data, seats_data
from tests.accounts.steps import mailed_code, sign_in, who
from tests.support.games import current, play_turn, start_game

ODD_NAME = '<b>Zoë</b> & "Աննա" %(x)s'


def download(client):
    return client.get(reverse("download_data")).getvalue().decode()


def change_address(client, address):
    page = client.post(reverse("change_address"), {"email": address}).url
    return client.post(page, {"code": mailed_code().lower()}, follow=True)


def test_a_new_name_shows_as_text_at_the_table_and_in_the_download(ani, ben, device):
    game, client = start_game(ani, ben), device(ani)
    page = client.post(reverse("change_name"), {"name": ODD_NAME}, follow=True).text
    assert "&lt;b&gt;Zoë&lt;/b&gt; &amp; &quot;Աննա&quot; %(x)s" in page
    assert current(game).seats[0].name == ODD_NAME
    assert json.loads(download(client))["account"]["name"] == ODD_NAME


def test_a_new_address_counts_once_its_code_comes_back(ani, device):
    User.objects.update(mail_refused_at=timezone.now())
    client = device(ani)
    page = client.post(reverse("change_address"), {"email": "New@example.com"}).url
    assert "right code" in client.post(page, {"code": "AAAA"}).text
    assert who(client).mail_to == "ani@example.com"
    client.post(page, {"code": mailed_code()})
    assert (who(client).email, who(client).mail_to, who(client).gets_mail) == ("new@example.com",) * 2 + (
        True,
    )
    assert [message.to for message in mail.outbox] == [["new@example.com"], ["ani@example.com"]]
    other = Client()
    sign_in(other, "new@example.com")
    assert who(other) == ani


def test_an_address_in_use_is_refused(ani, ben, device):
    client = device(ani)
    assert "Another account has that address" in change_address(client, ben.email).text
    assert who(client).email == "ani@example.com"


def test_a_code_for_a_new_address_cannot_be_guessed_at_for_long(ani, device):
    client = device(ani)
    page = client.post(reverse("change_address"), {"email": "new@example.com"}).url
    for code in [*"0123456789", mailed_code()]:
        client.post(page, {"code": code})
    with time_machine.travel(timezone.now() + timedelta(minutes=61)):
        client.post(page, {"code": mailed_code()})
    assert who(client).email == "ani@example.com"


@pytest.mark.parametrize(
    "revoke",
    [
        lambda client: client.post(reverse("sign_out_everywhere")),
        lambda client: change_address(client, "n@example.com"),
    ],
    ids=["sign out everywhere", "new address"],
)
def test_every_other_way_in_is_revoked(ani, ben, device, revoke):
    start_game(ani, ben)
    here, elsewhere = device(ani), device(ani)
    link, token, ticket = one_time_link(ani), create_token(ani, "bot"), seat_pass(ani.seats.get())

    def ways_in():
        seat_opens = opens(ticket, seat_named_by(ticket), timezone.now())
        return [
            who(elsewhere) == ani,
            Client().get(link).status_code == 200,
            user_for_token(token) == ani,
            seat_opens,
        ]

    assert all(ways_in())
    revoke(here)
    assert not any(ways_in())
    assert who(here) == ani


def test_the_download_holds_my_moves_and_nothing_hidden(ani, ben, device, django_assert_num_queries):
    game = play_turn(play_turn(start_game(ani, ben)))
    start_game(ben, ani)
    client = device(ani)
    before = download(client)
    mine = Move.objects.filter(game_id=game.id, seat=0).order_by("number")
    assert (
        [move["move"] for move in json.loads(before)["seats"][0]["moves"]]
        == [move.move for move in mine]
        != []
    )
    assert not any(private in before for private in [ani.access_key, ani.password, ben.email])
    Game.objects.update(secret="0" * 64, state={})
    assert download(client) == before
    with django_assert_num_queries(7):
        data = account_data(ani) | {"seats": list(seats_data(ani))}
    assert json.loads(before) == json.loads(DjangoJSONEncoder().encode(data))


def test_a_player_without_games_downloads_an_empty_list(ani, device):
    assert json.loads(download(device(ani)))["seats"] == []


def test_deleting_my_account_leaves_the_others_their_game(ani, ben, device):
    game, client = start_game(ani, ben), device(ani)
    assert "Tick the box" in client.post(reverse("delete_account")).text
    client.post(reverse("delete_account"), {"sure": "on"})
    assert (who(client), list(User.objects.all())) == (None, [ben])
    assert (current(game).winner, current(game).seats[0].name) == (1, "Former player")


def test_the_last_admin_cannot_leave(ani, device):
    User.objects.update(is_staff=True, is_superuser=True)
    client = device(ani)
    assert "last admin" in client.post(reverse("delete_account"), {"sure": "on"}).text
    assert who(client) == ani


@time_machine.travel(datetime(2027, 6, 1, 8, tzinfo=UTC), tick=False)
def test_a_vacation_starts_shows_in_my_zone_and_ends_early(ani, device):
    User.objects.update(time_zone="Asia/Yerevan")
    client, url = device(ani), reverse("vacation")
    for days, cause in [("0", "whole number"), ("x", "whole number"), ("9" * 20, "30 vacation days")]:
        assert cause in str(client.post(url, {"days": days}).context["form"].errors)
    page = client.post(url, {"days": 7}, follow=True).text
    assert '<time datetime="2027-06-08T08:00:00+00:00">' in page
    assert "12:00" in page
    with time_machine.travel(datetime(2027, 6, 3, 8, tzinfo=UTC), tick=False):
        assert "28 vacation days left" in client.post(url, {"back": "1"}, follow=True).text
