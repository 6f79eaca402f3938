"""Playing a record again from its secret, and checking that it tells the truth."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .events import Event
from .legal import legal_moves
from .play import IllegalMove, play, start
from .record import BadRecord, Record, RecordedMove, Result
from .rules import SEAT_COUNTS
from .shuffle import commitment_of, shuffle_key
from .state import State

_UNFINISHED = "the game is unfinished: it can be checked once it has ended and its secret is published"


class Step(NamedTuple):
    number: int
    move: RecordedMove | None  # None for the first deal, which is step 0.
    state: State
    events: list[Event]


def replay(record: Record) -> Iterator[Step]:
    """The first deal, then the position after each move. Nothing for a table that too few sat down at."""
    if record.secret is None:
        raise BadRecord(_UNFINISHED)
    if len(record.seats) not in SEAT_COUNTS:
        if record.moves or (record.result and record.result.ended_by != "abandoned"):
            raise BadRecord(f"a game that was played has at least {SEAT_COUNTS[0]} seats")
        return
    key = shuffle_key(record.secret, (seat.cut for seat in record.seats))
    yield from steps_from(start(record.rules, len(record.seats), key), record.moves)


def steps_from(state: State, moves: Iterable[RecordedMove]) -> Iterator[Step]:
    """Replay from a first deal. Raises `BadRecord` at the first move that fails."""
    yield Step(0, None, state, [])
    for number, recorded in enumerate(moves, 1):
        if state.to_move is None:
            raise _failure(number, recorded, "the game was already won")
        if recorded.seat != state.to_move:
            raise _failure(number, recorded, f"it was the turn of seat {state.to_move}")
        try:
            state, events = play(state, recorded.move)
        except IllegalMove:
            allowed = ", ".join(map(str, legal_moves(state)))
            raise _failure(number, recorded, f"the cards allow only: {allowed}") from None
        yield Step(number, recorded, state, events)


def verify(record: Record) -> Result:
    """The result, if secret, cuts, rules, moves and result all agree. Raises `BadRecord` if not."""
    if record.secret is None or record.result is None:
        raise BadRecord(_UNFINISHED)
    if commitment_of(record.secret) != record.commitment:
        raise BadRecord("the secret does not match the commitment")
    rounds_won: tuple[int, ...] = (0,) * len(record.seats)
    winner = None
    for step in replay(record):
        rounds_won, winner = step.state.rounds_won, step.state.winner
    _check_ending(record.result, winner, seats=range(len(record.seats)))
    if record.result.rounds_won != rounds_won:
        raise BadRecord(f'the result has the wrong "rounds_won": the moves give {list(rounds_won)}')
    return record.result


def _check_ending(result: Result, winner_by_moves: int | None, *, seats: range) -> None:
    if any(seat not in seats for seat in (*result.resigned, result.winner) if seat is not None):
        raise BadRecord("the result names a seat that is not at the table")
    if winner_by_moves is not None:
        # A bot plays on for a seat that resigned, so that seat may be the winner.
        if (result.ended_by, result.winner) != ("win", winner_by_moves):
            raise BadRecord(f"the result is wrong: the moves end in a win for seat {winner_by_moves}")
    elif result.ended_by == "win":
        raise BadRecord("the result claims a win, but the moves stop before anyone has won")
    elif result.ended_by == "abandoned" and result.winner is not None:
        raise BadRecord("the result is wrong: an abandoned game has no winner")
    elif result.winner in result.resigned:
        raise BadRecord("the result is wrong: a seat that resigned cannot win by forfeit")


def _failure(number: int, recorded: RecordedMove, cause: str) -> BadRecord:
    return BadRecord(f'move {number} (seat {recorded.seat}, "{recorded.move}") fails: {cause}')
