"""Sharp's choice, and its reason. It counts the cards in view and looks no further ahead."""

from dataclasses import dataclass
from enum import StrEnum

from .cards import COPIES_OF_A_NUMBER, NUMBERS, Card
from .moves import Draw, Move, Place, Steal, Take
from .view import View


class Why(StrEnum):
    """Beside each reason are the fields of `Hint` that it sets."""

    NOTHING_TO_TAKE = "nothing_to_take"  # Draw: the discard cannot be taken.
    NOTHING_WORTH_STEALING = "nothing_worth_stealing"  # Draw, although a Trashed could be taken.
    TAKE_NUMBER = "take_number"  # number
    TAKE_WILD = "take_wild"
    TAKE_TO_STEAL = "take_to_steal"
    WINS_ROUND = "wins_round"  # number: placing in that slot finishes the layout.
    FITS = "fits"  # number
    FREES_WILD = "frees_wild"  # number
    RAREST_SLOT = "rarest_slot"  # number, unseen: the Wild goes where the number is least likely to come.
    STEAL_NEEDED = "steal_needed"  # number, victim, unseen
    SLOW_LEADER = "slow_leader"  # number, victim, to_go: nothing on show is of use to the thief.


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    why: Why
    number: int | None = None
    victim: int | None = None
    unseen: int | None = None  # Copies of the number that are face down or in the draw pile.
    to_go: int | None = None  # Slots that the victim has still to fill.


def hint(view: View) -> Hint:
    """The move for the seat whose turn it is. The same view always gives the same hint."""
    if view.to_move is None:
        raise ValueError("the game is over")
    if view.hand is None:
        return _open_turn(view, view.to_move)
    if view.hand is Card.TRASHED:
        return _steal(view, view.to_move)
    return _place(view, view.to_move)


def can_place(view: View, seat: int, number: int) -> bool:
    layout = view.layouts[seat]
    return number <= len(layout) and layout[number - 1] is not NUMBERS[number - 1]


def _open_turn(view: View, me: int) -> Hint:
    if view.discard is None or Take() not in view.legal:
        return Hint(Draw(), Why.NOTHING_TO_TAKE)
    if view.discard is Card.WILD:
        return Hint(Take(), Why.TAKE_WILD)
    if view.discard.number:
        return Hint(Take(), Why.TAKE_NUMBER, view.discard.number)
    on_show = (card.number for layout in view.layouts for card in layout if card)
    if any(number and can_place(view, me, number) for number in on_show):
        return Hint(Take(), Why.TAKE_TO_STEAL)
    return Hint(Draw(), Why.NOTHING_WORTH_STEALING)


def _place(view: View, me: int) -> Hint:
    layout = view.layouts[me]
    # Lifting a face-up Trashed ends the turn, so a Wild goes there last.
    slot = min(
        (move.slot for move in view.legal if isinstance(move, Place)),
        key=lambda slot: (layout[slot - 1] is Card.TRASHED, _unseen(view, slot)),
    )
    if layout[slot - 1] is Card.WILD:
        return Hint(Place(slot), Why.FREES_WILD, slot)
    if _to_go(view, me) == 1:
        return Hint(Place(slot), Why.WINS_ROUND, slot)
    if view.hand is Card.WILD:
        return Hint(Place(slot), Why.RAREST_SLOT, slot, unseen=_unseen(view, slot))
    return Hint(Place(slot), Why.FITS, slot)


def _steal(view: View, me: int) -> Hint:
    def rank(steal: Steal) -> tuple[int, ...]:
        useful = can_place(view, me, steal.number)
        ends_turn = useful and view.layouts[me][steal.number - 1] is Card.TRASHED
        threat = _to_go(view, steal.victim) - 2 * view.rounds_won[steal.victim]
        return not useful, ends_turn, threat, _unseen(view, steal.number)

    best = min((move for move in view.legal if isinstance(move, Steal)), key=rank)
    if can_place(view, me, best.number):
        return Hint(best, Why.STEAL_NEEDED, best.number, best.victim, unseen=_unseen(view, best.number))
    return Hint(best, Why.SLOW_LEADER, best.number, best.victim, to_go=_to_go(view, best.victim))


def _unseen(view: View, number: int) -> int:
    card = NUMBERS[number - 1]
    return COPIES_OF_A_NUMBER - sum(cards.count(card) for cards in (view.discards, *view.layouts))


def _to_go(view: View, seat: int) -> int:
    return view.layouts[seat].count(None) + view.layouts[seat].count(Card.TRASHED)
