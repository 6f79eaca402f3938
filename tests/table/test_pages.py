from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.guests import create_guest
from accounts.models import User
from games.engine.rules import Rules
from games.models import Game, Pulse, Seat
from games.queries.passes import seat_pass
from games.views.visitors import PASSES_COOKIE
from tests.support.games import current, play_turn, start_game
from tests.support.reading import as_read

ASK = "Tell me when it’s my turn"


def test_a_stranger_gets_nothing(browser_of, ani, ben, cleo):
    game = start_game(ani, ben)
    for client in (browser_of(cleo), browser_of()):
        for page in ("", "replay/", "rules/", "resign/"):
            assert client.get(f"/games/{game.id}/{page}").status_code == 404
        for action in ("play", "react", "seen", "resign"):
            assert client.send(game, action, do="draw", phrase="nice").status_code == 404
    assert current(game).revision == game.revision


def test_a_watcher_sees_but_has_no_controls(browser_of, ani, ben):
    game = start_game(ani, ben)
    Game.objects.update(watch_key="key123")
    client = browser_of()
    assert client.get("/watch/other/").status_code == 404
    page = as_read(client.get("/watch/key123./", follow=True).text)
    assert "Waiting for Ani" in page
    assert not any(text in page for text in ('name="do"', 'name="phrase"', "Resign", game.invite))
    assert client.send(game, "play", do="draw").status_code == 403
    assert client.send(game, "react", phrase="nice").status_code == 403


def test_a_seat_pass_moves_and_no_more(browser_of, ani, ben):
    game = start_game(ani, ben)
    client = browser_of()
    client.cookies[PASSES_COOKIE] = seat_pass(Seat.objects.get(user=ani))
    page = client.see(game)
    assert "Get all my games here" in page
    assert "Resign" not in page
    assert client.send(game, "resign").status_code == 403
    assert client.send(game, "react", phrase="nice").status_code == 403
    assert client.send(game, "play", do="draw").status_code == 200


def test_resigning_asks_first(browser_of, ani, ben):
    game = start_game(ani, ben)
    client = browser_of(ani)
    assert "This ends the game" in client.see(game, "resign/")
    assert current(game).mover
    assert "Ben wins by forfeit." in client.send(game, "resign", htmx=False, seat=0).text
    assert "You win by forfeit." in browser_of(ben).see(game)


def test_the_deadline_is_in_the_readers_zone(browser_of, ani, ben, time_machine):
    time_machine.move_to("2027-01-01 12:00+00:00", tick=False)
    User.objects.filter(pk=ben.pk).update(time_zone="Asia/Yerevan")
    page = browser_of(ben).see(start_game(ani, ben, turn_seconds=86400))
    assert "24 h left" in page
    assert "Sat 2 Jan, 16:00 (Yerevan time)" in page


@pytest.mark.parametrize(
    ("happen", "sign"),
    [
        (
            lambda: Game.objects.update(paused_with=timedelta(hours=1), due_at=None, clock_starts_at=None),
            "The clock is paused.",
        ),
        (lambda: Pulse.objects.create(pk=1, clocks_paused=True), "The clock is paused."),
        (lambda: Game.objects.update(asleep=True), "the game is asleep"),
        (
            lambda: User.objects.update(vacation_until=timezone.now() + timedelta(3)),
            "Ani is on vacation until",
        ),
    ],
)
def test_a_stopped_clock_says_why(browser_of, ani, ben, happen, sign):
    game = start_game(ani, ben, turn_seconds=86400)
    happen()
    page = browser_of(ben).see(game)
    assert sign in page
    assert "data-time-left" not in page


def test_the_others_get_a_chat_message_for_a_guest_without_reminders(browser_of, ben):
    game = start_game(create_guest("Gus"), ben)
    assert "Gus, it’s your turn in Trashed!" in browser_of(ben).see(game)


def test_a_guest_is_offered_reminders_once_after_their_first_turn_in_a_slow_game(browser_of, ben):
    guest = create_guest("Gus")
    client = browser_of(guest)

    def offers_in(game):
        """Before each of the first four turns."""
        return [(ASK in client.see(game), play_turn(game))[0] for _ in range(4)]

    assert not any(offers_in(start_game(guest, ben, turn_seconds=60)))
    assert not any(offers_in(start_game(guest, bots=["sharp"])))
    assert offers_in(start_game(guest, ben, turn_seconds=86400)) == [False, True, False, False]
    assert not any(offers_in(start_game(guest, ben, turn_seconds=86400)))


def test_next_game_goes_round_all_that_wait(browser_of, ani, ben):
    waiting = sorted(start_game(ani, ben).id for _ in range(3))
    start_game(ben, ani)
    client = browser_of(ani)
    for here, following in zip(waiting, [*waiting[1:], waiting[0]], strict=True):
        assert client.get(f"/next/?after={here}").url == f"/games/{following}/"
    Game.objects.filter(pk__in=waiting).update(to_move=1)
    assert client.get("/next/").url == "/games/"


def test_the_house_rules_are_the_tables_own(browser_of, ani, ben):
    game = start_game(ani, ben, rules=Rules(wilds=7, steal="needed"), turn_seconds=259200)
    page = browser_of(ani).see(game, "rules/")
    assert all(text in page for text in ("<dd>7</dd>", "Only a number you need", "3 days"))
