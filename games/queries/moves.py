from dataclasses import dataclass
from datetime import datetime

from games.engine.events import Event
from games.models import By, Move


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
    rows = Move.objects.filter(game_id=game_id, number__gt=after, number__lte=until).order_by("number")
    return [
        PlayedMove(number, turn, seat, move, By(by), tuple(map(Event.from_json, events)), at)
        for number, turn, seat, move, by, events, at in rows.values_list(
            "number", "turn", "seat", "move", "by", "events", "at"
        )
    ]
