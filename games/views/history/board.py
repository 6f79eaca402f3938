"""The cards that "Look back" draws for one move."""

from typing import NamedTuple

from games.engine.cards import Card
from games.engine.events import Kind
from games.engine.view import View
from games.queries.moves import PlayedMove
from games.queries.replay import face_down_after, view_after
from games.queries.table import UNREADABLE, Table, TableSeat
from games.story.cards import slots_text
from games.story.position import needs_text, piles_text


class DrawnSlot(NamedTuple):
    card: Card | None
    peeked: Card | None
    changed: bool


class Player(NamedTuple):
    seat: TableSeat
    slots: list[DrawnSlot]
    rounds_won: int
    moved: bool
    needs: str
    peeked: str  # The face-down cards in words, while they are turned over.


class Board(NamedTuple):
    view: View
    players: list[Player]
    peeked_draw: Card | None
    piles_text: str


def board_after(move: PlayedMove | None, table: Table, me: int | None, *, peek: bool) -> Board | None:
    """None if the game is damaged, and its moves don't replay. Its sentences can still be read."""
    try:
        view = view_after(table.id, move)
        hidden = face_down_after(table.id, move) if peek else None
    except UNREADABLE:
        return None
    players = []
    for seat, layout, won in zip(table.seats, view.layouts, view.rounds_won, strict=True):
        changed = _changed_slots(move, seat.index)
        slots = [
            DrawnSlot(card, hidden.layouts[seat.index][slot - 1] if hidden else None, slot in changed)
            for slot, card in enumerate(layout, 1)
        ]
        moved = move is not None and move.seat == seat.index
        needs = needs_text(layout, None if seat.index == me else seat.said_name)
        peeked = slots_text(None if slot.card else slot.peeked for slot in slots)
        players.append(Player(seat, slots, won, moved, needs, peeked))
    return Board(view, players, hidden.next_draw if hidden else None, piles_text(view))


def _changed_slots(move: PlayedMove | None, seat: int) -> set[int | None]:
    events = move.events if move else ()
    placed = {event.slot for event in events if event.kind is Kind.PLACED and event.seat == seat}
    return placed | {event.card.number for event in events if event.card and event.victim == seat}
