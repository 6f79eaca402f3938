"""What a move did, for logs and animation. Everything in an event is public."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any, Self

from .cards import Card


class Kind(StrEnum):
    REFILLED = "refilled"
    DREW = "drew"  # card
    TOOK = "took"  # card
    PLACED = "placed"  # card, slot, lifted
    STOLE = "stole"  # card, victim
    DISCARDED = "discarded"  # card, reason
    WON_ROUND = "won_round"  # round
    DEALT = "dealt"  # round, the first discard as card; seat is the one to start
    WON_GAME = "won_game"


class Reason(StrEnum):
    """Why a card was discarded."""

    CHOICE = "choice"
    STOP = "stop"
    HAVE_IT = "have_it"
    NO_SLOT = "no_slot"
    NOTHING_TO_STEAL = "nothing_to_steal"
    SPENT = "spent"


@dataclass(frozen=True, slots=True)
class Event:
    kind: Kind
    seat: int
    card: Card | None = None
    slot: int | None = None
    lifted: Card | None = None
    victim: int | None = None
    reason: Reason | None = None
    round: int | None = None

    def to_json(self) -> dict[str, Any]:
        return {f.name: value for f in fields(self) if (value := getattr(self, f.name)) is not None}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        values: dict[str, Any] = {
            name: _ENUMS[name](value) if name in _ENUMS else value for name, value in data.items()
        }
        return cls(**values)


_ENUMS: dict[str, type[StrEnum]] = {"kind": Kind, "card": Card, "lifted": Card, "reason": Reason}
