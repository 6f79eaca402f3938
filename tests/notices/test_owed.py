"""Which notices a change stores. Whether and how they are then sent is tested elsewhere."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.actions import lobby, notices, people, play, reminders, turning
from games.errors import Refused
from games.models import Notice, Seat
from games.queries.access import Visitor
from tests.lobby.steps import waiting_table
from tests.support.games import arrange, current, make_move, run_sweep, start_game

EMPTY = ". . . . . . . . . ."


def owed():
    return sorted(f"{notice.seat.name}: {notice.kind}" for notice in Notice.objects.all())


@pytest.fixture
def game(clock, ani, ben):
    game = arrange(start_game(ani, ben, turn_seconds=60), EMPTY, EMPTY, draw_pile="7 S S")
    Notice.objects.all().delete()
    return game


def test_the_start_is_owed_to_all_but_the_mover_and_whoever_took_the_last_seat(ani, ben, cleo):
    start_game(ani, ben, cleo, turn_seconds=60)
    assert owed() == ["Ani: turn", "Cleo: started"]


def test_nor_is_it_owed_to_whoever_brought_the_last_companion(ani, ben):
    table = waiting_table(ani, 3, turn_seconds=60)
    lobby.join(invite=table.invite, user=ben)
    lobby.add_companion(game_id=table.id, visitor=Visitor(ani.pk), name="Kid")
    assert owed() == ["Ben: turn"]


def test_a_turn_is_owed_when_it_begins_and_not_with_each_move(game):
    make_move(game, "draw")
    assert owed() == []
    make_move(game, "place 7")
    assert owed() == ["Ben: turn"]


def test_the_end_is_owed_to_all_but_whoever_brought_it_about(game, ani):
    play.resign(game_id=game.id, visitor=Visitor(ani.pk))
    assert owed() == ["Ben: ended"]


def test_a_game_that_falls_asleep_owes_the_miss_and_no_turn(clock, game):
    Seat.objects.update(misses=2)
    Seat.objects.filter(index=1).update(absent=True, misses=3)
    clock.shift(60)
    run_sweep()
    assert owed() == ["Ani: missed"]


def test_a_reminder_is_looked_at_again_when_its_clock_moves(clock, ani, ben):
    start_game(ani, ben)
    people.start_vacation(user=ani, days=1)
    assert Notice.objects.get(kind="reminder").due_at == timezone.now()


def test_each_turn_can_be_nudged_but_each_player_nudges_once_a_day(clock, ani, ben, cleo):
    game = start_game(ani, ben, cleo)
    notices.nudge(game_id=game.id, visitor=Visitor(ben.pk))
    with pytest.raises(Refused, match="once a day"):
        notices.nudge(game_id=game.id, visitor=Visitor(ben.pk))
    Notice.objects.update(state="sent", closed_at=timezone.now())
    for _ in range(3):
        make_move(arrange(game, EMPTY, EMPTY, EMPTY, to_move=current(game).mover.index), "draw")
    notices.nudge(game_id=game.id, visitor=Visitor(cleo.pk))
    assert owed().count("Ani: nudge") == 2


def test_a_sleeping_game_warns_those_who_still_play(clock, ani, ben, cleo):
    game = start_game(ani, ben, cleo)
    Seat.objects.update(absent=True)
    play.resign(game_id=game.id, visitor=Visitor(cleo.pk))
    clock.shift(timedelta(days=53))
    Notice.objects.update(created_at=timezone.now())
    notices.warn_idle_tables()
    assert [notice for notice in owed() if "warning" in notice] == ["Ani: warning", "Ben: warning"]


def test_seeing_a_turn_drops_no_notice_of_a_later_one(clock, ani, ben):
    game = start_game(ani, ben, turn_seconds=60)
    Notice.objects.update(turn=2)
    turning.saw_turn(game.id, Visitor(ani.pk), turn=99)
    assert Notice.objects.get(kind="turn").state == "waiting"


def test_no_warning_comes_while_a_vacation_holds_the_table(clock, ani):
    waiting_table(ani)
    clock.shift(timedelta(days=54))
    people.start_vacation(user=ani, days=1)
    notices.warn_idle_tables()
    assert owed() == []


def test_a_new_choice_brings_back_only_that_players_mail_about_a_turn(clock, ani, ben):
    game, later = start_game(ani, ben), timezone.now() + timedelta(hours=1)
    mine, theirs = Seat.objects.all()
    Notice.objects.all().delete()

    def held(**fields):
        usual = {"seat": mine, "kind": "turn", "channel": "mail", "state": "unwanted", "due_at": later}
        usual["closed_at"] = timezone.now()
        return Notice.objects.create(game_id=game.id, turn=1, version=0, **usual | fields)

    wanted = held()
    held(seat=theirs)
    held(channel="push")
    held(kind="started")
    held(state="waiting", closed_at=None, leased_until=later)
    reminders.choices_changed(user=ani)
    assert list(Notice.objects.filter(due_at=timezone.now())) == [wanted]


def test_two_who_wait_make_one_nudge(clock, ani, ben, cleo):
    game = start_game(ani, ben, cleo)
    for user in (ben, cleo):
        notices.nudge(game_id=game.id, visitor=Visitor(user.pk))
        clock.shift(3600)
    assert owed().count("Ani: nudge") == 1


def test_seeing_a_turn_closes_what_waits_and_leaves_what_was_sent(clock, ani, ben):
    game = start_game(ani, ben, turn_seconds=60)
    Notice.objects.filter(kind="started").update(state="sent", closed_at=timezone.now())
    for user in (ani, ben):
        turning.saw_turn(game.id, Visitor(user.pk), turn=1)
    assert set(Notice.objects.values_list("state", "closed_at")) == {
        ("dropped", timezone.now()),
        ("sent", timezone.now()),
    }


def test_a_retry_opens_a_failed_notice_at_once(clock, ani, ben):
    start_game(ani, ben)
    Notice.objects.update(state="failed", closed_at=timezone.now())
    assert notices.retry(notice_id=Notice.objects.get(kind="reminder").pk)
    again = Notice.objects.get(state="waiting")
    assert (again.due_at, again.closed_at) == (timezone.now(), None)


def test_each_idle_table_gets_its_warning(clock, ani, ben):
    for host in (ani, ben):
        waiting_table(host)
    clock.shift(timedelta(days=53))
    notices.warn_idle_tables()
    assert owed() == ["Ani: warning", "Ben: warning"]
