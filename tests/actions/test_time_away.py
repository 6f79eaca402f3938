"""The site is off, asleep or out of reach. Time counts only while players could move, and the past stays."""

import pytest
from django.test import Client
from django.utils import timezone

from accounts import waits
from accounts.guests import create_guest
from accounts.models import User
from accounts.models.site_settings import KeptSetting
from accounts.sign_in_links import one_time_link
from games import tasks
from games.actions import clock as game_clock
from games.actions import clock_jumps, handovers, notices, overdue, people, play, reactions, sweep, waiting
from games.actions.transaction import changing
from games.errors import Forbidden, NotOverdue
from games.models import FreedSeat, Game, Handover, Notice, Pulse, Seat
from games.models.notice import NoticeKind
from games.notices import links
from games.queries.access import Visitor
from games.queries.invitations import hosts_who_freed
from games.queries.passes import borrowed_pass, opens, seat_pass
from games.queries.vacations import vacation_days_left
from tests.lobby.steps import waiting_table
from tests.support.games import current, play_turn, start_game
from tests.support.machine import DAY, HOUR, MINUTE, SECOND, YEAR, history, left
from tests.support.post import Post, heads, links_in
from tests.support.smtp import text_of
from tests.support.staff import ask, make_admin

every_way = pytest.mark.parametrize("how", ["off", "asleep", "unreachable"])
WEEKEND = 2 * DAY + 14 * HOUR
NEW_ADDRESS = "http://192.168.1.77:8000"


@pytest.fixture
def mail_after(machine, smtp):
    """The mail that arrives once the site has been up for that long."""

    def after(time=2 * MINUTE):
        machine.run(time)
        return Post(smtp, machine.clock).collect()

    return after


@pytest.fixture
def late_turn(machine, mail_after, ani, ben):
    """Ani has been mailed, and has five hours left before she forfeits."""
    game = start_game(ani, ben, on_timeout="forfeit")
    mail_after()
    mail_after(19 * HOUR - 2 * MINUTE)
    return game


def lets_move(link, game):
    return "my-turn" in Client().get(link, follow=True).text and current(game).status == "playing"


# The past


@pytest.fixture
def a_past(machine, mail_after, client, ani, ben, cleo):
    """A site on which most kinds of thing have happened."""
    people.start_vacation(user=cleo, days=10)
    machine.run(11 * DAY)
    client.force_login(ani)
    play.resign(game_id=play_turn(start_game(ani, ben)).id, visitor=Visitor(ani.pk))
    start_game(ani, ben, turn_seconds=60, on_timeout="ask")
    game = start_game(lost := create_guest("Nana"), ben, turn_seconds=None)
    FreedSeat.objects.create(game_id=waiting_table(ani).id, user=ben)
    reactions.react(game_id=game.id, visitor=Visitor(ben.pk), phrase="hello")
    handovers.hand_over(lost=lost, approver=ben)
    notices.nudge(game_id=start_game(ani, cleo).id, visitor=Visitor(cleo.pk))
    people.start_vacation(user=ben, days=3)
    mail_after(HOUR)
    columns = {f"{model}.{column}" for model, _, column in history()}
    assert columns >= {"Game.overdue_since", "Seat.nudged_at", "Notice.closed_at", "Vacation.starts_at"}


@pytest.mark.parametrize(
    ("how", "size"), [("reboot", WEEKEND), ("reboot", YEAR), ("running", YEAR), ("running", -YEAR)], ids=str
)
def test_no_date_of_the_past_changes(machine, a_past, how, size):
    before = history()
    machine.jump(size, how)
    after = history()
    changed = {key for key in before.keys() & after.keys() if before[key] != after[key]}
    # Renewing a turn is a change to its game, and takes the place of the reminder that was waiting.
    renewed = Notice.objects.filter(kind="turn", created_at=timezone.now()).values_list("game", flat=True)
    assert changed == {("Game", game_id, "changed_at") for game_id in renewed}
    assert {model for model, _, _ in before.keys() - after.keys()} <= {"Notice"}


def test_the_days_of_a_past_vacation_come_back_in_a_year_off(machine, cleo):
    people.start_vacation(user=cleo, days=30)
    machine.run(31 * DAY)
    machine.be_away(YEAR, "off")
    assert vacation_days_left(cleo) == 30


@every_way
def test_a_vacation_runs_on_and_the_turn_it_holds_is_left_alone(machine, late_turn, mail_after, ani, how):
    people.start_vacation(user=ani, days=5)
    machine.be_away(WEEKEND, how)
    ani.refresh_from_db()
    assert ani.vacation_until - timezone.now() == 5 * DAY - WEEKEND
    assert left(late_turn) == 5 * DAY - WEEKEND + 5 * HOUR
    assert mail_after() == []


