"""Modes, the digest and quiet hours."""

import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from django.urls import reverse

from accounts.models import User
from games.actions import reminders
from games.models.notice import NoInvitations
from games.notices.timing import next_digest
from tests.support.games import make_member, start_game
from tests.support.post import heads, html_of, links_in
from tests.support.smtp import text_of

TURN, REMINDER = "ani: Your turn against Tinny", "ani: Reminder: your game with Tinny is waiting"
DAY = 86_400
CHOICES = {"do": "choose", "mail_mode": "instant", "digest_hour": 18, "time_zone": "UTC", "invitations": "on"}


def game_of_ani(turn_seconds=DAY, **choices):
    return start_game(make_member("Ani", **choices), bots=["easy"], turn_seconds=turn_seconds)


@pytest.mark.parametrize(
    ("mode", "expected"), [("instant", [TURN, REMINDER]), ("reminders", [REMINDER]), ("none", [])]
)
def test_modes(post, mode, expected):
    game_of_ani(mail_mode=mode)
    assert heads(post.after(minutes=2) + post.after(hours=18)) == expected


def test_the_digest_is_one_mail_at_the_players_hour(post):
    ani = make_member("Ani", mail_mode="digest", digest_hour=20, time_zone="Asia/Yerevan")
    for _ in range(2):
        start_game(ani, bots=["easy"])
        assert post.after(hours=1) == []
    assert post.after(minutes=119) == []
    assert heads(post.after(minutes=1)) == ["ani: Your turn in 2 games"]


def test_a_long_digest_tells_the_most_urgent_games_and_counts_the_rest(post):
    ani = make_member("Ani", mail_mode="digest", digest_hour=20, time_zone="Asia/Yerevan")
    for turn_seconds in [None] * 3 + [7 * DAY] * 20:
        start_game(ani, bots=["easy"], turn_seconds=turn_seconds)
    [digest] = post.after(hours=4)
    assert digest["Subject"] == "Your turn in 23 games"
    told = {int(re.search(r"/seat/(\d+)", link)[1]) for link in links_in(digest, "/link/seat/")}
    assert told == {seat.pk for seat in ani.seats.exclude(game__turn_seconds=None)}
    for text in text_of(digest), html_of(digest):
        assert "There is news from 3 more games." in text
    assert len(digest.as_bytes()) < 50_000
    assert post.after(hours=1) == []


def test_an_earlier_digest_hour_that_has_gone_by_means_tomorrow(post, client):
    game_of_ani(7 * DAY, mail_mode="digest", digest_hour=20)
    assert post.after(hours=4) == []  # It is 16:00.
    client.force_login(User.objects.get())
    client.post(reverse("reminders"), CHOICES | {"mail_mode": "digest", "digest_hour": 14})
    assert post.collect() + post.after(hours=21, minutes=59) == []
    assert heads(post.after(minutes=1)) == [TURN]


def test_a_digest_does_not_hold_a_reminder_and_does_not_repeat_it(post):
    game_of_ani(3600, mail_mode="digest")
    assert post.after(minutes=44) == []
    (mail,) = post.after(minutes=1)
    assert "Play by Mon 4 Jan, 13:00" in text_of(mail)
    assert post.after(minutes=14) == []


def test_the_digest_keeps_its_hour_when_the_clocks_change():
    ani = User(digest_hour=8, time_zone="America/New_York")
    assert next_digest(ani, datetime(2027, 3, 13, 14, tzinfo=UTC)) == datetime(2027, 3, 14, 12, tzinfo=UTC)
    assert next_digest(ani, datetime(2027, 11, 6, 13, tzinfo=UTC)) == datetime(2027, 11, 7, 13, tzinfo=UTC)


def test_quiet_hours_hold_a_turn_until_they_end(post):
    game_of_ani(3 * DAY, quiet_from=20, quiet_until=7, time_zone="Asia/Tokyo")
    assert post.after(hours=9, minutes=59) == []
    assert heads(post.after(minutes=1)) == [TURN]


