"""A site with a game in every state."""

from datetime import timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.test import Client

from accounts.guests import create_guest
from accounts.sign_in_links import personal_link
from accounts.tokens import create_token
from games.actions import lobby, people, play
from games.actions.moderation import games as moderation
from games.circles.actions.circle import set_paused
from games.circles.actions.dealing import deal_first_games
from games.engine.rules import Rules
from games.models import Game
from games.queries.access import Visitor
from tests.support.circles import make_child, make_circle
from tests.support.clubs import dealt_club
from tests.support.games import current, make_member, make_move, play_to_end, play_turn, run_sweep, start_game
from tests.support.staff import make_admin, make_moderator

QUICK = Rules(rounds_to_win=1)


def fill_site():
    """Gives what a test needs to know in order to play on."""
    olga, mo = make_admin("Olga"), make_moderator("Mo")
    ani, ben, cleo, dev = map(make_member, ["Ani", "Ben", "Cleo", "Dev"])
    guest = create_guest('<b>Zoë</b> & "Աննա"')

    def start(*players, **setup):
        return play_turn(start_game(*players, rules=QUICK, **setup))

    def table():
        return lobby.create_table(host=ani, setup=lobby.Setup(seat_count=2, rules=QUICK)).table

    games = {
        "waiting": table(),
        "cancelled": lobby.cancel(game_id=table().id, visitor=Visitor(ani.pk)).table,
        "playing": start(guest, ani),
        "card in hand": make_move(start_game(ani, ben, rules=QUICK, seed=1), "draw"),
        "bots and a companion": start(ani, bots=["easy", "sharp"], companions=["Kid"]),
        "no time limit": start(ani, ben, turn_seconds=None),
        "played ahead": start_game(ani, ben, play_ahead=True, on_timeout="ask"),
        "won": play_to_end(start(ani, ben)),
        "forfeited": play.resign(game_id=start(ani, ben).id, visitor=Visitor(ben.pk)).table,
        "a deleted player": start(ani, dev, ben),
        "on vacation": start(ani, cleo),
        **{name: start(ani, ben) for name in ["paused", "ended", "set aside"]},
        "asleep": start(ani, bots=["easy"]),
    }
    circle = make_circle(ani, ben)
    make_child(circle, ani)
    deal_first_games(circle_id=circle.id, by=ani)
    set_paused(circle_id=circle.id, by=ani, paused=True)  # Or it would deal again whenever a test opens it.
    games |= {f"dealt by a circle, {number}": one.game for number, one in enumerate(circle.pairings.all(), 1)}
    games = {name: current(game) for name, game in games.items()}
    assert games["card in hand"].view.hand
    people.delete_account(user=dev)
    people.start_vacation(user=cleo, days=7)
    moderation.pause(operator=mo, game_id=games["paused"].id, turn=2)
    moderation.add_time(
        operator=mo,
        game_id=games["paused"].id,
        revision=current(games["paused"]).revision,
        extra=timedelta(hours=1),
    )
    moderation.end(operator=mo, game_id=games["ended"].id, turn=2)
    moderation.hand_to_bot(operator=mo, game_id=games["asleep"].id, turn=games["asleep"].view.turn, seat=0)
    Game.objects.filter(pk=games["set aside"].id).update(set_aside_for="ValueError in play.py, line 1")
    run_sweep()
    setup = lobby.Setup(seat_count=2, rules=QUICK, turn_seconds=None)
    club = dealt_club(host=ani, names=["Mia", "Նարե", "Kai", "Lena"], setup=setup, name="Tuesdays")
    won = play_to_end(club.games.get(seats__user__name="Mia"))

    Client().force_login(olga)
    return {
        "secret_key": settings.SECRET_KEY,
        "session_cookie": settings.SESSION_COOKIE_NAME,
        "club": {
            "id": club.id,
            "winner": won.seats[won.winner].name,
            "cards": {player.name: urlsplit(personal_link(player)).path for player in club.players.all()},
        },
        "tokens": {user.name: create_token(user, "Tests") for user in (ani, ben, cleo, guest)},
        "games": {
            name: {"id": game.id, "status": game.status, "version": game.version}
            for name, game in zip(games, map(current, games.values()), strict=True)
        },
    }
