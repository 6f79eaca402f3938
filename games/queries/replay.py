"""A game at an earlier move: as the players saw it, or once it is over with its hidden cards."""

from dataclasses import dataclass, replace
from functools import lru_cache

from games.engine.cards import Card
from games.engine.events import Event, Kind
from games.engine.replay import Step, replay
from games.engine.state import Layout, Slot, State

from .record import record_of


@dataclass(frozen=True, slots=True)
class Frame:
    move: int  # 0 is the first deal.
    last_move: int
    round_starts: tuple[int, ...]  # The first move of each round.
    round: int
    mover: int | None
    events: tuple[Event, ...]
    layouts: tuple[Layout, ...]
    rounds_won: tuple[int, ...]
    hand: Card | None
    discard: Card | None
    next_draw: Card | None
    draw_count: int


def frame_of(game_id: str, move: int) -> Frame:
    """The table after `move`, or after the nearest move there is. Raises BadRecord until the game ends."""
    steps = _steps_of(game_id)
    step = steps[min(max(move, 0), len(steps) - 1)]
    state = _as_won(steps[step.number - 1].state, step) if _deals(step) else step.state
    return Frame(
        move=step.number,
        last_move=len(steps) - 1,
        round_starts=(0, *(other.number + 1 for other in steps[:-1] if _deals(other))),
        round=state.round,
        mover=step.move.seat if step.move else None,
        events=tuple(event for event in step.events if event.kind is not Kind.DEALT),
        layouts=state.layouts,
        rounds_won=state.rounds_won,
        hand=state.hand,
        discard=state.discards[-1] if state.discards else None,
        next_draw=state.draw_pile[0] if state.draw_pile else None,
        draw_count=len(state.draw_pile),
    )


@lru_cache(maxsize=8)
def _steps_of(game_id: str) -> tuple[Step, ...]:
    """Replay a finished game, and remember it.

    Scrubbing asks for frame after frame, and a finished game's cards never change.
    """
    return tuple(replay(record_of(game_id)))


def _deals(step: Step) -> bool:
    return any(event.kind is Kind.DEALT for event in step.events)


def _as_won(before: State, step: Step) -> State:
    """The table as the round was won. The engine deals again within the winning move."""
    placed = step.events[0]
    assert placed.card
    assert placed.slot
    layouts = [list(layout) for layout in before.layouts]
    layouts[placed.seat][placed.slot - 1] = Slot(placed.card, face_up=True)
    return replace(
        before, layouts=tuple(map(tuple, layouts)), hand=placed.lifted, rounds_won=step.state.rounds_won
    )
