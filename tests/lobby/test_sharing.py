"""Watch links and open tables: each lets in whom it should, and no further."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.guests import create_guest
from accounts.models import SiteSettings
from games.models import Game
from tests.lobby.steps import (
    CHOICES,
    ODD_NAME,
    ODD_NAME_AS_HTML,
    browser,
    names_at,
    press,
    waiting_table,
)


def test_a_watch_link_shows_no_invite_and_can_be_turned_off(ani, client):
    table, host = waiting_table(ani), browser(ani)
    links = {
        re.search(r"/watch/\w+/", host.get(press(host, "watch_link", table, watching="on").url).text)[0]
        for _ in range(2)
    }
    (link,) = links
    open_page = client.get(link).url
    text = client.get(open_page).text
    assert "Waiting for players" in text
    assert table.invite not in text
    assert press(client, "add_companion", table, name="Eve").status_code in (403, 404)
    press(host, "watch_link", table, watching="off")
    for path in (link, open_page):
        page = client.get(path)
        assert (page.status_code, "This watch link doesn’t work" in page.text) == (404, True)
    assert client.get(table.get_absolute_url()).status_code == 404


def test_open_tables_are_off_until_the_operator_turns_them_on(ani, ben):
    browser(ani).post("/new/", CHOICES | {"listed": "on"})
    assert not Game.objects.get().listed
    assert browser(ben).get("/open/").status_code == 404


def test_members_join_listed_tables_only(ani, ben):
    SiteSettings.objects.create(pk=1, open_tables=True)
    private, listed, member = waiting_table(ani), waiting_table(ani), browser(ben)
    press(browser(ani), "list_table", listed, listed="yes")
    text = member.get("/open/").text
    assert (listed.id in text, private.id in text, listed.invite in text) == (True, False, False)
    assert member.post("/open/", {"game": private.id}).status_code == 404
    assert "signup" in browser(create_guest("Mia")).post("/open/", {"game": listed.id}).url
    assert member.post("/open/", {"game": listed.id}).url == listed.get_absolute_url()
    assert names_at(listed) == ["Ben", "Ani"]
    assert listed.id not in member.get("/open/").text


def test_open_tables_keep_names_as_text_and_their_queries_do_not_grow(ani, ben):
    def queries_with_more_tables(count):
        for _ in range(count):
            waiting_table(ani, seats=3, companions=[ODD_NAME], listed=True)
        with CaptureQueriesContext(connection) as made:
            text = member.get("/open/").text
        assert ODD_NAME_AS_HTML in text
        return len(made)

    SiteSettings.objects.create(pk=1, open_tables=True)
    member = browser(ben)
    member.get("/open/")
    assert queries_with_more_tables(1) == queries_with_more_tables(5)
