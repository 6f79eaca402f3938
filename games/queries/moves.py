import json
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache

from accounts import rows
from games.engine.events import Event
from games.models import By

BETWEEN = """
    SELECT number, turn, seat, move, "by", events, at FROM games_move
    WHERE game_id = %s AND number > %s AND number <= %s ORDER BY number
"""


@dataclass(frozen=True, slots=True)
class PlayedMove:
    number: int
    turn: int
    seat: int
    move: str
    by: By
    events: tuple[Event, ...]
    at: datetime


def moves_between(game_id: str, *, after: int, until: int) -> list[PlayedMove]:
    """The moves that lead from version `after` to version `until`."""
    return [
        # SQLite's times are in UTC without saying so.
        PlayedMove(number, turn, seat, move, By(by), _events(events), at.replace(tzinfo=at.tzinfo or UTC))
        for number, turn, seat, move, by, events, at in rows.fetch(BETWEEN, game_id, after, until)
    ]


@lru_cache(maxsize=4096)
def _events(stored: str) -> tuple[Event, ...]:
    """Every drawing of a table reads its last moves again, and most moves are alike."""
    return tuple(map(Event.from_json, json.loads(stored)))
