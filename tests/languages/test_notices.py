"""Mail and push come in the language of whoever gets them."""

from datetime import timedelta

import pytest
from django.core import mail
from django.test import Client
from django.urls import reverse
from django.utils import translation

from accounts.guests import create_guest
from accounts.models import User
from games import tasks
from games.actions import invitations, lobby, notices, seat_requests
from games.circles.actions import members
from games.engine.rules import Rules
from games.models import Notice, SeatRequest
from games.models.notice import NoticeKind
from games.notices import circles, push_services
from games.queries.access import Visitor
from tests.circles.deals import begin, games_of, quiet_circle, sweep_at, win
from tests.languages.english import english_in, english_in_mail
from tests.lobby.asking import request_seat
from tests.support.circles import member_of
from tests.support.games import make_member, play_to_end, run_sweep, start_game
from tests.support.push import PushService


@pytest.fixture
def wait(db, clock):
    def let_pass(**time):
        clock.shift(timedelta(**time))
        run_sweep()
        notices.warn_idle_tables()
        tasks.sweep_notices()
        tasks.sweep_pushes()

    return let_pass


@pytest.fixture
def pushes(monkeypatch):
    """`pushes(user)` is the list that the user's push messages arrive in."""
    service = PushService()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(push_services, "is_known", lambda endpoint: endpoint.startswith(f"{service.url}/"))

    def subscribe(user):
        client = Client()
        client.force_login(user)
        client.post(reverse("push"), {"do": "on", **service.subscription()})
        return service.pushes

    yield subscribe
    service.stop()


def test_every_kind_of_notice_is_translated(language, wait, clock, family, pushes):
    ani, aram, lilit, _ = family
    pushed = pushes(ani)
    game = start_game(ani, aram, lilit, rules=Rules(rounds_to_win=1))
    start_game(aram, lilit, ani, turn_seconds=None)
    start_game(ani, aram, on_timeout="ask", play_ahead=True)
    table = lobby.create_table(host=ani, setup=lobby.Setup(seat_count=2)).table
    invitations.invite_address(game_id=table.id, sender=ani, address="nare@example.com")
    waiting = lobby.create_table(host=ani, setup=lobby.Setup(seat_count=3)).table
    seats = lobby.join(invite=waiting.invite, user=create_guest("Մանե")).table.seats
    guest = next(seat for seat in seats if seat.is_guest)
    request_seat(guest, "phone")
    wait(minutes=2)
    User.objects.filter(pk=guest.user_id).update(mail_to="mane@example.com", language=language)
    request_id = SeatRequest.objects.get().pk
    seat_requests.answer(game_id=waiting.id, visitor=Visitor(ani.pk), request_id=request_id, approve=True)
    freed = lobby.create_table(host=aram, setup=lobby.Setup(seat_count=3)).table
    seat = lobby.join(invite=freed.invite, user=ani).table.seats[0]
    lobby.free_seat(game_id=freed.id, visitor=Visitor(aram.pk), seat_id=seat.id)
    wait(hours=13)
    notices.nudge(game_id=game.id, visitor=Visitor(aram.pk))
    for hours in (1, 5, 6, 1):
        wait(hours=hours)
    play_to_end(game)
    kinds = set()
    for days in (1, 25, 30, 30):
        wait(days=days)
        wait(minutes=5)
        kinds |= set(Notice.objects.values_list("kind", flat=True))
    circle = begin(quiet_circle(ani, aram, name="Մերոնք"))
    members.join(invite=circle.invite, user=lilit)
    circle.members.filter(user=ani).update(rests=True)
    circles.tell_resting(member_of(circle, ani))
    win(games_of(circle).get())
    sweep_at(clock, circle.month_ends_at)
    wait(minutes=5)
    kinds |= set(Notice.objects.values_list("kind", flat=True))

    assert kinds == set(NoticeKind.values)
    with translation.override(language):
        crowning = translation.gettext("The crown goes to %(names)s").partition("%")[0]
    assert any(crowning in one.subject + one.body and "Մերոնք" in one.body for one in mail.outbox)
    assert len(mail.outbox) >= len(kinds)
    assert [words for message in mail.outbox for words in english_in_mail(message, language)] == []
    assert {push["lang"] for push in pushed} == {language}
    assert [
        words for push in pushed for words in english_in(f"{push['title']} {push['body']}", language)
    ] == []


@pytest.mark.parametrize(
    ("movers", "recipients", "subject"),
    [("en", "hy", "Քո հերթն է։ Քեզ հետ՝ Ani"), ("hy", "en", "Your turn against Ani")],
)
def test_a_notice_is_in_its_recipients_language_not_the_movers(wait, pushes, movers, recipients, subject):
    ani, ben = make_member("Ani", language=movers), make_member("Ben", language=recipients)
    game, pushed = start_game(ani, ben), pushes(ben)
    client = Client(headers={"Accept-Language": movers})
    client.force_login(ani)
    client.post(reverse("play", args=[game.id]), {"do": "skip", "version": game.version})
    with translation.override(movers):
        wait(minutes=2)
    assert [message.subject for message in mail.outbox if message.to == [ben.email]] == [subject]
    assert [push["title"] for push in pushed] == [subject]
