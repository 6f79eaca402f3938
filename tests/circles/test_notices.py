"""What a circle tells its people, by mail, push and chat."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from django.core import mail
from django.test import Client
from django.utils import timezone

from accounts.guests import create_guest
from accounts.models import MailMode, User
from accounts.models.chat import ChatApp
from games.actions import chat, people, reminders
from games.circles.actions import getting_back, members
from games.circles.actions.circle import delete_circle, hand_on, replace_link
from games.models import Circle, Notice, SeatRequest
from games.notices import circles, leases, push_services
from games.notices.sending import send_due
from tests.circles.deals import begin, games_of, later, morning, quiet_circle, seed_the_cards, sweep_at, win
from tests.support.chat import Discord
from tests.support.circles import make_child, member_of
from tests.support.games import make_member, play_turn, run_sweep, seen_by, start_game
from tests.support.push import PushService

FEBRUARY = datetime(2027, 2, 1, tzinfo=UTC)
CROWN = "January is over, and Ben wears the crown of “The Hakobyans”!"


@pytest.fixture(autouse=True)
def _seeded(clock, monkeypatch):
    seed_the_cards(monkeypatch)


@pytest.fixture
def sent(clock):
    """Waits out the delay, and gives each reader's new mails."""

    def send():
        clock.shift(timedelta(minutes=2))
        run_sweep()
        mail.outbox.clear()
        for channel in ("mail", "push", "chat"):
            send_due(channel)
        assert not Notice.objects.filter(state="failed").exists()
        readers = {letter.to[0].partition("@")[0] for letter in mail.outbox}
        return {name: [one for one in mail.outbox if one.to[0].startswith(f"{name}@")] for name in readers}

    return send


@pytest.fixture
def pushes(ani, monkeypatch):
    """Ani's."""
    service = PushService()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(push_services, "is_known", lambda endpoint: endpoint.startswith(f"{service.url}/"))
    reminders.subscribe(user=ani, **service.subscription())
    yield service.pushes
    service.stop()


@pytest.fixture
def chats(ani, settings):
    """Ani's, in a chat that others may read."""
    with Discord() as discord:
        settings.TRASHED_CHAT_HOSTS = [discord.host]
        chat.link_chat(user=ani, app=ChatApp.DISCORD, address=discord.address())
        yield discord.messages


def subjects(mails):
    return {name: [letter.subject for letter in letters] for name, letters in mails.items()}


def sit_out(circle, user):
    members.sit_out(circle_id=circle.id, by=user, member_id=member_of(circle, user).pk)


def test_a_deal_is_one_notice_for_each_person_however_many_games_it_gives(
    sent, pushes, chats, ani, ben, cleo
):
    circle = quiet_circle(ani, ben, cleo, play_ahead=True)
    make_child(circle, ani, "Lilit"), make_child(circle, ani, "Tigran")
    begin(circle)
    mails = sent()
    assert {name: len(letters) for name, letters in mails.items()} == {"ani": 1, "ben": 1, "cleo": 1}
    hers = games_of(circle).played_by(ani.pk).count()
    assert mails["ani"][0].body.count("A new game in “The Hakobyans”.") == hers > 1
    assert [push["body"].count("Also: ") for push in pushes] == [hers - 1]
    assert [message["content"].count("Also") for message in chats] == [hers - 1]
    assert sent() == {}


def test_the_parent_is_told_whose_turn_it_is_and_the_link_opens_the_childs_seat(
    clock, sent, pushes, ani, ben
):
    circle = quiet_circle(ani, ben, turn_seconds=86_400)
    make_child(circle, ani), sit_out(circle, ani)
    game = games_of(begin(circle)).get()
    while not seen_by(game, ani).is_my_turn:
        play_turn(game)
    (letter,) = sent()["ani"]
    assert letter.subject == pushes[0]["title"] == "For Lilit: Your turn against Ben"
    browser, version = Client(), seen_by(game, ani).table.version
    browser.get(re.search(r"/link/seat/\S+", letter.body)[0])
    browser.post(f"/games/{game.id}/play/", {"do": "draw", "version": version})
    assert game.moves.get(number=version + 1).seat == game.seats.get(name="Lilit").index
    while not seen_by(game, ani).is_my_turn:
        play_turn(game)
    sent()
    clock.shift(timedelta(hours=18))
    assert subjects(sent()) == {"ani": ["For Lilit: Reminder: your game with Ben is waiting"]}


