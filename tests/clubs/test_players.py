"""A club's players and their cards, and those who run it."""

import re
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.core import mail

from accounts.cookies import ZONE_COOKIE
from accounts.guests import create_guest
from accounts.models import User
from accounts.sign_in_links import personal_link
from games.actions import lobby, people
from games.errors import Forbidden
from games.models import Club, Game
from tests.clubs.steps import CHOICES, deal, games_of, new_club, pupil, send, share, who_comes_in_with, win
from tests.lobby.steps import browser, names_at, press, told, waiting_table


def test_a_card_works_by_its_link_and_its_code_after_a_long_holiday(ani, clock):
    club = new_club(ani)
    cards = browser(ani).get(f"/clubs/{club.id}/cards/").text
    clock.shift(timedelta(days=200))
    people.clear_away_guests()
    assert who_comes_in_with(re.findall(r"/link/me/[^<]+", cards)[1]) == pupil("B")
    code = re.findall(r'card-code">([^\W0O1IL5S2Z8B]{5} [^\W0O1IL5S2Z8B]{5})<', cards)[2]
    assert who_comes_in_with(browser().post("/card/", {"code": f" {code.lower()} "}).url) == pupil("C")


def test_a_club_of_the_first_release_carries_on_with_its_cards(ani):
    club = new_club(ani, seats=2, turn_seconds=3600, deal=True)
    first, card = games_of(club), personal_link(pupil("A"))
    club.rounds.all().delete()
    Club.objects.update(seat_count=4, rules={}, turn_seconds=None)
    User.objects.update(card_code="")
    import_module("games.migrations.0012_carry_clubs_on").carry_clubs_on(apps, None)
    assert (games_of(club), who_comes_in_with(card).is_pupil) == (first, True)
    assert [(game.rules, game.turn_seconds) for game in deal(club)] == [(first[0].rules, 3600)] * 2


def test_wrong_codes_are_limited_and_right_ones_are_not(ani, settings):
    settings.TRASHED_RATE_LIMITS = True
    settings.ACCOUNT_RATE_LIMITS = settings.RATES | {"card_code": "2/10m/ip"}
    assert settings.RATES["card_code"].endswith("/ip")
    new_club(ani)
    right = pupil("A").card_code
    typed = [right, right, right, "-", "WRONG", right]
    statuses = [browser().post("/card/", {"code": code}).status_code for code in typed]
    assert statuses == [302, 302, 302, 200, 200, 429]


def test_trying_a_card_warns_the_host(ani):
    new_club(ani)
    assert "this will sign you out" in browser(ani).get(personal_link(pupil("A"))).text


def test_the_host_adds_renames_and_removes(ani):
    club = new_club(ani, "ABC", deal=True)
    card = personal_link(pupil("A"))
    send(club, "club_add_player", name="D")
    assert "in the club already" in told(send(club, "club_add_player", name="d"))
    assert "too long" in told(send(club, "club_rename_player", player=pupil("A").pk, name="x" * 31))
    send(club, "club_rename_player", player=pupil("A").pk, name="Ann")
    send(club, "club_remove_player", player=pupil("B").pk)
    assert sorted(player.name for player in club.players.all()) == ["Ann", "C", "D"]
    assert (names_at(*games_of(club)), who_comes_in_with(card)) == (["Ann", "", "C"], pupil("Ann"))


def test_a_new_card_ends_the_old_one(ani):
    club = new_club(ani)
    old = pupil("A")
    finder = browser(old)
    send(club, "club_new_card", player=old.pk)
    assert (who_comes_in_with(personal_link(old)), finder.get("/games/").status_code) == (None, 302)
    assert "replaced by a new card" in browser().post("/card/", {"code": old.card_code}).text
    assert who_comes_in_with(personal_link(pupil("A"))) == old


def test_every_card_of_one_club_can_be_replaced_at_once(ani, ben):
    club, _other = new_club(ani, "AB", deal=True), new_club(ben, "CD")
    cards = [personal_link(pupil(name)) for name in "ABC"]
    assert send(club, "club_new_cards").url == f"/clubs/{club.id}/cards/"
    assert [who_comes_in_with(card) for card in cards] == [None, None, pupil("C")]
    assert who_comes_in_with(personal_link(pupil("B"))) == pupil("B")


