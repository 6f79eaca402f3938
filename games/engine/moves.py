"""The five moves, and how they are written."""

import re
from dataclasses import dataclass


class MalformedMove(ValueError):
    """The text is not a move in any position."""


@dataclass(frozen=True, slots=True)
class Draw:
    def __str__(self) -> str:
        return "draw"


@dataclass(frozen=True, slots=True)
class Take:
    def __str__(self) -> str:
        return "take"


@dataclass(frozen=True, slots=True)
class Discard:
    def __str__(self) -> str:
        return "discard"


@dataclass(frozen=True, slots=True)
class Place:
    slot: int

    def __str__(self) -> str:
        return f"place {self.slot}"


@dataclass(frozen=True, slots=True)
class Steal:
    victim: int
    number: int

    def __str__(self) -> str:
        return f"steal {self.victim} {self.number}"


Move = Draw | Take | Discard | Place | Steal

_PLAIN_MOVES: dict[str, Move] = {str(move): move for move in (Draw(), Take(), Discard())}
_PLACE = re.compile(r"place (10|[1-9])")
_STEAL = re.compile(r"steal ([0-3]) (10|[1-9])")


def parse_move(text: str) -> Move:
    if text in _PLAIN_MOVES:
        return _PLAIN_MOVES[text]
    if place := _PLACE.fullmatch(text):
        return Place(int(place[1]))
    if steal := _STEAL.fullmatch(text):
        return Steal(int(steal[1]), int(steal[2]))
    raise MalformedMove('a move is "draw", "take", "discard", "place SLOT" or "steal SEAT NUMBER"')
