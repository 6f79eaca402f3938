"""What an invite, a nudge and the waiting room say to someone who is new."""

import re

import pytest
from django.contrib.auth import get_user
from django.urls import reverse

from accounts.guests import create_guest
from accounts.models import User
from accounts.sign_in_links import one_time_link, personal_link
from games.actions import invitations, lobby
from games.models import Game, Notice
from games.models.notice import NoticeKind
from games.notices import links
from tests.lobby.steps import CHOICES, browser, invite_url, names_at, press, waiting_table
from tests.support.circles import make_circle
from tests.support.games import current, start_game

STAKES = "Miss a turn, and you lose the game."


def test_the_sender_chooses_the_language_of_the_page_its_preview_and_the_new_guest(ani, client):
    table = waiting_table(ani)
    link = re.search(r'data-copy="(\S+lang=hy)"', browser(ani).get(table.get_absolute_url()).text)[1]
    page = client.get(link, headers={"Accept-Language": "en"}).text
    assert '<html lang="hy">' in page
    assert re.search(r'"og:title" content="Ani[^"]*[ա-ֆ]', page)
    assert f'"og:url" content="{link}"' in page
    assert page.index('name="language" value="en"') < page.index("<h1>")
    client.post(invite_url(table), {"name": "Mia"}, headers={"Accept-Language": "en"}, follow=True)
    assert get_user(client).language == "hy"


@pytest.mark.parametrize("field", ["Invite link", "The circle’s link"])
@pytest.mark.parametrize(("spoken", "shown"), [("de-AT", "de"), ("en-US", "en"), ("fr", "en")])
def test_a_link_that_is_passed_around_speaks_each_readers_own_language(ani, client, field, spoken, shown):
    User.objects.filter(pk=ani.pk).update(language="ru", language_chosen=True)
    shared = waiting_table(ani) if field == "Invite link" else make_circle(ani)
    link = re.search(r'data-copy="(\S+)"', browser(ani).get(shared.get_absolute_url()).text)[1]
    page = client.get(link, headers={"Accept-Language": spoken}).text
    assert f'<html lang="{shown}">' in page
    assert re.search(r'"og:title" content="[^"]*[а-я]', page)
    assert re.search(r'"og:description" content="[^"]*[а-я]', page)
    assert f'"og:url" content="{link}"' in page
    assert page.index("Русский") < page.index("<h1")
    client.post(link, {"name": "Mia"}, headers={"Accept-Language": spoken}, follow=True)
    assert get_user(client).language == shown


def test_the_readers_own_choice_of_language_wins(ani, client):
    link = f"{invite_url(waiting_table(ani))}?lang=hy"
    assert '<html lang="en">' in client.post("/language/", {"language": "en", "next": link}, follow=True).text


def test_a_nudge_for_a_chat_is_in_the_language_of_whoever_is_nudged(ani):
    mia = create_guest("Mia")
    User.objects.filter(pk=mia.pk).update(language="hy")
    page = browser(ani).get(start_game(mia, ani).get_absolute_url()).text
    assert re.search(r'data-share="Mia[^"]*[ա-ֆ]', page)


def test_her_links_open_in_her_language_in_a_browser_that_speaks_another(ani):
    mia = create_guest("Mia")
    mia.language = "hy"
    mia.save()
    table, waiting = start_game(mia, ani), waiting_table(ani)
    invitations.invite_player(game_id=waiting.id, sender=ani, user_id=mia.pk)
    turn = Notice(game_id=table.id, seat=mia.seats.get(), kind=NoticeKind.TURN)
    for link in (
        re.search(r'data-share="Mia[^"]* (http\S+)"', browser(ani).get(table.get_absolute_url()).text)[1],
        links.button_link(turn),
        links.button_link(Notice(game_id=waiting.id, invitation=mia.invitations.get())),
        links.unsubscribe_link(turn),
        links.confirmation_link(mia, "mia@example.com"),
        personal_link(mia),
        one_time_link(mia),
    ):
        phone, english = browser(), {"Accept-Language": "en"}
        assert '<html lang="hy">' in phone.get(link, headers=english, follow=True).text, link
        assert '<html lang="hy">' in phone.get("/rules/", headers=english).text, link
        assert '<html lang="en">' in browser(ani).get(link, headers=english, follow=True).text, link


def test_the_language_that_she_joined_in_goes_with_her_to_another_browser(ani, client):
    link = f"{invite_url(waiting_table(ani))}?lang=hy"
    client.get(link)
    client.post(link, {"name": "Mia"})
    assert (
        '<html lang="hy">' in browser(get_user(client)).get("/games/", headers={"Accept-Language": "en"}).text
    )


def test_the_help_page_has_the_link_after_the_deal(ani, ben):
    table, host = start_game(ben, ani), browser(ani)
    assert reverse("invite_link", args=[table.id]) in host.get(reverse("house_rules", args=[table.id])).text
    assert invite_url(table) in host.get(reverse("invite_link", args=[table.id])).text


@pytest.mark.parametrize(
    ("setup", "said"),
    [
        ({"on_timeout": "forfeit"}, True),
        ({}, False),
        ({"on_timeout": "forfeit", "turn_seconds": None}, False),
    ],
)
def test_an_invite_says_when_a_missed_turn_loses(ani, ben, client, setup, said):
    start_game(ben, ani)
    table = waiting_table(ani, **setup)
    invitations.invite_player(game_id=table.id, sender=ani, user_id=ben.pk)
    for page in (client.get(invite_url(table)), browser(ben).get("/games/")):
        assert (STAKES in page.text.partition("<main")[2]) is said


def test_playing_again_keeps_the_children_on_both_devices(ani, ben):
    first = waiting_table(ani, seats=4, companions=["Lil"])
    lobby.join(invite=first.invite, user=ben)
    press(browser(ben), "add_companion", first, name="Kid")
    host = browser(ani)
    offered = host.get("/new/", {"with": ben.pk}).context["form"].initial
    host.post("/new/", CHOICES | offered)
    second = Game.objects.exclude(pk=first.id).get()
    lobby.join(invite=second.invite, user=ben)
    assert names_at(second) == ["Ben", "Kid", "Ani", "Lil"]


def test_cancelling_and_freeing_ask_first_and_the_freed_guest_is_told(ani):
    mia, host, table = create_guest("Mia"), browser(ani), waiting_table(ani, seats=3)
    seat = lobby.join(invite=table.invite, user=mia).table.seats[0]
    assert "Cancel this table?" in host.get(reverse("cancel_table", args=[table.id])).text
    assert (
        'seat of <bdi translate="no">Mia'
        in host.get(reverse("free_seat", args=[table.id]), {"seat": seat.id}).text
    )
    assert (current(table).status, names_at(table)) == ("waiting", ["Mia", "Ani"])
    press(host, "free_seat", table, seat=seat.id)
    assert "The host freed your seat" in browser(mia).get(table.get_absolute_url()).text
    assert '<bdi translate="no">Ani</bdi> freed your seat' in browser(mia).get("/games/").text
    lobby.join(invite=table.invite, user=mia)
    assert "freed your seat" not in browser(mia).get("/games/").text


@pytest.mark.parametrize("path", ["/games/nosuchgame/", "/link/seat/1-1-x/", "/link/me/1-x"])
@pytest.mark.parametrize("printed", [True, False])
def test_a_sign_in_by_mail_is_offered_only_by_a_site_that_sends_mail(db, client, settings, path, printed):
    settings.MAIL_IS_PRINTED = printed
    assert (reverse("email_sign_in_link") in client.get(path).text) is not printed
