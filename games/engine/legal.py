"""Which moves a position allows."""

from collections.abc import Iterable

from .cards import Card
from .moves import Discard, Draw, Move, Place, Steal, Take
from .state import Layout, State


def legal_moves(state: State) -> tuple[Move, ...]:
    if state.to_move is None:
        return ()
    if state.hand is None:
        may_take = (
            state.discards and not state.top_is_spent and plays(state, state.to_move, state.discards[-1])
        )
        return (Draw(), Take()) if may_take else (Draw(),)
    choices = plays(state, state.to_move, state.hand)
    return choices if state.must_play else (*choices, Discard())


def is_a_choice(legal: Iterable[Move]) -> bool:
    """Whether the card in hand has several plays. Drawing, taking and discarding need no thought."""
    return sum(isinstance(move, Place | Steal) for move in legal) > 1


def plays(state: State, seat: int, card: Card) -> tuple[Move, ...]:
    """What `seat` could do with `card`, apart from discarding it."""
    layout = state.layouts[seat]
    if card is Card.WILD:
        return tuple(Place(slot) for slot in open_slots(layout))
    if card is Card.TRASHED:
        return tuple(
            Steal(victim, number)
            for victim, theirs in enumerate(state.layouts)
            if victim != seat
            for number in range(1, len(theirs) + 1)
            if _shows_number(theirs, number) and (state.rules.steal == "any" or _can_place(layout, number))
        )
    if card.number and _can_place(layout, card.number):
        return (Place(card.number),)
    return ()


def open_slots(layout: Layout) -> list[int]:
    """The slots that show neither their number nor a Wild. With none left, the round is won."""
    return [number for number, slot in enumerate(layout, 1) if not slot.face_up or slot.card is Card.TRASHED]


def _can_place(layout: Layout, number: int) -> bool:
    return number <= len(layout) and not _shows_number(layout, number)


def _shows_number(layout: Layout, number: int) -> bool:
    return layout[number - 1].shown == str(number)
