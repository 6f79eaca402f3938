"""The cast of test players, and short ways to bring a game to a point."""

import hashlib
from datetime import UTC, datetime
from random import Random

import pytest
from django.utils import timezone

from accounts.models import User
from games.actions import lobby, play, seating, sweep
from games.actions.transaction import changing
from games.engine.bots import plain
from games.engine.rules import Rules
from games.models import By, Game, Pulse
from games.queries.access import Visitor, visit
from games.queries.table import Table, seats_of
from tests.support.positions import table

# What a game's row holds once seat 0 has won, for tests that need no moves behind it.
WON = {"status": "finished", "ended_by": "win", "winner": 0, "finished_at": datetime(2026, 1, 1, tzinfo=UTC)}
WON |= {"to_move": None, "due_at": None, "clock_starts_at": None}


def make_member(name, email=None, **fields):
    email = email or f"{name.lower()}@example.com"
    user = User(name=name, email=email, mail_to=email, **fields)
    user.set_unusable_password()
    user.save()
    return user


def _cast(name):
    return pytest.fixture(name=name.lower())(lambda db: make_member(name))


ani, ben, cleo, dev = map(_cast, ["Ani", "Ben", "Cleo", "Dev"])


def start_game(*players, seed=0, bots=(), companions=(), rules=None, **setup):
    """A dealt game, with the players seated in the order given; the last is the host. Returns its Table."""
    *joiners, host = players
    seats = len(players) + len(bots) + len(companions)
    # A spare seat keeps the table waiting until its secret has been seeded.
    setup = lobby.Setup(seat_count=4, rules=rules or Rules(), companions=companions, **setup)
    made = lobby.create_table(host=host, setup=setup).table
    secret = hashlib.sha256(str(seed).encode()).hexdigest()
    Game.objects.filter(pk=made.id).update(secret=secret, seat_count=seats)
    with changing(made.id) as change:
        for level in bots:
            seating.sit_bot(change, level)
        seating.deal_if_full(change)
    for joiner in joiners:
        lobby.join(invite=made.invite, user=joiner, cut="cut")
    return current(made)


def current(game):
    """The game as it is stored now. Takes a Table or a Game."""
    row = Game.objects.get(pk=game.id)
    return Table.of(row, seats_of(row))


def arrange(game, *layouts, **position):
    """Put a position from `positions.table` on a dealt game. Its record no longer replays."""
    now = current(game)
    state = table(*layouts, rules=now.rules, turn=now.view.turn, **position)
    Game.objects.filter(pk=game.id).update(state=state.to_json(), to_move=state.to_move)
    return current(game)


def make_move(game, move=None):
    """The mover makes `move`, or what the plain player would."""
    now = current(game)
    move = move or str(plain(now.view, Random(now.version)))
    return play.make_move(
        game_id=now.id, visitor=Visitor(now.mover.user_id), move=move, version=now.version
    ).table


def play_turn(game):
    """The mover plays the rest of the turn, choices included, as Sharp would."""
    with changing(game.id) as change:
        change.welcome(change.mover)
        change.finish_turn(By.AUTOPILOT)
    return change.table()


def play_to_end(game):
    while (game := play_turn(game)).mover:
        pass
    return game


def seen_by(game, user):
    return visit(game.id, Visitor(user.pk))


def run_sweep(*, after_outage=False):
    """Sweep and enforce what is due, as a site would that has been up all along, or has just come back.

    Returns the ids of the games that were due.
    """
    if not after_outage:
        Pulse.objects.update(up_at=timezone.now(), sweep_at=timezone.now())
        Pulse.objects.filter(clocks_paused=False).update(counted_until=timezone.now())
    sweep.note_web_alive()
    due = sweep.sweep()
    for game_id in due:
        sweep.expire(game_id=game_id)
    return due
