"""Short ways through a circle's deals and results."""

from datetime import timedelta
from random import Random
from types import SimpleNamespace

from django.utils import timezone

from games.actions import play
from games.circles.actions.dealing import deal_first_games
from games.circles.queries.scores import scores_of
from games.circles.tasks import sweep_circles
from games.models import Circle, Game
from games.queries.access import Visitor
from tests.support.circles import make_circle


def seed_the_cards(monkeypatch, seed=0):
    lot = Random(seed)
    secrets = SimpleNamespace(token_hex=lambda size: lot.randbytes(size).hex())
    monkeypatch.setattr("games.models.keys.secrets", secrets)


def seed_the_ids(monkeypatch):
    """For a circle that is started on its page. Its id decides who meets whom."""
    lot = Random(0)
    monkeypatch.setattr(
        "games.models.keys.get_random_string", lambda length, letters: "".join(lot.choices(letters, k=length))
    )


def quiet_circle(*users, **fields):
    """Its games have no deadlines and no cards to turn, unless `fields` say so. Its id seeds its deals."""
    return make_circle(*users, **{"id": "thefamily2", "turn_seconds": None, "play_ahead": False} | fields)


def begin(circle):
    deal_first_games(circle_id=circle.id, by=circle.members.get(is_organiser=True).user)
    circle.refresh_from_db()
    return circle


def games_of(circle):
    return Game.objects.filter(pairing__circle=circle).order_by("pairing")


def tables(games):
    """Such as ["Ani Ben", "Cleo Dev"], in no order of seats or games."""
    return sorted(" ".join(sorted(seat.name for seat in game.seats.all())) for game in games)


def sweep_at(clock, moment):
    """The games that the sweep deals then."""
    before = list(Game.objects.values_list("pk", flat=True))
    clock.move_to(moment, tick=False)
    sweep_circles()
    return list(Game.objects.exclude(pk__in=before).order_by("pairing"))


def morning(clock, circle):
    return sweep_at(clock, Circle.objects.get(pk=circle.pk).deals_at)


def later(clock, **time):
    return sweep_at(clock, timezone.now() + timedelta(**time))


def win(game, name=None):
    """The other seat resigns. With no name, the first seat wins."""
    loser = game.seats.exclude(name=name).last()
    play.resign(game_id=game.id, visitor=Visitor(loser.user_id), seat=loser.index)


def finish_all(circle):
    for game in games_of(circle).unfinished():
        win(game)


def scores_for(user, circle):
    circle = Circle.objects.get(pk=circle.pk)
    return scores_of(circle, circle.members.select_related("user"), user.pk)