def test_the_games_of_a_deleted_circle_are_still_announced(sent, ani, ben):
    delete_circle(circle_id=begin(quiet_circle(ani, ben)).id, by=ani)
    assert set(sent()) == {"ani", "ben"}


def test_everyone_else_is_told_who_joins_in_one_message(sent, pushes, chats, ani, ben, cleo):
    circle = quiet_circle(ani, ben, name="<b>Us</b> %(x)s")
    members.join(invite=circle.invite, user=cleo)
    members.add_child(circle_id=circle.id, parent=ben, name="Lilit", face="")
    mails, both = sent(), "New in “<b>Us</b> %(x)s”: Cleo and Lilit"
    assert subjects(mails) == {
        "ani": [both],
        "ben": ["New in “<b>Us</b> %(x)s”: Cleo"],
        "cleo": ["New in “<b>Us</b> %(x)s”: Lilit"],
    }
    assert "<b>Us" not in mails["ani"][0].alternatives[0][0]
    assert [(push["title"], push["url"].endswith(f"/circles/{circle.id}/")) for push in pushes] == [
        (both, True)
    ]
    assert len(chats) == 1


@pytest.mark.parametrize("since", ["left", "paused", "asleep"])
def test_a_joining_is_not_told_once_it_is_stale_or_the_circle_is_silent(sent, ani, ben, since):
    circle = quiet_circle(ani)
    member = members.join(invite=circle.invite, user=ben)
    match since:
        case "left":
            members.leave(circle_id=circle.id, by=ben, member_id=member.pk)
        case "paused":
            Circle.objects.update(paused=True)
        case "asleep":
            people.start_vacation(user=ani, days=3)
    assert sent() == {}


class TestResting:
    @pytest.fixture
    def circle(self, clock, sent, ani, ben):
        """Ben has just been made to rest."""
        circle = begin(quiet_circle(ani, ben, turn_seconds=3600))
        game = games_of(circle).get()
        while not seen_by(game, ben).is_my_turn:
            play_turn(game)
        clock.shift(timedelta(hours=1))
        run_sweep()
        win(game, "Ben")
        sent()
        later(clock, seconds=10)
        return circle

    def test_it_is_told_once_and_then_the_sleeping_circle_sends_nothing(self, clock, sent, circle):
        User.objects.update(mail_mode=MailMode.REMINDERS)
        assert subjects(sent()) == {"ben": ["Ben, you are resting in “The Hakobyans”"]}
        for _ in range(40):
            morning(clock, circle)
            assert sent() == {}

    def test_it_is_not_told_to_one_who_is_back(self, sent, circle, ben):
        members.be_back(circle_id=circle.id, by=ben, member_id=member_of(circle, ben).pk)
        assert sent() == {}

    def test_it_waits_while_the_circle_is_paused(self, clock, sent, circle):
        Circle.objects.update(paused=True)
        assert sent() == {}
        Circle.objects.update(paused=False)
        clock.shift(timedelta(days=1))
        assert set(sent()) == {"ben"}


