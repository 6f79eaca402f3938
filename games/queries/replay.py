"""A game at an earlier move: as the players saw it, and once it is over with its hidden cards."""

from dataclasses import dataclass, replace
from functools import lru_cache

from games.engine.cards import Card
from games.engine.events import Kind
from games.engine.replay import Step, replay
from games.engine.view import View
from games.models import Move

from .moves import PlayedMove, moves_between
from .positions import view_at
from .record import record_of
from .table import Table


@dataclass(frozen=True, slots=True)
class FaceDown:
    """What nobody could see after some move."""

    layouts: tuple[tuple[Card, ...], ...]
    next_draw: Card | None


def round_starts(table: Table) -> list[int]:
    """0 for the first deal, and the first move of each later round, as far as this table has got."""
    deals = Move.objects.filter(
        game_id=table.id, number__lt=table.version, events__icontains=Kind.DEALT.value
    )
    return [0, *(number + 1 for number in deals.order_by("number").values_list("number", flat=True))]


def moves_of_turns(table: Table, turns: range) -> list[PlayedMove]:
    """The moves of those turns, as far as this table has got."""
    moves = Move.objects.filter(
        game_id=table.id, number__lte=table.version, turn__range=(turns[0], turns[-1])
    )
    numbers = list(moves.values_list("number", flat=True))
    return moves_between(table.id, after=min(numbers) - 1, until=max(numbers)) if numbers else []


def view_after(game_id: str, move: PlayedMove | None) -> View:
    """The public cards after `move`, or as first dealt.

    The engine deals again within a winning move. This lingers on the round as it was won.
    """
    if move is None or not _deals(move):
        return view_at(game_id, move.number if move else 0)
    before, placed = view_at(game_id, move.number - 1), move.events[0]
    assert placed.slot
    layouts = [list(layout) for layout in before.layouts]
    layouts[move.seat][placed.slot - 1] = placed.card
    rounds_won = tuple(won + (seat == move.seat) for seat, won in enumerate(before.rounds_won))
    return replace(before, layouts=tuple(map(tuple, layouts)), hand=placed.lifted, rounds_won=rounds_won)


def face_down_after(game_id: str, move: PlayedMove | None) -> FaceDown:
    """The hidden side of `view_after`. Raises BadRecord until the game ends."""
    number = 0 if move is None else move.number - _deals(move)
    state = _steps_of(game_id)[number].state
    return FaceDown(
        layouts=tuple(tuple(slot.card for slot in layout) for layout in state.layouts),
        next_draw=state.draw_pile[0] if state.draw_pile else None,
    )


@lru_cache(maxsize=8)
def _steps_of(game_id: str) -> tuple[Step, ...]:
    """Replay a finished game, and remember it.

    Scrubbing asks for frame after frame, and a finished game's cards never change.
    """
    return tuple(replay(record_of(game_id)))


def _deals(move: PlayedMove) -> bool:
    return move.events[-1].kind is Kind.DEALT
