"""What the browser needs to play moves out. It knows how cards travel, and no rules."""

from collections.abc import Iterable

from games.engine.view import View
from games.queries.moves import PlayedMove
from games.queries.table import Table
from games.story.sentences import sentence

DISCARDS_TO_UNCOVER = 3


def steps(moves: Iterable[PlayedMove], table: Table, you: int | None) -> list[dict[str, object]]:
    return [
        {"n": move.number, **event.to_json(), **sentence(event, table.seats, you)._asdict()}
        for move in moves
        for event in move.events
    ]


def position(view: View) -> dict[str, object]:
    """A face-down card is an empty string."""
    return {
        "layouts": [[card or "" for card in layout] for layout in view.layouts],
        "hand": view.hand,
        "discards": view.discards[-DISCARDS_TO_UNCOVER:],
    }
