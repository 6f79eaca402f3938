"""The machine's clock jumps, either way, under a running site or a stopped one, and is corrected later."""

from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts import waits
from accounts.guests import create_guest
from accounts.models import User
from games import tasks
from games.actions import handovers, people, play, sweep
from games.errors import Forbidden
from games.models import Game, Handover, Move, Notice, Pulse, TelegramBot
from games.notices.chat import start_codes
from games.queries.access import Visitor
from games.queries.vacations import vacation_days_left
from tests.support.games import current, play_turn, start_game
from tests.support.machine import DAY, HOUR, MINUTE, SECOND, YEAR, left
from tests.support.post import Post, heads
from tests.support.staff import make_admin, text_of
from trashed_site.celery import Scheduler, make_app

# A start with a clock that is ahead is no jump, but time away: see test_time_away.py.
EVERY_JUMP = [
    *(("running", size) for size in (-YEAR, -HOUR, HOUR, 3 * DAY, 2 * YEAR)),
    *((how, size) for how in ("restart", "reboot") for size in (-YEAR, -HOUR)),
]
every_jump = pytest.mark.parametrize(("how", "size"), EVERY_JUMP, ids=str)
either_way = pytest.mark.parametrize("size", [-YEAR, 2 * YEAR], ids=str)


@pytest.mark.parametrize(("how", "size"), [*EVERY_JUMP, ("restart", HOUR)], ids=str)
def test_turns_and_idle_days_keep_their_time_and_then_end_on_time(machine, ani, ben, how, size):
    timed = start_game(ani, ben, turn_seconds=600, on_timeout="forfeit")
    idle = start_game(ani, ben, turn_seconds=None)
    machine.run(4 * MINUTE)
    machine.jump(size, how)
    newer = start_game(ani, ben, turn_seconds=600, on_timeout="forfeit")
    machine.run(6 * MINUTE - SECOND)
    assert [left(timed), left(newer)] == [SECOND, 4 * MINUTE + SECOND]
    machine.run(SECOND)
    assert [current(game).status for game in (timed, newer)] == ["finished", "playing"]
    assert left(idle) == 60 * DAY - 10 * MINUTE


@every_jump
@pytest.mark.parametrize("corrected", ["running", "reboot"])
def test_a_correction_undoes_a_jump(machine, ani, ben, cleo, how, size, corrected):
    before, held = start_game(ani, ben), start_game(cleo, ben)
    people.start_vacation(user=cleo, days=5)
    deadlines = [current(game).deadline for game in (before, held)]
    machine.jump(size, how)
    machine.run(MINUTE)
    meanwhile = start_game(ani, ben)
    machine.run(MINUTE)
    machine.jump(-size, corrected)
    assert [current(game).deadline for game in (before, held)] == deadlines
    assert left(meanwhile) == DAY - MINUTE
    cleo.refresh_from_db()
    assert (cleo.vacation_until - timezone.now(), vacation_days_left(cleo)) == (5 * DAY - 2 * MINUTE, 25)


@pytest.mark.parametrize(("how", "away"), [("reboot", 5 * HOUR), ("restart", 5 * HOUR), ("running", 3 * DAY)])
def test_a_short_stop_or_any_sleep_is_plain_downtime(machine, ani, ben, cleo, how, away):
    game = start_game(ani, ben)
    people.start_vacation(user=cleo, days=5)
    machine.sleep(away)
    machine.jump(timedelta(), how)
    cleo.refresh_from_db()
    assert (left(game), cleo.vacation_until - timezone.now()) == (DAY, 5 * DAY - away)
    assert Pulse.load().jumped_at is None


@pytest.mark.parametrize("size", [-HOUR, timedelta(), 4 * DAY], ids=str)
def test_a_start_with_an_uptime_that_cannot_be_true_goes_by_the_last_sweep(machine, ani, ben, cleo, size):
    """The `faketime` command gives a program the date as its uptime."""
    game = start_game(ani, ben)
    people.start_vacation(user=cleo, days=5)
    for sign in (1, -1):
        machine.uptime += sign * 57 * YEAR.total_seconds()
        machine.jump(sign * size, "restart")
        machine.tick()
        cleo.refresh_from_db()
        time_off = max(size, timedelta()) if sign == 1 else timedelta()
        assert (left(game), cleo.vacation_until - timezone.now()) == (DAY, 5 * DAY - time_off)


def test_a_jump_back_during_downtime_costs_neither(machine, ani, ben):
    game = start_game(ani, ben)
    machine.sleep(2 * HOUR)
    machine.jump(-HOUR, "restart")
    assert left(game) == DAY


def test_a_jump_while_all_clocks_are_paused_changes_nothing(machine, ani, ben):
    game = start_game(ani, ben)
    machine.run(HOUR)
    sweep.set_clocks_paused(paused=True)
    machine.jump(-YEAR)
    machine.sleep(HOUR)
    sweep.set_clocks_paused(paused=False)
    assert left(game) == DAY - HOUR


def test_a_turn_that_began_between_a_jump_and_its_notice_is_not_moved(machine, clock, ani, ben):
    clock.shift(-HOUR)
    game = start_game(ani, ben, turn_seconds=600)
    machine.tick()
    assert left(game) == 10 * MINUTE


