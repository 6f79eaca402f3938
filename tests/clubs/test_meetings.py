import json
import re
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.clubs.queries.meeting import meeting_of
from games.models import Game, Seat
from tests.clubs.steps import deal, games_of, new_club, pupil, send, win
from tests.lobby.steps import ODD_NAME, ODD_NAME_AS_HTML, browser, names_at, press, told
from tests.lobby.test_sockets import listen
from tests.support.games import current, make_move, run_sweep


def test_a_round_seats_those_who_are_ticked_with_people_they_have_not_met(ani):
    club = new_club(ani, "ABCDE", seats=2)
    tables = [frozenset(names_at(game)) for _round in range(3) for game in deal(club, "ABCD")]
    assert (len(set(tables)), set().union(*tables)) == (6, set("ABCD"))
    assert Game.objects.unfinished().count() == 2


def test_a_second_tap_deals_nothing_and_one_player_is_no_round(ani):
    club = new_club(ani)
    assert "at least two" in told(send(club, "club_deal", round=1, here=[pupil("A").pk]))
    games = deal(club)
    assert "dealt already" in told(send(club, "club_deal", round=1, here=[pupil("A").pk, pupil("B").pk]))
    assert list(Game.objects.unfinished()) == games


def test_a_refused_deal_keeps_its_ticks(ani):
    club = new_club(ani)
    deal(club)
    back = send(club, "club_deal", round=2, here=[pupil("C").pk]).url
    page = BeautifulSoup(browser(ani).get(back).text, "html.parser")
    assert [box.parent.bdi.text for box in page.select("details[open] [name=here][checked]")] == ["C"]
    deal(club)
    assert browser(ani).get(back).text.count(" checked") == 4


def test_clocks_wait_for_the_host(ani, clock):
    club = new_club(ani, turn_seconds=600)
    [game] = deal(club)
    clock.shift(timedelta(hours=1))
    run_sweep()
    assert current(game).version == 0
    make_move(game)
    send(club, "club_start_clocks", round=1)
    clock.shift(timedelta(seconds=590))
    run_sweep()
    assert current(game).version == 1
    clock.shift(timedelta(seconds=20))
    run_sweep()
    assert current(game).version > 1


def test_a_latecomer_joins_a_table_that_has_not_begun_or_else_meets_a_bot(ani):
    club = new_club(ani, "ABCD")
    deal(club, "AB")
    for _tap in range(2):
        assert "C is at table 1" in told(send(club, "club_seat_latecomer", round=1, player=pupil("C").pk))
    [first] = games_of(club)
    assert sorted(names_at(first)) == ["A", "B", "C"]
    make_move(first)
    send(club, "club_seat_latecomer", round=1, player=pupil("D").pk)
    kept, extra = games_of(club)
    assert (kept, [seat.bot or seat.name for seat in extra.seats.all()]) == (first, ["D", "sharp"])


@pytest.mark.parametrize(
    ("present", "seats", "have_begun", "sizes", "bots"),
    [("ABCDEF", 2, False, [2, 3, 3], 0), ("ABCDEFGH", 4, False, [3, 3, 4], 0), ("ABCD", 4, True, [3, 4], 1)],
)
def test_two_latecomers_leave_the_tables_within_one_seat(ani, present, seats, have_begun, sizes, bots):
    club = new_club(ani, f"{present}YZ", seats=seats)
    games = deal(club, present)
    for game in games if have_begun else ():
        make_move(game)
    for name in "YZ":
        answer = told(send(club, "club_seat_latecomer", round=1, player=pupil(name).pk))
        [number] = [number for number, game in enumerate(games_of(club), 1) if name in names_at(game)]
        assert answer == f"{name} is at table {number}."
    seated = Seat.objects.filter(game__in=Game.objects.unfinished())
    assert sorted(game.seats.count() for game in games_of(club)) == sizes
    assert sorted(seat.bot or seat.name for seat in seated) == [*present, "Y", "Z", *["sharp"] * bots]


def test_covering_names_a_child_and_can_be_undone(ani):
    club, host = new_club(ani, deal=True), browser(ani)
    [game] = games_of(club)
    for seat in game.seats.filter(name__in=["A", "C"]):
        for _tap in range(2):
            press(host, "stand_in", game, cover=seat.pk)
    assert [seat.absent for seat in current(game).seats] == [True, False, True, False]
    assert "Undo: C plays again" in host.get(club.get_absolute_url()).text
    press(host, "stand_in", game, uncover=seat.pk)
    assert [seat.absent for seat in current(game).seats] == [True, False, False, False]
    assert press(browser(pupil("B")), "stand_in", game, cover=seat.pk).status_code == 403


def test_a_child_who_left_is_not_ticked_for_the_next_round_until_they_are_back(ani):
    def ticked():
        return [one.player.name for one in meeting_of(club, ani.pk).attendees if one.is_ticked]

    club = new_club(ani)
    [game] = deal(club, "ABC")
    press(browser(ani), "stand_in", game, cover=game.seats.get(name="C").pk)
    assert ticked() == ["A", "B"]
    browser(pupil("C")).get("/games/")
    assert ticked() == ["A", "B", "C"]


