import pytest

from accounts.models import SiteSettings
from games.actions import lobby
from games.models import Game
from tests.lobby.steps import browser, invite_url, names_at, press, told, waiting_table
from tests.support.games import current


@pytest.fixture
def table(ani, ben):
    made = waiting_table(ani, seats=4)
    return lobby.join(invite=made.invite, user=ben).table


def test_the_room_shows_the_link_and_the_commitment_but_no_secret(table, ani):
    text = browser(ani).get(table.get_absolute_url()).text
    assert invite_url(table) in text
    assert table.commitment in text
    assert Game.objects.get().secret not in text


def test_the_host_starts_with_those_present_and_their_own_cut(table, ani):
    press(browser(ani), "start_game", table, cut="mine")
    dealt = current(table)
    assert (dealt.status, dealt.seat_count) == ("playing", 2)
    assert (dealt.seats[1].cut, dealt.seats[1].cut_after_commitment) == ("mine", True)


def test_the_host_cannot_start_alone(ani):
    assert told(press(browser(ani), "start_game", waiting_table(ani))) == "A game needs at least two players."


def test_a_companion_sits_by_whoever_brought_them_and_leaves_with_them(table, ben):
    client = browser(ben)
    for _ in range(2):
        press(client, "add_companion", table, name="Mia")
    assert names_at(table) == ["Ben", "Mia", "Ani"]
    assert press(client, "free_seat", table, seat=table.seats[0].id).url == "/games/"
    assert names_at(table) == ["Ani"]
    assert client.get(table.get_absolute_url()).status_code == 404


def test_a_second_tap_adds_no_second_bot_and_the_last_seat_deals(table, ani):
    client = browser(ani)
    for _ in range(2):
        press(client, "add_bot", table, level="easy", bots=0)
    assert names_at(table) == ["Ben", "Ani", "Tinny"]
    press(client, "add_bot", table, level="sharp", bots=1)
    assert current(table).status == "playing"
    assert "has started" in told(press(client, "free_seat", table, seat=table.seats[0].id))


def test_the_host_frees_a_seat_and_cancels(table, ani):
    client = browser(ani)
    press(client, "free_seat", table, seat=table.seats[0].id)
    assert names_at(table) == ["Ani"]
    press(client, "cancel_table", table)
    assert "This table was cancelled" in client.get(table.get_absolute_url()).text


def test_a_refused_name_is_still_there(table, ani):
    client = browser(ani)
    text = client.get(press(client, "add_companion", table, name="x" * 31).url).text
    assert "too long" in text
    assert f'value="{"x" * 31}"' in text


def test_only_the_host_arranges_the_table(table, ani, ben, cleo):
    SiteSettings.objects.create(pk=1, open_tables=True)
    fields = {"seat": table.seats[1].id, "level": "easy", "bots": 0, "listed": "yes", "watching": "on"}
    fields |= {"address": "dev@example.com"}
    routes = "start_game cancel_table free_seat add_bot list_table watch_link invite"
    for client, status in [(browser(ben), 403), (browser(cleo), 404), (browser(), 404)]:
        for route in routes.split():
            assert press(client, route, table, **fields).status_code == status, route
    assert browser(ani).get(f"/games/{table.id}/cancel/").status_code == 200
    assert current(table).revision == table.revision


def test_printed_mail_promises_nothing(table, ani, settings):
    client = browser(ani)
    assert "we’ll tell you" in client.get(table.get_absolute_url()).text
    settings.MAIL_IS_PRINTED = True
    text = client.get(table.get_absolute_url()).text
    assert "no reminders by email" in text
    assert "we’ll tell you" not in text
    assert "Invite by email" not in text
