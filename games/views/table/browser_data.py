"""The JSON from which the table's JavaScript plays moves out. It knows how cards travel, and no rules."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from games.engine.events import Kind
from games.engine.view import View
from games.models.reaction import Phrase
from games.queries.access import Visit
from games.queries.moves import PlayedMove, moves_between
from games.queries.positions import view_at
from games.queries.table import Table
from games.story.sentences import tell

from .news import reaction_text
from .scene import Scene, recap_start, seat_called_you

DISCARDS_TO_UNCOVER = 3


def for_fragment(scene: Scene, since: int) -> dict[str, object]:
    """The table as it is now, and the moves that led here from version `since`."""
    table = scene.table
    return {
        "revision": table.revision,
        "version": table.version,
        "turn": scene.view.turn,
        "myTurn": scene.is_my_turn,
        "turning": table.present is not None,
        "over": table.mover is None,
        "mine": scene.viewer.seats,
        "position": _position(scene.view),
        "steps": _steps((move for move in scene.moves if move.number > since), table, scene.you),
        "said": [
            [said.id, said.seat, Phrase(said.phrase).label, reaction_text(scene, said)]
            for said in scene.reactions
        ],
    }


def for_recap(visit: Visit) -> dict[str, object]:
    """The table as the viewer left it, and the moves since."""
    return _since(visit, recap_start(visit))


def for_return(visit: Visit) -> dict[str, object] | None:
    """The table as far as the viewer has turned it, and any moves from there to their next card."""
    table, viewer = visit
    if table.present is None or viewer.seat is None:
        return None
    start = max(table.seats[viewer.seat].turned_to, recap_start(visit))
    return _since(visit, start) if start < table.version else None


def _since(visit: Visit, start: int) -> dict[str, object]:
    table, viewer = visit
    moves = moves_between(table.id, after=start, until=table.version)
    return {
        "version": table.version,
        "position": _position(view_at(table.id, start)),
        "steps": _steps(moves, table, seat_called_you(viewer)),
    }


def _steps(moves: Iterable[PlayedMove], table: Table, you: int | None) -> list[dict[str, object]]:
    """Each event, with its move's number and its sentence. The moves end at `table`."""
    steps: list[dict[str, Any]] = [
        {"n": move.number, **event.to_json(), **line._asdict()}
        for move in moves
        for event, line in zip(move.events, tell(move, table.seats, you), strict=True)
    ]
    # A deal says how many cards each seat gets: one more than now for each round that it has won since.
    assert table.view
    slots = [len(layout) for layout in table.view.layouts]
    for won, dealt in reversed(list(pairwise(steps))):
        if dealt["kind"] is Kind.DEALT:
            dealt |= {"slots": list(slots), "draw": len(table.rules.deck()) - sum(slots) - 1}
            slots[won["seat"]] += 1
    return steps


def _position(view: View) -> dict[str, object]:
    """Where the cards lie. A face-down card is an empty string."""
    return {
        "layouts": [[card or "" for card in layout] for layout in view.layouts],
        "hand": view.hand,
        "discards": view.discards[-DISCARDS_TO_UNCOVER:],
        "discarded": len(view.discards),
        "draw": view.draw_count,
    }
