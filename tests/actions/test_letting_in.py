"""Arrivals, clubs, open tables and requests for a seat."""

import pytest

from accounts.guests import create_guest
from accounts.models import SiteSettings, User
from games.actions import lobby, seat_requests, sharing
from games.actions.arrivals import guest_once
from games.clubs.actions.club import create_club
from games.clubs.actions.mixing import table_sizes
from games.clubs.actions.rounds import set_covered
from games.errors import Forbidden, Invalid, NotFound
from games.models import Game, Seat, SeatRequest
from games.queries.access import Visitor
from tests.lobby.asking import request_seat
from tests.lobby.steps import waiting_table
from tests.support.clubs import dealt_club
from tests.support.games import current, start_game

PAIRS = lobby.Setup(seat_count=2, turn_seconds=60, on_timeout="forfeit")


def arrive(form_key="form"):
    return guest_once(form_key=form_key, make_guest=lambda: create_guest("Mia"))


def test_a_form_stands_for_its_guest_for_one_minute(db, clock):
    first = arrive()
    clock.shift(60)
    assert arrive() == first
    clock.shift(1)
    assert arrive() != first


def test_another_form_is_another_guest(db):
    assert arrive("mine") != arrive("yours")


@pytest.mark.parametrize("since", [{"is_guest": False}, {"is_active": False}])
def test_a_form_never_stands_for_a_member_or_someone_banned(db, since):
    first = arrive()
    User.objects.update(**since)
    assert arrive() != first


def test_a_clubs_tables_have_its_pace_and_its_hosts_cut(ani):
    dealt_club(host=ani, names=["A", "B"], setup=PAIRS, cut="mine")
    assert set(Seat.objects.values_list("cut", "game__turn_seconds", "game__on_timeout")) == {
        ("mine", 60, "forfeit")
    }


def test_only_the_same_key_gives_the_same_club(ani):
    keys = ["", "", "one", "two", "one"]
    made = [create_club(host=ani, names=["A", "B"], setup=PAIRS, creation_key=key) for key in keys]
    assert (len(set(made)), made[2]) == (4, made[4])


def test_only_a_clubs_host_hands_a_seat_to_a_bot_and_only_the_seat_that_they_saw(ani, ben):
    dealt_club(host=ani, names=["A", "B"], setup=PAIRS)
    game = current(Game.objects.get())
    for table, user_id in [(game, game.seats[1].user_id), (start_game(ben, ani), ani.pk)]:
        with pytest.raises(Forbidden):
            set_covered(game_id=table.id, visitor=Visitor(user_id), seat_id=table.seats[0].id, covered=True)
    for seat_id, absent in [(0, False), (game.seats[0].id, True)]:
        set_covered(game_id=game.id, visitor=Visitor(ani.pk), seat_id=seat_id, covered=True)
        assert current(game).seats[0].absent is absent


def test_a_site_without_guests_has_no_clubs(ani):
    SiteSettings.objects.create(pk=1, guests=False)
    with pytest.raises(Forbidden):
        create_club(host=ani, names=["A", "B"], setup=PAIRS)


def test_a_club_has_at_most_100_players(ani):
    with pytest.raises(Invalid, match="2 to 100 names"):
        create_club(host=ani, names=["A"] * 101, setup=PAIRS)


@pytest.mark.parametrize(("players", "wanted", "sizes"), [(8, 4, [4, 4]), (7, 3, [3, 2, 2]), (5, 2, [3, 2])])
def test_a_club_has_as_few_tables_as_the_wanted_size_allows(players, wanted, sizes):
    assert table_sizes(players, wanted) == sizes


def test_with_open_tables_off_a_table_can_only_be_taken_off_the_list(ani, ben):
    table = waiting_table(ani, listed=True)
    with pytest.raises(NotFound):
        sharing.join_open_table(game_id=table.id, user=ben)
    with pytest.raises(NotFound):
        sharing.set_listed(game_id=table.id, visitor=Visitor(ani.pk), listed=True)
    sharing.set_listed(game_id=table.id, visitor=Visitor(ani.pk), listed=False)
    assert not Game.objects.get().listed


def test_the_list_of_open_tables_shows_no_commitment_so_a_cut_made_there_proves_nothing(ani, ben):
    SiteSettings.objects.create(pk=1, open_tables=True)
    table = sharing.join_open_table(game_id=waiting_table(ani, listed=True).id, user=ben, cut="x").table
    assert (table.seats[0].cut, table.seats[0].cut_after_commitment) == ("x", False)


def test_each_request_for_a_seat_and_each_answer_redraws_the_table_and_only_the_host_answers(ani, ben):
    game = start_game(create_guest("Mia"), ben, ani)
    for key in ("phone", "tablet"):
        request_seat(game.seats[0], key)
    answer = {"game_id": game.id, "request_id": SeatRequest.objects.get(key="phone").pk, "approve": True}
    with pytest.raises(Forbidden):
        seat_requests.answer(visitor=Visitor(ben.pk), **answer)
    seat_requests.answer(visitor=Visitor(ani.pk), **answer)
    assert current(game).revision >= game.revision + 3
    assert not current(game).seats[0].asked_back


def test_a_request_counts_once_and_is_answered_only_by_name_and_at_its_own_table(ani, ben):
    game, bens = start_game(create_guest("Mia"), ani), start_game(ani, ben)
    for key in ("phone", "tablet", "laptop", "tablet"):
        request_seat(game.seats[0], key)
    tablet = SeatRequest.objects.get(key="tablet")
    seat_requests.answer(game_id=bens.id, visitor=Visitor(ben.pk), request_id=tablet.pk, approve=True)
    seat_requests.answer(game_id=game.id, visitor=Visitor(ani.pk), request_id=tablet.pk, approve=False)
    request_seat(game.seats[0], "room for one more")
    assert list(SeatRequest.objects.filter(answered=True).values_list("key", "granted_pass")) == [
        ("tablet", "")
    ]


def test_a_guest_joins_no_open_table(ani):
    SiteSettings.objects.create(pk=1, open_tables=True)
    with pytest.raises(Forbidden):
        sharing.join_open_table(game_id=waiting_table(ani, listed=True).id, user=create_guest("Mia"))
