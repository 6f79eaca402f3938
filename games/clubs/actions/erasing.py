"""Erasing a closed club in short transactions, so that other tables play on.

What is left to do is read from the database, so it can be stopped at any moment and begun again by anyone.
"""

import math
import time
from collections.abc import Callable, Iterator
from functools import partial

from django.db import transaction

from accounts.models import User
from games.actions import people
from games.models import Club, Game

from .rounds import abandon_games

SECONDS_IN_A_REQUEST = 3
GAMES_IN_A_BATCH = 25
MOVES_IN_A_BATCH = 5000


def erase_closed_clubs() -> None:
    for club_id in list(Club.objects.closed().values_list("pk", flat=True)):
        erase_club(club_id)


def erase_club(club_id: str, *, seconds: float = math.inf) -> None:
    """Delete a closed club with its pupils, and those of its games that nobody else played in."""
    stop_at = time.monotonic() + seconds
    for step in _steps(club_id):
        if time.monotonic() >= stop_at:
            return
        with transaction.atomic():
            if not Club.objects.closed().select_for_update(no_key=True).filter(pk=club_id).exists():
                return
            began = time.monotonic()
            step()
            worked = time.monotonic() - began
        # On SQLite a writer in another process has no place in the queue, and must find the lock free.
        time.sleep(worked / 2)


def _steps(club_id: str) -> Iterator[Callable[[], object]]:
    """The names go before the games, which take longest."""
    club, games = Club.objects.filter(pk=club_id), Game.objects.filter(club=club_id)
    for game_id in list(games.unfinished().values_list("pk", flat=True)):
        yield partial(abandon_games, games.filter(pk=game_id))
    pupils = User.objects.filter(is_guest=True, pk__in=club.values("players"))
    for pupil_id in list(pupils.values_list("pk", flat=True)):
        yield partial(_delete_pupil, pupil_id)
    # With the pupils gone, any user who still has a seat is somebody else.
    for batch in _batches(
        list(games.exclude(seats__user__in=User.objects.all()).values_list("pk", "version"))
    ):
        yield Game.objects.filter(pk__in=batch).delete
    yield club.delete


def _delete_pupil(pupil_id: int) -> None:
    if pupil := User.objects.filter(pk=pupil_id).first():
        people.delete_account(user=pupil)


def _batches(lengths: list[tuple[str, int]]) -> Iterator[list[str]]:
    """Takes each game's id and its number of moves."""
    batch: list[str] = []
    moves = 0
    for game_id, length in lengths:
        batch.append(game_id)
        moves += length
        if len(batch) == GAMES_IN_A_BATCH or moves >= MOVES_IN_A_BATCH:
            yield batch
            batch, moves = [], 0
    if batch:
        yield batch
