"""What is sent, and what is held up, while the mail server is down, slow or refusing."""

import sys
from datetime import timedelta

import pytest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from accounts.models import Service
from games import tasks
from games.actions import notices
from games.models import Game, Notice
from games.notices import leases, mailer
from games.notices.mailer import Mailer, send_test_mail
from games.queries.outbox import outbox_counts
from tests.support.environment import wait_until
from tests.support.games import play_turn, start_game
from tests.support.post import heads
from tests.support.reading import as_read
from tests.support.threads import at_once

TURN = ["ani: Your turn against Tinny"]


def solo(user, **setup):
    return start_game(user, bots=["easy"], **setup)


def test_after_an_outage_what_is_still_true_goes_once(post, ani, ben, cleo):
    moved_on = start_game(ani, ben)
    solo(cleo)
    post.server.stop()
    post.after(minutes=2)
    assert outbox_counts().retrying == 3
    play_turn(moved_on)
    solo(cleo)
    post.after(minutes=2)
    post.server.start()
    arrived = post.after(minutes=1) + post.after(hours=1)
    assert sorted(heads(arrived)) == ["ben: Your turn against Ani", "cleo: Your turn in 2 games"]
    assert (outbox_counts().retrying, outbox_counts().failed) == (0, 0)


def test_tries_grow_further_apart_up_to_a_quarter_of_an_hour(post, ani):
    solo(ani)
    post.server.stop()
    wait, waits = 120, []
    for _ in range(10):
        post.after(seconds=wait)
        notice = Notice.objects.get(kind="turn")
        wait = (notice.due_at - notice.created_at).total_seconds() - 120 - sum(waits)
        waits.append(wait)
    assert waits == [5, 10, 20, 40, 80, 160, 320, 640, 900, 900]
    assert "ConnectionRefusedError" in notice.last_error


def test_a_server_that_confirms_slowly_is_waited_for(post, settings, ani):
    solo(ani)
    settings.EMAIL_TIMEOUT, post.server.seconds_to_confirm = 0.1, 0.3
    assert heads(post.after(minutes=2)) == TURN
    assert Notice.objects.get(kind="turn").state == "sent"


def test_mail_that_is_never_confirmed_goes_three_times_with_one_id_and_holds_up_nobody(post, ani, ben):
    solo(ani)
    solo(ben)
    post.server.hangs_up_on = ani.mail_to
    first, bens = post.after(minutes=2)
    assert heads([first, bens]) == [*TURN, "ben: Your turn against Tinny"]
    repeats = [mail for _ in range(5) for mail in post.after(minutes=20)]
    assert [mail["Message-ID"] for mail in repeats] == [first["Message-ID"]] * 2
    assert "did not confirm" in Notice.objects.get(state="failed").last_error


def test_the_wait_for_a_confirmation_ends(post, monkeypatch, ani):
    solo(ani)
    monkeypatch.setattr(mailer, "SECONDS_TO_CONFIRM", 0.5)
    post.server.seconds_to_confirm = 60
    post.after(minutes=2)
    assert "timed out" in Notice.objects.get(kind="turn", unconfirmed=1).last_error


def test_the_lease_lasts_for_as_long_as_the_server_is_waited_for(
    transactional_db, post, clock, monkeypatch, ani
):
    solo(ani)
    clock.shift(timedelta(minutes=2))
    monkeypatch.setattr(leases, "LEASE", timedelta(seconds=0.3))
    notice = Notice.objects.get(kind="turn")
    with leases.renewed(leases.lease("mail", notice.pk)):
        clock.shift(timedelta(minutes=5))
        wait_until(lambda: Notice.objects.filter(leased_until__gt=timezone.now()).exists(), "the renewal")
        assert post.collect() == []


def test_a_turn_whose_time_is_up_does_not_go_with_other_news_of_its_game(post, clock, ani, ben):
    game = start_game(ani, ben, turn_seconds=600)
    post.server.stop()
    post.after(minutes=10)
    play_turn(game)
    post.after(minutes=9, seconds=50)
    post.server.start()
    clock.shift(timedelta(seconds=12))  # The second deadline has passed, and the sweep has not been yet.
    Notice.objects.waiting().update(due_at=timezone.now())
    assert heads(post.collect()) == ["ani: Time ran out in your game with Ben"]


def test_a_deadline_that_passes_while_the_server_is_being_reached_stops_the_mail(
    post, clock, monkeypatch, ani, ben
):
    start_game(ani, ben, turn_seconds=600)
    connect = Mailer.open
    monkeypatch.setattr(Mailer, "open", lambda mailer: (connect(mailer), clock.shift(timedelta(seconds=5))))
    assert heads(post.after(minutes=9, seconds=58)) == ["ben: Your game with Ani has started"]
    assert Notice.objects.get(kind="turn").state == "waiting"


def test_a_move_made_while_the_server_was_being_reached_stops_the_mail(post, monkeypatch, ani, ben):
    game = play_turn(start_game(ani, ben))
    connect = Mailer.open
    monkeypatch.setattr(Mailer, "open", lambda mailer: (connect(mailer), play_turn(game)))
    assert post.after(minutes=2) == []
    assert Notice.objects.get(attempts=1).state == "dropped"


