"""The JSON from which the table's JavaScript plays moves out. It knows how cards travel, and no rules."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.utils.html import json_script
from django.utils.translation import gettext as _

from accounts.names import NAME_END, NAME_START
from games.engine.events import Kind
from games.engine.view import View
from games.models.reaction import Phrase
from games.queries.moves import PlayedMove
from games.story.position import piles_text
from games.story.sentences import tell

from . import board, controls, news
from .scene import Scene
from .stretch import Stretch

DISCARDS_TO_UNCOVER = 3


class ShortJSON(DjangoJSONEncoder):
    """Without spaces, and with every alphabet's letters as they are."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options | {"ensure_ascii": False, "separators": (",", ":")})

    def encode(self, o: object) -> str:
        # The marks around names are escaped, so that they reach the scripts and do not become tags.
        return super().encode(o).replace(NAME_START, r"\u2068").replace(NAME_END, r"\u2069")


def for_table(scene: Scene) -> dict[str, object]:
    """What the scripts know of the table that is on the screen."""
    table = scene.table
    mover = (table.present or table).mover
    return {
        "revision": table.revision,
        "version": table.version,
        "turn": scene.view.turn,
        "myTurn": scene.is_my_turn,
        "isWaitedFor": mover is not None and mover.index in scene.viewer.seats,
        "turning": scene.is_turning,
        "over": table.mover is None,
        "mine": scene.viewer.seats,
        "position": _position(scene.view),
    }


def for_stretch(stretch: Stretch, present: str | None) -> str:
    """A <script> of the moves to play out, what was said about them, and the tables that they lead through.

    `present` is the HTML of the true table, if it comes after cards that are still to be turned.
    """
    first, last = stretch.scenes[0], stretch.scenes[-1]
    data = {
        "start": stretch.start and _position(stretch.start),
        "steps": _steps(stretch.moves, last),
        "said": [
            said._asdict()
            | {"word": Phrase(said.phrase).label, "text": news.reaction_text(first.table, said)}
            for said in stretch.reactions
            if said.version <= last.table.version
        ],
        "frames": list(_frames(stretch)),
        "present": present,
    }
    return json_script(data, "stretch", ShortJSON)


def _frames(stretch: Stretch) -> Iterator[dict[str, object]]:
    """Each has the words of only those layouts that differ from the frame before."""
    told: dict[int, object] = {}
    for scene in (scene for scene in stretch.scenes[1:] if scene.is_turning):
        changed, words = sorted(board.changed_places(scene)), {}
        for seat, cards in zip(scene.table.seats, scene.view.layouts, strict=True):
            dots = [place for place in changed if place.startswith(f"{seat.index}-")]
            if told.get(seat.index) != (cards, dots):
                told[seat.index], words[seat.index] = (cards, dots), board.words_for(scene, seat, dots)
        yield _frame(scene) | {"changed": changed, "layoutWords": words}


def _frame(scene: Scene) -> dict[str, object]:
    """A table with a card to turn over, which stretch.js draws. A template for each would cost far more."""
    view, (move,) = scene.view, scene.legal_moves
    return {
        "version": scene.table.version,
        "turn": view.turn,
        "position": _position(view),
        "heading": _("Round %(number)s") % {"number": view.round},
        "scores": [(won, board.rounds_won_text(won, view.rules.rounds_to_win)) for won in view.rounds_won],
        "mover": view.to_move,
        "move": str(move),
        "place": board.place_of(move, scene),
        "pilesText": piles_text(view),
        "isSpent": view.top_is_spent,
        "news": news.lines(scene),
        "offer": news.reaction_to_offer(scene),
        "go": controls.next_step(scene),
    }


def _steps(moves: list[PlayedMove], end: Scene) -> list[dict[str, object]]:
    """Each event, with its move's number and its sentence. The moves lead to `end`."""
    steps: list[dict[str, Any]] = [
        {"n": move.number, **event.to_json(), **line._asdict()}
        for move in moves
        for event, line in zip(move.events, tell(move, end.table.seats, end.you), strict=True)
    ]
    # A deal says how many cards each seat gets: one more than now for each round that it has won since.
    slots = [len(layout) for layout in end.view.layouts]
    for won, dealt in reversed(list(pairwise(steps))):
        if dealt["kind"] is Kind.DEALT:
            dealt |= {"slots": list(slots), "draw": len(end.view.rules.deck()) - sum(slots) - 1}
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