class TestChampion:
    @pytest.fixture
    def circle(self, clock, sent, pushes, chats, ani, ben):
        """Ben won January, which ended a moment ago."""
        circle = begin(quiet_circle(ani, ben))
        clock.move_to(FEBRUARY - timedelta(hours=1), tick=False)
        win(games_of(circle).get(), "Ben")
        Circle.objects.update(deals_at=FEBRUARY.replace(hour=8))
        sent()
        pushes.clear(), chats.clear()
        sweep_at(clock, FEBRUARY)
        return circle

    def test_it_goes_with_everyones_next_notice_and_no_other(self, clock, sent, pushes, chats, circle):
        assert (sent(), pushes, chats) == ({}, [], [])
        (game,) = morning(clock, circle)
        mails = sent()
        assert [CROWN in letter.body for name in ("ani", "ben") for letter in mails[name]] == [True, True]
        assert "Your turn against" in " ".join(letter.subject for letter in mail.outbox)
        assert [CROWN in push["body"] for push in pushes] == [True]
        assert ["wears the crown" in message["content"] for message in chats] == [True]
        play_turn(game), play_turn(game)
        assert [CROWN in letters[0].body for letters in sent().values()] == [False]

    def test_it_waits_for_cards_that_are_still_to_be_turned(self, clock, sent, circle, ani):
        hers = games_of(circle).get().seats.filter(user=ani)
        hers.update(resigned=False, played_ahead_to=1)
        morning(clock, circle)
        assert {name: "crown" in letters[0].body for name, letters in sent().items()} == {
            "ani": False,
            "ben": True,
        }
        hers.update(turned_to=1)
        start_game(ani, bots=["easy"])
        assert CROWN in sent()["ani"][0].body

    def test_it_is_stale_a_month_later(self, clock, sent, circle):
        sweep_at(clock, FEBRUARY.replace(month=3))
        assert ["crown" in letters[0].body for letters in sent().values()] == [False, False]

    def test_it_stays_behind_if_what_it_went_with_goes_stale(self, clock, circle, ani):
        game = start_game(ani, bots=["easy"])
        clock.shift(timedelta(minutes=2))
        run_sweep()
        leased = leases.lease("mail", Notice.objects.get(game=game.id, kind="turn", channel="mail").pk)
        assert [notice.kind for notice in leased] == ["turn", "champion"]
        play_turn(game)
        assert leases.still_true(leased) == []
        assert Notice.objects.get(pk=leased[1].pk).state == "waiting"


class TestInvitation:
    @pytest.fixture
    def circle(self, pushes, chats, ani, ben):
        circle = quiet_circle(ben)
        circle.invited.add(ani)
        circles.invite_to_circle(sender=member_of(circle, ben), users=[User.objects.get(pk=ani.pk)])
        return circle

    def test_it_leads_to_the_link_but_not_in_a_shared_chat(self, sent, pushes, chats, circle):
        (letter,) = sent()["ani"]
        assert letter.subject == "Ben invites you to the circle “The Hakobyans”"
        assert f"/link/circle/{circle.invite}/" in letter.body
        assert "/link/no-invitations/" in letter.body
        assert circle.key in pushes[0]["url"]
        assert circle.key not in chats[0]["content"]

    def test_it_is_dropped_once_they_have_joined(self, sent, circle, ani):
        members.join(invite=circle.invite, user=ani)
        assert set(sent()) == {"ben"}

    def test_it_is_dropped_with_its_link(self, sent, circle, ben):
        replace_link(circle_id=circle.id, by=ben, key_seen=circle.key)
        assert sent() == {}


def test_getting_back_in_is_told_to_who_can_answer_and_then_to_the_lost_guest(sent, ani):
    mia = create_guest("Mia")
    User.objects.filter(pk=mia.pk).update(mail_to="mia@example.com")
    circle = quiet_circle(ani, mia)
    getting_back.ask(member=member_of(circle, mia), name="Mia", key="phone", asker=None)
    assert subjects(sent()) == {"ani": ["Someone asks for their seat back"]}
    getting_back.answer(circle_id=circle.id, by=ani, request_id=SeatRequest.objects.get().pk, approve=True)
    (letter,) = sent()["mia"]
    assert (letter.subject, "/link/in/" in letter.body) == ("Someone was let in as you", True)


def test_a_circles_news_keeps_to_quiet_hours(clock, sent, ben):
    circle = quiet_circle(make_member("Nune", quiet_from=11, quiet_until=15))
    members.join(invite=circle.invite, user=ben)
    assert sent() == {}
    clock.move_to(timezone.now().replace(hour=15), tick=False)
    assert set(sent()) == {"nune"}


def test_a_new_organiser_is_told(sent, ani, ben):
    circle = quiet_circle(ani, ben)
    hand_on(circle_id=circle.id, by=ani, member_id=member_of(circle, ben).pk)
    sent()
    assert [(one.to, one.subject) for one in mail.outbox] == [
        (["ben@example.com"], "You now organise “The Hakobyans”")
    ]
