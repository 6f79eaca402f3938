"""A game that waits for a guest who has lost their seat does not wait unnoticed."""

import pytest

from accounts.guests import create_guest
from accounts.models import User
from games.actions import reminders, seat_requests
from games.models import SeatRequest
from games.queries.access import Visitor
from tests.lobby.asking import request_seat
from tests.support.games import start_game
from tests.support.post import heads, links_in
from tests.support.smtp import text_of


@pytest.fixture
def game(post, ani):
    """Ani hosts, and the game waits for Mia without a limit."""
    game = start_game(create_guest("Mia"), ani, turn_seconds=None)
    post.after(minutes=2)
    return game


def ask(game, key="phone"):
    request_seat(game.seats[0], key)


@pytest.mark.parametrize("mode", ["instant", "reminders"])
def test_the_host_is_told_once(post, game, ani, mode):
    ani.mail_mode = mode
    ani.save()
    ask(game)
    (mail,) = post.collect()
    assert heads([mail]) == ["ani: Someone asks for their seat back"]
    assert "Someone asks to play as Mia again." in text_of(mail)
    assert [link.endswith("/games/") for link in links_in(mail, "/games")] == [True]
    ask(game, "tablet")
    assert post.after(hours=1) == []


def test_an_answered_request_is_not_announced(post, game, ani):
    ask(game)
    request_id = SeatRequest.objects.get().pk
    seat_requests.answer(game_id=game.id, visitor=Visitor(ani.pk), request_id=request_id, approve=False)
    assert post.collect() == []


def test_the_others_are_told_when_the_host_is_the_lost_one(post, ani):
    mia = create_guest("Mia")
    game = start_game(ani, mia, turn_seconds=None)
    post.after(minutes=2)
    request_seat(game.seats[1], "phone")
    assert heads(post.collect()) == ["ani: Someone asks for their seat back"]


def test_the_old_address_alone_is_told_of_a_handover_and_its_button_undoes_it(post, client, game, ani):
    mia = User.objects.filter(pk=game.seats[0].user_id)
    mia.update(mail_to="mia@example.com", mail_mode="none")
    ask(game)
    request_id = SeatRequest.objects.get().pk
    seat_requests.answer(game_id=game.id, visitor=Visitor(ani.pk), request_id=request_id, approve=True)
    taker = User.objects.get(seats=game.seats[0].id)
    reminders.confirm_address(user=taker, address="taker@example.com")
    mails = post.collect()
    assert sorted(heads(mails)) == ["mia: Someone was let in as you", "taker: Your turn against Ani"]
    assert {mail["To"]: "you go first" in text_of(mail) for mail in mails}["mia@example.com"] is False
    (link,) = [link for mail in mails for link in links_in(mail, "/link/in/")]
    client.get(link)
    assert taker.seats.exists()
    client.post(link, follow=True)
    assert mia.get().seats.exists()


def test_a_stranger_who_guesses_a_name_sends_the_host_five_mails_a_day(post, client, ani):
    mia = create_guest("Mia")
    games = [start_game(mia, ani, turn_seconds=None) for _ in range(8)]
    post.after(minutes=2)

    def mails_after_asking(game, **time):
        post.after(**time)
        client.post(f"/link/ask/seat/{game.seats[0].id}/", {"name": "Mia"})
        return len(post.collect())

    assert [mails_after_asking(game, minutes=5) for game in games[:7]] == [1, 1, 1, 1, 1, 0, 0]
    assert mails_after_asking(games[7], days=1) == 1