@pytest.mark.parametrize("size", [3 * DAY, 2 * YEAR], ids=str)
def test_a_vacation_is_back_once_a_clock_that_came_up_ahead_is_corrected(machine, late_turn, ani, size):
    people.start_vacation(user=ani, days=5)
    machine.jump(size, "reboot")
    machine.run(MINUTE)
    machine.jump(-size)
    ani.refresh_from_db()
    assert ani.vacation_until - timezone.now() == 5 * DAY - MINUTE
    assert left(late_turn) >= 5 * DAY + 5 * HOUR - MINUTE


def test_a_vacation_is_back_when_only_a_reboot_corrects_a_clock_that_was_behind(machine, late_turn, ani):
    people.start_vacation(user=ani, days=5)
    machine.jump(-YEAR, "reboot")
    machine.jump(YEAR + HOUR, "reboot")
    ani.refresh_from_db()
    assert ani.vacation_until - timezone.now() == 5 * DAY - HOUR
    assert left(late_turn) >= 5 * DAY + 4 * HOUR


@pytest.mark.parametrize("size", [-YEAR, 20 * DAY], ids=str)
def test_coming_back_early_after_a_jump_uses_only_the_days_away(machine, cleo, size):
    people.start_vacation(user=cleo, days=10)
    machine.jump(size)
    machine.run(2 * DAY)
    people.end_vacation(user=cleo)
    machine.jump(-size)
    assert (vacation_days_left(cleo), User.objects.get().vacation_until) == (28, None)


def test_a_clock_that_is_set_back_revives_no_vacation_and_holds_up_nobody(machine, ani, ben):
    people.start_vacation(user=ani, days=1)
    machine.run(2 * DAY)
    game = start_game(ani, ben)
    notices.nudge(game_id=game.id, visitor=Visitor(ben.pk))
    for phrase in ("hello", "nice", "oh_no", "close", "sorry"):
        reactions.react(game_id=game.id, visitor=Visitor(ben.pk), phrase=phrase)
    machine.jump(-YEAR)
    notices.nudge(game_id=game.id, visitor=Visitor(ben.pk))
    reactions.react(game_id=game.id, visitor=Visitor(ben.pk), phrase="hello")
    assert (Notice.objects.filter(kind="nudge").count(), current(game).mover.vacation_until) == (2, None)


def test_two_years_off_sign_nobody_out_and_clear_no_guest_away(machine, clock, client):
    client.force_login(create_guest("Nana"))
    clock.shift(2 * YEAR)
    clock_jumps.Followed.booted_at, machine.boots = None, 2
    assert client.get("/games/").wsgi_request.user.is_authenticated  # Before the first sweep.
    tasks.tidy()
    machine.tick()
    tasks.tidy()
    assert client.get("/games/").wsgi_request.user.is_authenticated


def test_a_guest_of_a_site_that_mostly_sleeps_is_known_for_a_year_after_each_visit(machine, client, ben):
    client.force_login(nana := create_guest("Nana"))
    play.resign(game_id=start_game(nana, ben).id, visitor=Visitor(ben.pk))
    for _ in range(2):
        for _ in range(364):
            machine.be_away(DAY, "asleep")  # The longest that is no long outage.
        tasks.tidy()
        page = client.get("/games/")
        assert page.wsgi_request.user == nana
        assert [cookie["max-age"] for name, cookie in page.cookies.items() if "session" in name] == [
            YEAR.total_seconds()
        ]


@pytest.mark.parametrize("how", ["reboot", "restart"])
def test_the_admin_is_not_told_of_a_jump_when_the_site_was_off(machine, client, caplog, how):
    client.force_login(make_admin("Olga"))
    machine.jump(WEEKEND, how)
    page = client.get("/admin/")
    assert (page.status_code, "jumped" in page.text + caplog.text) == (200, False)


# A long outage


@every_way
@pytest.mark.parametrize("away", [DAY + SECOND, YEAR], ids=str)
def test_a_long_outage_ends_with_a_whole_turn_and_one_notice(machine, late_turn, mail_after, smtp, how, away):
    [old_link] = links_in(smtp.find(subject="your turn")[0], "/link/seat/")
    machine.be_away(away, how)
    assert left(late_turn) == DAY
    [mail] = mail_after()
    assert heads([mail]) == ["ani: Your turn against Ben"]
    assert f"{current(late_turn).deadline:%b, %H:%M}" in text_of(mail)
    assert heads(mail_after(18 * HOUR)) == ["ani: Reminder: your game with Ben is waiting"]
    assert lets_move(links_in(mail, "/link/seat/")[0], late_turn)
    assert lets_move(old_link, late_turn)


