"""Invitations and rematches."""

import pytest

from accounts.guests import create_guest
from accounts.models import User
from games import publishing
from games.actions import invitations, lobby, people, play, seating
from games.actions.rematch import rematch
from games.errors import Forbidden, Full, Refused, TooManyGames
from games.models import Game, Invitation, Notice
from games.queries.access import Visitor
from tests.lobby.steps import names_at, waiting_table
from tests.support.games import current, start_game


def finished_game(*players, **setup):
    game = start_game(*players, **setup)
    for user in players:
        play.resign(game_id=game.id, visitor=Visitor(user.pk))
    return current(game)


def invite(table, sender, user):
    invitations.invite_player(game_id=table.id, sender=sender, user_id=user.pk)


@pytest.fixture
def table(ani, ben):
    """Ani's, who has played with Ben."""
    finished_game(ani, ben)
    return waiting_table(ani, 3)


def test_only_the_host_invites_and_only_to_a_free_seat(table, ani, ben, cleo):
    lobby.join(invite=table.invite, user=ben)
    with pytest.raises(Forbidden, match="host"):
        invite(table, ben, ani)
    with pytest.raises(Full):
        invite(start_game(cleo, ani), ani, ben)


def test_someone_who_sits_there_is_not_invited(table, ani, ben):
    lobby.join(invite=table.invite, user=ben)
    invite(table, ani, ben)
    assert not Invitation.objects.exists()


def test_someone_banned_is_not_invited_by_name_or_found_by_address(table, ani, ben):
    people.ban(user=ben)
    with pytest.raises(Forbidden):
        invite(table, ani, ben)
    invitations.invite_address(game_id=table.id, sender=ani, address=ben.email)
    assert Invitation.objects.get().user is None


def test_a_member_with_no_address_mails_nobody(table, ani, ben):
    ani.email = ""
    with pytest.raises(Forbidden):
        invitations.invite_address(game_id=table.id, sender=ani, address=ben.email)


def test_each_address_gets_its_own_invitation(table, ani):
    for address in ("mia@example.com", "zoe@example.com"):
        invitations.invite_address(game_id=table.id, sender=ani, address=address)
    assert Notice.objects.filter(kind="invitation").count() == 2


def test_asking_and_declining_each_redraw_the_pages_of_both_once(
    table, ani, ben, monkeypatch, django_capture_on_commit_callbacks
):
    heard = []
    monkeypatch.setattr(publishing, "publish", lambda _, users: heard.extend(users))
    with django_capture_on_commit_callbacks(execute=True):
        invite(table, ani, ben)
        for _ in range(2):
            invitations.decline(game_id=table.id, user=ben)
    assert sorted(heard) == [ani.pk, ani.pk, ben.pk, ben.pk]


def test_a_rematch_is_only_for_those_who_played(ani, ben, cleo):
    old, cancelled = finished_game(ani, ben), waiting_table(ani)
    Game.objects.filter(pk=old.id).update(host=cleo)
    with pytest.raises(Forbidden):
        rematch(game_id=old.id, user=cleo)
    lobby.cancel(game_id=cancelled.id, visitor=Visitor(ani.pk))
    with pytest.raises(Refused, match="once this game is over"):
        rematch(game_id=cancelled.id, user=ani)


def test_the_first_to_ask_for_a_rematch_redraws_the_old_table_and_is_not_invited(ani, ben):
    old = finished_game(ani, ben)
    Notice.objects.all().delete()
    new = rematch(game_id=old.id, user=ani, cut="mine").table
    assert (new.seats[0].cut, Notice.objects.get().user) == ("mine", ben)
    assert current(old).revision == old.revision + 1
    rematch(game_id=old.id, user=ben)
    assert current(old).revision == old.revision + 1


def test_a_rematch_does_not_invite_someone_banned(ani, ben):
    old = finished_game(ani, ben)
    User.objects.filter(pk=ben.pk).update(is_active=False)
    rematch(game_id=old.id, user=ani)
    assert not Invitation.objects.exists()


def test_a_rematch_seats_the_players_of_that_game_alone(ani, ben):
    finished_game(ani, create_guest("Mia"), bots=["easy"])
    old = finished_game(ani, ben)
    rematch(game_id=old.id, user=ani)
    assert names_at(rematch(game_id=old.id, user=ben).table) == ["Ben", "Ani"]


def test_a_parent_keeps_their_own_place_in_a_rematch(ani, ben):
    table = waiting_table(ani, 3)
    lobby.join(invite=table.invite, user=ben)
    lobby.add_companion(game_id=table.id, visitor=Visitor(ben.pk), name="Kid")
    for seat in (0, 1):
        play.resign(game_id=table.id, visitor=Visitor(ben.pk), seat=seat)
    rematch(game_id=table.id, user=ben)
    assert names_at(rematch(game_id=table.id, user=ani).table) == ["Kid", "Ani", "Ben"]


def test_a_companion_stays_behind_if_the_rematch_has_one_seat_left(ani, ben):
    old = finished_game(ben, ani, companions=["Kid"])
    play.resign(game_id=old.id, visitor=Visitor(ani.pk), seat=2)
    new = rematch(game_id=old.id, user=ben).table
    lobby.add_bot(game_id=new.id, visitor=Visitor(ben.pk), level="easy", bots_seen=0)
    assert names_at(rematch(game_id=old.id, user=ani).table) == ["Ani", "Ben", "Tinny"]


def test_asking_for_a_rematch_that_has_been_played_makes_a_new_table(ani, ben):
    old = finished_game(ani, ben)
    rematch(game_id=old.id, user=ani)
    new = rematch(game_id=old.id, user=ben, cut="mine").table
    assert (new.seats[0].cut, new.seats[0].cut_after_commitment) == ("mine", False)
    play.resign(game_id=new.id, visitor=Visitor(ani.pk))
    assert rematch(game_id=old.id, user=ani).table.id not in (old.id, new.id)


def test_a_rematch_counts_towards_the_limit_of_games(table, ani, ben, monkeypatch):
    old = finished_game(ani, ben)
    monkeypatch.setattr(seating, "MAX_UNFINISHED_GAMES", 1)
    with pytest.raises(TooManyGames):
        rematch(game_id=old.id, user=ani)


def test_each_friend_gets_their_own_invitation(table, ani, ben, cleo):
    finished_game(ani, cleo)
    for user in (ben, cleo):
        invite(table, ani, user)
    assert {notice.user for notice in Notice.objects.filter(kind="invitation")} == {ben, cleo}
