from dataclasses import dataclass
from datetime import datetime

from accounts import rows
from games.engine.events import Event
from games.models import By, Move

BETWEEN = "WHERE game_id = %s AND number > %s AND number <= %s ORDER BY number"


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
        PlayedMove(m.number, m.turn, m.seat, m.move, By(m.by), tuple(map(Event.from_json, m.events)), m.at)
        for m in rows.select(Move, BETWEEN, game_id, after, until)
    ]