def test_an_outage_of_a_day_gives_back_only_its_time(machine, late_turn, mail_after):
    machine.be_away(DAY, "off")
    assert (left(late_turn), mail_after()) == (5 * HOUR, [])


def test_off_and_then_out_of_reach_is_one_outage(machine, late_turn):
    Pulse.objects.update(reached_at=timezone.now())
    machine.be_away(20 * HOUR, "off")
    machine.sleep(5 * HOUR)
    Pulse.objects.update(reached_at=timezone.now())
    machine.tick()
    assert left(late_turn) == DAY


@pytest.mark.parametrize("turn_seconds", [None, 86_400])
def test_a_notice_that_was_waiting_does_not_go_as_well(machine, mail_after, smtp, ani, ben, turn_seconds):
    start_game(ani, ben, turn_seconds=turn_seconds)
    machine.sleep(WEEKEND)
    tasks.sweep_notices()
    sweep.note_web_alive()
    sweep.sweep()
    machine.sleep(3 * SECOND)
    tasks.sweep_notices()
    machine.tick()
    mail_after()
    assert heads(smtp.find(to="ani@example.com")) == ["ani: Your turn against Ben"]


def test_more_than_a_whole_turn_is_kept(machine, late_turn):
    with changing(late_turn.id) as change:
        game_clock.adjust(change.game, change.seats, change.now, 3 * DAY)
    machine.be_away(WEEKEND, "off")
    assert left(late_turn) == 3 * DAY + 5 * HOUR


def test_a_vacation_that_ended_in_the_outage_is_followed_by_a_whole_turn(machine, late_turn, mail_after, ani):
    people.start_vacation(user=ani, days=1)
    machine.be_away(WEEKEND, "off")
    assert (left(late_turn), heads(mail_after())) == (DAY, ["ani: Your turn against Ben"])


def test_only_running_turns_are_renewed(machine, mail_after, ani, ben, cleo):
    late, paused = start_game(ani, ben, turn_seconds=60, on_timeout="ask"), start_game(ani, ben)
    asleep, unlimited = start_game(ani, ben), start_game(cleo, ben, turn_seconds=None)
    idle = [late, asleep, unlimited, waiting_table(ani)]
    with changing(asleep.id) as change:
        for seat in change.seats:
            seat.absent = True
    mail_after(HOUR)
    with changing(paused.id) as change:
        game_clock.pause(change.game, change.now)
    before = [left(game) for game in idle]
    machine.be_away(WEEKEND, "off")
    assert [left(game) for game in idle] == before
    assert Game.objects.get(pk=paused.id).paused_with == 23 * HOUR
    assert heads(mail_after()) == ["cleo: Your turn against Ben"]


def test_a_long_pause_of_all_clocks_keeps_exactly_the_time_left(machine, late_turn, mail_after):
    sweep.set_clocks_paused(paused=True)
    for _ in range(3):
        machine.be_away(10 * HOUR, "asleep")
        machine.run(14 * HOUR)
    sweep.set_clocks_paused(paused=False)
    machine.tick()
    assert (left(late_turn), mail_after()) == (5 * HOUR, [])


def test_a_long_outage_during_that_pause_counts_when_it_ends(machine, late_turn, mail_after):
    sweep.set_clocks_paused(paused=True)
    machine.be_away(WEEKEND, "off")
    assert mail_after(HOUR) == []
    sweep.set_clocks_paused(paused=False)
    machine.tick()
    assert (left(late_turn), heads(mail_after())) == (DAY, ["ani: Your turn against Ben"])


@pytest.mark.parametrize("ends", ["by itself", "by the operator"])
@pytest.mark.parametrize(
    ("hours", "time_left", "told"), [(24, 5 * HOUR, []), (25, DAY, ["ani: Your turn against Ben"])]
)
def test_a_wait_for_lost_settings_is_an_outage(
    machine, late_turn, mail_after, client, settings, ends, hours, time_left, told
):
    KeptSetting.objects.create(name="EMAIL_URL", source=KeptSetting.Source.LOST)
    settings.MAIL_IS_PRINTED = True
    waiting.begin(["EMAIL_URL"])
    for _ in range(hours):  # Not `run`, which takes it for granted that the site was up.
        machine.sleep(HOUR)
        machine.tick()
        tasks.sweep_notices()
    if ends == "by itself":
        settings.MAIL_IS_PRINTED = False
        tasks.sweep_notices()
    else:
        client.force_login(make_admin("Olga"))
        ask(client, "/admin/resume-clocks/")()
    machine.tick()
    assert (Pulse.load().clocks_paused, left(late_turn)) == (False, time_left)
    assert heads(mail_after()) == told


