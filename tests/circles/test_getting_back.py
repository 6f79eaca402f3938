"""A new phone. A yes gives the membership and the approver's tables, and the rest when it is final."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.contrib.auth import get_user
from django.urls import reverse

from accounts.models import User
from games.actions import people, seat_requests
from games.actions.joining import join_players
from games.actions.transaction import changing
from games.circles.actions import dealing
from games.circles.tasks import sweep_circles
from games.errors import Refused
from games.models import By, Circle, Game, Handover, Notice, Seat, SeatRequest
from tests.circles.deals import begin, games_of, morning, quiet_circle, win
from tests.circles.steps import (
    ask_by_link,
    do,
    guests,
    let_back_in,
    link_of,
    names_in,
    organiser_of,
    page_of,
    say,
    words,
)
from tests.lobby import asking
from tests.lobby.steps import browser, button, tap
from tests.support.circles import make_child, make_circle, member_of
from tests.support.games import current, run_sweep, start_game

pytestmark = pytest.mark.django_db


def deal_to(circle, one, other):
    dealing._deal_game(circle, one, other)
    return games_of(circle).last()


@pytest.fixture
def family(ani, ben, clock):
    """Mia, a guest, organises. She plays Ani and Ben, and her daughter plays Ani."""
    (mia,) = guests("Mia")
    circle = quiet_circle(mia, ani, ben)
    child, hers = make_child(circle, mia), member_of(circle, mia)
    return SimpleNamespace(
        circle=circle,
        mia=mia,
        child=child,
        with_ani=deal_to(circle, hers, member_of(circle, ani)),
        with_ben=deal_to(circle, hers, member_of(circle, ben)),
        childs=deal_to(circle, child, member_of(circle, ani)),
        private=Game.objects.get(pk=start_game(mia, ben).id),
    )


def games_at(user):
    return set(Game.objects.played_by(user.pk))


def wait(clock, **time):
    clock.shift(timedelta(**time))
    run_sweep()
    sweep_circles()


def test_a_member_with_no_game_gets_back_in_on_the_organisers_word(ani, ben):
    circle = make_circle(ani, ben, *guests("Tatik"))
    phone = ask_by_link(circle, "Tatik")
    assert Notice.objects.filter(reader=ani).exists()
    assert phone.code in words(page_of(circle, ani))
    assert phone.code not in words(page_of(circle, ben), ".note")
    asked = SeatRequest.objects.get().pk
    assert "Nothing has changed" in do(ben, "answer_circle_request", circle, request=asked, answer="yes").text
    assert phone.get(circle.get_absolute_url()).status_code == 404
    say(ani, circle)
    assert "Nothing has changed" in do(ani, "answer_circle_request", circle, request=asked, answer="yes").text
    assert "Welcome back" in words(phone.get(link_of(circle), follow=True))
    assert member_of(circle, get_user(phone)).name == "Tatik"
    assert names_in(circle) == ["Ani", "Ben", "Tatik"]


def test_a_no_gives_nothing(ani):
    circle = make_circle(ani, *guests("Tatik"))
    phone = ask_by_link(circle, "Tatik")
    say(ani, circle, "That isn’t them")
    assert "You weren’t given that seat" in words(phone.get(link_of(circle)))
    assert not Handover.objects.exists()


def test_until_it_is_final_a_yes_gives_only_the_membership_and_the_approvers_tables(family, ani, ben):
    circle = family.circle
    double = let_back_in(circle, "Mia", ani)
    assert games_at(double) == {family.with_ani}
    assert circle.members.get(is_child=True).user == family.mia
    before = list(circle.members.values()), Circle.objects.values().get()
    fields = {"paused": "yes", "key": circle.key, "name": "Kid"}
    powers = "deal_circle pause_circle replace_circle_link remove_member hand_circle_on delete_circle"
    for route in [*powers.split(), "add_child", "circle_settings", "circle_table"]:
        assert do(double, route, circle, member=member_of(circle, ben).pk, **fields).status_code == 403, route
    assert do(double, "leave_circle", circle, member=member_of(circle, double).pk).status_code == 403
    do(double, "sit_out", circle, member=family.child.pk)
    assert (list(circle.members.values()), Circle.objects.values().get()) == before


def test_the_page_leads_to_asking_each_other_rival_for_their_table(family, ani, ben):
    double = let_back_in(family.circle, "Mia", ani)
    phone = browser(double)
    waiting = tap(phone, button(phone.get(family.circle.get_absolute_url()), "Ask for my seat"))
    assert "Tell them this number" in waiting.text
    assert "Done" in say(ben, family.circle).text
    phone.get(waiting.request["PATH_INFO"], follow=True)
    assert {family.with_ani, family.with_ben} <= games_at(get_user(phone))
    assert "Ask for my seat" not in phone.get(family.circle.get_absolute_url()).text


def test_a_game_that_they_could_not_reach_does_not_rest_them(family, ani, clock):
    double = let_back_in(family.circle, "Mia", ani)
    with changing(family.with_ben.id) as change:
        while change.mover:
            change.finish_turn(By.PLAYER if change.mover.index else By.TIMEOUT)
    Seat.objects.filter(game=family.with_ben).update(recap_from=0)
    sweep_circles()
    assert not member_of(family.circle, double).rests


def test_the_rest_follows_when_it_is_final(family, ani, clock):
    win(family.with_ben)
    double = let_back_in(family.circle, "Mia", ani)
    wait(clock, days=2, hours=23)
    assert games_at(double) == {family.with_ani}
    wait(clock, hours=2)
    assert games_at(double) == {family.with_ani, family.with_ben, family.childs}
    assert games_at(family.mia) == {family.private}
    assert family.circle.members.get(is_child=True).user == double
    assert "paused" in words(do(double, "pause_circle", family.circle, paused="yes"))


def test_the_lost_guest_turns_up_and_has_it_all_back_with_the_games_dealt_since(family, ani, ben, clock):
    double = let_back_in(family.circle, "Mia", ani)
    dealt_since = deal_to(family.circle, member_of(family.circle, double), member_of(family.circle, ben))
    assert "we have undone that" in words(page_of(family.circle, family.mia))
    wait(clock, days=4)
    assert dealt_since in games_at(family.mia)
    assert len(games_at(family.mia)) == 5
    assert not User.objects.filter(pk=double.pk).exists()
    assert [one.user for one in family.circle.members.filter(handover=None)] == [
        family.mia,
        ani,
        ben,
        family.mia,
    ]


def test_a_second_yes_does_not_end_the_first_guests_right_to_object(family, ani, ben):
    first, second = let_back_in(family.circle, "Mia", ani), let_back_in(family.circle, "Mia", ben)
    assert not User.objects.filter(pk=first.pk).exists()
    assert games_at(second) == {family.with_ben, family.private}
    assert page_of(family.circle, family.mia).status_code == 200
    assert len(games_at(family.mia)) == 4


def test_a_double_vouches_for_nobody_and_never_becomes_the_organiser(ani, ben):
    circle = make_circle(ani, *guests("Mia", "Tatik"))
    double = let_back_in(circle, "Mia", ani)
    do(ani, "leave_circle", circle, member=member_of(circle, ani).pk)
    assert organiser_of(circle) == "Tatik"
    ask_by_link(circle, "Tatik")
    do(double, "answer_circle_request", circle, request=SeatRequest.objects.latest("pk").pk, answer="yes")
    assert Handover.objects.count() == 1


def test_a_yes_at_a_dealt_table_gives_the_membership_too(family, ben):
    phone = asking.let_in(current(family.with_ben), ben)
    assert member_of(family.circle, get_user(phone)).is_provisional


@pytest.mark.parametrize("send_away", [people.ban, people.delete_account])
def test_a_double_who_is_sent_away_takes_nothing_along(family, ani, send_away):
    send_away(user=let_back_in(family.circle, "Mia", ani))
    assert member_of(family.circle, family.mia).is_organiser
    assert len(games_at(family.mia)) == 4


def test_a_double_cannot_become_final_by_joining_another_member(family, ani, ben):
    double = let_back_in(family.circle, "Mia", ani)
    with pytest.raises(Refused, match="three days"):
        join_players(one=double, other=ben)


def test_the_old_phone_and_the_new_become_one_player_at_once(family, ani):
    kept = join_players(one=let_back_in(family.circle, "Mia", ani), other=family.mia)
    assert not member_of(family.circle, kept).is_provisional
    assert len(games_at(kept)) == 4


def test_a_replaced_link_names_nobody_and_still_leads_back_in(ani):
    circle = make_circle(ani, *guests("Tatik", "Papik"))
    old_link, phone = link_of(circle), browser()
    do(ani, "replace_circle_link", circle, key=circle.key)
    page = phone.get(old_link)
    assert words(page) == words(phone.get("/link/circle/nosuchcirclenosuchkey22222/"))
    assert not any(name in page.text for name in ("Tatik", "Ani", circle.name, "Join the circle"))
    tap(phone, button(page, "Ask for my seat"), name="Granny")
    say(ani, circle, "That’s Tatik")
    assert phone.get(old_link, follow=True).request["PATH_INFO"] == circle.get_absolute_url()
    assert get_user(phone).name == "Tatik"


def test_a_child_or_an_account_cannot_be_asked_for(ani):
    circle = make_circle(ani)
    make_child(circle, ani, "Lilit")
    for name in ("Lilit", "Ani"):
        browser().post(reverse("ask_in_circle", args=[circle.id]), {"name": name})
    assert not SeatRequest.objects.exists()


def test_with_no_link_at_all_an_admin_lets_a_member_back_in_as_themselves():
    (tatik,) = guests("Tatik")
    circle, phone = make_circle(tatik), browser()
    phone.post("/my-seat/", {"name": "Tatik"})
    seat_requests.restore_guest(guest=tatik, code=SeatRequest.objects.get().code)
    phone.get("/my-seat/")
    assert get_user(phone) == tatik
    assert phone.get("/").url == circle.get_absolute_url()


def test_the_child_of_a_lost_phone_is_dealt_nothing_meanwhile(ani, clock):
    (mia,) = guests("Mia")
    circle = begin(quiet_circle(ani, mia))
    win(games_of(circle).get())
    make_child(circle, mia)
    double = let_back_in(circle, "Mia", ani)
    assert [{seat.user for seat in game.seats.all()} for game in morning(clock, circle)] == [{ani, double}]
