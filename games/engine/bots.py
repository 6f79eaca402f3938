"""Players that are programs. They see what people see, and the caller supplies their luck."""

from collections.abc import Callable
from random import Random

from .hint import can_place, hint
from .moves import Discard, Move, Steal, Take
from .view import View

Bot = Callable[[View, Random], Move]


def plain(view: View, lot: Random) -> Move:
    """The yardstick: takes when it may, never discards by choice, and steals what it can place."""
    assert view.to_move is not None
    if Take() in view.legal:
        return Take()
    moves = _all_but_discard(view)
    steals = [move for move in moves if isinstance(move, Steal)]
    useful = [steal for steal in steals if can_place(view, view.to_move, steal.number)]
    return lot.choice(useful or moves)


def easy(view: View, lot: Random) -> Move:
    """Plays whatever it holds, but often overlooks the discard and steals at random."""
    return lot.choice(_all_but_discard(view))


def sharp(view: View, lot: Random) -> Move:
    return hint(view).move


def _all_but_discard(view: View) -> list[Move]:
    return [move for move in view.legal if not isinstance(move, Discard)]


BOTS: dict[str, Bot] = {"plain": plain, "easy": easy, "sharp": sharp}
