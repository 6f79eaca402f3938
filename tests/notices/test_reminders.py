"""Reminders, nudges, missed turns and the warning before a table is abandoned."""

from datetime import timedelta

from django.urls import reverse

from accounts.guests import create_guest
from games import tasks
from games.actions import lobby, people, play, sweep
from games.models import Notice
from games.queries.access import Visitor
from tests.support.games import current, play_turn, run_sweep, start_game
from tests.support.post import heads
from tests.support.reading import as_read
from tests.support.smtp import text_of

REMINDER = ["ani: Reminder: your game with Ben is waiting"]


def told_game(post, *players, **setup):
    game = start_game(*players, **setup)
    post.after(minutes=2)
    return game


def test_a_reminder_comes_once_with_a_quarter_left(post, ani, ben):
    told_game(post, ani, ben)
    assert post.after(hours=17, minutes=57) == []
    assert heads(post.after(minutes=1)) == REMINDER
    assert post.after(hours=5) == []


def test_without_a_limit_it_comes_after_three_days(post, ani, ben):
    told_game(post, ani, ben, turn_seconds=None)
    assert post.after(hours=71) == []
    assert heads(post.after(hours=1)) == REMINDER


def test_a_limit_under_an_hour_has_none(post, ani, ben):
    told_game(post, ani, ben, turn_seconds=3599)
    assert post.after(minutes=57) == []


def test_downtime_puts_the_reminder_off_even_if_mail_wakes_first(post, clock, ani, ben):
    told_game(post, ani, ben)
    clock.shift(timedelta(hours=20))
    assert post.collect() == []
    run_sweep(after_outage=True)
    assert post.after(hours=17) == []
    (reminder,) = post.after(hours=1)
    assert "Play by Wed 6 Jan, 08:00" in text_of(reminder)


def test_none_comes_while_all_clocks_are_paused(post, ani, ben):
    told_game(post, ani, ben)
    sweep.set_clocks_paused(paused=True)
    assert post.after(hours=20) == []
    sweep.set_clocks_paused(paused=False)
    assert post.after(hours=17) == []
    assert heads(post.after(hours=1)) == REMINDER


def test_it_follows_a_vacation_and_an_early_return(post, ani, ben):
    told_game(post, ani, ben)
    people.start_vacation(user=ani, days=10)
    assert post.after(days=2) == []
    people.end_vacation(user=ani)
    assert post.after(hours=17) == []
    assert heads(post.after(hours=1)) == REMINDER


def test_a_missed_turn_is_told(post, ani, ben):
    told_game(post, ani, ben)
    post.after(days=1)
    missed, turn = post.after(minutes=2)
    assert heads([missed, turn]) == ["ani: Time ran out in your game with Ben", "ben: Your turn against Ani"]
    assert "your turn was played for you" in text_of(missed)


def test_a_forfeit_and_the_end_are_one_mail(post, ani, ben):
    told_game(post, ani, ben, on_timeout="forfeit")
    post.after(days=1)
    lost, won = post.after(minutes=2)
    assert "counts as resigning" in text_of(lost)
    assert "Ben wins by forfeit." in text_of(lost)
    assert "You win by forfeit." in text_of(won)


def test_the_third_miss_says_that_a_bot_sits_in(post, ani):
    told_game(post, ani, bots=["easy"])
    for _ in range(3):
        post.after(days=1)
    assert "A bot keeps your seat warm." in text_of(post.after(minutes=2)[0])
    assert post.after(days=30) == []


def nudge(client, user, game):
    client.force_login(user)
    return client.post(reverse("nudge", args=[game.id]))


def test_a_nudge_goes_once_a_day_however_many_nudge(post, client, ani, ben, cleo):
    game = told_game(post, ani, ben, cleo, turn_seconds=None)
    for nudger in (ben, ben, cleo, ani):
        assert nudge(client, nudger, game).url == game.get_absolute_url()
    assert heads(post.collect()) == ["ani: A nudge from your game with Ben and Cleo"]
    post.after(days=1)
    nudge(client, cleo, game)
    assert "Cleo is waiting for you." in text_of(post.collect()[0])


def test_a_nudge_does_not_follow_the_move_or_reach_a_vacation(post, client, ani, ben):
    game = told_game(post, ani, ben)
    nudge(client, ben, game)
    play_turn(game)
    people.start_vacation(user=ben, days=1)
    nudge(client, ani, game)
    assert post.collect() == []


def test_someone_without_reminders_cannot_be_nudged_by_us(post, client, ben):
    game = told_game(post, create_guest("Mia"), ben)
    page = client.get(nudge(client, ben, game).url)
    assert "Mia gets no reminders" in as_read(page.text)
    assert current(game).seats[1].nudged_at is None
    assert post.collect() == []


def tidy_and_collect(post, days):
    post.after(days=days)
    tasks.tidy()
    return post.collect()


def test_an_idle_table_is_warned_once_before_it_is_abandoned(post, ani, ben):
    game = told_game(post, ani, ben, turn_seconds=None)
    assert tidy_and_collect(post, 52) == []
    warnings = tidy_and_collect(post, 1)
    assert heads(warnings) == ["ani: Your table closes soon", "ben: Your table closes soon"]
    assert "it closes on Fri 5 Mar, 12:00" in text_of(warnings[0])
    assert tidy_and_collect(post, 1) == []
    post.after(days=6)
    assert current(game).ended_by == "abandoned"
    assert heads(post.after(minutes=2)) == ["ani: Game over with Ben", "ben: Game over with Ani"]


def test_a_touch_drops_the_warning_and_a_new_spell_gets_a_new_one(post, ani, ben):
    table = lobby.create_table(host=ani, setup=lobby.Setup(seat_count=3)).table
    post.after(days=54)
    tasks.tidy()
    lobby.join(invite=table.invite, user=ben)
    assert post.collect() == []
    assert len(tidy_and_collect(post, 54)) == 2


def test_closed_notices_are_cleared_after_a_month(post, ani, ben):
    game = told_game(post, ani, ben)
    play.resign(game_id=game.id, visitor=Visitor(ani.pk))
    tidy_and_collect(post, 29)
    assert Notice.objects.count() == 3
    tidy_and_collect(post, 2)
    assert [notice.kind for notice in Notice.objects.all()] == ["ended"]