def test_a_crash_before_noting_repeats_the_message_with_its_id(post, monkeypatch, ani):
    solo(ani)
    with monkeypatch.context() as crash:
        crash.setattr(leases, "close", lambda *_: sys.exit())
        with pytest.raises(SystemExit):
            post.after(minutes=2)
    assert post.after(seconds=89) == []
    post.server.stop()
    post.after(seconds=1)
    post.server.start()
    solo(ani)
    post.after(minutes=2)
    first, repeat, news = post.server.messages
    assert first["Message-ID"] == repeat["Message-ID"] != news["Message-ID"]
    assert post.after(hours=1) == []


def test_two_workers_send_each_mail_once(transactional_db, post, clock, ani, ben, cleo):
    for user in (ani, ben, cleo):
        solo(user)
    clock.shift(timedelta(minutes=2))
    at_once(tasks.sweep_notices, tasks.sweep_notices)
    assert sorted(mail["To"] for mail in post.server.messages) == [ani.mail_to, ben.mail_to, cleo.mail_to]


@pytest.mark.parametrize(
    "reply",
    [
        "450 4.2.0 Greylisted",
        "552 5.2.2 Mailbox full",
        "530 Sign in first",
        "554 5.7.1 Relay access denied",
        "550 Sender verify failed",
    ],
)
def test_a_refusal_that_is_not_the_addresss_fault_is_tried_again(post, ani, ben, reply):
    solo(ani)
    solo(ben)
    post.server.refusals[ani.mail_to] = reply
    assert heads(post.after(minutes=2)) == ["ben: Your turn against Tinny"]
    assert Notice.objects.get(state="waiting", kind="turn").last_error == reply
    post.server.refusals.clear()
    assert heads(post.after(seconds=5)) == TURN


def test_a_player_can_see_that_their_mail_is_held_up(post, client, ani):
    def hints():
        page = client.get(reverse("reminders")).text
        return "We keep trying." in page, "Is your mailbox full?" in page

    solo(ani)
    client.force_login(ani)
    post.server.refusals[ani.mail_to] = "552 5.2.2 Mailbox full"
    post.after(minutes=2)
    assert hints() == (True, True)
    post.server.refusals[ani.mail_to] = "550 5.4.5 Daily sending quota exceeded"
    post.after(minutes=1)
    assert hints() == (True, False)
    post.server.refusals.clear()
    post.after(minutes=1)
    assert hints() == (False, False)


def test_a_wrong_password_or_sender_stops_nobodys_mail(post, settings, ani):
    solo(ani)
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "site", "wrong"
    post.server.offer_sign_in()
    assert post.after(minutes=2) == []
    assert Notice.objects.get(kind="turn").last_error.startswith("535")
    settings.EMAIL_HOST_USER, post.server.sender_refusal = "", "550 Who are you?"
    assert post.after(minutes=1) == []
    post.server.sender_refusal = None
    assert heads(post.after(minutes=1)) == TURN


def test_an_unknown_address_gets_no_more_mail_until_the_player_says_so(post, client, rf, ani):
    solo(ani)
    post.server.refusals[ani.mail_to] = "550 5.1.1 No such user"
    post.after(minutes=2)
    post.server.refusals.clear()
    solo(ani)
    assert post.after(minutes=2) == []
    assert (outbox_counts().failed, Service.MAIL.fault()) == (0, None)

    request = rf.get("/")
    ani.refresh_from_db()
    request.user = ani
    assert "ani@example.com was refused" in as_read(render_to_string("notices/ask.html", request=request))
    client.force_login(ani)
    assert "ani@example.com was refused" in as_read(client.get(reverse("reminders")).text)
    client.post(reverse("reminders"), {"do": "retry"})
    assert heads(post.collect()) == ["ani: Your turn in 2 games"]


def test_a_refused_text_is_tried_again_and_its_link_is_not_shown(post, ani):
    solo(ani)
    post.server.text_refusal = "554 Spam: http://site/link/seat/1-2-secret/"
    post.after(minutes=2)
    post.server.text_refusal = None
    refused = Notice.objects.get(kind="turn")
    assert refused.last_error == "554 Spam: http://site[hidden]"
    assert notices.retry(notice_id=refused.pk)
    assert heads(post.collect()) == TURN
    assert not notices.retry(notice_id=refused.pk)


def test_news_that_is_always_put_off_is_set_aside_at_last_but_a_waiting_turn_never(post, ani, ben):
    start_game(ani, ben)
    post.server.text_refusal = "450 Later"
    Notice.objects.update(attempts=leases.MOST_ATTEMPTS - 1)
    post.after(minutes=2)
    assert dict(Notice.objects.exclude(last_error="").values_list("kind", "state")) == {
        "turn": "waiting",
        "started": "failed",
    }


def test_a_broken_game_blocks_not_even_the_same_players_other_one(post, ani):
    broken = solo(ani)
    solo(ani)
    Game.objects.filter(pk=broken.id).update(state={"round": 1})
    assert heads(post.after(minutes=2)) == TURN
    assert Notice.objects.get(state="failed").game_id == broken.id


def test_a_test_mail_returns_the_servers_answer(post):
    assert send_test_mail("op@example.com") == (True, "250 OK")
    assert heads(post.server.messages) == ["op: A test mail"]
    post.server.refusals["op@example.com"] = "550 No such user"
    assert send_test_mail("op@example.com") == (False, "550 No such user")
    post.server.stop()
    ok, answer = send_test_mail("op@example.com")
    assert not ok
    assert "ConnectionRefusedError" in answer
