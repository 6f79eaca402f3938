"""Two players become one."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.guests import create_guest
from accounts.models import User
from games.actions import handovers, joining, lobby, people, play
from games.actions.joining import join_players
from games.errors import Refused
from games.models import Game, Handover, Invitation
from games.queries.access import Visitor
from games.queries.vacations import vacation_days_left
from tests.lobby import steps
from tests.support.clubs import dealt_club
from tests.support.games import current, play_to_end, seen_by, start_game


@pytest.fixture
def guest(db):
    return create_guest("Guest")


def waiting_table(host, *joiners):
    table = steps.waiting_table(host, seats=4)
    for user in joiners:
        lobby.join(invite=table.invite, user=user)
    return table


def names(game):
    return [seat.name for seat in current(game).seats]


def finished(*players):
    return play.resign(game_id=start_game(*players).id, visitor=Visitor(players[-1].pk)).table


def test_the_list_of_what_follows_a_person_has_every_field_and_relation_of_a_player():
    def name(field):
        return field.name if field.model is User else f"{field.model.__name__}.{field.name}"

    fields = User._meta.get_fields(include_hidden=True)
    # The rows that Django makes for a many-to-many field are that field.
    own = [each for each in fields if not (each.related_model and each.related_model._meta.auto_created)]
    known = {name(getattr(field, "field", field)) for field in own}
    listed = {field for choice in joining.CHOICES + joining.ADDRESSES for field in choice}
    listed |= {name(row.field) for row in joining.ROWS}
    assert known == listed | {*joining.BY_HAND.split(), *joining.LEFT_BEHIND.split()}


CHOSEN = {"language": "hy", "language_chosen": True, "time_zone": "Asia/Yerevan", "digest_hour": 0}
CHOSEN |= {"quiet_from": 0, "quiet_until": 8, "mail_mode": "digest"}


def choices_of(user):
    return User.objects.values(*CHOSEN).get(pk=user.pk)


def test_a_guests_choices_follow_where_the_account_has_made_none(guest, ani):
    User.objects.filter(pk=ani.pk).update(language="en", time_zone="Europe/Paris")  # From her browser.
    User.objects.filter(pk=guest.pk).update(**CHOSEN)
    assert choices_of(join_players(one=guest, other=ani)) == CHOSEN


def test_an_account_keeps_its_own_choices(guest, ani):
    own = {"language": "en", "language_chosen": True, "time_zone": "Europe/Paris", "digest_hour": 7}
    own |= {"quiet_from": 23, "quiet_until": 6, "mail_mode": "reminders"}
    User.objects.filter(pk=ani.pk).update(**own)
    User.objects.filter(pk=guest.pk).update(**CHOSEN, mail_to="guest@example.com")
    kept = join_players(one=guest, other=ani)
    assert (choices_of(kept), kept.mail_to) == (own, ani.email)


def test_a_guests_vacation_goes_on_and_holds_the_games_of_both(clock, guest, ani, ben):
    games = [start_game(user, ben) for user in (guest, ani)]
    people.start_vacation(user=guest, days=7)
    clock.shift(timedelta(hours=1))
    join_players(one=guest, other=ani)
    assert [current(game).deadline - game.deadline for game in games] == [
        timedelta(days=7),
        timedelta(days=7, hours=-1),
    ]
    assert vacation_days_left(ani) == 23


def test_two_vacations_become_one_that_can_be_ended(clock, guest, ani):
    people.start_vacation(user=ani, days=9)
    people.start_vacation(user=guest, days=3)
    assert join_players(one=guest, other=ani).vacation_until == timezone.now() + timedelta(days=9)
    people.end_vacation(user=ani)
    assert vacation_days_left(ani) == 30


def test_of_two_guests_the_older_is_kept(guest):
    assert join_players(one=create_guest("New"), other=guest) == guest == User.objects.get()


def test_a_pupil_is_never_joined(guest, ani):
    pupil = dealt_club(host=ani, names=["Mia", "Gus"], setup=lobby.Setup(seat_count=2)).players.first()
    for other in (guest, ani):
        with pytest.raises(Refused):
            join_players(one=pupil, other=other)


def test_the_seat_that_was_left_to_a_bot_holds_nobody_up(guest, ani, ben):
    game = start_game(guest, ani, ben)
    join_players(one=guest, other=ani)
    assert play_to_end(game).ended_by == "win"


def test_seats_that_came_by_a_yes_stay_provisional(guest, ani, ben):
    game = start_game(guest, ben)
    join_players(one=handovers.hand_over(lost=guest, approver=ben).taker, other=ani)
    assert names(game) == ["Ani", "Ben"]
    handovers.take_back(user=guest)
    assert (names(game), User.objects.filter(pk=ani.pk).exists()) == (["Guest", "Ben"], True)


def test_a_rival_who_was_let_in_as_her_cannot_do_away_with_her_seat(guest, ani, ben):
    game = start_game(guest, ani, ben)
    taker = handovers.hand_over(lost=guest, approver=ben).taker
    with pytest.raises(Refused, match="three days"):
        join_players(one=taker, other=ani)
    assert (current(game).seats[0].user_id, Handover.objects.get().taker) == (taker.pk, taker)


def test_finished_games_cost_no_query_each(ani, ben):
    def queries(games):
        guest = create_guest("Guest")
        for _ in range(games):
            finished(guest, ben)
        with CaptureQueriesContext(connection) as made:
            join_players(one=guest, other=ani)
        return len(made)

    assert queries(2) == queries(6)


def test_a_joining_that_was_cut_off_is_finished_by_the_next(guest, ani, ben, monkeypatch):
    games = [finished(guest, ben) for _ in range(3)]
    move_finished = joining.move_finished

    def die_at_the_second_batch(*arguments):
        if ani.seats.exists():
            raise SystemExit
        move_finished(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(joining, "GAMES_AT_ONCE", 2)
        patch.setattr(joining, "move_finished", die_at_the_second_batch)
        with pytest.raises(SystemExit):
            join_players(one=guest, other=ani)
    assert (ani.seats.count(), guest.seats.count()) == (2, 1)
    join_players(one=guest, other=ani)
    assert [names(game) for game in games] == [["Ani", "Ben"]] * 3


def test_an_account_takes_over_a_guests_seats_companions_and_tables(guest, ani, ben):
    game = start_game(ben, guest, companions=["Kid"])
    join_players(one=guest, other=ani)
    viewer = seen_by(game, ani).viewer
    assert (names(game), viewer.own_seats, viewer.is_host) == (["Ben", "Ani", "Kid"], (1, 2), True)
    assert not User.objects.filter(is_guest=True).exists()


def test_joining_never_gives_one_person_two_seats(guest, ani):
    playing, waiting = start_game(guest, ani), waiting_table(guest, ani)
    join_players(one=guest, other=ani)
    assert (names(waiting), current(waiting).host_id) == (["Ani"], ani.pk)
    after = seen_by(playing, ani)
    assert (after.viewer.seats, after.table.seats[0].absent, after.is_my_turn) == ((1,), True, True)
    assert (list(User.objects.all()), names(playing)) == ([ani], ["Former player", "Ani"])


def test_a_joined_turn_follows_the_members_vacation(clock, guest, ani, ben):
    game = start_game(guest, ben)
    people.start_vacation(user=ani, days=3)
    join_players(one=guest, other=ani)
    assert current(game).deadline == game.deadline + timedelta(days=3)


def test_joining_leaves_other_hosts_and_finished_games_as_they_are(guest, ani, ben):
    hosted_by_ben, together = start_game(guest, ben), start_game(guest, ani)
    over = play.resign(game_id=together.id, visitor=Visitor(ani.pk)).table
    join_players(one=guest, other=ani)
    assert (current(hosted_by_ben).host_id, current(together).seats[1]) == (ben.pk, over.seats[1])
    assert (current(together).winner, current(together).seats[0].user_id) == (over.winner, None)


def test_a_finished_game_follows_too_and_its_clock_stays_stopped(guest, ani, ben):
    game = start_game(guest, ben)
    play.resign(game_id=game.id, visitor=Visitor(ben.pk))
    people.start_vacation(user=ani, days=3)
    join_players(one=guest, other=ani)
    assert (names(game), Game.objects.get().due_at) == (["Ani", "Ben"], None)


def test_joining_does_not_revive_an_overdue_turn(clock, guest, ani, ben):
    game = start_game(guest, ben)
    clock.shift(timedelta(days=2))
    join_players(one=guest, other=ani)
    assert current(game).deadline == game.deadline


def test_tables_made_with_the_same_key_can_come_to_one_account(guest, ani):
    for host in (guest, ani):
        lobby.create_table(host=host, setup=lobby.Setup(seat_count=2), creation_key="same")
    join_players(one=guest, other=ani)
    assert ani.hosted_games.count() == 2


def test_a_table_that_a_guest_hosts_without_a_seat_keeps_them_and_follows(clock, guest, ani, ben):
    waiting_table(ben)
    Game.objects.update(host=guest)
    clock.shift(timedelta(days=31))
    people.clear_away_guests()
    join_players(one=guest, other=ani)
    assert Game.objects.get().host == ani


def test_a_guest_who_has_signed_up_meanwhile_is_not_joined(guest, ani):
    User.objects.filter(pk=guest.pk).update(is_guest=False)
    with pytest.raises(Refused):
        join_players(one=guest, other=ani)


def test_two_members_are_never_joined(ani, ben):
    with pytest.raises(Refused):
        join_players(one=ben, other=ani)


def test_an_account_takes_over_a_guests_invitations(guest, ani, ben):
    Invitation.objects.create(game_id=waiting_table(guest).id, sender=guest, user=ben)
    Invitation.objects.create(game_id=waiting_table(ben).id, sender=ben, user=guest)
    join_players(one=guest, other=ani)
    assert set(Invitation.objects.values_list("sender__name", "user__name")) == {
        ("Ani", "Ben"),
        ("Ben", "Ani"),
    }


def test_joining_leaves_one_invitation_where_both_were_asked(guest, ani, ben):
    table = waiting_table(ben)
    for user in (guest, ani):
        Invitation.objects.create(game_id=table.id, sender=ben, user=user)
    join_players(one=guest, other=ani)
    assert Invitation.objects.get().user == ani