def test_the_host_ends_only_the_round_that_they_saw(ani):
    club = new_club(ani)
    deal(club)
    [game] = deal(club)
    assert "moved on" in told(send(club, "club_end_round", round=1))
    assert current(game).mover
    send(club, "club_end_round", round=2)
    assert (current(game).ended_by, current(game).winner) == ("abandoned", None)


def test_a_childs_pages_call_them_to_the_new_table(ani):
    club = new_club(ani)
    [old], [new] = deal(club), deal(club, "AB")
    for page in "/games/", f"/games/{old.id}/", f"/games/{old.id}/replay/", "/rules/", "/card/table/":
        call = BeautifulSoup(browser(pupil("A")).get(page).text, "html.parser").find("go-once")
        assert (call.parent["href"], call.text) == (f"/games/{new.id}/", "Go to table 1")
        assert "<go-once" not in browser(pupil("C")).get(page).text


def test_a_childs_table_says_which_it_is_and_then_their_points(ani):
    club = new_club(ani, seats=2)
    game = deal(club)[1]
    winner, other = names_at(game)
    page = browser(pupil(other)).get(f"/games/{game.id}/").text
    assert ("<h1>Table 2</h1>" in page, "no reminders" in page) == (True, False)
    win(game, winner)
    page = browser(pupil(winner)).get(f"/games/{game.id}/").text
    assert ("You have 2 points." in page, "Score so far" in page) == (True, False)


def test_a_child_is_offered_no_page_that_would_refuse_them(ani):
    [game], child = deal(new_club(ani)), browser(pupil("B"))
    for page in "/games/", f"/games/{game.id}/", "/settings/", "/settings/personal-link/":
        links = set(re.findall(r'<a [^>]*href="(/[^"]*)"', child.get(page).text))
        assert links, page
        for link in links:
            assert child.get(link, follow=True).status_code == 200, (page, link)


def test_a_child_leaves_a_shared_computer_with_no_link_to_save(ani):
    deal(new_club(ani))
    child = browser(pupil("A"))
    assert "/link/me/" not in child.get("/accounts/logout/").text
    child.post("/accounts/logout/")
    assert child.get("/games/").url.startswith("/accounts/login/")


def test_a_host_with_no_games_of_their_own_sees_their_club_first(ani):
    new_club(ani)
    page = browser(ani).get("/games/").text
    assert page.index("My clubs") < page.index("No games yet")


def test_a_childs_rematch_goes_on_without_those_who_went_home(ani):
    club = new_club(ani, "ABC", deal=True)
    [old], child = games_of(club), browser(pupil("A"))
    win(old, "A")
    assert "Add a bot" in child.get(press(child, "rematch", old).url).text
    new = Game.objects.get(rematch_of=old)
    press(child, "add_bot", new, level="sharp", bots=0)
    press(child, "start_game", new)
    assert (new.club, new.host, current(new).status) == (club, ani, "playing")


def test_the_overview_shows_who_is_in_and_no_secret(ani):
    club = new_club(ani, [ODD_NAME, "B"], deal=True)
    assert "0 players are in" in browser(ani).get(club.get_absolute_url()).text
    browser(pupil("B")).get("/games/")
    page = browser(ani).get(club.get_absolute_url()).text
    assert ("1 player is in" in page, ODD_NAME_AS_HTML in page) == (True, True)
    assert ("<b>Zoë" in page, Game.objects.get().secret in page) == (False, False)


def test_a_club_of_100_makes_as_many_queries_as_one_of_two(ani):
    def queries(club):
        counts = []
        for page in "", "players/", "standings/", "standings.csv":
            with CaptureQueriesContext(connection) as made:
                assert host.get(club.get_absolute_url() + page).status_code == 200
            counts.append(len(made))
        return counts

    host = browser(ani)
    host.get("/games/")
    large = new_club(ani, [f"P{number}" for number in range(100)], deal=True)
    assert queries(large) == queries(new_club(ani, "AB", deal=True))


@pytest.mark.slow
def test_the_overview_is_pushed_only_what_changed(live_site, ani):
    club = new_club(ani, ["Mia", "Sam", "Tom", "Uma"], seats=2, deal=True)
    game = games_of(club)[0]
    with listen(live_site, f"/clubs/{club.id}/socket", ani) as socket:
        assert None not in json.loads(socket.recv(30))
        press(browser(ani), "stand_in", game, cover=game.seats.get(name="Sam").pk)
        place, tick = filter(None, json.loads(socket.recv(30)))
    assert ("Undo: Sam" in place, "Sam" in tick, "Mia" in place + tick) == (True, True, False)


def test_the_call_to_the_next_table_is_the_tables_amber_button(ani):
    club = new_club(ani)
    [earlier], [later] = deal(club), deal(club)
    page = BeautifulSoup(browser(pupil("A")).get(f"/games/{earlier.id}/").text, "html.parser")
    assert page.select_one("#go")["href"] == f"/games/{later.id}/"
