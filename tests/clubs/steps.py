from django.urls import reverse

from accounts.models import User
from games.actions import play
from games.actions.lobby import Setup
from games.clubs.actions.club import create_club
from games.engine.rules import PRESETS
from games.models import Game
from games.queries.access import Visitor
from tests.lobby.steps import browser
from tests.support.clubs import dealt_club

CHOICES = {"seats": 4, "preset": "quick", "pace": "none"}


def new_club(host, names="ABCD", *, seats=4, turn_seconds=None, deal=False):
    setup = Setup(seat_count=seats, rules=PRESETS["quick"], turn_seconds=turn_seconds)
    if deal:
        return dealt_club(host=host, names=list(names), setup=setup, start_clocks=False)
    return create_club(host=host, names=list(names), setup=setup)


def pupil(name):
    return User.objects.get(name=name, is_guest=True)


def who_comes_in_with(link):
    client = browser()
    client.post(link)
    return User.objects.filter(pk=client.session.get("_auth_user_id")).first()


def share(club, member):
    club.refresh_from_db()
    return browser(member).post(f"/link/club/{club.co_host_key}/")


def send(club, route, by=None, **fields):
    """Press a button on one of the club's pages."""
    return browser(by or club.host).post(reverse(route, args=[club.id]), fields)


def deal(club, names=None, by=None):
    """Deal the next round, and return its games."""
    players = club.players.filter(name__in=list(names)) if names else club.players.all()
    send(club, "club_deal", by, round=club.rounds.count() + 1, here=[player.pk for player in players])
    return games_of(club)


def games_of(club):
    return list(Game.objects.filter(club_table__round=club.rounds.last()).order_by("club_table__number"))


def win(game, name):
    """Everyone else resigns."""
    for seat in game.seats.exclude(name=name):
        play.resign(game_id=game.id, visitor=Visitor(seat.user_id))
