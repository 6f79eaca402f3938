"""What everyone at the table can see. It is built from named fields, so nothing hidden can slip in."""

from dataclasses import dataclass, replace
from typing import Any, Self

from .cards import Card
from .legal import legal_moves
from .moves import Move
from .rules import Rules
from .state import State


@dataclass(frozen=True, slots=True)
class View:
    rules: Rules
    round: int
    turn: int
    to_move: int | None
    hand: Card | None
    discards: tuple[Card, ...]  # The top card is last.
    top_is_spent: bool
    draw_count: int
    layouts: tuple[tuple[Card | None, ...], ...]  # None is a face-down card.
    rounds_won: tuple[int, ...]
    legal: tuple[Move, ...]
    winner: int | None

    @classmethod
    def of(cls, state: State) -> Self:
        return cls(
            rules=state.rules,
            round=state.round,
            turn=state.turn,
            to_move=state.to_move,
            hand=state.hand,
            discards=state.discards,
            top_is_spent=state.top_is_spent,
            draw_count=len(state.draw_pile),
            layouts=tuple(tuple(slot.shown for slot in layout) for layout in state.layouts),
            rounds_won=state.rounds_won,
            legal=legal_moves(state),
            winner=state.winner,
        )

    @property
    def discard(self) -> Card | None:
        return self.discards[-1] if self.discards else None

    def ended(self, winner: int | None) -> Self:
        """The same table once the game is over, however it ended."""
        return replace(self, to_move=None, legal=(), winner=winner)

    def to_json(self) -> dict[str, Any]:
        """The `state` of the API."""
        return {
            "round": self.round,
            "to_move": self.to_move,
            "hand": self.hand,
            "discard": self.discard,
            "draw_count": self.draw_count,
            "layouts": [list(layout) for layout in self.layouts],
            "rounds_won": list(self.rounds_won),
            "legal": sorted(map(str, self.legal)),
            "winner": self.winner,
        }
