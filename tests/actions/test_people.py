from datetime import timedelta

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import update_last_login
from django.utils import timezone

from accounts.guests import create_guest
from accounts.models import User
from accounts.sessions import revoke_everything
from games.actions import lobby, people, play
from games.engine.rules import Rules
from games.errors import Refused
from games.models import Invitation, Notice, Seat
from games.queries.access import Visitor
from tests.support.games import current, make_member, play_to_end, start_game


@pytest.fixture
def guest(db):
    return create_guest("Guest")


def waiting_table(host, *joiners):
    table = lobby.create_table(host=host, setup=lobby.Setup(seat_count=4)).table
    for user in joiners:
        lobby.join(invite=table.invite, user=user)
    return table


def names(game):
    return [seat.name for seat in current(game).seats]


def test_a_new_name_shows_at_every_table_but_leaves_companions_alone(ani, ben):
    game = start_game(ben, ani, companions=["Kid"])
    people.rename(user=ani, name="Աննա")
    assert names(game) == ["Ben", "Աննա", "Kid"]
    assert User.objects.get(pk=ani.pk).name == "Աննա"
    assert current(game).revision > game.revision


def test_a_new_name_is_numbered_where_somebody_has_it(ani, ben, cleo):
    games = start_game(ani, ben), start_game(ani, cleo)
    people.rename(user=ani, name="ben")
    assert list(map(names, games)) == [["ben 2", "Ben"], ["ben", "Cleo"]]


@pytest.mark.parametrize(("leave", "name"), [(people.ban, "Ani"), (people.delete_account, "Former player")])
def test_leaving_harms_nobody_else(ani, ben, cleo, leave, name):
    finished = play_to_end(start_game(ani, ben, rules=Rules(rounds_to_win=1)))
    pair, trio = start_game(ani, ben), start_game(ani, ben, cleo)
    hosted, joined = waiting_table(ani, ben), waiting_table(ben, ani)
    leave(user=ani)
    assert (names(finished), current(finished).view) == ([name, "Ben"], finished.view)
    assert (current(pair).ended_by, current(pair).winner) == ("forfeit", 1)
    assert (current(trio).mover.name, current(trio).seats[0].resigned) == ("Ben", True)
    assert current(hosted).is_cancelled
    assert names(joined) == ["Ben"]
    assert not User.objects.filter(name="Ani", is_active=True).exists()


def test_a_ban_ends_sessions_and_redraws_only_unfinished_games(ani, ben, cleo):
    finished, playing, key = start_game(ani, ben), start_game(ben, cleo, ani), ani.access_key
    finished = play.resign(game_id=finished.id, visitor=Visitor(ani.pk)).table
    playing = play.resign(game_id=playing.id, visitor=Visitor(ani.pk)).table
    people.ban(user=ani)
    assert (current(finished).revision, current(playing).revision) == (
        finished.revision,
        playing.revision + 1,
    )
    assert User.objects.get(pk=ani.pk).access_key != key


def test_deleting_an_account_leaves_other_peoples_invitations(guest, ani, ben, cleo):
    table = waiting_table(ben)
    Invitation.objects.create(game_id=table.id, sender=ben, user=cleo)
    Invitation.objects.create(game_id=table.id, sender=ben, address="dev@example.com")
    for user in (guest, ani):
        people.delete_account(user=user)
    assert Invitation.objects.count() == 2


def test_someone_who_has_just_become_the_last_admin_stays(ani):
    User.objects.update(is_staff=True, is_superuser=True)
    with pytest.raises(Refused, match="last admin"):
        people.delete_account(user=ani)


def test_deleting_an_account_also_removes_its_companions_names(ani, ben):
    start_game(ben, ani, companions=["Kid"])
    people.delete_account(user=ani)
    assert list(Seat.objects.values_list("name", flat=True)) == ["Ben", "", ""]


def test_deleting_an_account_also_removes_invitations_to_its_address(ani, ben):
    Invitation.objects.create(game_id=waiting_table(ben).id, sender=ben, address=ani.email)
    people.delete_account(user=ani)
    assert not Invitation.objects.exists()


@pytest.mark.parametrize("leave", [people.ban, people.delete_account])
def test_the_last_admin_stays(db, leave):
    first, last = (make_member(name, is_staff=True, is_superuser=True) for name in ("Ani", "Ben"))
    leave(user=first)
    with pytest.raises(Refused, match="last admin"):
        leave(user=last)


def test_only_guests_without_games_are_cleared_away(clock, guest, ani):
    start_game(guest, ani)
    update_last_login(None, create_guest("Idle"))
    make_member("Member")
    clock.shift(timedelta(seconds=1))
    update_last_login(None, create_guest("New"))
    User.objects.update(last_login=timezone.now())
    clock.shift(timedelta(days=30))
    people.clear_away_guests()
    assert set(User.objects.values_list("name", flat=True)) == {"Guest", "Ani", "Member", "New"}


def test_deleting_an_account_keeps_the_admins_log_and_drops_the_notices(ani, ben):
    start_game(ani, ben)
    LogEntry.objects.log_actions(ani.pk, [ben], CHANGE, "Renamed.")
    people.delete_account(user=ani)
    assert (LogEntry.objects.get().user.name, Notice.objects.filter(seat__index=0).count()) == (
        "Former operator",
        0,
    )


def test_deleting_an_account_leaves_what_is_others_and_nobody_to_sign_in_as(ani, ben):
    start_game(ani, ben)
    Notice.objects.update(attempts=1)
    for user in (ani, ben):
        LogEntry.objects.log_actions(user.pk, [ben], CHANGE, "Renamed.")
    people.delete_account(user=ani)
    assert set(Notice.objects.values_list("seat__name", flat=True)) == {"Ben"}
    authors = set(LogEntry.objects.values_list("user__name", "user__is_active"))
    assert authors == {("Former operator", False), ("Ben", True)}


def test_signing_out_everywhere_turns_push_off(ani):
    User.objects.update(has_push=True)
    revoke_everything(ani)
    assert not User.objects.get().has_push