@pytest.mark.parametrize(
    ("moved", "reminded", "deadline"),
    [
        ("4 07:59", "4 21:00", "5 Jan, 09:00"),
        ("4 08:03", "4 21:00", "5 Jan, 09:00"),
        ("4 08:08", "4 21:00", "5 Jan, 09:00"),
        ("4 10:30", "4 21:00", "5 Jan, 10:30"),
        ("4 12:00", "5 08:00", "5 Jan, 12:00"),  # The morning leaves most of its time.
        ("4 23:00", "5 21:00", "6 Jan, 09:00"),
    ],
)
def test_a_reminder_that_cannot_wait_for_the_morning_comes_in_the_evening(
    post, clock, moved, reminded, deadline
):
    zone = ZoneInfo("Asia/Yerevan")
    start, due = (datetime.fromisoformat(f"2027-01-0{at}").replace(tzinfo=zone) for at in (moved, reminded))
    clock.move_to(start.astimezone(UTC), tick=False)
    game_of_ani(quiet_from=22, quiet_until=8, time_zone=zone.key, mail_mode="reminders")
    assert post.after(seconds=(due - start).total_seconds() - 60) == []
    (mail,) = post.after(minutes=1)
    assert deadline in text_of(mail)
    assert post.after(hours=3) == []


def test_quiet_hours_chosen_late_do_not_hold_a_reminder_past_its_deadline(post):
    game_of_ani()
    post.after(minutes=2)
    User.objects.update(quiet_from=5, quiet_until=13)
    assert heads(post.after(hours=18)) == [REMINDER]


def test_a_new_choice_applies_to_what_is_being_held(post, client):
    game_of_ani(mail_mode="digest")
    assert post.after(minutes=5) == []
    client.force_login(User.objects.get())
    assert client.post(reverse("reminders"), CHOICES).status_code == 302
    assert heads(post.collect()) == [TURN]


@pytest.mark.parametrize(
    "wrong",
    [{"quiet_from": 22}, {"quiet_from": 7, "quiet_until": 7}, {"time_zone": "Mars"}, {"digest_hour": 24}],
)
def test_a_wrong_choice_is_named_and_saves_nothing(client, ani, wrong):
    client.force_login(ani)
    page = client.post(reverse("reminders"), CHOICES | {"mail_mode": "none"} | wrong)
    assert "errorlist" in page.text
    assert User.objects.get().mail_mode == "instant"


def test_the_page_proposes_the_browsers_zone(client, db):
    client.force_login(make_member("Ani", time_zone="UTC"))
    client.cookies["trashed_zone"] = "Asia/Yerevan"
    assert 'data-zone="Asia/Yerevan"' in client.get(reverse("reminders")).text


@pytest.mark.parametrize(("before", "after"), [("none", "instant"), ("digest", "digest")])
def test_confirming_an_address_turns_mail_on_but_keeps_a_digest(db, before, after):
    ani = make_member("Ani", mail_mode=before)
    reminders.confirm_address(user=ani, address=ani.email)
    assert User.objects.get().mail_mode == after


def test_unsubscribing_stops_nobody_elses_mail(ani, ben):
    reminders.unsubscribe(user=ani)
    assert User.objects.get(mail_mode="none") == ani


def test_an_address_can_accept_invitations_again(db):
    for address, wanted in [
        ("mia@example.com", False),
        ("zoe@example.com", False),
        ("mia@example.com", True),
    ]:
        reminders.set_invitations(digest=NoInvitations.digest_of(address), wanted=wanted)
    assert (NoInvitations.covers("mia@example.com"), NoInvitations.covers("zoe@example.com")) == (False, True)


def test_an_old_name_of_a_zone_is_listed_only_for_whoever_uses_it(db, client):
    ani = make_member("Ani", time_zone="Europe/Kiev")
    client.force_login(ani)
    client.cookies["trashed_zone"] = "Asia/Calcutta"
    listed = set(re.findall(r'<option value="([^"]+)"', client.get(reverse("reminders")).text))
    assert {"Europe/Kiev", "Asia/Calcutta", "Asia/Kolkata", "Europe/Oslo", "UTC"} <= listed
    assert not {"Asia/Saigon", "US/Eastern", "Etc/GMT+4"} & listed
    client.post(reverse("reminders"), CHOICES | {"time_zone": "Asia/Calcutta"})
    ani.refresh_from_db()
    assert ani.time_zone == "Asia/Calcutta"
