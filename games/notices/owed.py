from datetime import datetime

from games.models import Game, Seat

from .news import News


def write_notices(game: Game, seats: list[Seat], news: News, now: datetime) -> None:
    """Store the notices that a change makes owed, in its transaction."""
