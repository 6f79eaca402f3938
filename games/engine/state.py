"""A whole position, hidden cards included. Show people and bots a `View` instead."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from .cards import Card
from .rules import Rules


class Slot(NamedTuple):
    card: Card
    face_up: bool = False

    @property
    def shown(self) -> Card | None:
        return self.card if self.face_up else None


Layout = tuple[Slot, ...]


@dataclass(frozen=True, slots=True, repr=False)  # No repr, so that no log or traceback shows hidden cards.
class State:
    rules: Rules
    key: bytes
    shuffles: int
    round: int
    turn: int  # Counts from 1 through the whole game. A new round is a new turn.
    to_move: int | None
    layouts: tuple[Layout, ...]
    draw_pile: tuple[Card, ...]  # The top card is first.
    discards: tuple[Card, ...]  # The top card is last.
    rounds_won: tuple[int, ...]
    hand: Card | None = None
    must_play: bool = False  # The hand came straight from `take`.
    top_is_spent: bool = False
    winner: int | None = None

    def to_json(self) -> dict[str, Any]:
        """The stored form. It leaves out the rules, which a game stores once."""
        return {
            "key": self.key.hex(),
            "layouts": [" ".join(_write_slot(slot) for slot in layout) for layout in self.layouts],
            "draw_pile": " ".join(self.draw_pile),
            "discards": " ".join(self.discards),
            "rounds_won": list(self.rounds_won),
            "hand": self.hand and self.hand.value,
            **{name: getattr(self, name) for name in _PLAIN_FIELDS},
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any], rules: Rules) -> Self:
        return cls(
            rules=rules,
            key=bytes.fromhex(data["key"]),
            layouts=tuple(tuple(_SLOTS[slot] for slot in layout.split()) for layout in data["layouts"]),
            draw_pile=tuple(map(_CARDS.__getitem__, data["draw_pile"].split())),
            discards=tuple(map(_CARDS.__getitem__, data["discards"].split())),
            rounds_won=tuple(data["rounds_won"]),
            hand=data["hand"] and Card(data["hand"]),
            **{name: data[name] for name in _PLAIN_FIELDS},
        )


def _write_slot(slot: Slot) -> str:
    return slot.card if slot.face_up else f"({slot.card})"


_PLAIN_FIELDS = ("shuffles", "round", "turn", "to_move", "must_play", "top_is_spent", "winner")
_CARDS = {card.value: card for card in Card}
_SLOTS = {_write_slot(Slot(card, face_up)): Slot(card, face_up) for card in Card for face_up in (True, False)}
