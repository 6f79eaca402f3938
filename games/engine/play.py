"""Dealing, and turning a position and a move into the next position."""

from dataclasses import replace
from itertools import islice

from .cards import NUMBERS, Card
from .events import Event, Kind, Reason
from .legal import legal_moves, open_slots, plays
from .moves import Discard, Draw, Move, Place, Steal, Take
from .rules import Rules
from .shuffle import shuffled
from .state import Slot, State

Outcome = tuple[State, list[Event]]


class IllegalMove(ValueError):
    """A move that this position does not allow."""


def start(rules: Rules, seat_count: int, key: bytes) -> State:
    return deal(rules, key, shuffles=0, turn=1, rounds_won=(0,) * seat_count)


def play(state: State, move: Move) -> Outcome:
    """Make the move for the seat whose turn it is, and all that follows without a choice."""
    seat = state.to_move
    if seat is None or move not in legal_moves(state):
        raise IllegalMove(f'"{move}" is not allowed now')
    held = state.hand
    match move:
        case Draw():
            return _draw(state, seat)
        case Take():
            card = state.discards[-1]
            after = replace(state, hand=card, discards=state.discards[:-1], must_play=True)
            return after, [Event(Kind.TOOK, seat, card)]
        case Steal(victim, number):
            card = NUMBERS[number - 1]
            after = _swap_hand(state, victim, number)
            return _go_on(after, seat, card, [Event(Kind.STOLE, seat, card, victim=victim)])
        case Place(number):
            lifted = state.layouts[seat][number - 1]
            after = _swap_hand(state, seat, number)
            events = [Event(Kind.PLACED, seat, held, slot=number, lifted=lifted.card)]
            if not open_slots(after.layouts[seat]):
                return _win_round(after, seat, lifted.card, events)
            if lifted.shown is Card.TRASHED:
                return _discard(after, seat, lifted.card, Reason.SPENT, events)
            return _go_on(after, seat, lifted.card, events)
        case Discard():
            assert held
            return _discard(state, seat, held, Reason.CHOICE, [])


def deal(rules: Rules, key: bytes, *, shuffles: int, turn: int, rounds_won: tuple[int, ...]) -> State:
    """A round's first position. `shuffles` counts those of the game before this one."""
    cards = iter(shuffled(rules.deck(), key, shuffles))
    layouts = tuple(tuple(Slot(card) for card in islice(cards, len(NUMBERS) - won)) for won in rounds_won)
    first_discard = next(cards)
    rounds_played = sum(rounds_won)
    return State(
        rules=rules,
        key=key,
        shuffles=shuffles + 1,
        round=rounds_played + 1,
        turn=turn,
        to_move=rounds_played % len(rounds_won) if rules.rotate else 0,
        layouts=layouts,
        draw_pile=tuple(cards),
        discards=(first_discard,),
        rounds_won=rounds_won,
    )


def _draw(state: State, seat: int) -> Outcome:
    events = []
    if not state.draw_pile:
        refill = shuffled(state.discards[:-1], state.key, state.shuffles)
        state = replace(state, draw_pile=refill, discards=state.discards[-1:], shuffles=state.shuffles + 1)
        events.append(Event(Kind.REFILLED, seat))
    card = state.draw_pile[0]
    after = replace(state, hand=card, draw_pile=state.draw_pile[1:])
    return _go_on(after, seat, card, [*events, Event(Kind.DREW, seat, card)])


def _swap_hand(state: State, owner: int, number: int) -> State:
    """Lay the card in hand face up in a slot, and pick up what lay there."""
    assert state.hand
    layouts = list(state.layouts)
    layout = layouts[owner]
    layouts[owner] = (*layout[: number - 1], Slot(state.hand, face_up=True), *layout[number:])
    return replace(state, layouts=tuple(layouts), hand=layout[number - 1].card, must_play=False)


def _go_on(state: State, seat: int, held: Card, events: list[Event]) -> Outcome:
    if plays(state, seat, held):
        return state, events
    if held.number:
        reason = Reason.NO_SLOT if held.number > len(state.layouts[seat]) else Reason.HAVE_IT
    else:
        reason = Reason.STOP if held is Card.STOP else Reason.NOTHING_TO_STEAL
    return _discard(state, seat, held, reason, events)


def _discard(state: State, seat: int, held: Card, reason: Reason, events: list[Event]) -> Outcome:
    after = replace(
        state,
        hand=None,
        discards=(*state.discards, held),
        top_is_spent=reason is Reason.SPENT,
        to_move=(seat + 1) % len(state.layouts),
        turn=state.turn + 1,
    )
    return after, [*events, Event(Kind.DISCARDED, seat, held, reason=reason)]


def _win_round(state: State, seat: int, held: Card, events: list[Event]) -> Outcome:
    rounds_won = tuple(won + (index == seat) for index, won in enumerate(state.rounds_won))
    events = [*events, Event(Kind.WON_ROUND, seat, round=state.round)]
    if rounds_won[seat] == state.rules.rounds_to_win:
        after = replace(
            state,
            rounds_won=rounds_won,
            hand=None,
            discards=(*state.discards, held),
            top_is_spent=False,
            to_move=None,
            winner=seat,
        )
        return after, [*events, Event(Kind.WON_GAME, seat)]
    after = deal(state.rules, state.key, shuffles=state.shuffles, turn=state.turn + 1, rounds_won=rounds_won)
    assert after.to_move is not None
    return after, [*events, Event(Kind.DEALT, after.to_move, after.discards[-1], round=after.round)]