def test_two_workers_whose_clocks_disagree_use_up_no_vacation(machine, cleo):
    people.start_vacation(user=cleo, days=5)
    for size in (-HOUR, HOUR) * 3:
        machine.jump(size, "reboot")
    cleo.refresh_from_db()
    assert cleo.vacation_until - timezone.now() == 5 * DAY


def test_a_worker_that_runs_ahead_ends_no_turn_that_the_web_side_began(machine, clock, ani, ben):
    clock.shift(HOUR)
    sweep.sweep()
    clock.shift(-HOUR)
    sweep.note_web_alive()
    start_game(ani, ben, turn_seconds=600)
    clock.shift(HOUR)
    assert sweep.sweep() == []


@every_jump
def test_a_notice_and_a_lease_keep_their_time(machine, smtp, ani, ben, how, size):
    post = Post(smtp, machine.clock)
    play_turn(start_game(ani, ben))
    bot = TelegramBot.objects.create(id="1", leased_until=timezone.now() + 5 * MINUTE)
    Notice.objects.update(leased_until=timezone.now() + 3 * MINUTE)
    machine.run(MINUTE)
    machine.jump(size, how)
    machine.run(2 * MINUTE - SECOND)
    assert post.collect() == []
    machine.run(SECOND)
    assert [head[:4] for head in heads(post.collect())] == ["ben:"]
    bot.refresh_from_db()
    assert bot.leased_until - timezone.now() == 2 * MINUTE


@either_way
def test_a_handover_stays_provisional_for_its_three_days(machine, ben, size):
    lost = create_guest("Nana")
    game = start_game(lost, ben, turn_seconds=None)
    machine.run(HOUR)
    taker = handovers.hand_over(lost=lost, approver=ben).taker
    machine.jump(size)
    machine.run(3 * DAY - SECOND)
    with pytest.raises(Forbidden, match="only just"):
        play.resign(game_id=game.id, visitor=Visitor(taker.pk))
    machine.run(SECOND)
    assert not Handover.objects.provisional().exists()


@either_way
def test_a_wait_lasts_its_seven_days_for_the_browser_that_began_it(machine, rf, ani, size):
    request = rf.get("/")
    request.user, request.session = ani, {}
    waits.begin(request, ani)
    machine.jump(size)
    ani.refresh_from_db()
    machine.run(7 * DAY - SECOND)
    assert waits.stage(request) == "waiting"
    machine.run(SECOND)
    assert waits.stage(request) == "over"


@either_way
def test_a_chat_code_never_outlives_its_minutes(machine, ani, size):
    code = start_codes.start_link(TelegramBot(username="bot"), ani).partition("=")[2]
    assert start_codes.holds(code, ani)
    machine.jump(size)
    assert not start_codes.holds(code, ani)


def test_a_jump_signs_nobody_out_and_clears_no_guest_away(machine, clock, client):
    client.force_login(create_guest("Nana"))
    clock.shift(2 * YEAR)
    assert client.get("/games/").wsgi_request.user.is_authenticated
    tasks.tidy()
    assert (User.objects.count(), Session.objects.count()) == (1, 1)


def test_history_stays_as_it_was(machine, ani, ben):
    def history():
        return list(Move.objects.values("at")), list(Game.objects.values("created_at", "finished_at"))

    game = play_turn(start_game(ani, ben))
    play.resign(game_id=game.id, visitor=Visitor(ani.pk))
    before = history()
    machine.jump(-YEAR)
    assert history() == before
    call_command("audit")


def test_a_week_off_does_not_change_when_a_game_started(machine, client, ani, ben):
    def started():
        return BeautifulSoup(client.get("/games/").text, "html.parser").select_one(".begun time")["datetime"]

    start_game(ani, ben)
    client.force_login(ani)
    before = started()
    machine.jump(8 * DAY, "reboot")
    assert started() == before


@pytest.mark.parametrize(("size", "words"), [(-HOUR, "back by 1 hour."), (3 * DAY, "forward by 3 days")])
def test_the_admin_is_told_for_a_week(machine, caplog, size, words):
    admin = Client()
    admin.force_login(make_admin("Olga"))
    machine.jump(size)
    assert f"The clock jumped by {size.total_seconds():+.0f} seconds" in caplog.text
    page = admin.get("/admin/")
    assert f"clock jumped {words}" in text_of(page)
    assert [worry.urgent for worry in page.context["worries"] if "jumped" in worry.what] == [False]
    machine.run(7 * DAY)
    assert "clock jumped" not in text_of(admin.get("/admin/"))


def test_a_sweep_from_the_future_is_not_a_sign_of_health(machine, clock, client):
    assert client.get("/healthz").json()["sweep"] == "ok"
    clock.shift(-HOUR)
    assert client.get("/healthz").json()["sweep"] == "stopped"


def test_beat_goes_on_when_the_clock_is_set_back(clock):
    sent, scheduler = [], Scheduler(make_app())
    scheduler.apply_entry = lambda entry, producer: sent.append(entry.name)
    for step in (SECOND, -YEAR, SECOND):
        sent.clear()
        clock.shift(step)
        for _ in scheduler.schedule:
            scheduler.tick()
    assert sent == ["deadlines"]
