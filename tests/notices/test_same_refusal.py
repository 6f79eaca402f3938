"""A mail server that blames each recipient in turn, and addresses that really are dead."""

from functools import partial

import pytest
from django.test import Client

from accounts import mail
from accounts.models import MailRefusal, Service, User
from games.models import Notice
from tests.support.games import make_member, start_game
from tests.support.post import heads
from tests.support.threads import at_once

UNKNOWN = "550 5.1.1 <{address}>: User unknown. s{number}-v6 at 10.5.{number}.1"
DENIED = "554 5.7.1 <{address}>: Recipient address rejected: Access denied"


def refuse(post, reply, *users):
    for user in users:
        post.server.refusals[user.mail_to] = reply.format(address=user.mail_to, number=user.pk)


def give_turns(*users):
    for user in users:
        start_game(user, bots=["easy"])


def readers(messages):
    return sorted(head.partition(":")[0] for head in heads(messages))


def given_up():
    return sorted(User.objects.exclude(mail_refused_at=None).values_list("name", flat=True))


def health():
    return Client().get("/healthz").json()["mail"]


@pytest.mark.parametrize("reply", [DENIED, UNKNOWN, "552 5.2.2 Mailbox full", "550 No such user"])
def test_the_same_refusal_for_everybody_is_red_and_loses_no_mail(post, ani, ben, cleo, reply):
    refuse(post, reply, ani, ben, cleo)
    give_turns(ani, ben, cleo)
    for _ in range(3):
        post.after(hours=2)
        assert (health(), given_up()) == ("failing", [])
    assert Service.MAIL.fault().cause.startswith(reply[:9])

    post.server.refusals.clear()
    assert readers(post.after(minutes=15)) == ["ani", "ben", "cleo"]
    assert (health(), MailRefusal.objects.count()) == ("ok", 0)


def test_a_refusal_by_policy_is_the_sites_even_with_two_players(post, ani, ben):
    refuse(post, DENIED, ani, ben)
    give_turns(ani)
    post.after(minutes=2)
    post.after(minutes=2)
    assert health() == "ok"
    give_turns(ben)
    post.after(minutes=2)
    assert health() == "failing"


def test_those_who_were_given_up_before_it_showed_get_their_mail(post, ani, ben, cleo, dev):
    refuse(post, UNKNOWN, dev)
    give_turns(dev, cleo)
    assert readers(post.after(minutes=2)) == ["cleo"]
    refuse(post, UNKNOWN, ani, ben, cleo)
    start_game(ani, ben)
    post.after(minutes=2)
    give_turns(ani)  # Its mail is dropped untried.
    post.after(hours=3)
    assert (health(), given_up()) == ("ok", ["Ani", "Ben", "Dev"])

    assert not mail.try_to_send("mail/test", {}, cleo.mail_to)  # As a page does, in another process.
    assert (health(), given_up()) == ("failing", ["Dev"])
    post.server.refusals.clear()
    assert sorted(heads(post.collect())) == [
        "ani: Your turn in 2 games",
        "ben: Your game with Ani has started",
    ]


@pytest.mark.parametrize(
    ("reply", "ended"), [(UNKNOWN, ["Ani", "Ben", "Cleo"]), ("552 5.2.2 Mailbox full", [])]
)
def test_dead_addresses_in_a_row_hold_up_nobody_and_are_then_blamed(post, ani, ben, cleo, dev, reply, ended):
    refuse(post, reply, ani, ben, cleo)
    give_turns(ani, ben, cleo)
    post.after(minutes=2)
    assert health() == "failing"
    give_turns(dev)
    assert readers(post.after(minutes=2)) == ["dev"]
    for _ in range(6):
        post.after(minutes=15)
        assert (health(), given_up()) == ("ok", ended)
    assert Notice.objects.waiting().filter(kind="turn").count() == 3 - len(ended)


def test_mail_that_went_long_ago_does_not_hide_new_trouble(post, ani, ben, cleo):
    refuse(post, UNKNOWN, ani, ben, cleo)
    for user in (ani, ben, cleo):
        mail.try_to_send("mail/test", {}, user.mail_to)
    assert mail.try_to_send("mail/test", {}, "op@example.com")
    give_turns(ani, ben, cleo)
    post.after(hours=2)
    assert (health(), given_up()) == ("failing", [])


def test_refusals_that_differ_or_have_a_success_between_are_their_addresses_own(post, ani, ben, cleo, dev):
    eve = make_member("Eve")
    refuse(post, UNKNOWN, ani, ben, eve)
    refuse(post, "552 5.2.2 Mailbox full", cleo)
    give_turns(ani, ben, cleo, dev, eve)
    assert readers(post.after(minutes=2)) == ["dev"]
    assert (health(), given_up()) == ("ok", ["Ani", "Ben", "Eve"])


def test_refusals_that_come_at_once_are_counted_together(transactional_db, post, ani, ben, cleo):
    refuse(post, UNKNOWN, ani, ben, cleo)
    at_once(*(partial(mail.try_to_send, "mail/test", {}, user.mail_to) for user in (ani, ben, cleo)))
    assert health() == "failing"