@pytest.mark.parametrize("route", ["club_rename_player", "club_new_card", "club_remove_player"])
def test_a_host_cannot_touch_the_pupil_of_another_club(ani, ben, route):
    club, _other = new_club(ani, "AB"), new_club(ben, "CD")
    card = personal_link(pupil("C"))
    assert "no longer in the club" in told(send(club, route, player=pupil("C").pk, name="X"))
    assert who_comes_in_with(card).name == "C"


def test_a_pupil_keeps_their_name_and_gives_no_address(ani):
    new_club(ani)
    child, fields = browser(pupil("A")), {"name": "X", "email": "a@example.com", "address": "a@example.com"}
    for page in "/settings/name/", "/accounts/signup/", "/settings/reminders/", "/settings/delete/":
        assert child.post(page, fields).status_code == 403
    assert (pupil("A").mail_to, mail.outbox) == ("", [])


def test_a_pupil_meets_no_outsider(ani, ben):
    club = new_club(ani, "AB", deal=True)
    [old], child = games_of(club), browser(pupil("A"))
    assert child.post("/new/", CHOICES).status_code == 403
    win(old, "A")
    press(child, "rematch", old)
    new = Game.objects.get(rematch_of=old)
    assert new.invite not in child.get(f"/games/{new.id}/").text
    press(child, "invite", new, address="friend@example.com")
    assert not new.invitations.exclude(address="").exists()
    for table, user in (new, create_guest("Mia")), (waiting_table(ben), pupil("A")):
        with pytest.raises(Forbidden):
            lobby.join(invite=table.invite, user=user)
    assert "my-turn" in child.post("/play/", follow=True).text


def test_a_helper_runs_the_club_until_removed_and_cannot_delete_it(ani, ben, cleo):
    club = new_club(ani)
    assert share(club, ben).url == club.get_absolute_url()
    assert browser(cleo).post(f"/link/club/{club.co_host_key}/").status_code == 404
    [game] = deal(club, by=ben)
    assert press(browser(ben), "stand_in", game, cover=game.seats.last().pk).status_code == 302
    assert send(club, "club_delete", ben, sure="on").status_code == 403
    send(club, "club_remove_co_host", member=ben.pk)
    for page in f"/clubs/{club.id}/cards/", f"/games/{game.id}/":
        assert browser(ben).get(page).status_code == 404


def test_new_settings_hold_from_the_next_round(ani):
    club = new_club(ani, deal=True)
    send(club, "club_settings", club_name="Owls", seats=2, preset="quick", pace=60)
    assert [game.turn_seconds for game in games_of(club)] == [None]
    assert [game.turn_seconds for game in deal(club)] == [60, 60]
    assert 'value="Owls"' in browser(ani).get(f"/clubs/{club.id}/settings/").text


@pytest.mark.parametrize("way", ["removed", "leaves", "banned", "deleted", "link replaced"])
def test_the_link_that_a_helper_saw_ends_with_their_help(ani, ben, cleo, way):
    def link_shown_to(member):
        return re.findall(r"/link/club/[\w-]+/", browser(member).get(f"/clubs/{club.id}/settings/").text)[0]

    club = new_club(ani)
    share(club, ben)
    seen = link_shown_to(ben)
    {
        "removed": lambda: send(club, "club_remove_co_host", member=ben.pk),
        "leaves": lambda: send(club, "club_remove_co_host", ben, member=ben.pk),
        "banned": lambda: people.ban(user=ben),
        "deleted": lambda: people.delete_account(user=ben),
        "link replaced": lambda: send(club, "club_new_link"),
    }[way]()
    assert browser(cleo).post(seen).status_code == 404
    assert browser(cleo).post(link_shown_to(ani)).url == club.get_absolute_url()


def test_a_pupil_reads_times_in_their_browsers_zone(ani, clock):
    User.objects.update(time_zone="UTC")
    ani.refresh_from_db()
    new_club(ani, deal=True)
    child = browser(pupil("A"))
    Game.objects.update(started_at="2026-03-02T16:00Z")
    for zone, day in ("Asia/Yerevan", "Mon, 2 Mar"), ("Asia/Tokyo", "Tue, 3 Mar"):
        child.cookies[ZONE_COOKIE] = zone
        assert day in child.get("/games/").text


def test_the_home_page_takes_a_card_once_the_site_has_a_club(ani):
    assert 'href="/card/"' not in browser().get("/").text
    new_club(ani)
    assert 'href="/card/">I have a club card' in browser().get("/").text
