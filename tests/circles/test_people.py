"""Bans, deletions, idle guests, and two players who turn out to be one."""

from datetime import timedelta

import pytest

from accounts.models import User
from games.actions import people
from games.actions.joining import join_players
from games.models import Member
from tests.circles.deals import begin, games_of, morning, quiet_circle, scores_for, tables, win
from tests.circles.steps import guests, link_of, names_in, organiser_of, page_of, words
from tests.lobby.steps import browser
from tests.support.circles import make_child, make_circle, member_of
from tests.support.games import run_sweep

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("send_away", [people.ban, people.delete_account])
def test_the_others_play_on_when_the_organiser_is_sent_away(ani, ben, cleo, clock, send_away):
    circle = begin(quiet_circle(ani, ben))
    win(games_of(circle).get(), "Ben")
    browser(cleo).post(link_of(circle))
    make_child(circle, ani)
    link = link_of(circle)
    send_away(user=ani)
    assert (names_in(circle), organiser_of(circle)) == (["Ben", "Cleo"], "Ben")
    assert (link_of(circle) != link) == (send_away is people.ban)
    assert tables(morning(clock, circle)) == ["Ben Cleo"]
    assert "Ben 1 win" in words(page_of(circle, ben), "#month")


def test_a_deleted_player_leaves_no_name_behind_nor_their_childs(ani, ben, clock):
    circle = begin(quiet_circle(ani, ben))
    win(games_of(circle).get(), "Ani")
    make_child(circle, ani, "Lilit")
    people.delete_account(user=ani)
    page = words(page_of(circle, ben))
    assert "Former player 1 win" in page
    assert "Ani" not in page
    assert not Member.objects.exclude(child_name="").exists()


def test_a_member_is_never_cleared_away_and_is_warned_before_signing_out(clock):
    member, _idle = guests("Tatik", "Idle")
    make_circle(member)
    clock.shift(timedelta(days=400))
    run_sweep()
    people.clear_away_guests()
    assert list(User.objects.all()) == [member]
    assert "/link/me/" in browser(member).post("/not-you/").text


def test_joining_two_players_brings_circles_children_and_invitations(ani, ben):
    (guest,) = guests("Ani")
    circle, inviting = make_circle(guest, ben), make_circle(ben)
    make_child(circle, guest)
    inviting.invited.add(guest)
    join_players(one=guest, other=ani)
    assert [one.user for one in circle.members.all()] == [ani, ben, ani]
    assert member_of(circle, ani).is_organiser
    assert list(inviting.invited.all()) == [ani]


def test_two_selves_in_one_circle_become_one_member_with_both_scores(ani, ben, clock):
    (guest,) = guests("Annie")
    circle = begin(quiet_circle(ben, guest))
    win(games_of(circle).get(), "Annie")
    circle.members.filter(user=guest).update(sits_out=True)
    browser(ani).post(link_of(circle))
    win(morning(clock, circle)[0], "Ani")
    for parent in (ani, guest):
        make_child(circle, parent, "Lilit")
    join_players(one=guest, other=ani)
    assert names_in(circle) == ["Ben", "Ani", "Lilit"]
    assert [row.wins for row in scores_for(ben, circle).wins] == [2, 0, 0]
    assert not member_of(circle, ani).sits_out
