"""Players that are programs. They see what people see, and the caller supplies their luck."""

from collections.abc import Callable
from random import Random

from .moves import Discard, Move, Steal, Take
from .view import View

Bot = Callable[[View, Random], Move]


def plain(view: View, lot: Random) -> Move:
    """The yardstick: takes when it may, never discards by choice, and steals what it can place."""
    if Take() in view.legal:
        return Take()
    moves = [move for move in view.legal if move != Discard()]
    useful = [move for move in moves if isinstance(move, Steal) and _needs(view, move.number)]
    return lot.choice(useful or moves)


def _needs(view: View, number: int) -> bool:
    assert view.to_move is not None
    layout = view.layouts[view.to_move]
    return number <= len(layout) and layout[number - 1] != str(number)


BOTS: dict[str, Bot] = {"plain": plain, "easy": plain, "sharp": plain}
