"""What the circle's page shows, to whom, and at what cost."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from websockets.exceptions import ConnectionClosed

from games.actions import turning
from games.models import Game, Seat
from games.queries.access import Visitor
from tests.circles.deals import begin, finish_all, games_of, later, quiet_circle, seed_the_cards, win
from tests.circles.steps import do, guests, link_of, page_of, words
from tests.lobby.steps import browser, button, soup, tap
from tests.lobby.test_sockets import listen
from tests.support.circles import make_child, make_circle, member_of
from tests.support.games import current, play_turn, start_game

pytestmark = pytest.mark.django_db


def links(page, section):
    return [each["href"].split("/")[2] for each in soup(page).select(f"#{section} a[href^='/games/']")]


def test_my_turns_come_first_with_my_childs_and_then_everybodys_tables(ani, ben, cleo, clock):
    circle = quiet_circle(ani, ben, cleo)
    make_child(circle, ani)
    games = list(games_of(begin(circle)))
    ordinary = start_game(ani, ben)
    mine = {game.id for game in games if current(game).mover.user_id == ani.pk}
    page = page_of(circle, ani)
    assert set(links(page, "my-turns")) == mine | {ordinary.id}
    assert set(links(page, "tables")) == {game.id for game in games} - mine
    assert ordinary.id not in page_of(circle, cleo).text


def test_members_watch_the_dealt_tables_and_cannot_move(ani, ben, cleo, dev):
    circle = begin(quiet_circle(ani, ben))
    browser(cleo).post(link_of(circle))
    game = games_of(circle).get()
    assert browser(cleo).get(f"/games/{game.id}/").status_code == 200
    browser(cleo).post(f"/games/{game.id}/play/", {"do": "draw", "version": 0})
    assert current(game).version == 0
    assert browser(cleo).get(start_game(ani, ben).get_absolute_url()).status_code == 404
    do(cleo, "leave_circle", circle, member=member_of(circle, cleo).pk)
    for outsider in (cleo, dev):
        assert browser(outsider).get(f"/games/{game.id}/").status_code == 404


def test_it_gives_away_no_game_whose_cards_the_reader_has_still_to_turn(ani, ben, clock, monkeypatch):
    seed_the_cards(monkeypatch)
    circle = begin(make_circle(ani, ben, turn_seconds=None))
    game = games_of(circle).get()
    while not Seat.objects.get(game=game, user=ani).has_cards_to_turn:
        play_turn(game)
    win(game, "Ani")
    turning.skip_to_present(game_id=game.id, visitor=Visitor(ben.pk))
    circle.members.filter(user=ben).update(sits_out=True)
    hidden = page_of(circle, ani)
    assert links(hidden, "my-turns") == [game.id]
    assert not soup(hidden).select("#results, #pairs, .steps")
    assert "Ani 1 win" in words(page_of(circle, ben), "#month")
    later(clock, days=31)
    assert not soup(page_of(circle, ani)).select(".crowned")
    turning.skip_to_present(game_id=game.id, visitor=Visitor(ani.pk))
    shown = page_of(circle, ani)
    assert words(shown, "#champions") == "Champions January 2027 Ani 1 win"
    assert [each.bdi.text for each in soup(shown).select("#people li:has(.crowned)")] == ["Ani"]


def test_it_makes_as_many_queries_for_a_large_old_circle_as_for_a_couple(ani, ben, clock):
    def cost():
        client = browser(ani)
        with CaptureQueriesContext(connection) as queries:
            assert soup(client.get(circle.get_absolute_url())).select("#champions")
        return len(queries)

    def play_a_month():
        finish_all(circle)
        later(clock, days=31)

    circle = begin(quiet_circle(ani, ben))
    play_a_month()
    small = cost()
    for guest in guests(*"CDEFGHIJK"):
        browser(guest).post(link_of(circle))
    make_child(circle, ani)
    for _month in range(3):
        play_a_month()
    assert cost() == small


def test_it_is_live_until_its_reader_is_removed(live_site, ani, ben, cleo):
    circle = make_circle(ani, ben)
    with listen(live_site, f"{circle.get_absolute_url()}socket", ben) as socket:
        assert "Cleo" not in socket.recv(30)
        browser(cleo).post(link_of(circle))
        assert "Cleo" in socket.recv(30)
        do(ani, "remove_member", circle, member=member_of(circle, ben).pk)
        with pytest.raises(ConnectionClosed):
            socket.recv(30)


def test_members_invite_each_other_to_a_table_that_does_not_score(ani, ben, cleo):
    circle = make_circle(ani, ben, cleo)
    mine, theirs = make_child(circle, ani, "Aram"), make_child(circle, ben, "Lilit")
    too_many = [mine.pk, theirs.pk, member_of(circle, cleo).pk]
    assert "parent needs a seat" in words(do(ani, "circle_table", circle, member=too_many))
    do(ani, "circle_table", circle, member=[mine.pk, theirs.pk])
    client = browser(ben)
    tap(client, button(client.get(circle.get_absolute_url()), "Join the game"))
    game = Game.objects.get(status="playing", pairing=None)
    assert {seat.name: seat.shown_face for seat in game.seats.all()} == {
        one.name: one.face for one in circle.members.exclude(user=cleo)
    }


def test_a_dealt_games_result_offers_the_next_game_in_place_of_a_rematch(ani, ben, clock):
    circle = begin(quiet_circle(ani, ben))
    game = games_of(circle).get()
    win(game)
    clock.shift(timedelta(minutes=1))
    go = soup(browser(ani).get(f"/games/{game.id}/")).select_one("#go")
    assert go.text.strip() == "Next game"
    do(ani, "pause_circle", circle, paused="yes")
    assert "paused" in words(browser(ani).post(go["formaction"], follow=True), ".messages")
    do(ani, "pause_circle", circle, paused="no")
    ends_at = {browser(user).post(go["formaction"]).url for user in (ani, ani, ben)}
    assert ends_at == {f"/games/{games_of(circle).unfinished().get().id}/"}
