from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import SiteSettings, User
from games.actions import lobby
from games.models import Game
from games.queries.access import Visitor
from tests.lobby.steps import browser, invite_url, names_at, waiting_table
from tests.support.games import current, start_game


def test_a_name_and_one_button_seat_a_stranger_first(client, ani):
    table = waiting_table(ani)
    assert table.commitment in client.get(invite_url(table)).text
    response = client.post(invite_url(table), {"name": "Ben", "cut": " mine "})
    assert response.url == client.get(invite_url(table)).url == table.get_absolute_url()
    seat = current(table).mover
    assert (seat.name, seat.cut, seat.cut_after_commitment) == ("Ben", "mine", True)


def test_opening_the_link_writes_nothing_and_gives_a_preview(client, ani):
    table = waiting_table(ani)
    with CaptureQueriesContext(connection) as queries:
        text = client.get(invite_url(table)).text
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert '"og:title" content="Ani invites you to play Trashed"' in text
    assert '"og:description" content="2 players · Standard · 1 day a turn"' in text


@pytest.mark.parametrize(
    "tail", [".", "/", ").", "?utm_source=x&fbclid=y", "&utm_source=x", "%20", "%E2%80%8B"]
)
def test_links_as_chats_mangle_them_work(client, ani, tail):
    table = waiting_table(ani)
    assert "Join the game" in client.get(f"/join/{table.invite.upper()}{tail}").text


def test_full_cancelled_and_unknown_invites_say_which_and_make_no_guest(client, ani, ben):
    cancelled = waiting_table(ani)
    lobby.cancel(game_id=cancelled.id, visitor=Visitor(ani.pk))
    for url, said in [
        (invite_url(start_game(ani, ben)), "This table is full"),
        (invite_url(cancelled), "This table was cancelled"),
        ("/join/nothing%00", "know this invite"),
    ]:
        assert said in client.get(url).text
        refused = client.post(url, {"name": "Cleo"})
        assert said in refused.text
        assert refused.status_code in (404, 409)
    assert not User.objects.filter(is_guest=True).exists()


def test_a_wrong_cut_keeps_the_name(client, ani):
    response = client.post(invite_url(waiting_table(ani)), {"name": "Ben", "cut": "two words"})
    assert response.status_code == 422
    for kept in ('value="Ben"', 'value="two words"', "English letters", 'class="menu" open'):
        assert kept in response.text


def test_someone_else_can_take_over_the_device(ani, ben):
    table, client = waiting_table(ani), browser(ben)
    assert 'Playing as <bdi translate="no">Ben</bdi>' in client.get(invite_url(table)).text
    client.post(client.post("/not-you/", {"next": invite_url(table)}).url, {"name": "Mia"})
    assert names_at(table) == ["Mia", "Ani"]


def test_an_invite_opens_an_invitation_only_site(client, ani):
    SiteSettings.objects.create(pk=1, open_signup=False)
    assert client.post("/play/").status_code == 403
    client.post(invite_url(waiting_table(ani)), {"name": "Ben"})
    assert Game.objects.get().status == "playing"


def test_without_guests_the_link_leads_through_signing_up(client, ani):
    SiteSettings.objects.create(pk=1, guests=False)
    table = waiting_table(ani)
    assert f"/accounts/signup/?next={invite_url(table)}" in client.get(invite_url(table)).text
    assert client.post(invite_url(table), {"name": "Ben"}).status_code == 403


@pytest.mark.parametrize("then", ["the table fills", "a month passes"])
def test_an_old_invite_no_longer_opens_an_invitation_only_site(client, ani, ben, clock, then):
    SiteSettings.objects.create(pk=1, open_signup=False)
    table = waiting_table(ani)
    client.get(invite_url(table))
    assert 'name="login"' in client.get("/accounts/signup/").text
    if then == "the table fills":
        lobby.join(invite=table.invite, user=ben)
    else:
        clock.shift(timedelta(days=31))
    client.get(invite_url(table))
    assert 'name="login"' not in client.get("/accounts/signup/").text
    assert client.post("/play/").status_code == 403