def test_a_big_site_renews_a_few_turns_in_each_sweep_and_none_runs_out(machine, monkeypatch, ani, ben):
    games = [start_game(ani, ben, turn_seconds=60, on_timeout=rule) for rule in ("forfeit", "autoplay")]
    games += [start_game(ani, ben, turn_seconds=70, on_timeout="ask") for _ in range(3)]
    machine.run(59 * SECOND)
    monkeypatch.setattr(sweep, "BATCH", 1)
    machine.be_away(WEEKEND, "off")
    assert Game.objects.filter(owed_fresh_turn=True).count() == 4
    machine.sleep(12 * SECOND)
    asked, paused, played = games[2:]
    with pytest.raises(NotOverdue):
        overdue.play_overdue(game_id=asked.id, visitor=Visitor(ben.pk), version=0)
    with changing(paused.id) as change:
        game_clock.pause(change.game, change.now)
    play_turn(played)
    for _ in range(2):
        machine.tick()
    assert not Game.objects.filter(owed_fresh_turn=True).exists()
    assert sorted(left(game).seconds for game in (*games[:2], asked)) == [48, 60, 70]
    assert Game.objects.get(pk=paused.id).paused_with == 70 * SECOND


# A new address


@pytest.mark.parametrize("away", [0, 3], ids=["at home", "on vacation"])
def test_a_new_address_gives_a_whole_turn_and_one_notice(machine, late_turn, mail_after, settings, ani, away):
    if away:
        people.start_vacation(user=ani, days=away)
    settings.SITE_URL = NEW_ADDRESS
    machine.tick()
    assert left(late_turn) == (1 + away) * DAY
    [mail] = mail_after()
    assert heads([mail]) == ["ani: Your turn against Ben"]
    assert links_in(mail, "/link/seat/")[0].startswith(NEW_ADDRESS)
    assert (mail_after(HOUR), left(late_turn)) == ([], (1 + away) * DAY - HOUR - 2 * MINUTE)


def test_the_address_from_before_the_wifi_is_up_renews_nothing(machine, late_turn, mail_after, settings):
    usual, settings.SITE_URL = settings.SITE_URL, NEW_ADDRESS
    Pulse.objects.update(reached_at=timezone.now())
    machine.be_away(10 * HOUR, "off")
    settings.SITE_URL = usual
    Pulse.objects.update(reached_at=None)
    machine.tick()
    assert (left(late_turn), mail_after()) == (5 * HOUR, [])


# Other periods, and links


