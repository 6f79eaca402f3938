"""Checking a game's saved state against its moves. No answer names a card or a move that a card allows."""

from games.engine.moves import parse_move
from games.engine.record import BadRecord, RecordedMove
from games.engine.replay import steps_from
from games.engine.state import State
from games.models import EndedBy, Game, Status

from .positions import first_deal
from .table import UNREADABLE


class BrokenMoves(Exception):
    """The moves do not replay, so there is nothing to rebuild the state from."""


def fault_of(game: Game) -> str:
    """Say how a game's row differs from its moves.

    Empty if the game is sound. It may be in play: later moves than the row's are left out.
    """
    if game.started_at is None:
        is_untouched = game.state is None and game.version == 0 and game.status != Status.PLAYING
        return "" if is_untouched else "it has cards or moves, but was never dealt"
    try:
        state = state_from_moves(game)
    except BrokenMoves as broken:
        return str(broken)
    if game.state != state.to_json():
        return "the saved state is not what the moves give"
    to_move = None if game.status == Status.FINISHED else state.to_move
    if (game.turn, game.to_move) != (state.turn, to_move):
        return "the saved turn is not what the moves give"
    if state.winner != (game.winner if game.ended_by == EndedBy.WIN else None):
        return "the saved result is not what the moves give"
    return ""


def state_from_moves(game: Game) -> State:
    rows = list(game.moves.order_by("number").values_list("number", "seat", "move", "events"))
    # Read after the moves, so that a move made just now is not taken for a stray one.
    latest = Game.objects.filter(pk=game.pk).values_list("version", flat=True).first() or 0
    if [row[0] for row in rows] != list(range(1, len(rows) + 1)) or not game.version <= len(rows) <= latest:
        raise BrokenMoves(f"it has {len(rows)} stored moves for {game.version} played")
    done = 0
    try:
        state = first_deal(game)
        moves = (RecordedMove(seat, parse_move(move)) for _, seat, move, _ in rows[: game.version])
        for step in steps_from(state, moves):
            if step.number and [event.to_json() for event in step.events] != rows[done][3]:
                raise BrokenMoves(f"move {step.number} turns up other cards than were shown")
            state, done = step.state, step.number
    except (BadRecord, *UNREADABLE):
        raise BrokenMoves(f"it cannot be replayed beyond move {done}") from None
    return state
