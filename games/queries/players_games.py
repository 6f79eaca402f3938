"""A player's games: all of them, for programs, and those that wait for the player."""

from contextlib import suppress
from datetime import datetime

from django.db.models import F, Q

from games.errors import Damaged, NotFound
from games.models import Game, Seat, Status
from games.models.game import GameQuerySet

from .access import Visit, Visitor, visit_of


def page_of_games(
    user_id: int, *, status: str | None, offset: int, limit: int, only_my_turn: bool = False
) -> tuple[list[Visit], int]:
    """Some of the games in which a user sits, newest first, and how many there are in all."""
    games = Game.objects.played_by(user_id)
    if status:
        games = games.filter(status=status)
    if only_my_turn:
        games = games.filter(pk__in=games_waiting_for(user_id))
    count = games.count()
    if offset >= count:  # This also keeps a huge offset away from the database.
        return [], count
    return visits_of(games.order_by("-created_at", "-id")[offset : offset + limit], user_id), count


def visits_of(games: GameQuerySet, user_id: int) -> list[Visit]:
    """Those of the games that can be read, as the user sees them."""
    visits = []
    for game in games.with_seats():
        with suppress(Damaged, NotFound):  # They may have left since the games were read.
            visits.append(visit_of(game, list(game.seats.all()), Visitor(user_id)))
    return visits


def revisions_to_follow(user_id: int, *, changed_since: datetime) -> dict[str, int]:
    """The revision of each of a user's games that is unfinished or has changed lately."""
    followed = ~Q(status=Status.FINISHED) | Q(changed_at__gte=changed_since)
    return dict(Game.objects.played_by(user_id).filter(followed).values_list("id", "revision"))


def games_waiting_for(user_id: int) -> list[str]:
    """The ids of the games in which it is a user's turn, in a fixed order so that one can go round them."""
    seats = Seat.objects.filter(user_id=user_id, resigned=False, game__to_move=F("index"))
    return sorted(seats.values_list("game_id", flat=True))


def deadlines_of(user_id: int) -> list[datetime]:
    """The deadlines of the turns that wait for a user."""
    return [game.deadline for game in Game.objects.filter(pk__in=games_waiting_for(user_id)) if game.deadline]