def pass_all_but_a_second(machine, period, how):
    """The site is up for nearly the whole period, with ten days away before it, or away for each night."""
    if how == "nights":
        for _ in range(period // (12 * HOUR)):
            machine.be_away(12 * HOUR, "asleep")
            machine.run(12 * HOUR - SECOND / (period // (12 * HOUR)))
        return
    if how == "paused":
        sweep.set_clocks_paused(paused=True)
        machine.run(10 * DAY)
        sweep.set_clocks_paused(paused=False)
    elif how in ("set on", "set back"):
        machine.jump(YEAR if how == "set on" else -YEAR)
    else:
        machine.be_away(10 * DAY, how)
    machine.run(period - SECOND)


every_hold = pytest.mark.parametrize(
    "how", ["off", "asleep", "unreachable", "nights", "paused", "set on", "set back"]
)


@pytest.fixture
def handed_over(machine, ben):
    lost = create_guest("Nana")
    User.objects.filter(pk=lost.pk).update(mail_to="nana@example.com")
    game = start_game(lost, ben, turn_seconds=None)
    machine.run(HOUR)
    return game, handovers.hand_over(lost=lost, approver=ben)


@every_hold
def test_a_handover_and_its_link_last_three_days_of_the_site(machine, handed_over, client, how):
    game, handover = handed_over
    link = links.button_link(Notice(seat=handover.seats.get(), kind=NoticeKind.HANDOVER))
    pass_all_but_a_second(machine, 3 * DAY, how)
    with pytest.raises(Forbidden, match="only just"):
        play.resign(game_id=game.id, visitor=Visitor(handover.taker_id))
    assert client.get(link).status_code == 200
    machine.run(3 * SECOND)
    assert (Handover.objects.provisional().exists(), client.get(link).status_code) == (False, 410)


def test_the_very_first_request_after_a_sleep_can_object(machine, handed_over, client):
    _, handover = handed_over
    link = one_time_link(User.objects.get(pk=handover.lost_id))
    machine.sleep(10 * DAY)
    client.post(link, follow=True)
    assert Seat.objects.filter(user=handover.lost).exists()


def test_a_handover_that_is_final_stays_so(machine, handed_over):
    machine.run(3 * DAY)
    final_at = Handover.objects.get().final_at
    machine.be_away(WEEKEND, "off")
    assert Handover.objects.get().final_at == final_at
    machine.jump(-YEAR)
    assert not Handover.objects.provisional().exists()


def test_a_handover_after_the_clock_was_set_back_covers_the_tables_from_before(machine, ben):
    game = start_game(lost := create_guest("Nana"), ben)
    machine.jump(-YEAR)
    taker = handovers.hand_over(lost=lost, approver=ben).taker
    with pytest.raises(Forbidden, match="only just"):
        play.resign(game_id=game.id, visitor=Visitor(taker.pk))


@pytest.fixture
def stage(machine, rf, ani):
    request = rf.get("/")
    request.user, request.session = ani, {}
    waits.begin(request, ani)
    return lambda: ani.refresh_from_db() or waits.stage(request)


@every_hold
def test_a_wait_lasts_seven_days_of_the_site_and_lapses_after_fourteen_more(machine, stage, how):
    for period, before, after in [(7 * DAY, "waiting", "over"), (14 * DAY, "over", "none")]:
        pass_all_but_a_second(machine, period, how)
        assert stage() == before
        machine.run(SECOND + SECOND / 2)
        assert stage() == after


def test_a_wait_is_not_over_in_the_moment_after_a_sleep(machine, stage):
    machine.sleep(10 * DAY)
    assert stage() == "waiting"


def test_a_period_that_begins_during_a_pause_gets_no_more_than_its_length(machine, ben):
    sweep.set_clocks_paused(paused=True)
    machine.run(10 * DAY)
    handovers.hand_over(lost=create_guest("Nana"), approver=ben)
    machine.run(DAY)
    sweep.set_clocks_paused(paused=False)
    assert Handover.objects.get().final_at == timezone.now() + 3 * DAY


def an_invite(ani, ben):
    waiting_table(ani)
    return 30 * DAY, Game.objects.inviting().exists


def an_idle_guest(ani, ben):
    create_guest("Nana")
    return 30 * DAY, lambda: people.clear_away_guests() or User.objects.filter(name="Nana").exists()


def a_freed_seat(ani, ben):
    FreedSeat.objects.create(game_id=waiting_table(ani).id, user=ben)
    return 3 * DAY, lambda: hosts_who_freed(ben)


def a_mailed_pass(ani, ben):
    start_game(ani, ben, turn_seconds=None)
    token = seat_pass(seat := ani.seats.get())
    return 14 * DAY, lambda: opens(token, seat, timezone.now())


def a_mailed_result(ani, ben):
    play.resign(game_id=start_game(ani, ben).id, visitor=Visitor(ben.pk))
    link = f"/link/seat/{seat_pass(ani.seats.get())}/"
    return 14 * DAY, lambda: 'id="table"' in Client().get(link, follow=True).text


def an_address_to_confirm(ani, ben):
    token = links.confirmation_link(create_guest("Nana"), "nana@example.com").rstrip("/").rpartition("/")[2]
    return 3 * DAY, lambda: links.address_to_confirm(token)


@pytest.mark.parametrize("how", ["off", "nights", "set on", "set back"])
@pytest.mark.parametrize(
    "begin", [an_invite, an_idle_guest, a_freed_seat, a_mailed_pass, a_mailed_result, an_address_to_confirm]
)
def test_these_last_for_their_time_of_the_site(machine, ani, ben, begin, how):
    machine.be_away(40 * DAY, "off")  # So that links are dated by a time that is not the real one.
    period, holds = begin(ani, ben)
    pass_all_but_a_second(machine, period, how)
    assert holds()
    machine.run(3 * SECOND)
    assert not holds()


def test_a_pass_on_an_opponents_device_ends_by_the_real_clock(machine, ani, ben):
    start_game(ani, ben)
    token = borrowed_pass(seat := ani.seats.get())
    assert opens(token, seat, timezone.now())
    machine.be_away(31 * MINUTE, "asleep")
    assert not opens(token, seat, timezone.now())
